#include "scene_fixture.hpp"

namespace tumbler::test {
namespace {

struct TimeOfDayTest : SceneTest {
  TimeOfDayTest() { systems.AddSystem<TimeOfDaySystem>(); }
};

TEST_F(TimeOfDayTest, TwoMinutesAfterElevenItIsOneInTheDarkNextDay) {
  const auto& time = world.SetResource<TimeOfDay>(TimeOfDay{.hour = 23});
  Step(120 * 60);
  EXPECT_NEAR(time.hour, 1.0, 1e-6);
  EXPECT_EQ(time.dayCount, 1);
  EXPECT_EQ(world.GetResource<SunState>().intensity, 0.0f);
  EXPECT_STREQ(TimeOfDaySystem().GetName(), "TimeOfDaySystem");
}

TEST_F(TimeOfDayTest, PausedClockHoldsButTheSunFollowsAWrite) {
  auto& time = world.SetResource<TimeOfDay>(TimeOfDay{.paused = true});
  Step(60);
  EXPECT_EQ(time.hour, 12.0);
  EXPECT_EQ(world.GetResource<SunState>().intensity, 1.0f);
  time.hour = 0;
  Step();
  EXPECT_EQ(world.GetResource<SunState>().intensity, 0.0f);
}

TEST_F(TimeOfDayTest, ClockRunsBackwardsAndOverSeveralDays) {
  const auto& time = world.SetResource<TimeOfDay>(TimeOfDay{.timeScale = -3600});
  Step(1, 50.0f);
  EXPECT_EQ(time.hour, 10.0);
  EXPECT_EQ(time.dayCount, -2);
}

TEST_F(TimeOfDayTest, WorldWithNoClockGetsNoSun) {
  Step();
  EXPECT_EQ(world.TryGetResource<SunState>(), nullptr);
}

TEST(SunState, SunRisesRedInTheEastAndLeansSouthAtNoon) {
  EXPECT_EQ(ComputeSunState({.hour = 6}).direction, glm::vec3(-1, 0, 0));
  EXPECT_EQ(ComputeSunState({.hour = 18}).direction, glm::vec3(1, 0, 0));
  const SunState noon = ComputeSunState({.hour = 12, .latitude = 60});
  EXPECT_TRUE(Near(noon.direction, {0, -0.5f, -std::sqrt(0.75f)}));

  const SunState dawn = ComputeSunState({.hour = 6.5});
  EXPECT_GT(dawn.intensity, 0.0f);
  EXPECT_LT(dawn.intensity, noon.intensity);
  EXPECT_LT(dawn.color.b, 0.5f * noon.color.b);
  EXPECT_LT(ComputeSunState({.hour = 0}).ambientColor.g, 0.1f * noon.ambientColor.g);
}

using TimeOfDaySceneTest = SceneTest;

TEST_F(TimeOfDaySceneTest, SceneStartsTheClock) {
  Load(R"({"version": 1, "resources": {"TimeOfDay": {"hour": 5, "timeScale": 3600}}})");
  Step(4, 1.0f);
  EXPECT_EQ(world.GetResource<TimeOfDay>().hour, 9.0);
  EXPECT_EQ(world.GetResource<SunState>(), ComputeSunState({.hour = 9}));
}

}  // namespace
}  // namespace tumbler::test
