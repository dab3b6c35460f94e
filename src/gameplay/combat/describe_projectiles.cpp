#include <tumbler/gameplay/projectile.hpp>
#include <tumbler/gameplay/rule_trigger.hpp>

#include "checks.hpp"
#include "describe.hpp"
#include "impact.hpp"

namespace tumbler::detail::gameplay {

void DescribeProjectiles(Schema& schema) {
  using Shot = ProjectileComponent;
  using Movement = Shot::MovementType;
  using Impact = Shot::ImpactBehavior;
  using State = Shot::State;
  schema.AddEnum<Movement>("ProjectileMovement",
                           {{"Hitscan", Movement::Hitscan}, {"Ballistic", Movement::Ballistic}});
  schema.AddEnum<Impact>("ProjectileImpact", {{"Destroy", Impact::Destroy},
                                              {"Bounce", Impact::Bounce},
                                              {"Pierce", Impact::Pierce},
                                              {"Stick", Impact::Stick}});
  schema.AddEnum<State>("ProjectileState", {{"Flying", State::Flying},
                                            {"Stuck", State::Stuck},
                                            {"Ending", State::Ending},
                                            {"Expired", State::Expired}});
  schema.AddComponent<Shot>("ProjectileComponent")
      .Describe("A point that flies, and hits the 3D and 2D colliders along its way.")
      .Field("owner", &Shot::owner)
      .Describe("Credited with the damage, and never hit.")
      .Field("direction", &Shot::direction)
      .Describe("If zero, the Transform's forward.")
      .Field("movementType", &Shot::movementType)
      .Field("impactBehavior", &Shot::impactBehavior)
      .Field("speed", &Shot::speed)
      .Range(0, kFarthestShot)
      .Field("gravityScale", &Shot::gravityScale)
      .Range(-kFarthestShot, kFarthestShot)
      .Field("damage", &Shot::damage)
      .Range(0, kLargest)
      .Field("explosionRadius", &Shot::explosionRadius)
      .Range(0, kFarthestShot)
      .Describe("Above 0, its damage and impulse come as a blast where it ends, and not with each hit.")
      .Field("maxRange", &Shot::maxRange)
      .Range(0, kFarthestShot)
      .Field("maxLifetime", &Shot::maxLifetime)
      .Range(0, kLongest)
      .Field("impulse", &Shot::impulse)
      .Range(0, kLargest)
      .Describe("Newton seconds, given to a dynamic body that it hits.")
      .Field("bounciness", &Shot::bounciness)
      .Range(0, 1)
      .Describe("The share of its speed that a bounce leaves it.")
      .Field("maxHits", &Shot::maxHits)
      .Range(0, kMostCount)
      .Describe("It ends at this hit; 0 for no limit.")
      .Field("state", &Shot::state)
      .Describe("Set by the system, like the fields after it, but writing Ending sets it off.")
      .Field("hits", &Shot::hits)
      .AtLeast(0)
      .Field("travelled", &Shot::travelled)
      .AtLeast(0)
      .Field("age", &Shot::age)
      .AtLeast(0);
  schema.AddComponent<PiercedComponent>("PiercedComponent")
      .Describe("Set by ProjectileSystem.")
      .Field("entities", &PiercedComponent::entities);
  schema.AddComponent<StuckComponent>("StuckComponent")
      .Describe("Set by ProjectileSystem.")
      .Field("host", &StuckComponent::host)
      .Field("offset", &StuckComponent::offset);
  schema.AddComponent<ProjectileEffectsComponent>("ProjectileEffectsComponent")
      .Field("effects", &ProjectileEffectsComponent::effects)
      .Describe("Run on each living or destructible entity reached, with the owner as the other party.")
      .Field("conditions", &ProjectileEffectsComponent::conditions)
      .Describe("What that entity must pass for the effects to run.");
  schema.AddComponent<ProjectileImpactComponent>("ProjectileImpactComponent")
      .Describe("What a projectile leaves wherever it hits.")
      .Field("leavesDecal", &ProjectileImpactComponent::leavesDecal)
      .Field("decal", &ProjectileImpactComponent::decal)
      .Field("leavesSparks", &ProjectileImpactComponent::leavesSparks)
      .Field("sparks", &ProjectileImpactComponent::sparks)
      .Describe("Their up is out of the surface.")
      .Validate([](const ProjectileImpactComponent& impact) -> std::string {
        try {
          CheckImpact(impact);
          return "";
        } catch (const Error& error) {
          return error.what();
        }
      });
  schema.AddEvent<ProjectileHit>("ProjectileHit")
      .Field("projectile", &ProjectileHit::projectile)
      .Field("owner", &ProjectileHit::owner)
      .Field("entity", &ProjectileHit::entity)
      .Field("collider", &ProjectileHit::collider)
      .Field("point", &ProjectileHit::point)
      .Field("normal", &ProjectileHit::normal)
      .Field("tag", &ProjectileHit::tag);
  AddTrigger<triggers::Shot>(schema, "Shot")
      .Describe("The subject, with this tag or any, was hit by a projectile of the other party's.")
      .Field("tag", &triggers::Shot::tag);
}

}  // namespace tumbler::detail::gameplay
