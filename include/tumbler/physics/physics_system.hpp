#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <tumbler/ecs.hpp>
#include <tumbler/physics/query.hpp>
#include <tumbler/scene/entity_error.hpp>
#include <tumbler/scene/transform.hpp>
#include <tumbler/state/freeze_system.hpp>

namespace tumbler {

namespace detail {
class Simulation;
}

/// For each of the two spaces. Memory is reserved for them, and used only as it is needed.
struct PhysicsLimits {
  std::uint32_t maxBodies = 131'072;
  std::uint32_t maxContacts = 131'072;  ///< Among awake bodies.
};

/// One question for PhysicsSystem::CastRays, and its answer.
struct RayQuery {
  Ray ray{};
  QueryFilter filter{};
  std::optional<QueryHit> hit{};
};

/// The bodies of one world. It costs next to nothing until the world has one.
///
/// Queries see bodies as the last step or Sync left them, less those of dead entities. Any number of threads
/// may use the const calls between steps.
class PhysicsSystem {
 public:
  /// The most time that one Advance catches up, and the longest step.
  static constexpr float kMaxBacklog = 0.25f;

  PhysicsSystem() : PhysicsSystem(PhysicsLimits{}) {}
  explicit PhysicsSystem(const PhysicsLimits& limits);
  PhysicsSystem(const PhysicsSystem&) = delete;
  PhysicsSystem& operator=(const PhysicsSystem&) = delete;
  ~PhysicsSystem();

  /// Throws Error if a limit is 0 or above 4,000,000, or if there have already been bodies.
  void SetLimits(const PhysicsLimits& limits);

  /// Lets `seconds` pass in one space, runs the whole steps now due, and returns their number. The update
  /// systems call this. An executor shares out the work, and never changes a result.
  int Advance(World& world, float seconds, float fixedTimestep, PhysicsSpace space = PhysicsSpace::ThreeD,
              IExecutor* executor = nullptr);
  /// How far time is between the last step and the next, from 0 up to 1.
  [[nodiscard]] float GetAlpha(PhysicsSpace space = PhysicsSpace::ThreeD) const;

  /// Brings both spaces into line with the components now, without stepping, so that queries see new bodies.
  /// A kinematic body whose Transform was written jumps there. This is part of the simulation.
  void Sync(World& world);

  /// The nearest hit; of equals, the one with the lowest ids. A query that is not finite throws Error.
  [[nodiscard]] std::optional<QueryHit> CastRay(const World& world, const Ray& ray,
                                                const QueryFilter& filter = {}) const;
  /// CastRay for each. Short rays that follow one another and lie close together share one search, which is
  /// several times as quick.
  void CastRays(const World& world, std::span<RayQuery> queries) const;
  /// The first hit on each body, nearest first. Reuses the memory of `hits`.
  void CastRayAll(const World& world, const Ray& ray, std::vector<QueryHit>& hits,
                  const QueryFilter& filter = {}) const;
  /// As CastRay, for a shape whose centre moves along the ray.
  [[nodiscard]] std::optional<QueryHit> Sweep(const World& world, const QueryShape& shape, const Ray& ray,
                                              const QueryFilter& filter = {}) const;
  void SweepAll(const World& world, const QueryShape& shape, const Ray& ray, std::vector<QueryHit>& hits,
                const QueryFilter& filter = {}) const;
  /// The bodies that a shape touches, each once, in order of id.
  void Overlap(const World& world, const QueryShape& shape, const glm::vec3& position,
               std::vector<EntityID>& entities, const QueryFilter& filter = {}) const;

  /// Adds to the `impulse` and `angularImpulse` of the entity's rigid body, 3D or 2D, what a blow at a point
  /// of the world comes to. Throws Error if it has none.
  void AddImpulseAt(World& world, EntityID entity, const glm::vec3& impulse, const glm::vec3& point) const;
  /// The same for `force` and `torque`.
  void AddForceAt(World& world, EntityID entity, const glm::vec3& force, const glm::vec3& point) const;

  [[nodiscard]] bool IsAwake(EntityID entity) const;
  [[nodiscard]] std::size_t GetBodyCount() const;

  /// For drawing: where a body, or anything attached to one, was `alpha` of the way through the last step.
  /// For any other entity, its Transform.
  [[nodiscard]] Transform GetInterpolatedTransform(const World& world, EntityID entity, float alpha) const;

  /// What the last step or Sync had to leave out.
  [[nodiscard]] std::vector<EntityError> GetErrors() const;
  /// Called once as each error appears, in place of printing it to stderr. It is no part of the simulation.
  void SetErrorHandler(ErrorHandler handler) { m_errorHandler = std::move(handler); }

  /// Register this with the FreezeSystem of `world`, and snapshots, hashes and saves cover physics.
  [[nodiscard]] Subsystem MakeSubsystem(const World& world);

 private:
  friend struct NativePhysics;

  struct Space {
    std::unique_ptr<detail::Simulation> simulation;  ///< Null until it is needed.
    double stepsDue = 0.0;
  };

  [[nodiscard]] const detail::Simulation* Find(PhysicsSpace space) const;
  detail::Simulation& Start(PhysicsSpace space);
  void Run(World& world, PhysicsSpace space, int steps, float seconds, float forceScale, IExecutor* executor);
  [[nodiscard]] glm::vec3 GetLever(const World& world, EntityID entity, const glm::vec3& point) const;
  void Save(ByteWriter& out);
  void Restore(ByteReader& in, const World& world);
  void Clear();

  std::array<Space, 2> m_spaces;
  PhysicsLimits m_limits;
  ErrorHandler m_errorHandler;
};

}  // namespace tumbler
