#include <limits>

#include "scene_fixture.hpp"

namespace tumbler::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using Shape = TriggerVolumeComponent::Shape;

struct TriggerTest : SceneTest {
  TriggerTest() {
    systems.AddSystem<ProximityTriggerSystem>();
    Record(events);
  }

  TriggerVolumeComponent& Trigger() { return world.GetComponent<TriggerVolumeComponent>(gate); }
  [[nodiscard]] TriggerEvent Enter(EntityID entity) const {
    return {TriggerEvent::Type::Enter, gate, entity, "In"};
  }
  [[nodiscard]] TriggerEvent Exit(EntityID entity) const {
    return {TriggerEvent::Type::Exit, gate, entity, "Out"};
  }

  void Walk(EntityID entity, const glm::vec3& to) {
    Position(entity) = to;
    Step();
  }

  EntityID gate =
      world.Spawn(Transform{}, TriggerVolumeComponent{.onEnterEvent = "In", .onExitEvent = "Out"});
  EntityID walker = world.Spawn(At(100, 0, 0));
  std::vector<TriggerEvent> events;
};

TEST_F(TriggerTest, StayingInsideGivesOneEnterAndOneExit) {
  Walk(walker, {4, 4, 0});
  EXPECT_THAT(events, IsEmpty());
  Walk(walker, {3, 4, 0});
  Step(100);
  Walk(walker, {5.01f, 0, 0});
  Step(5);
  EXPECT_THAT(events, ElementsAre(Enter(walker), Exit(walker)));
  EXPECT_STREQ(ProximityTriggerSystem().GetName(), "ProximityTriggerSystem");
}

TEST_F(TriggerTest, BoxReachesIntoItsCorners) {
  Trigger().shape = Shape::AABB;
  Trigger().extents = {1, 2, 30};
  Walk(walker, {-1, 2, -30});
  Walk(walker, {1.01f, 0, 0});
  EXPECT_THAT(events, ElementsAre(Enter(walker), Exit(walker)));
}

TEST_F(TriggerTest, OneShotReportsOneVisitUntilItIsArmedAgain) {
  Trigger().oneShot = true;
  const EntityID second = world.Spawn(Transform{});
  Walk(walker, {0, 0, 0});
  Walk(walker, {9, 0, 0});
  Walk(walker, {0, 0, 0});
  EXPECT_THAT(events, ElementsAre(Enter(walker), Exit(walker)));
  Trigger().spent = false;
  Walk(walker, {9, 0, 0});
  EXPECT_EQ(events.back(), Enter(second));
}

TEST_F(TriggerTest, EntityThatDiesInsideExitsBeforeItsSlotsNextOwnerEnters) {
  Walk(walker, {0, 0, 0});
  world.DestroyEntity(walker);
  const EntityID heir = world.Spawn(Transform{});
  Step();
  EXPECT_THAT(events, ElementsAre(Enter(walker), Exit(walker), Enter(heir)));
}

TEST_F(TriggerTest, TargetTagLeavesOthersUnnoticed) {
  Trigger().targetTag = "Player";
  const EntityID player = world.Spawn(Transform{}, TagComponent{"Player"});
  world.Spawn(Transform{}, TagComponent{"Rat"});
  Walk(walker, {0, 0, 0});
  EXPECT_THAT(events, ElementsAre(Enter(player)));
}

TEST_F(TriggerTest, ParkedEntityNeitherEntersNorLeavesUntilItResumes) {
  auto& active = world.AddComponent<ActiveComponent>(walker, false);
  Walk(walker, {0, 0, 0});
  EXPECT_THAT(events, IsEmpty());
  active.isActive = true;
  Step();
  active.isActive = false;
  Walk(walker, {9, 0, 0});
  EXPECT_THAT(events, ElementsAre(Enter(walker)));
  active.isActive = true;
  Step();
  EXPECT_THAT(events, ElementsAre(Enter(walker), Exit(walker)));
}

TEST_F(TriggerTest, ParkedTriggerReportsNothing) {
  auto& active = world.AddComponent<ActiveComponent>(gate, false);
  Walk(walker, {0, 0, 0});
  EXPECT_THAT(events, IsEmpty());
  active.isActive = true;
  Step();
  EXPECT_THAT(events, ElementsAre(Enter(walker)));
}

TEST_F(TriggerTest, ExtremeSizesAndPlacesAreHarmless) {
  Trigger().radius = 3e38f;
  Walk(walker, {1e30f, 0, 0});
  Walk(walker, {std::numeric_limits<float>::quiet_NaN(), 0, 0});
  Trigger().radius = 0;
  Position(gate) = {-3e38f, 0, 0};
  Walk(walker, Position(gate));
  Trigger().radius = -1;
  Step();
  EXPECT_THAT(events, ElementsAre(Enter(walker), Exit(walker), Enter(walker), Exit(walker)));
}

TEST_F(TriggerTest, ManyVolumesOfAllSizesAgreeWithTestingEveryPair) {
  Random random{.seed = 5};
  const auto size = [&] { return Exp2(random.Range(-2, 6)); };
  world.SpawnMany(500, Transform{});
  for (int i = 0; i < 120; ++i) {
    world.Spawn(Transform{}, TriggerVolumeComponent{
                                 i % 2 == 0 ? Shape::Sphere : Shape::AABB, size(), {size(), size(), size()}});
  }
  for (int tick = 0; tick < 3; ++tick) {
    world.GetEntitiesWith<Transform>().each(
        [&](Transform& pose) { pose.position = 60.0f * random.InsideSphere(); });
    Step();
    for (auto [entity, trigger] : world.GetEntitiesWith<const TriggerVolumeComponent>().each()) {
      std::vector<EntityID> expected;
      for (const EntityID other : world.GetEntitiesWith<const Transform>()) {
        const glm::vec3 offset = Position(other) - Position(entity);
        const bool inside = trigger.shape == Shape::Sphere
                                ? glm::length(offset) <= trigger.radius
                                : glm::all(glm::lessThanEqual(glm::abs(offset), trigger.extents));
        if (inside && other != entity) expected.push_back(other);
      }
      ASSERT_EQ(trigger.inside, expected);
    }
  }
  EXPECT_GT(events.size(), 1000U);
}

TEST_F(TriggerTest, CrowdInsideManyVolumesAtOnceEntersEachOnce) {
  constexpr std::size_t kCrowd = 301;
  constexpr std::size_t kVolumes = 13;
  world.DestroyEntity(gate);
  world.SpawnMany(kCrowd, Transform{}, TagComponent{"Guest"});
  world.SpawnMany(kVolumes, Transform{}, TriggerVolumeComponent{.targetTag = "Guest"});
  Step();
  EXPECT_EQ(events.size(), kCrowd * kVolumes);
  for (auto [entity, trigger] : world.GetEntitiesWith<const TriggerVolumeComponent>().each())
    EXPECT_EQ(trigger.inside.size(), kCrowd);
}

using TriggerSceneTest = SceneTest;

TEST_F(TriggerSceneTest, EntityInsideAtADumpDoesNotEnterAgain) {
  Load(R"({"version": 1, "entities": [{"name": "Hero", "components": {"Transform": {"position": [1, 0, 0]}}},
    {"name": "Porch", "components": {"Transform": {},
      "TriggerVolumeComponent": {"shape": "AABB", "extents": [2, 2, 2], "onExitEvent": "Bye"}}}]})");
  Step();
  std::vector<TriggerEvent> events;
  Stage loaded;
  loaded.Load(Dump());
  loaded.Record(events);
  loaded.Step();
  loaded.Position("Hero").x = 3;
  loaded.Step();
  EXPECT_THAT(events, ElementsAre(TriggerEvent{TriggerEvent::Type::Exit, loaded.Find("Porch"),
                                               loaded.Find("Hero"), "Bye"}));
}

TEST_F(TriggerSceneTest, NegativeRadiusIsRefused) {
  EXPECT_THAT(
      [&] {
        Load(R"({"version": 1, "entities": [{"components": {"TriggerVolumeComponent": {"radius": -1}}}]})");
      },
      ThrowsError("scene.json:1:", "radius"));
}

}  // namespace
}  // namespace tumbler::test
