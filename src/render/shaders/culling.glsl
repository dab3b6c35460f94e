// Each frustum has a draw command for every batch, and a list with room for every item.

layout(local_size_x = 64) in;

// It mirrors BatchRecord.
struct Batch {
  vec3 centre;
  uint listStart;
  vec3 extents;
  uint indexCount;  // 0 unless the batch is opaque.
  uint firstIndex;
};

struct Command {
  uint indexCount;
  uint instanceCount;
  uint firstIndex;
  int vertexOffset;
  uint firstInstance;
};

layout(set = 0, binding = 0) readonly buffer Batches { Batch batches[]; };
layout(set = 1, binding = 0) buffer Commands { Command commands[]; };
layout(set = 2, binding = 0) uniform Counts {
  uint batchCount;
  uint itemCount;
  uint drawMask;
  vec3 eye;
};
