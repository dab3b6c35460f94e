#pragma once

#include <span>
#include <vector>

#include <tumbler/physics/query.hpp>

#include "recipe.hpp"
#include "state/shared/change_finder.hpp"

namespace tumbler::detail {

/// What a rigid body's component says of its motion, in three dimensions whichever kind it is.
struct Motion {
  glm::vec3 linearVelocity{0.0f};
  glm::vec3 angularVelocity{0.0f};  ///< Degrees a second.
  glm::vec3 force{0.0f};
  glm::vec3 torque{0.0f};
  glm::vec3 impulse{0.0f};
  glm::vec3 angularImpulse{0.0f};
};

/// How the components of 3D or of 2D physics are read and written. It has no state.
class ISpace {
 public:
  /// The place among the watches of the rigid body's.
  static constexpr std::size_t kRigidBodyWatch = 0;

  virtual ~ISpace() = default;

  [[nodiscard]] virtual bool IsPlanar() const = 0;
  [[nodiscard]] virtual bool IsUsed(const World& world) const = 0;
  [[nodiscard]] virtual std::span<const Watch> GetWatches() const = 0;
  [[nodiscard]] virtual std::size_t GetTransformWatch() const = 0;
  /// Adds the components that others imply.
  virtual void Complete(World& world) const = 0;
  /// Adds the entities whose writes cannot be seen by comparing their components' own bytes. Those for
  /// which such writes cannot matter to a child go into `owners`.
  virtual void AddUnwatchable(const World& world, SlotSet& slots, SlotSet& owners) const = 0;

  /// Whether the entity has a body that no ancestor can claim.
  [[nodiscard]] virtual bool IsRoot(const World& world, EntityID entity) const = 0;
  /// The entity whose body this one has or is a part of, or null.
  [[nodiscard]] virtual EntityID FindOwner(const World& world, EntityID entity) const = 0;
  /// Fills in an empty recipe, and the entity of each part. Throws Error.
  virtual void Describe(const World& world, EntityID owner, Recipe& recipe,
                        std::vector<EntityID>& colliders) const = 0;

  // These do nothing for an entity with no rigid body.
  [[nodiscard]] virtual Motion ReadMotion(const World& world, EntityID entity) const = 0;
  /// Also zeroes the forces and impulses, unless the handle is None.
  virtual void WriteHandle(World& world, EntityID entity, PhysicsBodyHandle handle,
                           ChangeFinder& finder) const = 0;
};

[[nodiscard]] const ISpace& GetSpace(PhysicsSpace space);

/// As the hierarchy last saw it, or null.
[[nodiscard]] EntityID GetParent(const World& world, EntityID entity);

/// The nearest of an entity's ancestors for which `test` holds, or null.
template <class Test>
EntityID FindAncestor(const World& world, EntityID entity, Test test) {
  // Counted, since a damaged file could hold a cycle.
  for (std::size_t left = world.GetEntityCount(); left > 0; --left) {
    entity = GetParent(world, entity);
    if (entity.IsNull() || test(entity)) return entity;
  }
  return {};
}

[[nodiscard]] inline bool IsAncestor(const World& world, EntityID ancestor, EntityID entity) {
  return !FindAncestor(world, entity, [ancestor](EntityID other) { return other == ancestor; }).IsNull();
}

/// Whether physics, and not its parent, decides where the entity is.
[[nodiscard]] bool MovesByItself(const World& world, EntityID entity);

}  // namespace tumbler::detail
