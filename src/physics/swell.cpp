#include "swell.hpp"

#include <algorithm>

namespace tumbler::detail {
namespace {

/// Between the surfaces whose differences give the water's motion.
constexpr float kSwellSeconds = 0.05f;
/// Samples along the longest wave, which puts over two on the shortest.
constexpr float kSamplesPerWave = 10.0f;
constexpr float kMostSamplesASide = 7.0f;
/// The share of the longest wave's length below which the water is still.
constexpr float kStirredDepth = 0.25f;

WaterSurface GetSurfaceAfter(WaterPlaneComponent water, float seconds) {
  water.time += static_cast<double>(seconds) * water.waveSpeed;
  return WaterSurface(water);
}

/// A grid of points under a body.
struct Footprint {
  glm::vec2 center{0.0f};
  glm::vec2 size{0.0f};
  int side = 1;
};

struct FittedPlane {
  float height = 0.0f;
  glm::vec2 slope{0.0f};
};

/// By least squares. One point gives no slope.
FittedPlane FitPlane(const WaterSurface& surface, const Footprint& footprint) {
  const auto side = static_cast<float>(footprint.side);
  float sum = 0.0f;
  glm::vec2 moment(0.0f);
  glm::vec2 spread(0.0f);
  for (int row = 0; row < footprint.side; ++row) {
    for (int column = 0; column < footprint.side; ++column) {
      const glm::vec2 offset = ((glm::vec2(column, row) + 0.5f) / side - 0.5f) * footprint.size;
      const float height = surface.GetHeight(footprint.center + offset);
      sum += height;
      moment += height * offset;
      spread += offset * offset;
    }
  }
  return {sum / (side * side), moment / glm::max(spread, 1e-6f)};
}

}  // namespace

Swell::Swell(const WaterPlaneComponent& water, const glm::vec3& position)
    : m_position(position),
      m_waveHeight(water.waveHeight),
      m_waveLength(water.waveLength),
      m_now(water),
      m_earlier(GetSurfaceAfter(water, -kSwellSeconds)),
      m_later(GetSurfaceAfter(water, kSwellSeconds)) {}

Waterline Swell::Meet(const JPH::Body& body) const {
  const JPH::AABox& bounds = body.GetWorldSpaceBounds();
  const float depth = m_position.y - 0.5f * m_waveHeight - bounds.mMax.GetY();
  const float stir = std::min(1.0f - depth / (kStirredDepth * m_waveLength), 1.0f);
  if (m_waveHeight == 0.0f || stir <= 0.0f) return {m_position.y};

  // Counted from its own size, so that the count does not change as it turns.
  const float length = body.GetShape()->GetLocalBounds().GetSize().ReduceMax();
  const float side = std::clamp(std::ceil(length * kSamplesPerWave / m_waveLength), 1.0f, kMostSamplesASide);
  const glm::vec3 center = ToGlm(body.GetCenterOfMassPosition()) - m_position;
  const Footprint footprint{
      {center.x, center.z}, {bounds.GetSize().GetX(), bounds.GetSize().GetZ()}, static_cast<int>(side)};

  const FittedPlane now = FitPlane(m_now, footprint);
  const float earlier = FitPlane(m_earlier, footprint).height;
  const float later = FitPlane(m_later, footprint).height;
  return {.height = m_position.y + now.height,
          .normal = footprint.side == 1 ? m_now.GetNormal(footprint.center)
                                        : glm::normalize(glm::vec3(-now.slope.x, 1.0f, -now.slope.y)),
          .rise = stir * (later - earlier) / (2.0f * kSwellSeconds),
          .heave = stir * (later + earlier - 2.0f * now.height) / (kSwellSeconds * kSwellSeconds)};
}

}  // namespace tumbler::detail
