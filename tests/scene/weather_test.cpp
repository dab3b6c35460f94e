#include "scene_fixture.hpp"

namespace tumbler::test {
namespace {

using Sky = WeatherComponent::Type;

class Weather : public SceneTest {
 public:
  Weather() { Load(R"({"entities": [{"name": "Sky", "components": {"WeatherComponent": {}}}]})"); }

  WeatherComponent& Global() { return world.GetComponent<WeatherComponent>(Find("Sky")); }
  WeatherState Now(const glm::vec3& at = {}) { return WeatherSystem::Sample(world, at); }
  WindField Gather() {
    WindField field;
    field.Gather(world, WindTarget::Plants);
    return field;
  }
};

TEST_F(Weather, ClearToStormRaisesTheWindEvenlyAndDarkens) {
  Step();
  EXPECT_EQ(Now(), WeatherState{});
  EXPECT_TRUE(Gather().IsCalm());
  Global().type = Sky::Storm;
  Step(90);
  EXPECT_TRUE(Near(Now().wind, {7.5f, 0, 0}));
  EXPECT_NEAR(Now().rain, 0.5, 1e-5);
  Step(90);
  EXPECT_EQ(Now().wind, glm::vec3(15, 0, 0));
  EXPECT_EQ(Now().rain, 1);
  EXPECT_LT(Now().light, 0.5);
  EXPECT_GT(Now().fogDensity, 0);

  Global().type = Sky::Clear;
  Step(180);
  EXPECT_TRUE(Gather().IsCalm());
}

TEST_F(Weather, ChangeInMidTransitionStartsFromThePresent) {
  Step();
  Global().type = Sky::Storm;
  Step(90);
  Global().type = Sky::Clear;
  Step(90);
  EXPECT_NEAR(Now().wind.x, 3.75, 1e-4);
  Step(90);
  Global().transitionTime = 100;
  Step();
  EXPECT_EQ(Now().wind.x, 0);
}

TEST_F(Weather, NewWeatherIsThereBeforeItsFirstTick) {
  Global() = {.type = Sky::Snow, .intensity = 0.5f, .wind = 8, .windDirection = {0, 0, -2}};
  const WeatherState first = Now();
  EXPECT_EQ(first.snow, 0.5);
  EXPECT_EQ(first.wind, glm::vec3(0, 0, -8));
  Step();
  EXPECT_EQ(Now(), first);
  world.AddComponent<ActiveComponent>(Find("Sky"), false);
  EXPECT_EQ(Now(), WeatherState{});
}

TEST_F(Weather, GustsVaryAboutItsWindAndZonesAddToIt) {
  Global().type = Sky::Storm;
  world.Spawn(WindZoneComponent{.direction = {0, 1, 0}, .mainStrength = 2, .turbulence = 0});
  glm::vec3 mean(0);
  float strongest = 0;
  for (int tick = 0; tick < 6000; ++tick, Step()) {
    mean += Gather().Sample({}) / 6000.0f;
    strongest = std::max(strongest, Gather().Sample({}).x);
  }
  EXPECT_TRUE(Near(mean, {15, 2, 0}, 0.1f));
  EXPECT_GT(strongest, 17);
}

TEST_F(Weather, ClearZoneSheltersFromAStormAndGivesWayOutside) {
  Global() = {.isGlobal = false, .extents = glm::vec3(10), .blendDistance = 20};
  world.Spawn(WeatherComponent{.type = Sky::Storm});
  world.Spawn(WeatherComponent{.type = Sky::Snow});
  EXPECT_EQ(Now({9, -9, 0}), WeatherState{});
  EXPECT_FLOAT_EQ(Now({20, 0, 0}).rain, 0.5);
  EXPECT_EQ(Now({0, 0, 30}).rain, 1);
  EXPECT_EQ(Now({0, 0, 30}).snow, 0);

  const WindField sheltered = Gather();
  world.DestroyEntity(Find("Sky"));
  EXPECT_EQ(sheltered.Sample({9, -9, 0}), glm::vec3(0));
  EXPECT_TRUE(Near(sheltered.Sample({20, 0, 0}), 0.5f * Gather().Sample({20, 0, 0})));
  EXPECT_EQ(sheltered.Sample({0, 0, 30}), Gather().Sample({0, 0, 30}));
}

TEST_F(Weather, LightningFlashesAtItsRateAndDrawsNoRandomNumbers) {
  std::vector<LightningStruck> strikes;
  Record(strikes);
  Global().type = Sky::Storm;
  for (int tick = 0; tick < 36'000 && strikes.empty(); ++tick) Step();
  ASSERT_EQ(strikes.size(), 1U);
  EXPECT_EQ(strikes[0].weather, Find("Sky"));
  EXPECT_EQ(Now().flash, 1);
  Step(20);
  EXPECT_EQ(Now().flash, 0);
  Step(20 * 3600);
  EXPECT_NEAR(static_cast<float>(strikes.size()), 20 * Now().lightning, 40);
  EXPECT_EQ(world.GetResource<Random>(), Random{});
}

TEST_F(Weather, BadSettingsAreRefusedInAFileAndHeldToTheirRangesInCode) {
  EXPECT_THAT(
      [&] {
        Load(
            R"({"entities": [{"name": "Gale", "components": {"WeatherComponent": {"transitionTime": -1}}}]})");
      },
      ThrowsError("scene.json:1:", "\"Gale\"", "transitionTime"));
  Global() = {.type = Sky::Storm, .intensity = 2, .wind = std::numeric_limits<float>::quiet_NaN()};
  Step();
  EXPECT_EQ(Now().rain, 1);
  EXPECT_EQ(Now().wind, glm::vec3(0));
}

}  // namespace
}  // namespace tumbler::test
