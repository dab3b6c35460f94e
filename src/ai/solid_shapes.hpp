#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include <tumbler/ai/navigation.hpp>
#include <tumbler/assets/asset_library.hpp>

#include "baked_terrain.hpp"

namespace tumbler::detail::ai {

struct NavBox {
  glm::vec3 min{0.0f};
  glm::vec3 max{0.0f};
};

/// Turns solids into triangles, and remembers what it has learnt of meshes. Each call throws Error for a
/// solid that is out of range or whose mesh cannot be read.
class SolidShapes {
 public:
  /// Null in a world that has none.
  void SetLibrary(const AssetLibrary* library) { m_library = library; }

  [[nodiscard]] std::uint64_t GetDigest(const NavSolid& solid) const;
  /// How far it can reach from its position, however it is turned.
  [[nodiscard]] float GetReach(const NavSolid& solid);
  [[nodiscard]] NavBox GetBounds(const NavSolid& solid);
  /// Three corners each, anticlockwise from outside.
  [[nodiscard]] std::vector<glm::vec3> GetTriangles(const NavSolid& solid);
  [[nodiscard]] BakedTerrain GetTerrain(const NavTerrain& terrain) const { return {terrain, m_library}; }

 private:
  struct MeshFacts {
    NavBox bounds;
    std::vector<glm::vec3> hull{};
  };

  [[nodiscard]] const AssetLibrary& GetLibrary() const;
  MeshFacts& GetFacts(int meshIndex);
  NavBox GetOwnBounds(const NavSolid& solid);

  const AssetLibrary* m_library = nullptr;
  std::map<std::uint64_t, MeshFacts> m_meshes;  ///< By the hash of their shape.
};

}  // namespace tumbler::detail::ai
