#pragma once

#include <vector>

#include <tumbler/physics/physics_system.hpp>

namespace tumbler::detail {

/// Says where round an eye the colliders overhead keep rain and snow off. It casts one ray down for each
/// column that is asked about.
class Shelter {
 public:
  /// Forgets what it has found.
  void Start(const World& world, const glm::vec3& eye);
  [[nodiscard]] bool Covers(const glm::vec3& point);

 private:
  const World* m_world = nullptr;
  const PhysicsSystem* m_physics = nullptr;
  glm::vec3 m_corner{0.0f};    ///< At the height that the rays start from.
  std::vector<float> m_roofs;  ///< NaN until it is asked for.
};

}  // namespace tumbler::detail
