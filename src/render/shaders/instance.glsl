// It mirrors MeshInstance.
struct Instance {
  mat3x4 rows;
  uint mask;
  uint flags;
  float fade;
  uint deformation;
  float reach;   // Above 0 for a plant, which is not drawn from further away.
  float sway;
  float height;  // Of a plant's mesh.
};

const uint kRigid = 0xFFFFFFFFu;
const uint kCastsShadows = 1u;
const uint kReceivesShadows = 2u;
// Set in an instance's number for the level of detail that is fading out.
const uint kOutgoing = 0x80000000u;
