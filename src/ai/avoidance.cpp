#include "avoidance.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <span>

#include "ground.hpp"

namespace tumbler::detail::ai {
namespace {

constexpr std::size_t kMostNeighbours = 6;
/// The widest gap between two discs that is heeded.
constexpr float kHeededGap = 3.0f;
constexpr float kJostlingGap = 0.75f;
/// Walkers further apart than this in height are on different storeys.
constexpr float kStorey = 1.5f;
constexpr float kSecondsToPart = 0.1f;
/// How far to the right a hindered walker leans for each second of its horizon, so that those who meet
/// head-on do not all just stop. The horizon shrinks near the goal, which it would otherwise circle.
constexpr float kKeepRight = 0.5f;

/// The velocities v with dot(v, normal) >= level.
struct HalfPlane {
  glm::vec2 normal;
  float level;
};

struct Neighbour {
  float distanceSquared;
  const CrowdDisc* disc;

  [[nodiscard]] bool IsBefore(const Neighbour& other) const {
    return distanceSquared != other.distanceSquared ? distanceSquared < other.distanceSquared
                                                    : disc->entity < other.disc->entity;
  }
};

/// The relative velocities that collide within the horizon form a cone with a rounded tip. This is the
/// tangent to it nearest the present one, moved by this walker's share of the change.
HalfPlane KeepClear(const CrowdDisc& self, const CrowdDisc& other, float horizon, float girth) {
  const glm::vec2 apart = other.position - self.position;
  const glm::vec2 closing = self.velocity - other.velocity;
  const float reach = girth * (self.radius + other.radius);
  const float distanceSquared = glm::dot(apart, apart);
  const glm::vec2 fromTip = closing - apart / horizon;
  const float along = glm::dot(fromTip, apart);

  glm::vec2 normal;
  float change = 0.0f;
  if (distanceSquared <= reach * reach) {
    normal = Heading(-apart);
    if (normal == glm::vec2(0.0f)) normal.x = self.entity < other.entity ? -1.0f : 1.0f;
    change = (reach - std::sqrt(distanceSquared)) / kSecondsToPart - glm::dot(closing, normal);
  } else if (along < 0.0f && along * along > reach * reach * glm::dot(fromTip, fromTip)) {
    const float length = glm::length(fromTip);
    normal = fromTip / length;
    change = reach / horizon - length;
  } else {
    const float side = glm::dot(RightOf(apart), fromTip) >= 0.0f ? 1.0f : -1.0f;
    normal = (side * std::sqrt(distanceSquared - reach * reach) * RightOf(apart) - reach * apart) /
             distanceSquared;
    change = -glm::dot(closing, normal);
  }
  return {normal, glm::dot(self.velocity, normal) + (other.givesWay ? 0.5f : 1.0f) * change};
}

/// The velocity nearest to `wish` that misses no plane by more than `slack`. Where the answer so far breaks a
/// plane, the new one lies on that plane's line.
std::optional<glm::vec2> FindNearestAllowed(std::span<const HalfPlane> planes, float slack,
                                            const glm::vec2& wish, float topSpeed) {
  glm::vec2 best = Limited(wish, topSpeed);
  for (std::size_t i = 0; i < planes.size(); ++i) {
    const float level = planes[i].level - slack;
    if (glm::dot(best, planes[i].normal) >= level) continue;
    if (level > topSpeed) return std::nullopt;
    const glm::vec2 foot = level * planes[i].normal;
    const glm::vec2 direction = RightOf(planes[i].normal);
    float high = std::sqrt(std::max(topSpeed * topSpeed - level * level, 0.0f));
    float low = -high;
    for (const HalfPlane& earlier : planes.first(i)) {
      const float rate = glm::dot(direction, earlier.normal);
      const float shortfall = earlier.level - slack - glm::dot(foot, earlier.normal);
      if (rate > 1e-5f) {
        low = std::max(low, shortfall / rate);
      } else if (rate < -1e-5f) {
        high = std::min(high, shortfall / rate);
      } else if (shortfall > 0.0f) {
        return std::nullopt;
      }
    }
    if (low > high) return std::nullopt;
    best = foot + std::clamp(glm::dot(wish, direction), low, high) * direction;
  }
  return best;
}

/// In a crush no velocity is safe, so all planes give way alike, by about the least that lets one through.
glm::vec2 ChooseVelocity(std::span<const HalfPlane> planes, const glm::vec2& wish, float topSpeed) {
  constexpr int kHalvings = 6;
  if (const auto safe = FindNearestAllowed(planes, 0.0f, wish, topSpeed)) return *safe;
  float tooLittle = 0.0f;
  float enough = std::ranges::max(planes, {}, &HalfPlane::level).level;
  glm::vec2 best(0.0f);
  for (int i = 0; i < kHalvings; ++i) {
    const float slack = 0.5f * (tooLittle + enough);
    const auto found = FindNearestAllowed(planes, slack, wish, topSpeed);
    (found ? enough : tooLittle) = slack;
    best = found.value_or(best);
  }
  return best;
}

}  // namespace

void Crowd::Sort() {
  float widest = 0.0f;
  for (const CrowdDisc& disc : m_discs) widest = std::max(widest, disc.radius);
  m_grid.Fill(m_discs, kHeededGap + 2.0f * widest, [](const CrowdDisc& disc) { return disc.position; });
}

CrowdStep Crowd::Avoid(const CrowdDisc& self, const CrowdWish& wish) const {
  const glm::vec2 unhindered = Limited(wish.velocity, wish.topSpeed);
  if (self.radius <= 0.0f) return {unhindered};
  std::array<Neighbour, kMostNeighbours + 1> nearest;  // The last is the one that falls off the end.
  std::size_t count = 0;
  const auto consider = [&](const CrowdDisc& other) {
    const glm::vec2 apart = other.position - self.position;
    const Neighbour neighbour{glm::dot(apart, apart), &other};
    const float range = kHeededGap + self.radius + other.radius;
    if (neighbour.distanceSquared > range * range || std::abs(other.level - self.level) > kStorey ||
        other.entity == self.entity || other.entity == wish.ignored)
      return;
    std::size_t at = count;
    for (; at > 0 && neighbour.IsBefore(nearest[at - 1]); --at) nearest[at] = nearest[at - 1];
    nearest[at] = neighbour;
    count = std::min(count + 1, kMostNeighbours);
  };
  const glm::ivec2 cell = m_grid.GetCell(self.position);
  m_grid.ForEachIn(cell - 1, cell + 1, consider);

  std::array<HalfPlane, kMostNeighbours> planes;
  bool isHindered = false;
  for (std::size_t i = 0; i < count; ++i) {
    planes[i] = KeepClear(self, *nearest[i].disc, wish.horizon, wish.girth);
    isHindered = isHindered || glm::dot(unhindered, planes[i].normal) < planes[i].level;
  }
  const bool isJostled = count != 0 && std::sqrt(nearest[0].distanceSquared) <
                                           self.radius + nearest[0].disc->radius + kJostlingGap;
  if (!isHindered) return {unhindered, isJostled};
  return {ChooseVelocity(std::span(planes).first(count),
                         wish.velocity + kKeepRight * wish.horizon * RightOf(wish.velocity), wish.topSpeed),
          isJostled};
}

}  // namespace tumbler::detail::ai
