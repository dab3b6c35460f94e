#include "landscape.hpp"

namespace tumbler::test {
namespace {

class Skies : public Landscape {
 public:
  using Type = WeatherComponent::Type;

  [[nodiscard]] float GetMeanLight() const {
    float sum = 0;
    for (int i = 0; i < kSide * kSide; ++i) sum += GetLight(i % kSide, i / kSide);
    return sum / (kSide * kSide);
  }
  void Set(Type type) {
    weather.type = type;
    for (int tick = 0; tick < 181 || weather.current.flash > 0; ++tick) game.Tick();
    Draw();
  }

  WeatherComponent& weather = Get<WeatherComponent>(world.Spawn(WeatherComponent{}));
};

TEST_F(Skies, AStormDarkensTheSkyAndTheGroundAndLightningBrightensThem) {
  Get<SkyboxComponent>(sky) = {};
  world.SetResource(TimeOfDay{.paused = true});
  Get<LightComponent>(sun).intensity = 1;
  Get<Transform>(camera).position.y = 2;
  AddTerrain({});
  Set(Type::Clear);
  const float clear = GetMeanLight();
  const float ground = GetLight(kMiddle, kSide - 4);
  Set(Type::Storm);
  const float stormy = GetMeanLight();
  EXPECT_LT(stormy, 0.7f * clear);
  EXPECT_LT(GetLight(kMiddle, kSide - 4), 0.4f * ground);

  for (int tick = 0; tick < 20'000 && weather.current.flash < 0.9f; ++tick) game.Tick();
  Draw();
  EXPECT_GT(GetMeanLight(), 2 * stormy);
}

TEST_F(Skies, FoggyWeatherHidesWhatIsFarOff) {
  AddWall({.albedo = {0.5f, 0, 0, 1}, .unlit = true}, 200);
  Set(Type::Clear);
  EXPECT_TRUE(IsNear(At(), kRed));
  Set(Type::Fog);
  EXPECT_FALSE(IsRed(At()));
}

TEST_F(Skies, RainAndSnowFallOnlyInTheirZoneAndNotUnderARoof) {
  AddWall({.albedo = {0, 0, 0, 1}, .unlit = true}, 8);
  weather.isGlobal = false;
  const auto countDrops = [this] {
    int count = 0;
    for (int i = 0; i < kSide * (kSide - 1); ++i)
      count += std::abs(At(i / kSide, i % kSide).x - At(i / kSide + 1, i % kSide).x) > 8 ? 1 : 0;
    return count;
  };
  Set(Type::Cloudy);
  EXPECT_EQ(countDrops(), 0);
  for (const Type type : {Type::Rain, Type::Snow}) {
    Set(type);
    EXPECT_GT(countDrops(), 300);
    const Image before = picture;
    Draw(0.01);
    EXPECT_NE(picture.levels, before.levels);
  }
  world.Spawn(Transform{{0, 30, 0}}, WaterPlaneComponent{.depth = 1});
  Draw();
  EXPECT_GT(countDrops(), 300) << "a pool overhead is no sea";
  const EntityID roof = world.Spawn(Transform{{0, 20, 0}}, ColliderComponent{.dimensions = {40, 1, 40}});
  Draw(0.02);
  EXPECT_EQ(countDrops(), 0);
  world.DestroyEntity(roof);
  Get<Transform>(camera).position.y = 80;
  Draw();
  EXPECT_EQ(countDrops(), 0);
}

TEST_F(Skies, EachViewOfASplitScreenHasItsOwn) {
  Get<SkyboxComponent>(sky) = {};
  Get<Transform>(sun).rotation.x = -60;
  Get<Camera>(camera).viewport = {0, 0, 0.5f, 1};
  world.Spawn(Transform{{500, 0, 0}}, Camera{.fov = 90, .isActive = true, .viewport = {0.5f, 0, 0.5f, 1}});
  weather.isGlobal = false;
  Set(Type::Storm);
  EXPECT_FALSE(IsBlue(At(32, 30)));
  EXPECT_TRUE(IsBlue(At(96, 30)));
}

TEST_F(Skies, CloudsWhitenABlueSkyAndDrift) {
  Get<Transform>(camera).rotation.x = 50;
  Get<Transform>(sun).rotation = {-50, 0, 0};
  auto& air = Get<SkyboxComponent>(sky) = {};
  const auto isWhite = [](Pixel pixel) { return pixel.x > 200 && pixel.z < pixel.x + 20; };
  Draw();
  EXPECT_EQ(Find(isWhite).count, 0);
  air.cloudCover = 0.5f;
  Draw();
  EXPECT_GT(Find(isWhite).count, 1000);
  EXPECT_GT(Find(IsBlue).count, 1000);
  const Image before = picture;
  Draw(0.25);
  EXPECT_NE(picture.levels, before.levels);
}

}  // namespace
}  // namespace tumbler::test
