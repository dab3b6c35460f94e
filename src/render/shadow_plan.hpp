#pragma once

#include "frame.hpp"

namespace tumbler::detail {

/// As lighting.glsl has it.
struct ShadowTile {
  glm::mat4 matrix{1.0f};
  glm::vec4 area{0.0f};
  float texelWidth = 0.0f;
  std::uint32_t isSun = 0;
  glm::uvec2 padding{0};
};

/// One view's shadow maps, and their places in an atlas.
struct ShadowPlan {
  std::vector<ShadowTile> tiles;
  std::uint32_t tileSize = 0;
  glm::uvec2 atlasSize{1};  ///< It only grows, while `tileSize` stays the same.
  std::uint32_t cascadeCount = 0;
  glm::vec4 cascadeEnds{0.0f};  ///< Depths from the camera.

  /// Gives maps to the lights that cast shadows, in order, while they last. Sets each `firstShadowMap`.
  void Make(const RenderFrame& frame, const RenderView& view, std::span<DrawnLight> lights);

  [[nodiscard]] glm::uvec2 GetCorner(std::size_t tile) const;
  /// What can cast a shadow into a tile.
  [[nodiscard]] Frustum GetFrustum(std::size_t tile) const;
};

}  // namespace tumbler::detail
