#include <tumbler/physics/update_system.hpp>

#include <tumbler/physics/body_2d.hpp>
#include <tumbler/physics/character.hpp>
#include <tumbler/scene/hierarchy.hpp>

#include "checks.hpp"
#include "space.hpp"

namespace tumbler {
namespace {

bool HasMovers(const World& world) {
  return !world.GetEntitiesWith<RigidBodyComponent, Parent>().IsEmpty() ||
         !world.GetEntitiesWith<RigidBody2D, Parent>().IsEmpty() ||
         !world.GetEntitiesWith<CharacterControllerComponent, Parent>().IsEmpty();
}

}  // namespace

PhysicsUpdateSystem::PhysicsUpdateSystem(PhysicsSystem* physics, float fixedTimestep, PhysicsSpace space)
    : m_physics(physics), m_fixedTimestep(fixedTimestep), m_space(space) {
  if (physics == nullptr) throw Error("PhysicsUpdateSystem: the PhysicsSystem is null");
  detail::RequireRange(fixedTimestep, detail::kShortestStep, PhysicsSystem::kMaxBacklog,
                       "the fixed timestep of physics");
}

void PhysicsUpdateSystem::Prepare(World& world) {
  const auto* known = world.TryGetResource<Physics>();
  if (known != nullptr && known->system == m_physics) return;
  world.SetResource(Physics{m_physics});
  world.SetResource(FreeChildRule{HasMovers, detail::MovesByItself});
}

void PhysicsUpdateSystem::Update(World& world, float deltaTime) {
  m_physics->Advance(world, deltaTime, m_fixedTimestep, m_space, GetExecutor());
}

}  // namespace tumbler
