#pragma once

#include <memory>

#include <tumbler/ai/navigation.hpp>
#include <tumbler/assets/asset_library.hpp>

namespace tumbler::detail::ai {

/// A NavTerrain with its heights. Points are from the region's centre.
struct BakedTerrain {
  /// The Recast area of its floors. It is lower than that of solids, which win where the two meet.
  static constexpr unsigned char kArea = 62;

  /// `library` may be null. Throws Error if the terrain cannot be made.
  BakedTerrain(const NavTerrain& terrain, const AssetLibrary* library);

  [[nodiscard]] bool Contains(const glm::vec2& point) const;
  [[nodiscard]] float GetHeight(const glm::vec2& point) const;
  [[nodiscard]] glm::vec3 GetNormal(const glm::vec2& point) const;
  /// Of all that decides the heights between two corners.
  [[nodiscard]] std::uint64_t GetDigest(const glm::vec2& min, const glm::vec2& max) const;

  glm::vec3 position;
  std::shared_ptr<const HeightField> field;
};

}  // namespace tumbler::detail::ai
