#pragma once

#include <cstdint>
#include <vector>

#include <glm/vec3.hpp>

namespace tumbler {

/// Turns a mesh into cloth, in place of any rigid body or collider on the entity. Cloth meets bodies, but not
/// itself or other cloth, and queries pass through it. The Transform stays put while the vertices move.
struct SoftBodyComponent {
  static constexpr std::size_t kMaxVertices = 100'000;

  float mass = 1.0f;
  float stiffness = 0.8f;  ///< From 0, like rubber, to 1, which does not stretch.
  float damping = 0.02f;   ///< The share of its speed that it loses in a sixtieth of a second.
  float windInfluence = 1.0f;
  int iterations = 4;
  /// Vertices of the mesh that follow the Transform. With none, writing the Transform moves the whole cloth.
  std::vector<std::uint32_t> pinnedVertices{};
  float friction = 0.5f;
  float thickness = 0.01f;  ///< The metres that vertices keep from what they touch.
  int meshIndex = -1;       ///< With -1, the MeshRenderer's mesh, or else "plane".

  /// Set by physics: where each vertex of the mesh is now, in the entity's own coordinates. New cloth starts
  /// from these, if there are as many as the mesh has.
  std::vector<glm::vec3> vertices{};
};

}  // namespace tumbler
