#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace tumbler {

/// A mesh to be drawn at the entity's Transform. The indices are the AssetLibrary's; scenes give names
/// instead, as "mesh" and "material".
struct MeshRenderer {
  int meshIndex = -1;
  int materialIndex = -1;  ///< With -1, each part of the mesh keeps its own.
  bool visible = true;
  bool castShadows = true;
  bool receiveShadows = true;
};

/// A camera draws the entity only if this shares a bit with its CameraDrawMaskComponent. Without one, an
/// entity has every bit.
struct VisibilityMaskComponent {
  std::uint32_t mask = 0xFFFFFFFF;
};

/// Draws the entity's MeshRenderer more simply the further it is from the nearest camera.
struct LODGroupComponent {
  static constexpr int kMaxLevels = 8;

  std::vector<float> distances{10.0f, 25.0f, 50.0f, 100.0f};  ///< At which levels 1, 2 and so on begin.
  int lodCount = 3;                ///< With the MeshRenderer's own mesh, which is level 0.
  float crossFadeDuration = 0.5f;  ///< Seconds.
  /// Makes the levels that `meshes` lacks, each with a third of the triangles of the one before.
  bool autoGenerate = true;
  std::vector<std::string> meshes{};  ///< For levels 1, 2 and so on.
};

/// Marks the root of a model's nodes. A mesh collider on the root takes its shape from this.
struct ModelComponent {
  int meshIndex = -1;  ///< The whole model as one mesh.
};

/// Marks an entity below a ModelComponent whose node an animation can move or bend. Bones have no entities.
struct ModelNodeComponent {
  int meshIndex = -1;  ///< That of the ModelComponent.
  std::uint32_t node = 0;
  int parentNode = -1;   ///< The node of its parent entity, or -1 for the root.
  bool isMoved = false;  ///< Whether the model's pose sets its place within that parent.
};

}  // namespace tumbler
