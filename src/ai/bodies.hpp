#pragma once

// What the AI needs to know of entities' bodies: where they stand, and what hides them.

#include <cstdint>
#include <optional>
#include <vector>

#include <tumbler/ecs.hpp>
#include <tumbler/ecs/detail/get_or_add.hpp>
#include <tumbler/physics/query.hpp>
#include <tumbler/scene/random.hpp>
#include <tumbler/scene/transform.hpp>

namespace tumbler::detail::ai {

/// Of an entity that has no shape.
inline constexpr float kUsualHeight = 1.8f;
inline constexpr float kStandingEyes = 1.6f;
inline constexpr float kCrouchingEyes = 0.7f;

struct Stance {
  glm::vec3 feet{0.0f};
  float height = kUsualHeight;

  [[nodiscard]] glm::vec3 GetEyes() const {
    return feet + glm::vec3(0.0f, height * (kStandingEyes / kUsualHeight), 0.0f);
  }
  [[nodiscard]] glm::vec3 GetMiddle() const { return feet + glm::vec3(0.0f, 0.5f * height, 0.0f); }
};

[[nodiscard]] Stance GetStance(const World& world, EntityID entity, const Transform& pose);
/// Null if it is gone, or has no usable Transform.
[[nodiscard]] std::optional<Stance> FindStance(const World& world, EntityID entity);

/// Neither destroyed nor dead. A parked entity is.
[[nodiscard]] bool IsLiving(const World& world, EntityID entity);
/// Living, and not parked.
[[nodiscard]] bool IsInPlay(const World& world, EntityID entity);

/// Whether a collider stays put: it is no part of a moving body, a character, a walker or a spline follower.
[[nodiscard]] bool IsScenery(const World& world, EntityID collider);

/// Rays through the world's physics, if it has any. Walkers and characters stop none of them.
class Sight {
 public:
  /// Whether there is any physics to stop a ray.
  [[nodiscard]] static bool IsPossible(const World& world);

  void SetLayerMask(std::uint32_t layerMask) { m_layerMask = layerMask; }
  /// Anything that is a part of `subject` is passed through too.
  [[nodiscard]] bool IsBlocked(const World& world, const glm::vec3& from, const glm::vec3& to,
                               EntityID subject = {});
  /// The first hit on scenery.
  [[nodiscard]] std::optional<QueryHit> FindWall(const World& world, const glm::vec3& from,
                                                 const glm::vec3& to);

 private:
  void Cast(const World& world, const glm::vec3& from, const glm::vec3& to);

  std::uint32_t m_layerMask = kAllLayers;
  std::vector<QueryHit> m_hits;
};

/// A generator of the entity's own, so that what one agent rolls changes nothing for another.
[[nodiscard]] Random ForkRandom(const World& world, EntityID entity, std::uint64_t purpose);

/// What must be taken from an entity's stored positions, which hold for `origin`, to bring them to the
/// world's present origin, if anything. It updates `origin`.
[[nodiscard]] std::optional<glm::dvec3> TakeShift(const World& world, EntityID entity,
                                                  std::optional<glm::dvec3>& origin);

inline void ShiftPoint(glm::vec3& point, const glm::dvec3& shift) { point = glm::dvec3(point) - shift; }

}  // namespace tumbler::detail::ai
