#include <tumbler/physics/character.hpp>
#include <tumbler/physics/rigid_body.hpp>
#include <tumbler/scene/area.hpp>
#include <tumbler/scene/random.hpp>
#include <tumbler/scene/world_origin.hpp>

#include "fixture.hpp"

namespace tumbler::test {
namespace {

using Agents = AITest;

TEST(BareWorld, AgentIdlesChasesAndAttacks) {
  World world;
  SystemManager systems;
  systems.AddSystem<AIUpdateSystem>();
  const auto run = [&](int ticks) {
    while (ticks-- > 0) systems.UpdateAll(world, 1.0f / 60);
  };
  const EntityID guard = world.Spawn(Transform{{0, 1, 0}}, AIComponent{});
  run(30);
  EXPECT_EQ(world.GetComponent<AIComponent>(guard).state, State::Idle);
  EXPECT_EQ(world.GetComponent<Transform>(guard), (Transform{{0, 1, 0}}));

  const EntityID player = world.Spawn(Transform{{25, 1, 0}}, TagComponent{"Player"}, HealthComponent{});
  run(300);
  EXPECT_EQ(world.GetComponent<AIComponent>(guard).state, State::Combat);
  EXPECT_TRUE(IsNear(world.GetComponent<Transform>(guard).position, {10, 1, 0}, 0.1f));
  EXPECT_TRUE(IsNear(world.GetComponent<Transform>(guard).GetForward(), {1, 0, 0}, 0.01f));
  EXPECT_LT(world.GetComponent<HealthComponent>(player).health, 100);
  run(1200);
  EXPECT_EQ(world.GetComponent<HealthComponent>(player).killer, guard);
  EXPECT_EQ(world.GetComponent<AIComponent>(guard).state, State::Idle);
}

TEST_F(Agents, GuardChasesATargetInViewButNotOneFarOffOrBehindAWall) {
  Load(R"({"entities": [
    {"name": "Hero", "components": {"Transform": {}, "TagComponent": {"tag": "Player"}}},
    {"components": {"Transform": {"position": [0, 1.5, 10]}, "ColliderComponent": {"dimensions": [6, 3, 1]}}},
    {"name": "Near", "components": {"Transform": {"position": [20, 0, 0]}, "AIComponent": {"moveSpeed": 3}}},
    {"name": "Far", "components": {"Transform": {"position": [-40, 0, 0]}, "AIComponent": {}}},
    {"name": "Walled", "components": {"Transform": {"position": [0, 0, 20]}, "AIComponent": {}}},
    {"name": "Other", "components": {"Transform": {"position": [0, 0, -20]}, "AIComponent": {"targetTag": "Rat"}}}
  ]})");
  Tick(60);
  EXPECT_EQ(Agent(Named("Near")).state, State::Combat);
  EXPECT_TRUE(IsNear(Legs(Named("Near")).velocity, {-3, 0, 0}, 0.01f));
  for (const char* name : {"Far", "Walled", "Other"}) {
    EXPECT_EQ(Agent(Named(name)).state, State::Idle) << name;
    EXPECT_EQ(Legs(Named(name)).home, At(Named(name))) << name;
  }
  Agent(Named("Far")).detectionRadius = 41;
  Agent(Named("Walled")).config.sightMask = 2;
  Tick();
  EXPECT_TRUE(Board(Named("Far")).seesTarget);
  EXPECT_TRUE(Board(Named("Walled")).seesTarget);
}

TEST_F(Agents, SeventyPerCentOfAttacksHitAndNoneAreUnderHalfASecondApart) {
  const EntityID player = AddPlayer({0, 0, -5});
  const EntityID guard = AddGuard({});
  std::vector<AttackEvent> attacks;
  Record(attacks);
  for (std::size_t count = 1; count <= 1000; ++count) {
    const std::uint64_t before = game.GetTickCount();
    ASSERT_TRUE(TickUntil([&] { return attacks.size() == count; }, 31));
    ASSERT_GE(game.GetTickCount() - before, 30U);
  }
  const auto hits = static_cast<float>(std::ranges::count(attacks, AttackEvent{guard, player, true}));
  EXPECT_NEAR(hits, 700, 50);
  EXPECT_EQ(Get<HealthComponent>(player).health, 1e6f - 10 * hits);
}

TEST_F(Agents, ConfigComesFromAScene) {
  const EntityID player = AddPlayer({0, 0, -5});
  Load(R"({"entities": [{"name": "Brute", "components": {"Transform": {},
    "AIComponent": {"attackRange": 2, "config": {"reactionTime": 1, "accuracy": 1, "damage": 3}}}}]})");
  Tick(200);
  EXPECT_EQ(Get<HealthComponent>(player).health, 1e6f - 9);
  EXPECT_NEAR(At(Named("Brute")).z, -3, 0.1f);
}

TEST_F(Agents, FieldOfViewIsAboutForward) {
  const EntityID guard = AddGuard({}, {.config = AIComponent::Config{.fieldOfView = 90}});
  const EntityID player = AddPlayer({5.2f, 0, -5});
  Tick(10);
  EXPECT_FALSE(Board(guard).target);
  At(player).x = 4.8f;
  Tick();
  EXPECT_EQ(Board(guard).target, player);
}

TEST_F(Agents, NoBodyOfItsOwnOrOfAnyWalkerBlindsIt) {
  AddYard();
  const ColliderComponent box{.dimensions = {1, 2, 1}};
  const EntityID player = AddPlayer({0, 0, 0});
  world.AddComponent<CharacterControllerComponent>(player);
  Attach(world, AddWall({0, 1, 1}, {2, 2, 0.1f}), player);
  const EntityID front =
      world.Spawn(Transform{{0, 1, 5}}, AIComponent{}, box, RigidBodyComponent{.type = BodyType::Kinematic});
  const EntityID back = world.Spawn(Transform{{0, 0, 10}}, AIComponent{}, CharacterControllerComponent{});
  Attach(world, AddWall({0, 1.6f, 10}, glm::vec3(0.5f)), back);
  Tick(3);
  EXPECT_TRUE(Board(front).seesTarget);
  EXPECT_TRUE(Board(back).seesTarget);
}

TEST_F(Agents, NearestIsChosenAndKeptAndHiddenOnesMaskNoOther) {
  const EntityID guard = AddGuard({});
  AddWall({0, 1.5f, 2}, {20, 3, 1});
  for (const float x : {-2.0f, -1.0f, 0.0f, 1.0f, 2.0f}) AddPlayer({x, 0, 4});
  const EntityID first = AddPlayer({0, 0, -10});
  ASSERT_TRUE(TickUntil([&] { return Board(guard).target == first; }, 60));
  const EntityID second = AddPlayer({1, 0, -8});
  for (int tick = 0; tick < 30; ++tick) {
    Tick();
    ASSERT_TRUE(Board(guard).seesTarget && Board(guard).target == first);
  }
  At(second).z = -2;
  Tick();
  EXPECT_EQ(Board(guard).target, second);
}

TEST_F(Agents, LostTargetIsSoughtWhereItWasLastSeenForAsLongAsMemoryLasts) {
  const EntityID keen = AddGuard({}, {.attackRange = 1});
  const EntityID vague = AddGuard({20, 0, 0}, {.attackRange = 1, .config = {.memoryDuration = 0.5f}});
  const EntityID player = AddPlayer({10, 0, -10});
  Tick(5);
  At(player).y = 100;
  Tick(40);
  EXPECT_EQ(Agent(keen).state, State::Alert);
  EXPECT_EQ(Agent(vague).state, State::Idle);
  ASSERT_TRUE(TickUntil([&] { return Agent(keen).state == State::Idle; }));
  EXPECT_TRUE(IsNear(At(keen), {10, 0, -10}, 1.5f));
}

TEST_F(Agents, HearingGoesByRangeAndLoudnessAndBlowsAreAlwaysFelt) {
  const EntityID guard = AddGuard({}, {.config = {.hearingRange = 10}});
  world.AddComponent<HealthComponent>(guard);
  world.Send(Noise{{11, 0, 0}});
  world.Send(Noise{{1, 0, 0}, 1, guard});
  Tick();
  EXPECT_FALSE(Board(guard).noise);
  world.Send(Noise{{11, 0, 0}, 2});
  Tick();
  EXPECT_EQ(Board(guard).noise, glm::vec3(11, 0, 0));
  ApplyDamage(world, guard, 1, world.Spawn(Transform{{0, 0, 90}}));
  Tick();
  EXPECT_EQ(Board(guard).noise, glm::vec3(0, 0, 90));
}

TEST_F(Agents, DeathStopsItAndRevivalWakesIt) {
  AddYard();
  std::vector<AIStateChanged> changes;
  Record(changes);
  const EntityID guard = world.Spawn(Transform{}, AIComponent{.waypoints = {{15, 0, 0}, {0, 0, 0}}},
                                     HealthComponent{}, CharacterControllerComponent{});
  Tick(30);
  ApplyDamage(world, guard, 100);
  Tick();
  const glm::vec3 fallen = At(guard);
  Tick(30);
  EXPECT_TRUE(IsNear(At(guard), fallen, 1e-3f));
  EXPECT_EQ(Legs(guard).velocity, glm::vec3(0));
  Revive(world, guard);
  Tick(30);
  EXPECT_GT(At(guard).x, fallen.x + 1);
  Agent(guard).state = State::Dead;
  Tick(30);
  EXPECT_THAT(changes, ElementsAre(AIStateChanged{guard, State::Idle, State::Patrolling},
                                   AIStateChanged{guard, State::Patrolling, State::Dead},
                                   AIStateChanged{guard, State::Dead, State::Patrolling},
                                   AIStateChanged{guard, State::Patrolling, State::Dead}));
}

TEST_F(Agents, ParkedOnesNeitherActNorAreSeen) {
  const EntityID guard = AddGuard({}, {.attackRange = 1});
  const EntityID player = AddPlayer({20, 0, 0});
  Tick(30);
  world.AddComponent(guard, ActiveComponent{false});
  const glm::vec3 parked = At(guard);
  Tick(30);
  EXPECT_EQ(At(guard), parked);
  Get<ActiveComponent>(guard).isActive = true;
  Tick(30);
  EXPECT_GT(At(guard).x, parked.x + 1);
  world.AddComponent(player, ActiveComponent{false});
  Tick();
  EXPECT_EQ(Agent(guard).state, State::Idle);
}

TEST_F(Agents, OneThatLosesItsAIComponentStops) {
  const EntityID guard = AddGuard({}, {.waypoints = {{15, 0, 0}}});
  Tick(30);
  world.RemoveComponent<AIComponent>(guard);
  Tick();
  EXPECT_EQ(Legs(guard).velocity, glm::vec3(0));
}

TEST_F(Agents, EachPicksTheNearestInRangeOfManyTargetsNearAndFar) {
  world.SetResource(AISettings{.maxLooksPerTick = 1000});
  Random dice{5};
  const auto choosePlace = [&dice](int number) {
    return glm::vec3(number % 3 == 0 ? -90'000 : 0, 0, 0) + glm::vec3(300, 0, 300) * dice.InsideSphere();
  };
  std::vector<EntityID> players(200);
  for (int i = 0; EntityID & player : players) player = AddPlayer(choosePlace(i++));
  std::vector<std::pair<EntityID, EntityID>> wanted;
  for (int i = 0; i < 300; ++i) {
    const glm::vec3 place = choosePlace(i);
    const float radius = i % 10 == 0 ? 1e6f : dice.Range(0, 50);
    const auto getDistance = [&](EntityID player) { return glm::distance(At(player), place); };
    const EntityID nearest = std::ranges::min(players, {}, getDistance);
    wanted.emplace_back(AddGuard(place, {.detectionRadius = radius}),
                        getDistance(nearest) <= radius ? nearest : EntityID());
  }
  Tick();
  for (const auto& [guard, target] : wanted) EXPECT_EQ(Board(guard).target, target);
  EXPECT_THAT(std::ranges::count_if(wanted, [](const auto& pair) { return pair.second.IsNull(); }),
              testing::AllOf(testing::Gt(50), testing::Lt(250)));
}

TEST_F(Agents, LooksAreBudgetedAndEveryoneGetsATurn) {
  world.SetResource(AISettings{.maxLooksPerTick = 2});
  AddPlayer({0, 0, 5});
  const std::vector<EntityID> guards = world.SpawnMany(5, Transform{}, AIComponent{});
  for (const int expected : {2, 4, 5}) {
    Tick();
    EXPECT_EQ(std::ranges::count_if(guards, [&](EntityID guard) { return Board(guard).seesTarget; }),
              expected);
  }
}

TEST_F(Agents, PathsWaypointsAndMemoryShiftWithTheOrigin) {
  constexpr glm::vec3 kShift{4000, 0, -3000};
  AddYard();
  AddWall({0, 1, 0}, {10, 2, 1});
  const EntityID guard = AddGuard({0, 0, 6}, {.waypoints = {{0, 0, -6}, {0, 0, 6}}});
  const EntityID listener = AddGuard({15, 0, 15}, {.config = {.hearingRange = 12}});
  Board(listener).points["Camp"] = {1, 2, 3};
  world.Send(Noise{{15, 0, 4}, 1, guard});
  Tick(20);
  const Snapshot before = game.TakeSnapshot();
  Tick(300);
  const glm::vec3 expected[] = {At(guard), At(listener)};
  const std::size_t tiles = Navigation::CountBakedTiles(world);

  game.Restore(before);
  ShiftOrigin(world, kShift);
  const EntityID late = AddWalker(glm::vec3(-15, 0, 0) - kShift, {.point = glm::vec3(-15, 0, 9) - kShift});
  const EntityID streamed = AddGuard(glm::vec3(-10, 0, -15) - kShift, {.waypoints = {{-15, 0, -15}}});
  world.AddComponent(streamed, AreaMemberComponent{
                                   world.Spawn(AreaBoundaryComponent{.alwaysLoaded = true, .loaded = true})});
  Tick(300);
  EXPECT_TRUE(IsNear(At(guard) + kShift, expected[0], 0.3f));
  EXPECT_TRUE(IsNear(At(listener) + kShift, expected[1], 0.1f));
  EXPECT_TRUE(IsNear(At(late) + kShift, {-15, 0, 9}, 0.1f));
  EXPECT_TRUE(IsNear(At(streamed) + kShift, {-15, 0, -15}, 0.4f));
  EXPECT_EQ(Board(listener).points["Camp"] + kShift, glm::vec3(1, 2, 3));
  EXPECT_EQ(Navigation::CountBakedTiles(world), tiles);
}

TEST_F(Agents, BadFieldsAreEachReportedOnceAndTheRestGoOn) {
  AddPlayer(glm::vec3(kNaN));
  AddPlayer({20, 0, 0});
  const EntityID broken = AddGuard({}, {.moveSpeed = kNaN});
  AddGuard({}, {.config = {.accuracy = 2}});
  world.Spawn(NameComponent{"Ghost"}, AIComponent{});
  const EntityID sound = AddGuard({0, 0, 5});
  world.Send(Noise{glm::vec3(kNaN)});
  Tick(30);
  EXPECT_THAT(TakeErrors(),
              testing::UnorderedElementsAre(R"(entity "Guard": moveSpeed is not finite)",
                                            R"(entity "Guard": accuracy must be from 0 to 1, not 2)",
                                            R"(entity "Ghost": an agent needs a Transform)",
                                            "AI: the position of a Noise is not finite"));
  EXPECT_GT(At(sound).x, 1);
  Agent(broken).moveSpeed = 5;
  Tick(30);
  EXPECT_GT(At(broken).x, 1);
}

}  // namespace
}  // namespace tumbler::test
