#include <tumbler/physics/character.hpp>
#include <tumbler/physics/rigid_body.hpp>
#include <tumbler/scene/spline.hpp>

#include "fixture.hpp"
#include "support/throws_error.hpp"

namespace tumbler::test {
namespace {

using Kind = Movement::Type;

class Moving : public AITest {
 public:
  /// Runs until all have finished, and returns the least distance that there ever was between two.
  float FinishAll(const std::vector<EntityID>& walkers, int most) {
    float least = 100;
    EXPECT_TRUE(TickUntil(
        [&] {
          for (const EntityID a : walkers) {
            for (const EntityID b : walkers)
              least = a < b ? std::min(least, glm::distance(At(a), At(b))) : least;
          }
          return std::ranges::none_of(walkers, [&](EntityID one) { return Legs(one).slots[0].has_value(); });
        },
        most));
    return least;
  }
};

TEST_F(Moving, PatrolGoesOnToItsPendingWaypointAfterAFiveSecondFlight) {
  AddYard();
  Load(R"({"entities": [{"name": "Sentry", "components": {"Transform": {}, "MovementComponent": {"speed": 2,
    "default": {"type": "Patrol", "points": [[0, 0, 0], [6, 0, 0], [6, 0, 6], [0, 0, 6]]}}}}]})");
  const EntityID sentry = Named("Sentry");
  std::vector<MovementEnded> ended;
  Record(ended);
  ASSERT_TRUE(TickUntil([&] { return At(sentry).z > 1; }));
  const glm::vec3 threat = At(sentry) + glm::vec3(1, 0, 0);
  MovementSystem::Start(world, sentry, MovementSlot::Active,
                        {.type = Kind::Flee, .point = threat, .duration = 5});
  Tick(300);
  EXPECT_THAT(ended, IsEmpty());
  EXPECT_NEAR(glm::distance(At(sentry), threat), 11, 0.3f);
  Tick();
  EXPECT_THAT(ended,
              ElementsAre(MovementEnded{sentry, MovementSlot::Active, Kind::Flee, MovementResult::Expired}));
  ASSERT_TRUE(TickUntil([&] { return Legs(sentry).slots[0]->nextPoint != 2; }));
  EXPECT_TRUE(IsNear(At(sentry), {6, 0, 6}, 0.4f));
}

TEST_F(Moving, HighestSlotSteers) {
  const EntityID walker = AddWalker({}, {.point = {50, 0, 0}});
  MovementSystem::Start(world, walker, MovementSlot::Controlled, {.type = Kind::Hold});
  MovementSystem::Start(world, walker, MovementSlot::Motion, {.point = {0, 0, 50}});
  Tick(30);
  EXPECT_EQ(At(walker), glm::vec3(0));
  EXPECT_TRUE(MovementSystem::Stop(world, walker, MovementSlot::Controlled));
  EXPECT_FALSE(MovementSystem::Stop(world, walker, MovementSlot::Active));
  Tick(30);
  EXPECT_TRUE(IsNear(Legs(walker).velocity, {0, 0, 5}, 0.01f));
}

TEST_F(Moving, SpeedAccelerationAndTurningAreAsSet) {
  const EntityID walker = AddWalker({}, {.point = {10, 0, 0}, .pace = 0.5f});
  Legs(walker).speed = 8;
  Legs(walker).acceleration = 4;
  Legs(walker).turnSpeed = 90;
  Tick(30);
  EXPECT_NEAR(Legs(walker).velocity.x, 2, 0.01f);
  EXPECT_NEAR(Get<Transform>(walker).rotation.y, -45, 5);
  Tick(60);
  EXPECT_NEAR(Legs(walker).velocity.x, 4, 0.01f);
  EXPECT_TRUE(IsNear(Get<Transform>(walker).GetForward(), {1, 0, 0}, 0.01f));
  ASSERT_TRUE(Finish(walker));
  EXPECT_TRUE(IsNear(At(walker), {10, 0, 0}, 0.05f));
  EXPECT_EQ(Legs(walker).velocity, glm::vec3(0));
  MovementSystem::Start(world, walker, MovementSlot::Default, {.type = Kind::Home, .distance = 2});
  ASSERT_TRUE(Finish(walker));
  EXPECT_NEAR(At(walker).x, 2, 0.1f);
}

TEST_F(Moving, SluggishWalkerIsNotTakenForAStalledOne) {
  const EntityID walker = AddWalker({}, {.point = {2, 0, 0}});
  Legs(walker).acceleration = 0.2f;
  ASSERT_TRUE(Finish(walker));
  EXPECT_TRUE(IsNear(At(walker), {2, 0, 0}, 0.05f));
}

TEST_F(Moving, PatrolsLoopTurnBackOrEndAndPause) {
  const auto listVisits = [&](LoopMode mode) {
    const EntityID walker = AddWalker(
        {},
        {.type = Kind::Patrol, .points = {{0, 0, 0}, {2, 0, 0}, {4, 0, 0}}, .pause = 0.5f, .loopMode = mode});
    std::vector<long> visits;
    int still = 0;
    for (int tick = 0; tick < 600 && visits.size() < 5; ++tick) {
      Tick();
      still = Legs(walker).velocity == glm::vec3(0) ? still + 1 : 0;
      if (still == 25) visits.push_back(std::lround(At(walker).x));
    }
    world.DestroyEntity(walker);
    return visits;
  };
  EXPECT_THAT(listVisits(LoopMode::Loop), ElementsAre(0, 2, 4, 0, 2));
  EXPECT_THAT(listVisits(LoopMode::PingPong), ElementsAre(0, 2, 4, 2, 0));
  EXPECT_THAT(listVisits(LoopMode::Once), ElementsAre(0, 2, 4));
}

TEST_F(Moving, WanderRoamsNearHome) {
  AddYard();
  const EntityID walker = AddWalker({5, 0, 5}, {.type = Kind::Wander, .distance = 4});
  glm::vec3 low(100);
  glm::vec3 high(-100);
  for (int tick = 0; tick < 1200; ++tick) {
    Tick();
    ASSERT_TRUE(IsNear(At(walker), {5, 0, 5}, 4.1f));
    low = glm::min(low, At(walker));
    high = glm::max(high, At(walker));
  }
  EXPECT_GT(std::min(high.x - low.x, high.z - low.z), 5);
}

TEST_F(Moving, ChaseAndFollowTrackATargetButChargeCommits) {
  AddYard();
  const EntityID prey = world.Spawn(Transform{{10, 0, 0}, {0, 90, 0}});
  const EntityID chaser = AddWalker({0, 0, -10}, {.type = Kind::Chase, .target = prey, .distance = 3});
  const EntityID follower = AddWalker({0, 0, 10}, {.type = Kind::Follow, .target = prey});
  const EntityID charger = AddWalker({0, 0, 0}, {.type = Kind::Charge, .target = prey});
  Tick(30);
  EXPECT_NEAR(Legs(charger).velocity.x, 10, 0.01f);
  At(prey) = {-10, 0, 12};
  Tick(400);
  EXPECT_TRUE(IsNear(At(charger), {9, 0, 0}, 0.25f));
  EXPECT_NEAR(glm::distance(At(chaser), At(prey)), 3, 0.1f);
  EXPECT_TRUE(IsNear(At(follower), {-8, 0, 12}, 0.1f));
  EXPECT_NEAR(Get<Transform>(follower).rotation.y, 90, 0.1f);
  world.DestroyEntity(prey);
  Tick();
  EXPECT_EQ(Legs(chaser).lastResult, MovementResult::TargetLost);
  EXPECT_EQ(Legs(follower).lastResult, MovementResult::TargetLost);
}

TEST_F(Moving, FlightRunsAlongAWallUntilItIsSafe) {
  AddYard();
  const EntityID wolf = world.Spawn(Transform{{15, 0, 0}});
  const EntityID walker = AddWalker({18, 0, 0}, {.type = Kind::Flee, .target = wolf, .distance = 12});
  ASSERT_TRUE(Finish(walker, 300));
  EXPECT_NEAR(glm::distance(At(walker), At(wolf)), 12, 0.2f);
}

TEST_F(Moving, SplineIsWalkedAtAnEvenSpeed) {
  AddYard();
  const SplineComponent curve{{{0, 0, 0}, {5, 0, 5}, {10, 0, 0}}, SplineComponent::Type::CatmullRom};
  const EntityID spline = world.Spawn(Transform{{-5, 0, 0}}, curve);
  const EntityID walker =
      AddWalker({-5, 0, 0}, {.type = Kind::Spline, .target = spline, .loopMode = LoopMode::Once});
  Tick(15);
  while (At(walker).x < 0 && game.GetTickCount() < 200) {
    Tick();
    ASSERT_NEAR(glm::length(Legs(walker).velocity), 5, 0.01f);
  }
  EXPECT_NEAR(At(walker).z, 5, 0.2f);
  ASSERT_TRUE(Finish(walker));
  EXPECT_TRUE(IsNear(At(walker), {5, 0, 0}, 0.1f));
}

TEST_F(Moving, EveryKindOfBodyWalksRoundAWallOnItsFeet) {
  AddYard();
  AddWall({0, 1, 0}, {10, 2, 1});
  const ColliderComponent capsule{ColliderComponent::ShapeType::Capsule, {0.6f, 2, 0.6f}};
  const auto check = [&](float height, auto... components) {
    const EntityID walker = world.Spawn(Transform{{0, height, 6}}, components...);
    MovementSystem::Start(world, walker, MovementSlot::Default, {.point = {0, 0, -6}});
    float widest = 0;
    EXPECT_TRUE(TickUntil(
        [&] {
          widest = std::max(widest, std::abs(At(walker).x));
          return !Legs(walker).slots[0];
        },
        240));
    Tick(10);
    EXPECT_NEAR(widest, 5.5f, 0.4f);
    EXPECT_TRUE(IsNear(At(walker), {0, height, -6}, 0.1f));
    world.DestroyEntity(walker);
  };
  check(0, CharacterControllerComponent{});
  check(0, CharacterControllerComponent{.radius = 0.5f, .moveSpeed = 9});
  check(1, capsule, RigidBodyComponent{.type = BodyType::Kinematic});
  check(1, capsule, RigidBodyComponent{.fixedRotation = true});
  check(1, capsule);
  check(0.5f, MovementComponent{.baseOffset = 0.5f});
}

TEST_F(Moving, RandomWalksThroughClutterTakeAboutAsLongAsTheirPaths) {
  AddYard();
  Random random{7};
  const auto somewhere = [&random] { return glm::vec3{random.Range(-18, 18), 0, random.Range(-18, 18)}; };
  for (int i = 0; i < 50; ++i) {
    // Square ones on whole metres too, whose outlines run along the edges of tiles.
    world.Spawn(Transform{glm::round(somewhere()),
                          {0, i % 2 == 0 ? random.Range(0, 180) : 0, 0},
                          {random.RangeInt(1, 6), 5, 1}},
                ColliderComponent{});
  }
  Tick();
  for (int walk = 0; walk < 150;) {
    const glm::vec3 ends[] = {somewhere(), somewhere()};
    const NavPath path = Navigation::FindPath(world, ends[0], ends[1]);
    if (path.status != NavPath::Status::Complete) continue;
    const glm::vec3 goal = path.corners.back().position;
    const EntityID walker = AddWalker(path.corners.front().position, {.point = goal});
    const bool isCharacter = ++walk % 5 == 0;
    if (isCharacter) world.AddComponent<CharacterControllerComponent>(walker);
    EXPECT_TRUE(Finish(walker, static_cast<int>(path.GetLength() / 5 * 60) + (isCharacter ? 60 : 20)))
        << walk;
    EXPECT_TRUE(IsNear(At(walker), goal, isCharacter ? 0.3f : 0.06f)) << walk;
    world.DestroyEntity(walker);
  }
}

TEST_F(Moving, EachTypeOfLinkIsCrossedInItsOwnWay) {
  using Type = NavLinkComponent::Type;
  AddWall({0, -0.5f, 11}, {40, 1, 18});
  AddWall({0, -4.5f, -11}, {40, 1, 18});
  AddRegion();
  const EntityID link = world.Spawn(Transform{{0, 0, 3}}, NavLinkComponent{{0, -4, -6}});
  const auto getHeightMidway = [&](Type type, auto... components) {
    Get<NavLinkComponent>(link).type = type;
    const EntityID walker = world.Spawn(Transform{{0, 0, 6}}, components...);
    MovementSystem::Start(world, walker, MovementSlot::Default, {.point = {0, -4, -6}});
    EXPECT_TRUE(TickUntil([&] { return At(walker).z < 0.15f; }));
    const float height = At(walker).y;
    EXPECT_TRUE(Finish(walker));
    EXPECT_TRUE(IsNear(At(walker), {0, -4, -6}, 0.1f));
    world.DestroyEntity(walker);
    return height;
  };
  EXPECT_NEAR(getHeightMidway(Type::Walk), -2, 0.15f);
  EXPECT_NEAR(getHeightMidway(Type::Jump), -2 + 0.25f * std::hypot(4.0f, 6.3f), 0.15f);
  EXPECT_NEAR(getHeightMidway(Type::Drop), -1, 0.15f);
  EXPECT_NEAR(getHeightMidway(Type::Climb), 0, 0.15f);
  EXPECT_NEAR(getHeightMidway(Type::Teleport), -4, 0.15f);
  EXPECT_NEAR(getHeightMidway(Type::Drop, CharacterControllerComponent{}), -1, 0.15f);
}

TEST_F(Moving, WalkersPassHeadOnAndRoundWhoeverStands) {
  const EntityID a = AddWalker({-8, 0, 0}, {.point = {8, 0, 0}});
  const EntityID b = AddWalker({8, 0, 0}, {.point = {-8, 0, 0}});
  EXPECT_GT(FinishAll({a, b}, 240), 0.58f);
  const EntityID c = AddWalker({12, 0, 0}, {.point = {4, 0, 0}});
  Legs(a).radius = 1;
  EXPECT_GT(FinishAll({a, c}, 180), 1.28f);
  EXPECT_TRUE(IsNear(At(a), {8, 0, 0}, 0.05f));
  const EntityID ghost = AddWalker({12, 0, 0}, {.point = {6, 0, 0}});
  Legs(ghost).radius = 0;
  EXPECT_LT(FinishAll({a, ghost}, 180), 0.1f);
}

TEST_F(Moving, RingOfWalkersSwapsSidesWithoutOverlapping) {
  AddYard();
  std::vector<EntityID> walkers;
  std::vector<glm::vec3> goals;
  for (int i = 0; i < 24; ++i) {
    goals.push_back(10.0f * Transform{.rotation = {0, 15.0f * static_cast<float>(i), 0}}.GetForward());
    walkers.push_back(AddWalker(-goals.back(), {.point = goals.back()}));
  }
  EXPECT_GT(FinishAll(walkers, 600), 0.5f);
  for (std::size_t i = 0; i < walkers.size(); ++i) EXPECT_TRUE(IsNear(At(walkers[i]), goals[i], 0.1f));
}

TEST_F(Moving, CrowdsPassEachOtherInADoorAndGatherAtOneGoal) {
  AddYard();
  AddWall({-11, 1, 0}, {20, 2, 1});
  AddWall({11, 1, 0}, {20, 2, 1});
  std::vector<EntityID> walkers;
  for (int i = 0; i < 12; ++i) {
    const float side = i % 2 == 0 ? 1 : -1;
    walkers.push_back(AddWalker({static_cast<float>(i - 6), 0, 5 * side}, {.point = {0, 0, -10 * side}}));
  }
  EXPECT_GT(FinishAll(walkers, 900), 0.4f);
  for (std::size_t i = 0; i < walkers.size(); ++i) {
    EXPECT_EQ(Legs(walkers[i]).lastResult, MovementResult::Arrived);
    EXPECT_TRUE(IsNear(At(walkers[i]), {0, 0, i % 2 == 0 ? -10 : 10}, 2.5f));
  }
}

TEST_F(Moving, WalkerPlansAgainWhenItsWayIsCutAndStepsOutOfAHole) {
  AddYard();
  const EntityID walker = AddWalker({0, 0, 10}, {.point = {0, 0, -10}});
  Tick(30);
  world.Spawn(Transform{}, NavObstacleComponent{.size = {10, 1, 1}});
  world.Spawn(Transform{At(walker)}, NavObstacleComponent{});
  for (glm::vec3 before = At(walker); At(walker).z > 0 && game.GetTickCount() < 300; before = At(walker)) {
    Tick();
    ASSERT_LT(glm::distance(before, At(walker)), 0.1f);
  }
  EXPECT_GT(std::abs(At(walker).x), 5);
  EXPECT_TRUE(Finish(walker, 180));
}

TEST_F(Moving, GoalThatCreepsAlongAWallIsStillArrivedAt) {
  AddYard();
  AddWall({0, 1, 0}, {10, 2, 1});
  const EntityID walker = AddWalker({0, 0, 5}, {.point = {0, 0, 0.6f}});
  Tick(10);
  Legs(walker).slots[0]->point.x = 0.3f;
  EXPECT_TRUE(Finish(walker, 90));
}

TEST_F(Moving, CharacterHeldUpByWhatTheMeshLacksGivesUp) {
  AddYard();
  world.AddComponent(AddWall({0, 1, 0}, {30, 2, 1}), RigidBodyComponent{.type = BodyType::Kinematic});
  const EntityID walker = AddWalker({0, 0, 3}, {.point = {0, 0, -10}});
  world.AddComponent<CharacterControllerComponent>(walker);
  ASSERT_TRUE(Finish(walker, 420));
  EXPECT_EQ(Legs(walker).lastResult, MovementResult::Blocked);
}

TEST_F(Moving, PathsAreBudgetedAndEveryoneGetsATurn) {
  AddYard();
  Load(R"({"resources": {"AISettings": {"maxPathsPerTick": 2}}})");
  std::vector<EntityID> walkers;
  for (const float x : {-8.0f, -4.0f, 0.0f, 4.0f, 8.0f})
    walkers.push_back(AddWalker({x, 0, 0}, {.point = {x, 0, 9}}));
  for (const int expected : {2, 4, 5}) {
    Tick();
    EXPECT_EQ(std::ranges::count_if(walkers, [&](EntityID walker) { return At(walker).z > 0; }), expected);
  }
}

TEST_F(Moving, UnreachableGoalIsReportedOnceAndApproached) {
  AddYard();
  AddWall({0, 1, 0}, {42, 2, 1});
  const EntityID walker = AddWalker({0, 0, 5}, {.point = {0, 0, -5}});
  AddWalker({9, 0, 5}, {.point = {9, 0, -5}, .isBestEffort = true});
  ASSERT_TRUE(Finish(walker));
  EXPECT_EQ(Legs(walker).lastResult, MovementResult::Unreachable);
  EXPECT_NEAR(At(walker).z, 1, 0.35f);
  MovementSystem::Start(world, walker, MovementSlot::Default,
                        {.type = Kind::Patrol, .points = {{0, 0, 5}, {0, 0, -5}}});
  for (int lap = 0; lap < 3; ++lap) {
    ASSERT_TRUE(TickUntil([&] { return At(walker).z > 4; }));
    ASSERT_TRUE(TickUntil([&] { return At(walker).z < 2; }));
  }
  EXPECT_THAT(TakeErrors(), ElementsAre(HasSubstr(R"(entity "Walker": its goal cannot be reached)")));
}

TEST_F(Moving, WalkerOffTheMeshIsReportedOnceAndGoesOnWhenPutBack) {
  AddYard();
  const EntityID walker = AddWalker({40, 0, 0}, {.point = {0, 0, 0}});
  Tick(60);
  EXPECT_THAT(TakeErrors(), ElementsAre(HasSubstr(R"(entity "Walker": it is off the navigation mesh)")));
  EXPECT_EQ(AISystem::GetErrors(world).size(), 1U);
  At(walker).x = 5;
  EXPECT_TRUE(Finish(walker));
  EXPECT_THAT(AISystem::GetErrors(world), IsEmpty());
}

TEST_F(Moving, BadFieldsAreEachReportedOnce) {
  EXPECT_THAT([&] { AddWalker({}, {.pace = -1}); }, ThrowsError("MovementSystem::Start", "Walker", "pace"));
  AddWalker(glm::vec3(kNaN), {});
  AddWalker({}, {.type = Kind::Patrol});
  AddWalker({}, {.type = Kind::Spline});
  Legs(AddWalker({}, {})).slots[0]->point.x = kNaN;
  Legs(AddWalker({}, {})).radius = -1;
  const EntityID sound = AddWalker({5, 0, 0}, {.point = {9, 0, 0}});
  EXPECT_TRUE(Finish(sound));
  EXPECT_THAT(TakeErrors(),
              ElementsAre(HasSubstr("its position is not finite"), HasSubstr("has no points"),
                          HasSubstr("has no spline"), HasSubstr("point of its movement is not finite"),
                          HasSubstr("radius must be from 0 to 100")));
}

TEST_F(Moving, DynamicBodyStaysUprightAndItsOwnObstacleIsNoTrap) {
  AddYard();
  const EntityID walker = AddWalker({0, 0.9f, 0}, {.point = {9, 0, 4}});
  world.AddComponent<RigidBodyComponent>(walker);
  world.AddComponent(walker, ColliderComponent{ColliderComponent::ShapeType::Capsule, {0.6f, 1.8f, 0.6f}});
  world.AddComponent<NavObstacleComponent>(walker);
  ASSERT_TRUE(Finish(walker));
  EXPECT_TRUE(IsNear(At(walker), {9, 0.9f, 4}, 0.1f));
}

TEST_F(Moving, LoneWalkerThatIsBarredNearItsGoalHasNotArrived) {
  AddYard();
  world.AddComponent(AddWall({0, 1, -4}, {39, 2, 0.2f}), RigidBodyComponent{.type = BodyType::Kinematic});
  const EntityID walker = AddWalker({}, {.point = {0, 0, -5}});
  world.AddComponent<CharacterControllerComponent>(walker);
  ASSERT_TRUE(Finish(walker));
  EXPECT_EQ(Legs(walker).lastResult, MovementResult::Blocked);
}

TEST_F(Moving, FiftyGetThroughOneDoorFromBothSides) {
  AddYard();
  for (const float x : {-10.5f, 10.5f}) AddWall({x, 1.5f, 0}, {19, 3, 0.5f});
  std::vector<std::pair<EntityID, float>> walkers;
  for (const float side : {-1.0f, 1.0f}) {
    for (const float x : {-3.0f, -1.5f, 0.0f, 1.5f, 3.0f}) {
      for (const float z : {4.0f, 5.5f, 7.0f, 8.5f, 10.0f})
        walkers.emplace_back(AddWalker({x, 0, side * z}, {.point = {2 * x, 0, -side * (z + 5)}}), -side);
    }
  }
  Tick(40 * 60);
  for (const auto& [walker, side] : walkers) {
    EXPECT_FALSE(MovementSystem::GetTopSlot(Legs(walker)));
    EXPECT_GT(At(walker).z * side, 6);
  }
}

}  // namespace
}  // namespace tumbler::test
