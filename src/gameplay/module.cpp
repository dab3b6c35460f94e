#include <tumbler/gameplay.hpp>

namespace tumbler {

void DescribeGameplayModule(Schema& schema) {
  schema.AddComponent<HealthComponent>("HealthComponent")
      .Field("health", &HealthComponent::health)
      .Field("maxHealth", &HealthComponent::maxHealth)
      .Above(0)
      .Field("isDead", &HealthComponent::isDead)
      .Field("isInvulnerable", &HealthComponent::isInvulnerable)
      .Field("isDeathReported", &HealthComponent::isDeathReported)
      .Describe("Set by LifecycleSystem.")
      .Field("killer", &HealthComponent::killer);
  schema.AddEvent<Damage>("Damage")
      .Field("entity", &Damage::entity)
      .Field("source", &Damage::source)
      .Field("amount", &Damage::amount);
  schema.AddEvent<Death>("Death").Field("entity", &Death::entity).Field("killer", &Death::killer);
}

void RegisterGameplayModule(Schema& schema, World& /*world*/, SystemManager& systems) {
  DescribeGameplayModule(schema);
  systems.In(Phase::Late).AddSystem<LifecycleSystem>();
  systems.In(Phase::Late).AddSystem<HealthAnimationSystem>();
}

}  // namespace tumbler
