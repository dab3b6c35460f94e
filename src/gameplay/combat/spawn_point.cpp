#include <tumbler/gameplay/spawn_point.hpp>

#include <algorithm>
#include <cmath>

#include <tumbler/gameplay/condition.hpp>
#include <tumbler/gameplay/health.hpp>
#include <tumbler/gameplay/pause.hpp>
#include <tumbler/physics/body_2d.hpp>
#include <tumbler/physics/character.hpp>
#include <tumbler/scene/active.hpp>
#include <tumbler/scene/math.hpp>
#include <tumbler/scene/random.hpp>

#include "../subject.hpp"
#include "../timing.hpp"
#include "checks.hpp"
#include "describe.hpp"
#include "gameplay/shared/reporting.hpp"
#include "prefabs.hpp"
#include "targets.hpp"

namespace tumbler {
namespace detail::gameplay {
namespace {

void CheckSpawnPoint(const SpawnPointComponent& point) {
  RequireRange(point.spawnRadius, 0.0f, kFarthestShot, "spawnRadius");
  RequireNotNegative(point.respawnDelay, "respawnDelay");
  RequireRange(point.maxConcurrent, -1, kMostCount, "maxConcurrent");
  RequireTimer(point.delayLeft, "delayLeft");
}

/// SpawnPointSystem reports one that is not.
bool IsSpawnPointUsable(const SpawnPointComponent& point) {
  try {
    CheckSpawnPoint(point);
    return true;
  } catch (const Error&) {
    return false;
  }
}

bool PassesSpawnFilter(const SpawnPointComponent& point, const SpawnFilter& filter) {
  return (filter.tag.empty() || filter.tag == point.spawnTag) &&
         (filter.team == kAnyTeam || point.teamID == kAnyTeam || filter.team == point.teamID);
}

void RequireSpawnPoint(const World& world, const SpawnFilter& filter) {
  for (const auto [entity, point] : world.GetEntitiesWith<SpawnPointComponent>().each()) {
    if (PassesSpawnFilter(point, filter)) return;
  }
  std::string wanted;
  if (!filter.tag.empty()) wanted.append(" with the tag \"").append(filter.tag).append("\"");
  if (filter.team != kAnyTeam) wanted.append(" for team ").append(std::to_string(filter.team));
  Fail({"there is no spawn point", wanted});
}

/// `mover` is leaving wherever it was, so it keeps nobody out, itself included.
EntityID ChooseSpawnPoint(const World& world, const SpawnFilter& filter, EntityID mover) {
  const auto isStaying = [&](EntityID occupant) {
    return occupant != mover && conditions::IsAlive::Test(world, {occupant});
  };
  EntityID best;
  int bestPriority = 0;
  for (const auto [entity, point] : world.GetEntitiesWith<SpawnPointComponent>().each()) {
    if ((best && point.priority <= bestPriority) || !PassesSpawnFilter(point, filter)) continue;
    if (!IsDue(point.delayLeft) || !IsActive(world, entity) || !IsSpawnPointUsable(point)) continue;
    if (point.maxConcurrent >= 0 && std::ranges::count_if(point.occupants, isStaying) >= point.maxConcurrent)
      continue;
    best = entity;
    bestPriority = point.priority;
  }
  return best;
}

/// Starts the point's delay, and returns `pose` moved there.
Transform UseSpawnPoint(World& world, EntityID entity, Transform pose, bool isPlanar) {
  auto& point = world.GetComponent<SpawnPointComponent>(entity);
  point.delayLeft = point.respawnDelay;
  auto& random = GetOrAddResource<Random>(world);
  const float distance = point.spawnRadius * std::sqrt(random.NextFloat());
  const SineCosine way = SinCos(random.Range(0.0f, 360.0f));
  const Transform place = GetPoseOrOrigin(world, entity);
  pose.position = place.position + distance * glm::vec3(way.cosine, 0.0f, isPlanar ? 0.0f : way.sine);
  pose.rotation = place.rotation;
  return pose;
}

void AddSpawnOccupant(World& world, EntityID entity, EntityID arrival) {
  auto* point = world.TryGetComponent<SpawnPointComponent>(entity);
  if (point == nullptr || point->maxConcurrent < 0) return;
  std::erase_if(point->occupants,
                [&world](EntityID other) { return !conditions::IsAlive::Test(world, {other}); });
  point->occupants.push_back(arrival);
}

void StopSpawnArrival(World& world, EntityID entity) {
  if (auto* body = world.TryGetComponent<RigidBodyComponent>(entity))
    body->linearVelocity = body->angularVelocity = glm::vec3(0.0f);
  if (auto* character = world.TryGetComponent<CharacterControllerComponent>(entity))
    character->velocity = glm::vec3(0.0f);
  if (auto* body = world.TryGetComponent<RigidBody2D>(entity)) {
    body->linearVelocity = glm::vec2(0.0f);
    body->angularVelocity = 0.0f;
  }
}

bool TryRespawn(World& world, EntityID entity, const SpawnFilter& filter) {
  if (!MoveToSpawnPoint(world, entity, filter)) return false;
  Revive(world, entity);
  world.RemoveComponent<AwaitingSpawnComponent>(entity);
  return true;
}

template <class T>
void DescribeSpawnFilter(TypeBuilder<T> type) {
  type.Field("tag", &T::tag)
      .Describe("The spawnTag of the points that will do; if empty, any.")
      .Field("team", &T::team)
      .AtLeast(kAnyTeam)
      .Describe("Their teamID; with -1, any.");
}

}  // namespace

void DescribeSpawnPoints(Schema& schema) {
  using Point = SpawnPointComponent;
  schema.AddComponent<Point>("SpawnPointComponent")
      .Describe("A place to enter the game.")
      .Field("spawnTag", &Point::spawnTag)
      .Field("teamID", &Point::teamID)
      .AtLeast(kAnyTeam)
      .Describe("With -1 it serves every team.")
      .Field("spawnRadius", &Point::spawnRadius)
      .Range(0, kFarthestShot)
      .Field("respawnDelay", &Point::respawnDelay)
      .Range(0, kLongest)
      .Describe("Seconds for which it is skipped after each use.")
      .Field("maxConcurrent", &Point::maxConcurrent)
      .Range(-1, kMostCount)
      .Describe("It is skipped while so many of its arrivals live; -1 for no limit.")
      .Field("priority", &Point::priority)
      .Describe("The free point with the highest is chosen.")
      .Field("delayLeft", &Point::delayLeft)
      .Range(0, kLongest)
      .Describe("Set by each use, like the field after it.")
      .Field("occupants", &Point::occupants);
  DescribeSpawnFilter(schema.AddComponent<AwaitingSpawnComponent>("AwaitingSpawnComponent")
                          .Describe("Respawns the entity as soon as a spawn point is free."));
  DescribeSpawnFilter(
      AddCondition<conditions::CanSpawn>(schema, "CanSpawn").Describe("A spawn point is free."));
  DescribeSpawnFilter(WithName(AddAction<actions::SpawnAt>(schema, "SpawnAt")
                                   .Describe("Makes a prefab at the best spawn point, if one is free."),
                               "prefab", &actions::SpawnAt::prefab, "prefab"));
  DescribeSpawnFilter(AddAction<actions::Respawn>(schema, "Respawn")
                          .Describe("Moves it to the best spawn point once one is free, and revives it."));
}

}  // namespace detail::gameplay

EntityID FindSpawnPoint(const World& world, const SpawnFilter& filter) {
  return detail::gameplay::ChooseSpawnPoint(world, filter, {});
}

EntityID SpawnAt(World& world, std::string_view prefab, const SpawnFilter& filter) {
  using namespace detail::gameplay;
  const Prefab& found = RequirePrefab(world, prefab);
  const EntityID point = FindSpawnPoint(world, filter);
  if (!point) return {};
  const bool isPlanar = FindInRoot<RigidBody2D>(found) != nullptr || FindInRoot<Collider2D>(found) != nullptr;
  const EntityID arrival =
      world.Instantiate(prefab, UseSpawnPoint(world, point, CopyFromRoot<Transform>(found), isPlanar));
  AddSpawnOccupant(world, point, arrival);
  return arrival;
}

bool MoveToSpawnPoint(World& world, EntityID entity, const SpawnFilter& filter) {
  using namespace detail::gameplay;
  const EntityID point = ChooseSpawnPoint(world, filter, entity);
  if (!point || !world.IsAlive(entity)) return false;
  world.GetEntitiesWith<SpawnPointComponent>().each(
      [entity](SpawnPointComponent& other) { std::erase(other.occupants, entity); });
  AddSpawnOccupant(world, point, entity);
  StopSpawnArrival(world, entity);
  const bool isPlanar = world.HasComponent<RigidBody2D>(entity) || world.HasComponent<Collider2D>(entity);
  world.SetComponent(entity, UseSpawnPoint(world, point, GetPoseOrOrigin(world, entity), isPlanar));
  return true;
}

bool Respawn(World& world, EntityID entity, const SpawnFilter& filter) {
  detail::gameplay::RequireSpawnPoint(world, filter);
  if (detail::gameplay::TryRespawn(world, entity, filter)) return true;
  if (world.IsAlive(entity)) world.SetComponent(entity, AwaitingSpawnComponent{filter});
  return false;
}

void SpawnPointSystem::Update(World& world, float deltaTime) {
  using namespace detail::gameplay;
  if (IsGameplayPaused(world)) return;
  world.GetEntitiesWith<SpawnPointComponent, Optional<const ActiveComponent>>().each(
      [&](EntityID entity, SpawnPointComponent& point, const ActiveComponent* active) {
        if (!IsActive(active)) return;
        detail::TryGameplay(world, {}, entity, [&] {
          CheckSpawnPoint(point);
          CountDown(point.delayLeft, deltaTime);
        });
      });
  for (const EntityID entity : world.GetEntitiesWith<AwaitingSpawnComponent>()) {
    if (!IsActive(world, entity)) continue;
    detail::TryGameplay(world, {}, entity, [&] {
      const SpawnFilter filter = world.GetComponent<AwaitingSpawnComponent>(entity);
      RequireSpawnPoint(world, filter);
      TryRespawn(world, entity, filter);
    });
  }
}

bool conditions::CanSpawn::Test(const World& world, const Scope& /*scope*/) const {
  return !FindSpawnPoint(world, *this).IsNull();
}

void actions::SpawnAt::Run(ActionContext& context) const {
  const SpawnFilter filter{tag, team};
  detail::gameplay::RequireSpawnPoint(context.world, filter);
  tumbler::SpawnAt(context.world, prefab, filter);
}

void actions::Respawn::Run(ActionContext& context) const {
  tumbler::Respawn(context.world, detail::gameplay::RequireSubject(context), *this);
}

}  // namespace tumbler
