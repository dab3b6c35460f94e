#include "shadow_plan.hpp"

namespace tumbler::detail {
namespace {

using Type = LightComponent::Type;

constexpr std::uint32_t kLargestAtlas = 8192;
/// Texels round each map that the filter may read but that no lit point falls on.
constexpr float kBorder = 4.0f;
/// A cascade fades into the next beyond this share of its end, as lighting.glsl has it.
constexpr float kBlendStart = 0.9f;

glm::mat3 MakeAxes(const glm::vec3& forward) {
  const glm::vec3 right = glm::normalize(
      glm::cross(forward, std::abs(forward.y) < 0.999f ? glm::vec3(0, 1, 0) : glm::vec3(0, 0, 1)));
  return {right, glm::cross(right, forward), -forward};
}

/// The depths from the camera over which suns cast shadows. The orbit camera must suit a model of any size.
glm::vec2 GetShadowedDepths(const RenderFrame& frame, const RenderView& view) {
  glm::vec2 depths(view.camera.nearPlane, std::min(frame.lighting.shadowDistance, view.camera.farPlane));
  Bounds all;
  if (!view.entity) {
    all = frame.scenery.Measure();
    for (const auto& [key, batch] : frame.meshes.GetBatches()) all.Add(batch.bounds);
  }
  if (!all.IsEmpty()) {
    const float middle = glm::dot(all.GetCentre() - view.position, view.GetForward());
    const float reach = glm::dot(all.GetExtents(), glm::abs(view.GetForward()));
    depths = {std::max(depths.x, middle - reach),
              std::min((middle + reach) / kBlendStart, view.camera.farPlane)};
  }
  return {depths.x, depths.y > 1.01f * depths.x ? depths.y : 1.01f * depths.x};
}

/// Covers a sphere round a slice of the view, and moves by whole texels, so that edges hold still.
ShadowTile MakeCascade(const RenderView& view, const glm::vec3& direction, glm::vec2 depths, float texels) {
  const float slope = glm::dot(view.GetSpread(), view.GetSpread());
  const float middle = std::min(depths.y, 0.5f * (depths.x + depths.y) * (1.0f + slope));
  const float radius = std::sqrt((depths.y - middle) * (depths.y - middle) + slope * depths.y * depths.y) *
                       texels / (texels - 2.0f * kBorder);
  const float texelWidth = 2.0f * radius / texels;
  const glm::mat3 axes = MakeAxes(direction);
  const glm::vec3 centre =
      glm::round((view.position + middle * view.GetForward()) * axes / texelWidth) * texelWidth;

  const glm::vec3 scale = glm::vec3(1.0f, 1.0f, 0.5f) / radius;
  const glm::mat4 projection(glm::vec4(scale.x, 0, 0, 0), glm::vec4(0, scale.y, 0, 0),
                             glm::vec4(0, 0, scale.z, 0),
                             glm::vec4(glm::vec3(0.0f, 0.0f, 0.5f) - scale * centre, 1.0f));
  return {.matrix = projection * glm::mat4(glm::transpose(axes)), .texelWidth = texelWidth, .isSun = 1};
}

ShadowTile MakeLampMap(const DrawnLight& lamp, const glm::vec3& direction, float spread, float texels) {
  spread *= texels / (texels - 2.0f * kBorder);
  const float nearPlane = std::min(0.05f, 0.01f * lamp.range);
  return {.matrix = MakePerspective(glm::vec2(spread), nearPlane, lamp.range) *
                    MakeViewMatrix(lamp.position, MakeAxes(direction)),
          .texelWidth = 2.0f * spread / texels};
}

}  // namespace

void ShadowPlan::Make(const RenderFrame& frame, const RenderView& view, std::span<DrawnLight> lights) {
  const auto size =
      static_cast<std::uint32_t>(std::clamp(frame.lighting.shadowMapSize, 16, int{kLargestAtlas / 2}));
  if (std::exchange(tileSize, size) != size) atlasSize = {1, 1};
  const auto texels = static_cast<float>(size);
  const std::size_t mostInRow = kLargestAtlas / size;
  const std::size_t most = std::min(
      mostInRow * mostInRow,
      static_cast<std::size_t>(std::clamp(frame.lighting.maxShadowMaps, 0, Lighting::kMaxShadowMaps)));

  // Mostly in equal ratios, which suits perspective, and partly in equal steps.
  cascadeCount =
      static_cast<std::uint32_t>(std::clamp(frame.lighting.cascadeCount, 1, Lighting::kMaxCascades));
  const glm::vec2 depths = GetShadowedDepths(frame, view);
  for (int i = 0; i < static_cast<int>(cascadeCount); ++i) {
    const float share = static_cast<float>(i + 1) / static_cast<float>(cascadeCount);
    cascadeEnds[i] =
        glm::mix(depths.x * std::pow(depths.y / depths.x, share), glm::mix(depths.x, depths.y, share), 0.35f);
  }

  tiles.clear();
  for (DrawnLight& light : lights) {
    const std::size_t count = light.type == Type::Directional ? cascadeCount
                              : light.type == Type::Point     ? 6
                                                              : 1;
    const bool getsMaps = light.firstShadowMap >= 0 && tiles.size() + count <= most;
    light.firstShadowMap = getsMaps ? static_cast<std::int32_t>(tiles.size()) : -1;
    for (int i = 0; getsMaps && i < static_cast<int>(count); ++i) {
      if (light.type == Type::Directional) {
        const float start = i == 0 ? depths.x : kBlendStart * cascadeEnds[i - 1];
        tiles.push_back(MakeCascade(view, light.direction, {start, cascadeEnds[i]}, texels));
      } else if (light.type == Type::Point) {
        glm::vec3 face(0.0f);
        face[i / 2] = i % 2 == 0 ? 1.0f : -1.0f;
        tiles.push_back(MakeLampMap(light, face, 1.0f, texels));
      } else {
        const float angle = std::clamp(std::acos(light.outerCosine), 0.01f, glm::radians(82.0f));
        tiles.push_back(MakeLampMap(light, light.direction, std::tan(angle), texels));
      }
    }
  }

  glm::uvec2 grid = atlasSize / size;
  while (std::size_t{grid.x} * grid.y < tiles.size()) ++(grid.x <= grid.y ? grid.x : grid.y);
  atlasSize = glm::max(grid * size, 1U);
  for (std::size_t i = 0; i < tiles.size(); ++i)
    tiles[i].area = glm::vec4(GetCorner(i), size, size) / glm::vec4(atlasSize, atlasSize);
}

glm::uvec2 ShadowPlan::GetCorner(std::size_t tile) const {
  const std::size_t columns = atlasSize.x / tileSize;
  return tileSize * glm::uvec2(tile % columns, tile / columns);
}

Frustum ShadowPlan::GetFrustum(std::size_t tile) const {
  Frustum frustum(tiles[tile].matrix);
  if (tiles[tile].isSun != 0) frustum.planes[Frustum::kNear] = {0.0f, 0.0f, 0.0f, 1.0f};
  return frustum;
}

}  // namespace tumbler::detail
