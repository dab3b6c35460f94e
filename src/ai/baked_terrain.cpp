#include "baked_terrain.hpp"

#include "checks.hpp"
#include "digest.hpp"
#include "ground.hpp"

namespace tumbler::detail::ai {

BakedTerrain::BakedTerrain(const NavTerrain& terrain, const AssetLibrary* library)
    : position(terrain.position),
      field((library != nullptr ? *library : AssetLibrary())
                .GetHeightField(terrain.heightmap, terrain.resolution, terrain.size, terrain.heightScale,
                                terrain.edits)) {
  CheckPoint(position, "a terrain's position");
}

bool BakedTerrain::Contains(const glm::vec2& point) const { return field->Contains(point - Flat(position)); }

float BakedTerrain::GetHeight(const glm::vec2& point) const {
  return position.y + field->GetHeight(point - Flat(position));
}

glm::vec3 BakedTerrain::GetNormal(const glm::vec2& point) const {
  return field->GetNormal(point - Flat(position));
}

std::uint64_t BakedTerrain::GetDigest(const glm::vec2& min, const glm::vec2& max) const {
  const auto side = static_cast<std::size_t>(field->GetResolution());
  const auto toSample = [&](const glm::vec2& point, float beyond) {
    const glm::vec2 at = (point - Flat(position) + 0.5f * field->GetSize()) / field->GetSpacing();
    return glm::uvec2(glm::clamp(glm::floor(at) + beyond, 0.0f, static_cast<float>(side - 1)));
  };
  const glm::uvec2 first = toSample(min, 0.0f);
  const glm::uvec2 last = toSample(max, 1.0f);
  Digest digest;
  digest.Add(position).Add(field->GetSize()).Add(std::uint64_t{side});
  for (std::size_t row = first.y; row <= last.y; ++row) {
    for (const float height : field->GetHeights().subspan(row * side + first.x, last.x - first.x + 1))
      digest.Add(height);
  }
  return digest.Get();
}

}  // namespace tumbler::detail::ai
