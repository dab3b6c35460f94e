#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <glm/ext/vector_uint4_sized.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

namespace tumbler {

/// Triangles, anticlockwise from the front. Each list of attributes is empty or as long as `positions`.
struct Mesh {
  /// A run of `indices` that has one material.
  struct Part {
    std::uint32_t firstIndex = 0;
    std::uint32_t indexCount = 0;
    std::string material{};  ///< As a scene would name it; empty for the default.
  };

  /// What is added to each vertex at a weight of 1. Either list may be empty.
  struct MorphTarget {
    std::string name{};  ///< Its number in the file, if it has none there.
    std::vector<glm::vec3> positions{};
    std::vector<glm::vec3> normals{};
  };

  std::vector<glm::vec3> positions{};
  std::vector<std::uint32_t> indices{};  ///< Three a triangle.
  std::vector<glm::vec3> normals{};
  std::vector<glm::vec2> uvs{};        ///< From the image's top left corner.
  std::vector<glm::vec4> colors{};     ///< Linear.
  std::vector<Part> parts{};           ///< With none, the whole mesh has the default material.
  std::vector<glm::vec2> secondUvs{};  ///< For an occlusion map.
  std::vector<glm::u16vec4> joints{};  ///< The four of a Skin's joints that move each vertex.
  std::vector<glm::vec4> weights{};    ///< Their shares, which add up to 1; with all 0, nothing moves it.
  std::vector<MorphTarget> morphTargets{};

  /// Throws Error if a list has the wrong length, an index is out of range or a number is not finite.
  void Verify() const;

  /// Gives each vertex the mean normal of the triangles that use it, weighted by their areas.
  void ComputeNormals();
};

/// The mesh with about `share` of its triangles, or as few as keep its shape. It uses the same vertices.
[[nodiscard]] Mesh Simplify(Mesh mesh, float share);

// The built-in shapes. Each is centred on the origin and a metre across.

[[nodiscard]] Mesh MakeCube();
[[nodiscard]] Mesh MakeSphere();
/// Upright, and a metre tall.
[[nodiscard]] Mesh MakeCylinder();
/// Upright, and two metres tall, since at one it would be a sphere.
[[nodiscard]] Mesh MakeCapsule();
/// Level and facing up. Vertex `row * (columns + 1) + column` counts columns along +X and rows along +Z.
/// Throws Error unless both counts are from 1 to 4,096.
[[nodiscard]] Mesh MakePlane(std::uint32_t columns = 16, std::uint32_t rows = 16);

}  // namespace tumbler
