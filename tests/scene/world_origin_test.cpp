#include "scene_fixture.hpp"

namespace tumbler::test {
namespace {

using WorldOriginTest = SceneTest;

TEST_F(WorldOriginTest, AfterAHundredKilometresAMillimetreStillRegisters) {
  std::vector<OriginShifted> shifts;
  systems.AddSystem<WorldOriginSystem>();
  Record(shifts);
  const auto& origin = world.SetResource<WorldOrigin>();
  const EntityID ship = world.Spawn(Transform{}, FocusComponent{});
  const EntityID port = world.Spawn(At(100'000, 0, 3));
  for (int tick = 0; tick < 1000; ++tick) {
    Position(ship).x += 100;
    Step();
    ASSERT_LE(glm::length(Position(ship)), 5000.0f);
  }
  EXPECT_EQ(origin.totalOffset.x + Position(ship).x, 100'000.0);
  EXPECT_EQ(Position(port) - Position(ship), glm::vec3(0, 0, 3));
  ASSERT_EQ(shifts.size(), 19U);
  EXPECT_EQ(shifts.front().offset, glm::vec3(5100, 0, 0));

  const float before = Position(ship).x;
  Position(ship).x += 0.001f;
  EXPECT_NEAR(Position(ship).x - before, 0.001f, 0.00025f);
  EXPECT_STREQ(WorldOriginSystem().GetName(), "WorldOriginSystem");
}

TEST_F(WorldOriginTest, OriginStaysPutWithoutTheResourceOrAnActiveFocus) {
  systems.AddSystem<WorldOriginSystem>();
  const EntityID ship = world.Spawn(At(9000, 0, 0), FocusComponent{});
  Step();
  world.SetResource<WorldOrigin>();
  world.AddComponent<ActiveComponent>(ship, false);
  Step();
  EXPECT_EQ(Position(ship).x, 9000.0f);
}

TEST_F(WorldOriginTest, ShiftsChangeNothingButTheCoordinates) {
  constexpr std::string_view kScene = R"({"version": 1, "entities": [
    {"name": "Road", "components": {"SplineComponent": {"points": [[0, 0, 0], [90, 0, 90]]}}},
    {"name": "Rail", "components": {"Transform": {"position": [0, 9, 0]},
                                    "SplineComponent": {"points": [[0, 0, 0], [90, 0, 0]]}}},
    {"name": "Car", "components": {"Transform": {}, "FocusComponent": {},
                                   "SplineFollowerComponent": {"splineEntity": "Road", "speed": 30}}},
    {"name": "Tram", "components": {"Transform": {}, "SplineFollowerComponent": {"splineEntity": "Rail"}}},
    {"name": "Roof", "parent": "Car", "components": {"Transform": {"position": [0, 2, 0.1]}}},
    {"name": "Town"}, {"name": "Church", "parent": "Town"},
    {"name": "Square", "components": {"TriggerVolumeComponent": {}}},
    {"name": "Lift", "components": {"Transform": {}, "TweenComponent": {"steps": [
      {"field": "position", "to": [4, 4, 4]}, {"field": "position.z", "from": [4], "to": [9], "duration": 5},
      {"field": "scale", "to": [2, 2, 2], "together": true}]}}}]})";
  Stage fixed;
  fixed.Load(kScene);
  Load(kScene);
  Load(R"({"version": 1, "resources": {"WorldOrigin": {"threshold": 10}}})");
  fixed.Step(180);
  Step(180);

  const glm::vec3 offset = world.GetResource<WorldOrigin>().totalOffset;
  EXPECT_GT(offset.z, 50.0f);
  for (const char* name : {"Car", "Tram", "Roof", "Church", "Lift"}) {
    EXPECT_TRUE(Near(Position(name) + offset, fixed.Position(name))) << name;
  }
  EXPECT_EQ(Position("Square"), -offset);
  EXPECT_EQ(world.GetComponent<Parent>(Find("Roof")).local, At(0, 2, 0.1f));
  EXPECT_EQ(world.GetComponent<Transform>(Find("Lift")).scale, glm::vec3(2));
}

TEST_F(WorldOriginTest, OffsetThatIsNotFiniteIsRefused) {
  const EntityID rock = world.Spawn(At(1, 2, 3));
  EXPECT_THAT([&] { ShiftOrigin(world, {Exp(1000), 0, 0}); }, ThrowsError("ShiftOrigin", "not finite"));
  EXPECT_EQ(Position(rock), glm::vec3(1, 2, 3));
}

}  // namespace
}  // namespace tumbler::test
