#include "fixture.hpp"

namespace tumbler::test {
namespace {

using Purpose = TacticalPointComponent::Type;
using Ranks = FormationComponent::Shape;

constexpr glm::vec3 kThreat{0, 1.6f, -12};

class Tactics : public AITest {
 public:
  EntityID AddCover(glm::vec3 position, const CoverPointComponent& cover = {}) {
    const float height = cover.height == CoverPointComponent::Height::Low ? 1.1f : 3;
    AddWall(position + glm::vec3(0, 0.5f * height, -0.8f), {cover.width, height, 0.4f});
    return world.Spawn(Transform{position}, cover);
  }
  EntityID AddPoint(glm::vec3 position, Purpose type = Purpose::Rally, float quality = 0.5f) {
    return world.Spawn(Transform{position}, TacticalPointComponent{type, quality});
  }
  bool IsHidden(glm::vec3 feet) {
    const glm::vec3 way = feet + glm::vec3(0, 0.7f, 0) - kThreat;
    return game.GetPhysics().CastRay(world, {kThreat, way, glm::length(way)}).has_value();
  }
  void PlantCoverTree() {
    Load(R"({"behaviorTrees": {"hide": {"type": "Sequence", "children": [
      {"type": "TakeCover"}, {"type": "InCover"}, {"type": "Attack"}]}}})");
  }

  EntityID seeker = world.Spawn(Transform{{0, 0, 4}});
};

TEST_F(Tactics, TwoAgentsClaimDifferentPointsBothHiddenFromTheThreat) {
  AddYard();
  PlantCoverTree();
  AddWall({0, 0.55f, -0.8f}, {12, 1.1f, 0.4f});
  Load(R"({"entities": [
    {"name": "Open", "components": {"Transform": {"position": [14, 0, 6]}, "CoverPointComponent": {}}},
    {"name": "Left", "components": {"Transform": {"position": [-3, 0, 0]}, "CoverPointComponent": {}}},
    {"name": "Right", "components": {"Transform": {"position": [3, 0, 0]}, "CoverPointComponent": {}}}]})");
  const EntityID player = AddPlayer({0, 0, -12});
  const EntityID a = AddGuard({11, 0, 5}, {.behaviorTreeName = "hide"});
  const EntityID b = AddGuard({12, 0, 6}, {.behaviorTreeName = "hide"});
  world.AddComponent<HealthComponent>(a);
  Tick(400);
  EXPECT_EQ(Board(a).post, Named("Right"));
  EXPECT_EQ(Board(b).post, Named("Left"));
  EXPECT_TRUE(IsNear(At(a), {3, 0, 0}, 0.3f));
  EXPECT_TRUE(IsHidden(At(a)));
  EXPECT_TRUE(IsHidden(At(b)));
  EXPECT_LT(Get<HealthComponent>(player).health, 1e6f) << "they fire over it";

  EXPECT_FALSE(CoverSystem::Find(world, seeker, {kThreat}));
  ApplyDamage(world, a, 100);
  Tick();
  EXPECT_THAT(Get<CoverPointComponent>(Named("Right")).occupants, ElementsAre(EntityID{}));
  EXPECT_EQ(CoverSystem::Find(world, seeker, {kThreat}), Named("Right"));
}

TEST_F(Tactics, CoverMustFaceTheThreatBeInRangeAndBeReachable) {
  AddYard();
  const EntityID cover = AddCover({0, 0, 0}, {.canFireOver = false});
  Tick();
  EXPECT_EQ(CoverSystem::Find(world, seeker, {kThreat}), cover);
  EXPECT_FALSE(CoverSystem::Find(world, seeker, {kThreat, 3}));
  EXPECT_FALSE(CoverSystem::Find(world, seeker, {kThreat, 20, true}));
  Get<CoverPointComponent>(cover).coverNormal = {1, 0, 0};
  EXPECT_FALSE(CoverSystem::Find(world, seeker, {kThreat}));
  Get<Transform>(cover).rotation.y = -90;
  EXPECT_EQ(CoverSystem::Find(world, seeker, {kThreat}), cover);
  Get<CoverPointComponent>(cover).height = CoverPointComponent::Height::High;
  EXPECT_FALSE(CoverSystem::Find(world, seeker, {kThreat})) << "the wall is too low for that";
  Get<CoverPointComponent>(cover).height = CoverPointComponent::Height::Low;
  AddWall({0, 1, 2}, {42, 2, 0.5f});
  Tick();
  EXPECT_FALSE(CoverSystem::Find(world, seeker, {kThreat}));
}

TEST_F(Tactics, OccupantsShareTheWidthAndHoldOnePointEach) {
  const EntityID wide = AddCover({}, {.width = 4, .maxOccupants = 2});
  const EntityID other = AddCover({9, 0, 0});
  const std::vector<EntityID> agents = world.SpawnMany(3, Transform{});
  EXPECT_TRUE(CoverSystem::Reserve(world, agents[0], wide));
  EXPECT_TRUE(CoverSystem::Reserve(world, agents[1], wide));
  EXPECT_FALSE(CoverSystem::Reserve(world, agents[2], wide));
  EXPECT_EQ(CoverSystem::GetPlace(world, agents[0], wide), glm::vec3(-1, 0, 0));
  EXPECT_TRUE(CoverSystem::Reserve(world, agents[0], other));
  EXPECT_EQ(CoverSystem::GetPlace(world, agents[1], wide), glm::vec3(1, 0, 0));
  EXPECT_TRUE(CoverSystem::Reserve(world, agents[2], wide));
  world.DestroyEntity(agents[1]);
  CoverSystem::Release(world, agents[2]);
  Tick();
  EXPECT_THAT(Get<CoverPointComponent>(wide).occupants, testing::Each(EntityID{}));
}

TEST_F(Tactics, AgentBehindAHighWallFiresOnlyIfItCanLean) {
  PlantCoverTree();
  const EntityID cover = AddCover({}, {.height = CoverPointComponent::Height::High});
  AddPlayer({0, 0, -12});
  const EntityID guard = AddGuard({4, 0, 0}, {.behaviorTreeName = "hide"});
  Tick(120);
  EXPECT_TRUE(IsNear(At(guard), {}, 0.3f));
  EXPECT_FALSE(Board(guard).seesTarget);
  Get<CoverPointComponent>(cover).canLeanLeft = true;
  Tick();
  EXPECT_TRUE(Board(guard).seesTarget);
  EXPECT_LT(CoverSystem::GetFiringPosition(world, guard, cover, {9, 0, -9})->x, -0.5f);
  Get<CoverPointComponent>(cover).canLeanRight = true;
  EXPECT_GT(CoverSystem::GetFiringPosition(world, guard, cover, {9, 0, -9})->x, 0.5f);
}

TEST_F(Tactics, CoverIsDerivedFromWallsAndFollowsThem) {
  const EntityID region = AddYard();
  Get<NavRegionComponent>(region).coverSpacing = 1.5f;
  AddWall({0, 0.55f, 0}, {6, 1.1f, 0.5f});
  const EntityID tall = AddWall({12, 1.5f, 12}, {5, 3, 5});
  Tick();
  const auto countHigh = [&] {
    int count = 0;
    for (const auto [entity, cover, pose] : world.GetEntitiesWith<CoverPointComponent, Transform>().each()) {
      const bool isHigh = cover.height == CoverPointComponent::Height::High;
      EXPECT_EQ(isHigh, pose.position.x > 8);
      EXPECT_TRUE(
          game.GetPhysics().CastRay(world, {pose.position + glm::vec3(0, 0.7f, 0), pose.GetForward(), 1.2f}));
      count += isHigh ? 1 : 0;
    }
    return count;
  };
  EXPECT_GE(countHigh(), 8);
  const EntityID found = CoverSystem::Find(world, seeker, {kThreat});
  ASSERT_TRUE(CoverSystem::Reserve(world, seeker, found));
  EXPECT_TRUE(IsHidden(At(found)));

  world.DestroyEntity(tall);
  Tick();
  EXPECT_EQ(countHigh(), 0);
  EXPECT_THAT(Get<CoverPointComponent>(found).occupants, ElementsAre(seeker));
  world.DestroyEntity(region);
  Tick();
  EXPECT_TRUE(world.GetEntitiesWith<CoverPointComponent>().IsEmpty());
}

TEST_F(Tactics, BetterPointWinsUntilItIsTakenAndAPoorOneNeverDoes) {
  Load(R"({"entities": [
    {"name": "Poor", "components": {"Transform": {"position": [0, 0, 9]}, "TacticalPointComponent": {"qualityScore": 0.2}}},
    {"name": "Fair", "components": {"Transform": {"position": [5, 0, 4]}, "TacticalPointComponent": {"qualityScore": 0.5}}},
    {"name": "Good", "components": {"Transform": {"position": [-5, 0, 4]}, "TacticalPointComponent": {"qualityScore": 0.9}}}
  ]})");
  const std::vector<EntityID> rivals = world.SpawnMany(2, HealthComponent{});
  EXPECT_EQ(TacticalPointSystem::Find(world, seeker), Named("Good"));
  ASSERT_TRUE(TacticalPointSystem::Reserve(world, rivals[0], Named("Good")));
  EXPECT_FALSE(TacticalPointSystem::Reserve(world, seeker, Named("Good")));
  EXPECT_EQ(TacticalPointSystem::Find(world, seeker), Named("Fair"));
  ASSERT_TRUE(TacticalPointSystem::Reserve(world, rivals[1], Named("Fair")));
  EXPECT_FALSE(TacticalPointSystem::Find(world, seeker));
  EXPECT_EQ(TacticalPointSystem::Find(world, seeker, {.minQuality = 0.1f}), Named("Poor"));
  ApplyDamage(world, rivals[0], 100);
  TacticalPointSystem::Release(world, rivals[1]);
  EXPECT_EQ(TacticalPointSystem::Rank(world, seeker).size(), 2U);
  EXPECT_THAT(TacticalPointSystem::Rank(world, seeker, {.searchRadius = 4}), IsEmpty());
}

TEST_F(Tactics, EachKindOfPointIsJudgedByItsOwnMerit) {
  At(seeker) = {};
  AddWall({-4, 1.5f, -2}, {6, 3, 0.5f});
  Tick();
  const auto prefers = [&](Purpose type, glm::vec3 better, glm::vec3 worse) {
    const EntityID points[] = {AddPoint(worse, type), AddPoint(better, type)};
    return TacticalPointSystem::Find(world, seeker, {type, kThreat}) == points[1];
  };
  EXPECT_TRUE(prefers(Purpose::Cover, {-5, 0, 0}, {5, 0, 0}));
  EXPECT_TRUE(prefers(Purpose::Vantage, {5, 0, 0}, {-5, 0, 0}));
  EXPECT_TRUE(prefers(Purpose::Ambush, {-4, 0, -1}, {-4, 0, 1}));
  EXPECT_TRUE(prefers(Purpose::Flank, {8, 0, -6}, {0, 0, -10}));
  EXPECT_TRUE(prefers(Purpose::Retreat, {0, 0, 5}, {0, 0, -5}));
  EXPECT_TRUE(prefers(Purpose::Rally, {0, 0, -4}, {0, 0, 5}));
}

TEST_F(Tactics, TreesTakePositionsWithinTheBudgetAndLeaveThemToWalkOn) {
  Load(R"({"resources": {"AISettings": {"maxSearchesPerTick": 1}}, "behaviorTrees": {"post": {"children": [
    {"type": "Investigate"}, {"type": "TakePosition", "kind": "Vantage", "value": 0.4, "distance": 30}]}}})");
  AddPoint({1, 0, 0}, Purpose::Rally, 1);
  AddPoint({2, 0, 0}, Purpose::Vantage, 0.35f);
  const EntityID tower = AddPoint({25, 0, 0}, Purpose::Vantage, 0.9f);
  const EntityID roof = AddPoint({-25, 0, 0}, Purpose::Vantage, 0.6f);
  const EntityID a = AddGuard({0, 0, 1}, {.behaviorTreeName = "post"});
  const EntityID b = AddGuard({0, 0, -1}, {.behaviorTreeName = "post"});
  Tick();
  EXPECT_EQ(Board(a).post, tower);
  EXPECT_FALSE(Board(b).post);
  Tick(400);
  EXPECT_TRUE(IsNear(At(a), At(tower), 0.3f));
  EXPECT_TRUE(IsNear(At(b), At(roof), 0.3f));
  world.Send(Noise{{25, 0, 9}});
  Tick();
  EXPECT_FALSE(Get<TacticalPointComponent>(tower).occupant);
}

TEST_F(Tactics, FiveMembersRegainTheirPlacesAfterAQuarterTurn) {
  AddWall({0, -0.5f, 0}, {90, 1, 90});
  AddRegion({.extents = {45, 2, 45}});
  Load(R"({"prefabs": {"Man": {"components": {"Transform": {}, "AIComponent": {}}}}, "entities": [
    {"name": "Captain", "components": {"Transform": {}, "MovementComponent": {"speed": 3}}},
    {"name": "A", "prefab": "Man"}, {"name": "B", "prefab": "Man"}, {"name": "C", "prefab": "Man"},
    {"name": "D", "prefab": "Man"}, {"name": "E", "prefab": "Man"},
    {"name": "Squad", "components": {"FormationComponent": {"leader": "Captain", "members": ["A", "B", "C", "D", "E"]}}}
  ]})");
  const EntityID captain = Named("Captain");
  auto& formation = Get<FormationComponent>(Named("Squad"));
  const auto expectInPlace = [&] {
    for (std::size_t i = 0; i < 5; ++i) {
      const glm::vec3 place =
          Get<Transform>(captain).TransformPoint(FormationSystem::GetOffset(formation, i, 5));
      EXPECT_TRUE(IsNear(At(formation.members[i]), place, 0.5f)) << static_cast<int>(formation.shape);
      EXPECT_TRUE(
          IsNear(*FormationSystem::GetPlace(world, Named("Squad"), formation.members[i]), place, 1e-3f));
    }
  };
  for (const Ranks shape : {Ranks::Line, Ranks::Wedge, Ranks::Column, Ranks::Circle, Ranks::Spread}) {
    formation.shape = shape;
    MovementSystem::Start(world, captain, MovementSlot::Default,
                          {.type = Movement::Type::Patrol,
                           .points = {{-10, 0, 10}, {-10, 0, -15}, {20, 0, -15}},
                           .loopMode = LoopMode::Once});
    ASSERT_TRUE(TickUntil([&] { return At(captain).z < -14 && At(captain).x < -9; }, 2000));
    expectInPlace();
    ASSERT_TRUE(TickUntil([&] { return At(captain).x > 15; }));
    expectInPlace();
  }
}

TEST_F(Tactics, FormationsHaveTheirShapesAndSpacing) {
  const auto getOffset = [](Ranks shape, std::size_t index, std::size_t count = 4) {
    return FormationSystem::GetOffset({.shape = shape, .spacing = 2}, index, count);
  };
  EXPECT_EQ(getOffset(Ranks::Line, 3), glm::vec3(-4, 0, 0));
  EXPECT_EQ(getOffset(Ranks::Wedge, 2), glm::vec3(4, 0, 4));
  EXPECT_EQ(getOffset(Ranks::Column, 2), glm::vec3(0, 0, 6));
  EXPECT_EQ(getOffset(Ranks::Circle, 2), glm::vec3(0, 0, -2));
  EXPECT_EQ(getOffset(Ranks::Spread, 3), glm::vec3(2, 0, 8));
  EXPECT_NEAR(glm::distance(getOffset(Ranks::Circle, 0, 20), getOffset(Ranks::Circle, 1, 20)), 2, 1e-4f);
}

TEST_F(Tactics, RanksCloseUpAndOneWhoLeavesStops) {
  const std::vector<EntityID> members = world.SpawnMany(2, Transform{{9, 0, 0}}, HealthComponent{});
  auto& formation = world.AddComponent(seeker, FormationComponent{Ranks::Column, {}, 3, 0.5f, members});
  ApplyDamage(world, members[0], 100);
  Tick(60);
  EXPECT_NEAR(glm::length(Legs(members[1]).velocity), 2.5f, 0.01f);
  Tick(300);
  EXPECT_TRUE(IsNear(At(members[1]), {0, 0, 7}, 0.05f));
  formation.members.clear();
  At(seeker).x = 50;
  Tick(30);
  EXPECT_TRUE(IsNear(At(members[1]), {0, 0, 7}, 0.05f));
}

TEST_F(Tactics, BadFieldsAreEachReportedOnce) {
  world.Spawn(Transform{}, CoverPointComponent{.coverNormal = {0, 1, 0}});
  AddPoint({}, Purpose::Rally, kNaN);
  world.AddComponent(seeker, FormationComponent{.spacing = -1});
  Tick(5);
  EXPECT_THAT(TakeErrors(), testing::UnorderedElementsAre(HasSubstr("coverNormal"), HasSubstr("qualityScore"),
                                                          HasSubstr("spacing")));
  EXPECT_FALSE(TacticalPointSystem::Find(world, seeker));
}

}  // namespace
}  // namespace tumbler::test
