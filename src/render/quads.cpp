#include "quads.hpp"

#include <glm/gtc/constants.hpp>

#include <tumbler/scene/random.hpp>

namespace tumbler::detail {
namespace {

// Metres a second, in still air.
constexpr glm::vec3 kRainFall{0.0f, -9.0f, 0.0f};
constexpr glm::vec3 kSnowFall{0.0f, -1.1f, 0.0f};
constexpr glm::vec3 kCloudDrift{3.0f, 0.0f, 1.0f};
/// The share of the wind's velocity that rain takes on.
constexpr float kRainDrift = 0.35f;

glm::vec3 UnitOr(const glm::vec3& vector, const glm::vec3& fallback) {
  const float length = glm::length(vector);
  return length > 1e-12f ? vector / length : fallback;
}

/// Drops or flakes, in a cube that repeats through all space. The copy that is drawn lies ahead of the eye.
struct Shower {
  float side;
  float count;
  float width;
  float opacity;
  glm::vec3 streak;  ///< Half the way that each covers while the eye sees it.
  glm::dvec3 drift;
  float flutter;
};

}  // namespace

void Drifts::Blow(const glm::vec3& wind, float seconds) {
  if (!IsFinite(wind)) return;
  rain += seconds * (kRainFall + kRainDrift * wind);
  snow += seconds * (kSnowFall + wind);
  clouds += seconds * (kCloudDrift + wind);
}

void QuadList::Add(const RenderView& view, const SceneEffects& effects, const Effect& effect) {
  if (const auto* particles = std::get_if<Effect::Particles>(&effect.shape))
    AddParticles(view, *particles, effect.style);
  if (const auto* board = std::get_if<Effect::Billboard>(&effect.shape)) AddBillboard(view, effect, *board);
  if (const auto* ribbon = std::get_if<Effect::Ribbon>(&effect.shape))
    AddRibbon(view, effects.GetPoints(*ribbon), ribbon->loops, effect.style);
}

void QuadList::AddRectangle(const glm::vec3& centre, const glm::vec3& right, const glm::vec3& up,
                            const glm::vec4& color, std::uint32_t style, float softness) {
  m_quads.push_back({{centre - right, 0.0f, up, static_cast<float>(style), color},
                     {centre + right, 1.0f, up, softness, color}});
}

void QuadList::AddParticles(const RenderView& view, const Effect::Particles& particles, std::uint32_t style) {
  const ParticlePool& pool = *particles.pool;
  const ParticleEmitterComponent& emitter = pool.emitter;
  const glm::mat3 axes = glm::mat3_cast(particles.frame.rotation);
  const glm::vec3 backward = view.axes[2] * axes;
  m_order.clear();
  for (std::uint32_t i = 0; i < pool.GetCount(); ++i) {
    const float nearness = glm::dot(pool.GetPosition(i), backward);
    if (std::isfinite(nearness)) m_order.emplace_back(nearness, i);
  }
  if (emitter.blend != EffectBlend::Additive) std::ranges::sort(m_order);

  for (const auto& [nearness, i] : m_order) {
    const float age = pool.ages[i];
    const float die = pool.dice[i];
    const glm::vec3 centre = particles.frame.position + axes * pool.GetPosition(i);
    const float half =
        0.5f * glm::mix(emitter.startSize, emitter.endSize, age) * (1.0f - emitter.variation * die);
    glm::vec4 color = glm::mix(emitter.startColor, emitter.endColor, age);
    if (age < emitter.fadeIn) color.a *= age / emitter.fadeIn;
    if (emitter.stretch > 0.0f) {
      const glm::vec3 streak = 0.5f * emitter.stretch * (axes * pool.GetVelocity(i));
      const glm::vec3 toEye = UnitOr(view.position - centre, view.axes[2]);
      const glm::vec3 up = UnitOr(glm::cross(toEye, streak), view.axes[1]);
      AddRectangle(centre - streak, streak + half * glm::cross(up, toEye), half * up, color, style);
      continue;
    }
    glm::vec2 turn(half, 0.0f);
    if (emitter.spin != 0.0f) {
      const float pace = 2.0f * glm::fract(61.0f * die) - 1.0f;
      const float angle = 997.0f * die + glm::radians(emitter.spin) * pace * age / pool.ageRates[i];
      turn = half * glm::vec2(std::cos(angle), std::sin(angle));
    }
    AddRectangle(centre, turn.x * view.axes[0] + turn.y * view.axes[1],
                 turn.x * view.axes[1] - turn.y * view.axes[0], color, style, half);
  }
}

void QuadList::AddBillboard(const RenderView& view, const Effect& effect, const Effect::Billboard& board) {
  using LockAxis = BillboardComponent::LockAxis;
  const BillboardComponent& component = *board.component;
  const glm::vec3 centre = effect.bounds.GetCentre();
  const float distance = glm::distance(centre, view.position);
  if (!(distance < component.fadeEnd)) return;
  glm::vec4 color = component.color;
  if (distance > component.fadeStart)
    color.a *= (component.fadeEnd - distance) / (component.fadeEnd - component.fadeStart);

  constexpr glm::vec3 kUp{0.0f, 1.0f, 0.0f};
  glm::vec3 right = view.axes[0];
  glm::vec3 up = view.axes[1];
  if (component.lockAxis != LockAxis::None) {
    right = UnitOr(glm::cross(kUp, view.position - centre), right);
    up = component.lockAxis == LockAxis::Flat ? glm::cross(kUp, right) : kUp;
  }
  AddRectangle(centre, board.extents.x * right, board.extents.y * up, color, effect.style);
}

void QuadList::AddRibbon(const RenderView& view, std::span<const RibbonPoint> points, bool loops,
                         std::uint32_t style) {
  const std::size_t last = points.size() - 1;
  const auto getSide = [&](std::size_t from, const glm::vec3& toEye) {
    return UnitOr(glm::cross(toEye, points[from + 1].position - points[from].position), view.axes[1]);
  };
  // Two quads meet on the line that halves their corner, which is longer the sharper that is.
  const auto makeEnd = [&](std::size_t i, float extra) -> Quad::End {
    constexpr float kLongestMitre = 2.0f;
    const glm::vec3 toEye = view.position - points[i].position;
    const glm::vec3 before = getSide(i > 0 ? i - 1 : loops ? last - 1 : 0, toEye);
    const glm::vec3 side = UnitOr(before + getSide(i < last ? i : loops ? 0 : last - 1, toEye), before);
    const float half = 0.5f * points[i].width / std::max(glm::dot(side, before), 1.0f / kLongestMitre);
    return {points[i].position, points[i].share, half * side, extra, points[i].color};
  };
  for (std::size_t i = 0; i < last; ++i)
    m_quads.push_back({makeEnd(i, static_cast<float>(style)), makeEnd(i + 1, 0.0f)});
}

void QuadList::AddPrecipitation(const RenderView& view, const WeatherState& weather, const Drifts& drifts,
                                Shelter& shelter) {
  const glm::vec3 streak = 0.02f * (kRainFall + kRainDrift * weather.wind);
  const float rain = std::clamp(weather.rain, 0.0f, 1.0f);
  const float snow = std::clamp(weather.snow, 0.0f, 1.0f);
  const Shower showers[] = {{36.0f, 9000.0f * rain, 0.03f, 0.4f, 1.5f * streak, drifts.rain, 0.0f},
                            {10.0f, 2500.0f * rain, 0.012f, 0.55f, streak, drifts.rain, 0.0f},
                            {36.0f, 9000.0f * snow, 0.09f, 1.0f, glm::vec3(0.0f), drifts.snow, 0.4f},
                            {10.0f, 2000.0f * snow, 0.045f, 1.0f, glm::vec3(0.0f), drifts.snow, 0.2f}};
  const float pixelAngle = 2.0f * view.GetSpread().y / static_cast<float>(view.size.y);
  Random random;
  for (const Shower& shower : showers) {
    const glm::vec3 middle = view.position + 0.4f * shower.side * view.GetForward();
    const glm::vec3 offset(
        glm::fract((shower.drift - glm::dvec3(middle)) / static_cast<double>(shower.side)));
    random = {random.seed + 1};
    for (int i = 0; static_cast<float>(i) < shower.count; ++i) {
      const glm::vec3 place{random.NextFloat(), random.NextFloat(), random.NextFloat()};
      const glm::vec3 within = glm::fract(place + offset) - 0.5f;
      glm::vec3 centre = middle + shower.side * within;
      if (shower.flutter > 0.0f) {
        const float turn = glm::two_pi<float>() * (4.0f * offset.y + 50.0f * place.x);
        centre += shower.flutter * glm::vec3(std::cos(turn), 0.0f, std::sin(turn));
      }
      const float depth = glm::dot(centre - view.position, view.GetForward());
      if (depth < 0.5f || shelter.Covers(centre)) continue;
      // One that is too thin to be drawn is drawn wider and fainter.
      const float half = 0.5f * std::max(shower.width, 2.0f * depth * pixelAngle);
      const float edge = std::max({std::abs(within.x), std::abs(within.y), std::abs(within.z)});
      const float opacity =
          shower.opacity * (0.5f * shower.width / half) * std::min(5.0f - 10.0f * edge, 1.0f);
      const glm::vec3 up = UnitOr(glm::cross(view.axes[2], shower.streak), view.axes[1]);
      AddRectangle(centre, shower.streak + half * glm::cross(up, view.axes[2]), half * up,
                   {1.3f, 1.3f, 1.3f, opacity}, QuadStyle::kLit | QuadStyle::kSpot);
    }
  }
}

}  // namespace tumbler::detail
