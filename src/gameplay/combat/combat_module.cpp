#include "module.hpp"

#include <tumbler/gameplay/ability_system.hpp>
#include <tumbler/gameplay/destruction.hpp>
#include <tumbler/gameplay/health.hpp>
#include <tumbler/gameplay/projectile.hpp>
#include <tumbler/gameplay/spawn_point.hpp>

#include "describe.hpp"

namespace tumbler::detail::gameplay {

void DescribeCombat(Schema& schema) {
  DescribeProjectiles(schema);
  DescribeExplosions(schema);
  DescribeAbilityFlags(schema);
  DescribeCasts(schema);
  DescribeAuras(schema);
  DescribeDestruction(schema);
  DescribeSpawnPoints(schema);
}

void AddCombatSystems(SystemManager& systems) {
  systems.In(Phase::Update).AddSystem<SpawnPointSystem>();
  // Here it comes after all of Phase::Update, a user's systems included, and before the bodies' step.
  systems.In(Phase::Physics).AddSystem<AbilityUpdateSystem>();
  const SystemManager::InPhase late = systems.In(Phase::Late);
  late.AddSystem<ProjectileSystem>();
  late.AddSystem<DestructionSystem>();
  // A shot's death is noticed in its own tick, and auras hear of it before a rule can revive or destroy.
  late.AddSystem<LifecycleSystem>();
  late.AddSystem<AbilitySystem>();
}

}  // namespace tumbler::detail::gameplay
