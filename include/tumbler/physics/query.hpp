#pragma once

#include <cstdint>

#include <glm/gtc/quaternion.hpp>
#include <glm/vec3.hpp>

#include <tumbler/physics/collider.hpp>

namespace tumbler {

/// 3D bodies and 2D bodies are simulated apart.
enum class PhysicsSpace { ThreeD, TwoD };

struct Ray {
  glm::vec3 origin{0.0f};
  glm::vec3 direction{0.0f, 0.0f, -1.0f};  ///< Of any length but zero.
  float maxDistance = 1000.0f;
};

struct QueryShape {
  enum class Type { Box, Sphere, Capsule };

  Type type = Type::Sphere;
  glm::vec3 dimensions{1.0f};  ///< As a collider's.
  glm::quat rotation = glm::quat::wxyz(1.0f, 0.0f, 0.0f, 0.0f);
};

struct QueryFilter {
  PhysicsSpace space = PhysicsSpace::ThreeD;  ///< In TwoD, a query is flattened onto the plane.
  std::uint32_t layerMask = kAllLayers;
  /// Who is asking. Its own body is passed through, and so is any that CanHit rules out.
  EntityID source{};
  EntityID ignored{};  ///< Another whose body is passed through, such as a projectile's owner.
  bool includeTriggers = false;
};

struct QueryHit {
  EntityID entity{};    ///< Whose body it is.
  EntityID collider{};  ///< The same, or the descendant whose collider was hit.
  glm::vec3 point{0.0f};
  glm::vec3 normal{0.0f};  ///< Out of the surface.
  float distance = 0.0f;   ///< Travelled along the ray; 0 if it starts inside.

  friend bool operator==(const QueryHit&, const QueryHit&) = default;
};

}  // namespace tumbler
