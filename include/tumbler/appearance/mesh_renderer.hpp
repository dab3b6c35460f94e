#pragma once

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

/// Marks the root of a model's nodes. A mesh collider on the root takes its shape from this.
struct ModelComponent {
  int meshIndex = -1;  ///< The whole model as one mesh.
};

}  // namespace tumbler
