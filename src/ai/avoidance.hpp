#pragma once

// Reciprocal velocity obstacles: each neighbour rules out a half-plane of velocities, and a walker takes the
// one nearest to its wish that is left. It has no memory, so there is nothing to rewind.

#include <vector>

#include <glm/vec2.hpp>

#include <tumbler/ecs/entity_id.hpp>

#include "ground_grid.hpp"

namespace tumbler::detail::ai {

/// Someone in the crowd, as the tick found them.
struct CrowdDisc {
  glm::vec2 position{0.0f};
  glm::vec2 velocity{0.0f};
  float radius = 0.0f;
  float level = 0.0f;  ///< The height of its feet.
  EntityID entity{};
  bool givesWay = false;  ///< Whether it does its half of the avoiding.
};

struct CrowdWish {
  glm::vec2 velocity{0.0f};
  float topSpeed = 0.0f;
  float horizon = 0.0f;  ///< Seconds ahead within which a collision matters.
  EntityID ignored{};    ///< Whom it means to get to.
  float girth = 1.0f;    ///< The share of the two radii that it keeps clear.
};

struct CrowdStep {
  glm::vec2 velocity{0.0f};
  bool isJostled = false;  ///< Someone is within a step of it.
};

class Crowd {
 public:
  void Clear() { m_discs.clear(); }
  void Add(const CrowdDisc& disc) {
    if (disc.radius > 0.0f) m_discs.push_back(disc);
  }
  /// Call it between the last Add and the first Avoid.
  void Sort();

  [[nodiscard]] CrowdStep Avoid(const CrowdDisc& self, const CrowdWish& wish) const;

 private:
  std::vector<CrowdDisc> m_discs;
  GroundGrid<CrowdDisc> m_grid;
};

}  // namespace tumbler::detail::ai
