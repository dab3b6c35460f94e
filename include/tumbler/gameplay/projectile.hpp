#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include <glm/vec3.hpp>

#include <tumbler/appearance/decal.hpp>
#include <tumbler/appearance/particle_emitter.hpp>
#include <tumbler/gameplay/action.hpp>
#include <tumbler/gameplay/condition.hpp>
#include <tumbler/physics/query.hpp>

namespace tumbler {

/// A point that flies from the entity's Transform, and hits the 3D and 2D colliders along its way. It needs
/// no collider or body of its own. A CollisionMaskComponent beside it chooses what it can hit.
struct ProjectileComponent {
  enum class MovementType {
    Hitscan,    ///< Covers its whole range in one update, in straight lines.
    Ballistic,  ///< Flies at `speed`, and falls.
  };

  enum class ImpactBehavior {
    Destroy,
    Bounce,  ///< Sticks once it is too slow to leave the ground.
    Pierce,
    Stick,  ///< Becomes a child of what it hit, for the rest of its lifetime.
  };

  enum class State {
    Flying,
    Stuck,
    Ending,   ///< It explodes and expires at the next update. Write this to set it off.
    Expired,  ///< The callback has had it, and has kept it.
  };

  EntityID owner{};  ///< Credited with the damage. Neither it nor its descendants are ever hit.
  /// Zero stands for the Transform's forward. With `speed` it is the present velocity, so write either to
  /// steer.
  glm::vec3 direction{0.0f};
  MovementType movementType = MovementType::Ballistic;
  ImpactBehavior impactBehavior = ImpactBehavior::Destroy;
  float speed = 100.0f;
  float gravityScale = 1.0f;
  float damage = 25.0f;
  /// Above 0, its damage and impulse come as an Explosion wherever it ends, and not with each hit.
  float explosionRadius = 0.0f;
  float maxRange = 500.0f;  ///< Metres along its path.
  float maxLifetime = 10.0f;
  float impulse = 2.0f;     ///< Newton seconds, given to a dynamic body that it hits.
  float bounciness = 0.6f;  ///< The share of its speed that a bounce leaves it.
  int maxHits = 0;          ///< It ends at this hit; 0 for no limit.

  // Set by the system.
  State state = State::Flying;
  int hits = 0;
  float travelled = 0.0f;
  double age = 0.0;
};

template <>
struct StoredInPage<ProjectileComponent> : std::true_type {};

/// What a piercing projectile has passed through, and will not hit again. ProjectileSystem adds it.
struct PiercedComponent {
  std::vector<EntityID> entities{};
};

/// Where an explosive has stuck. It is no child, so that it falls, and still goes off, if its host is
/// destroyed.
struct StuckComponent {
  EntityID host{};
  glm::vec3 offset{0.0f};  ///< From the host, along its axes.
};

/// What a projectile does to each living or destructible entity that it or its explosion reaches, after the
/// damage. That entity is the subject, and the owner the other party.
struct ProjectileEffectsComponent {
  std::vector<Action> effects{};
  std::vector<Condition> conditions{};  ///< Of the effects alone.
};

/// What a projectile leaves wherever it hits: each on an entity of its own.
struct ProjectileImpactComponent {
  bool leavesDecal = true;  ///< It moves with what was hit. Characters get none.
  DecalComponent decal{.category = "Impact", .size = glm::vec3(0.16f), .color = {0.02f, 0.02f, 0.02f, 0.9f}};
  bool leavesSparks = true;
  /// Its up is out of the surface, and it is destroyed when it is done.
  ParticleEmitterComponent sparks{.emissionRate = 0.0f,
                                  .bursts = {{.count = 20}},
                                  .duration = 0.05f,
                                  .velocity = {0.0f, 6.0f, 0.0f},
                                  .spread = 70.0f,
                                  .lifetime = 0.5f,
                                  .variation = 0.6f,
                                  .gravity = {0.0f, -9.81f, 0.0f},
                                  .startSize = 0.04f,
                                  .endSize = 0.02f,
                                  .startColor = {8.0f, 4.0f, 1.0f, 1.0f},
                                  .endColor = {3.0f, 0.5f, 0.1f, 0.0f},
                                  .stretch = 0.03f,
                                  .blend = EffectBlend::Additive};
};

/// Sent for each impact. Any of the entities may be gone by the time it is read.
struct ProjectileHit {
  EntityID projectile{};
  EntityID owner{};
  /// The collider or its nearest ancestor that has health or is destructible; if none does, the body.
  EntityID entity{};
  EntityID collider{};
  glm::vec3 point{0.0f};
  glm::vec3 normal{0.0f};  ///< Out of the surface.
  std::string tag{};       ///< That of `entity`.
};

/// Moves projectiles, after physics. In a world with no Physics resource they hit nothing.
class ProjectileSystem final : public ISystem {
 public:
  ProjectileSystem();
  ~ProjectileSystem() override;

  /// Called once for each projectile that ends, however it does, after the loop and in slot order. It is free
  /// to change the world. With no callback, the projectile is destroyed.
  void SetExpiredCallback(std::function<void(EntityID)> callback) { m_onExpired = std::move(callback); }

  void Update(World& world, float deltaTime) override;
  [[nodiscard]] const char* GetName() const override { return "ProjectileSystem"; }

 private:
  struct Scratch;

  void End(World& world, EntityID entity);

  std::function<void(EntityID)> m_onExpired;
  std::unique_ptr<Scratch> m_scratch;
};

namespace triggers {

/// About whatever was hit, with the projectile's owner as the other party.
struct Shot {
  using Event = ProjectileHit;
  std::string tag{};  ///< If empty, anything.

  [[nodiscard]] std::string_view GetKey() const { return tag; }
  [[nodiscard]] static std::string_view GetKey(const ProjectileHit& hit) { return hit.tag; }
  [[nodiscard]] static std::optional<Scope> Match(const ProjectileHit& hit) {
    return Scope{hit.entity, hit.owner};
  }
};

}  // namespace triggers

}  // namespace tumbler
