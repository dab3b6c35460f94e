#include "fixture.hpp"

namespace tumbler::test {
namespace {

using LightType = LightComponent::Type;
using SkyType = SkyboxComponent::Type;

/// It reflects next to nothing as a mirror, so it shows the light that falls on it.
const Material kMatt{.roughness = 1.0f};

LightComponent MakeLamp(LightType type, float intensity) { return {.type = type, .intensity = intensity}; }

TEST_F(Render, SunLightsASurfaceByItsColourIntensityAndAngle) {
  AddWall(kMatt);
  Get<LightComponent>(sun) = {.type = LightType::Directional, .color = {1, 0, 0}, .intensity = 0.6f};
  Draw();
  EXPECT_NEAR(GetLight(), 0.6, 0.03);
  EXPECT_EQ(At().y, 0);
  Get<Transform>(sun).rotation.y = 60;
  Draw();
  EXPECT_NEAR(GetLight(), 0.3, 0.02);
  world.AddComponent<ActiveComponent>(sun, false);
  Draw();
  EXPECT_EQ(FindLit().count, 0);
}

TEST_F(Render, MetrePoleUnderASunAt45DegreesCastsAMetreOfShadowInEveryCascade) {
  Add("plane", {.scale = glm::vec3(10)}, kMatt);
  const EntityID pole = Add("cube", {.position = {-0.51f, 0.5f, 0}, .scale = {0.02f, 1, 0.6f}}, kMatt);
  Get<LightComponent>(sun).intensity = 0.7f;
  Get<Transform>(sun).rotation = {-45, -90, 0};
  const auto measureFrom = [&](float height) {
    Get<Transform>(camera) = {{-0.5f, height, 0}, {-90, 0, 0}};
    Get<Camera>(camera).fov = 2 * Atan2(1.5f, height);
    Draw();
    // To its tip, which is blurred, from a place well inside it.
    constexpr int kStart = 20;
    float pixels = GetLight(kMiddle + kStart) < 0.01f ? kStart : 0;
    for (int x = kMiddle + kStart; x < kSide; ++x) pixels += 1 - GetLight(x) / GetLight(kSide - 1);
    return pixels / kMiddle * 1.5f;
  };
  for (const float height : {3.0f, 12.0f, 40.0f}) EXPECT_NEAR(measureFrom(height), 1.0, 0.05) << height;

  world.SetResource(Lighting{.shadowDistance = 20});
  EXPECT_NEAR(measureFrom(40), 0.0, 0.02);
  Get<MeshRenderer>(pole).castShadows = false;
  EXPECT_NEAR(measureFrom(3), 0.0, 0.02);
}

TEST_F(Render, LightingSetsHowManyShadowMapsThereAreAndHowFine) {
  AddWall(kMatt, 4);
  Add("cube", {.position = {-3, 0, -1}, .rotation = {0, 0, 45}}, kMatt);
  Get<LightComponent>(sun).intensity = 1;
  Get<Transform>(sun).rotation.y = -45;
  const auto drawWith = [&](const Lighting& lighting) {
    world.SetResource(lighting);
    Draw();
    return std::ranges::count(engine.GetStats().passes, "Shadow", &FrameStats::Pass::name);
  };
  const auto countBlurred = [&] {
    return Find([](Pixel pixel) { return pixel.x > 20 && pixel.x < 190; }).count;
  };
  EXPECT_EQ(drawWith({.shadowMapSize = 128, .cascadeCount = 1, .shadowDistance = 6}), 1);
  const int coarse = countBlurred();
  EXPECT_EQ(drawWith({.shadowMapSize = 1024, .cascadeCount = 1, .shadowDistance = 6}), 1);
  EXPECT_LT(countBlurred(), coarse / 2);
  EXPECT_EQ(At(), kBlack);
  EXPECT_GT(drawWith({.cascadeCount = 4, .shadowDistance = 6}), 2);
  EXPECT_EQ(drawWith({.maxShadowMaps = 0}), 0);
  EXPECT_NE(At(), kBlack);
}

TEST_F(Render, LampFallsWithTheSquareOfDistanceAndAddsNothingPastItsRange) {
  AddWall(kMatt, 4);
  const EntityID lamp = world.Spawn(Transform{{0, 0, -3}}, MakeLamp(LightType::Point, 0.6f));
  Draw();
  EXPECT_NEAR(GetLight(), 0.6, 0.03);
  Get<Transform>(lamp).position.z = -2;
  Draw();
  EXPECT_NEAR(GetLight(), 0.15, 0.01);

  // A range of 2.5 reaches 1.5 m along the wall, which is 24 pixels.
  Get<LightComponent>(lamp) = {.intensity = 200, .range = 2.5f};
  Draw();
  EXPECT_NEAR(FindLit().GetSize().x, 48, 2);
}

TEST_F(Render, SpotIsFullInsideItsInnerAngleAndDarkOutsideItsOuter) {
  AddWall(kMatt);
  const EntityID spot = world.Spawn(Transform{}, MakeLamp(LightType::Point, 2));
  Draw();
  const int x = kMiddle + 16;  // 14 degrees.
  const float full = GetLight(x);
  Get<LightComponent>(spot) = {
      .type = LightType::Spot, .intensity = 2, .spotAngle = 30, .innerSpotAngle = 15};
  Draw();
  EXPECT_NEAR(GetLight(x), full, 0.01);
  EXPECT_NEAR(FindLit().GetSize().x, kSide * Tan(30), 3);
  Get<LightComponent>(spot).innerSpotAngle = 0;
  Draw();
  EXPECT_LT(GetLight(x), 0.95f * full);
}

TEST_F(Render, SpotsAndPointsCastShadowsEveryWay) {
  const EntityID wall = AddWall(kMatt, 4);
  const EntityID blocker = Add("cube", {.scale = glm::vec3(0.3f)}, kMatt);
  const EntityID lamp = world.Spawn(Transform{}, LightComponent{});
  world.SetResource(Lighting{.shadowMapSize = 256});
  for (const glm::vec3 turn : {glm::vec3(0), {0, 90, 0}, {0, 180, 0}, {0, -90, 0}, {90, 0, 0}, {-90, 0, 0}}) {
    const Transform frame{.rotation = turn};
    Get<Transform>(camera) = frame;
    Get<Transform>(wall) = Compose(frame, {{0, 0, -4}, {90, 0, 0}, glm::vec3(8)});
    Get<Transform>(lamp) = Compose(frame, {{1, 0, -2}});
    Get<Transform>(blocker).position = frame.TransformPoint({0.5f, 0, -3});
    for (const LightType type : {LightType::Point, LightType::Spot}) {
      Get<LightComponent>(lamp) = MakeLamp(type, 3);
      Draw();
      EXPECT_EQ(At(), kBlack);
      EXPECT_GT(GetLight(kMiddle + 20, kMiddle + 10), 0.4f);
    }
  }
  Get<MeshRenderer>(wall).receiveShadows = false;
  Draw();
  EXPECT_GT(GetLight(), 0.3f);
  Get<MeshRenderer>(wall).receiveShadows = true;
  Get<LightComponent>(lamp).castShadows = false;
  Draw();
  EXPECT_GT(GetLight(), 0.3f);
}

TEST_F(Render, EachOfHundredsOfLampsLightsItsOwnSpot) {
  constexpr int kRow = 32;
  AddWall(kMatt, kRow / 2.0f);
  for (int i = 0; i < kRow * kRow; ++i) {
    const glm::vec2 place = glm::vec2(i % kRow, i / kRow) + 0.5f - kRow / 2.0f;
    world.Spawn(Transform{{place.x, -place.y, 0.3f - kRow / 2.0f}},
                LightComponent{.color = {i % 3 == 0, i % 3 == 1, i % 3 == 2},
                               .intensity = 0.2f,
                               .range = 0.55f,
                               .castShadows = false});
  }
  Draw();
  EXPECT_EQ(engine.GetStats().visibleLights, 1024U);
  for (int i = 0; i < 4 * kRow * kRow; ++i) {
    const int lamp = i / 4;
    const Pixel pixel = At(lamp % kRow * 4 + 1 + i % 2, lamp / kRow * 4 + 1 + i / 2 % 2);
    ASSERT_GT(pixel[lamp % 3], 150) << lamp;
    ASSERT_EQ(pixel[(lamp + 1) % 3], 0) << lamp;
  }
}

TEST_F(Render, PatchingThreeOfAThousandLightsRefreshesThreeAndThenNone) {
  const std::vector<EntityID> lamps = world.SpawnMany(1000, Transform{}, LightComponent{});
  LightChangeReactiveSystem queue;
  LightingSystem lighting;
  const auto update = [&] {
    queue.Update(world, 0);
    lighting.Update(world, 0);
    return std::pair(queue.GetChanges().size(), lighting.GetRefreshCount());
  };
  update();
  for (const std::size_t i : {5U, 500U, 999U})
    world.Patch<LightComponent>(lamps[i], [](auto& light) { light.range = 3; });
  EXPECT_THAT(update(), testing::Pair(3, 3));
  EXPECT_THAT(update(), testing::Pair(0, 0));
  EXPECT_EQ(std::ranges::count(lighting.GetLights(), 3.0f, &DrawnLight::range), 3);
  Get<Transform>(lamps[0]).position.x = 1;
  EXPECT_THAT(update(), testing::Pair(0, 1));
}

TEST_F(Render, TimeOfDaySteersTheSunAndDarkensTheNight) {
  world.DestroyEntity(sun);
  world.DestroyEntity(sky);
  Add("plane", {.position = {0, -1, 0}, .scale = glm::vec3(100)},
      {.albedo = {0.4f, 0.4f, 0.4f, 1}, .roughness = 1});
  const auto drawAt = [&](double hour) {
    world.SetResource(TimeOfDay{.hour = hour, .paused = true});
    Draw(game.GetStep());
    return std::pair(GetLight(kMiddle, 100), At(kMiddle, 10).z);
  };
  const auto [noonGround, noonSky] = drawAt(12);
  const auto [duskGround, duskSky] = drawAt(17.5);
  const auto [nightGround, nightSky] = drawAt(0);
  EXPECT_GT(noonGround, 2 * duskGround);
  EXPECT_GT(duskGround, 2 * nightGround);
  EXPECT_GT(nightGround, 0.0f);
  EXPECT_GT(noonSky, duskSky);
  EXPECT_GT(duskSky, 3 * nightSky);
}

TEST_F(Render, EachAxisShowsItsCubeFaceWhereverTheCameraIs) {
  const Pixel colors[] = {kRed, kGreen, kBlue, kRed + kGreen, kGreen + kBlue, kRed + kBlue};
  const glm::vec3 axes[] = {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}};
  auto& box = Get<SkyboxComponent>(sky) = {.type = SkyType::Cubemap};
  for (const char* name : {"a.png", "b.png", "c.png", "d.png", "e.png", "f.png"})
    box.images.push_back(WritePng(name, Fill({colors[box.images.size()], 255}, 16)));
  for (std::size_t face = 0; face < 6; ++face) {
    Get<Transform>(camera).SetForward(axes[face]);
    Draw();
    EXPECT_TRUE(IsNear(At(), colors[face])) << face;
  }

  // Turned anticlockwise from above, +X comes round to -Z.
  box.rotation = 90;
  Draw();
  EXPECT_TRUE(IsNear(At(), colors[0]));
  Get<Transform>(camera).rotation = {20, 30, 0};
  Draw();
  const Image here = picture;
  Get<Transform>(camera).position = {600, 0, 800};
  Draw();
  EXPECT_EQ(picture.levels, here.levels);

  // A mirror ball shows what is behind the camera, on the side where it is.
  box.rotation = 0;
  Get<Transform>(camera) = {};
  Add("sphere", {{0, 0, -1}}, {.metallic = 1, .roughness = 0});
  Draw();
  EXPECT_TRUE(IsNear(At(), colors[4], 30));
  EXPECT_TRUE(IsNear(At(kMiddle + 22), colors[0], 30));
  EXPECT_TRUE(IsNear(At(kMiddle, kMiddle - 22), colors[2], 30));
}

TEST_F(Render, PlainSkiesShowTheirColoursAndLightTheScene) {
  auto& box =
      Get<SkyboxComponent>(sky) = {.type = SkyType::SolidColor, .color = {0.25f, 0, 0}, .exposure = 2};
  Add("sphere", {{0, 0, -2}}, {.albedo = {0.5f, 0.5f, 0.5f, 1}, .roughness = 1});
  Draw();
  EXPECT_TRUE(IsNear(At(0, 0), kRed));
  EXPECT_NEAR(GetLight(), 0.25, 0.02);
  world.SetResource(Lighting{.skyIntensity = 2});
  Draw();
  EXPECT_NEAR(GetLight(), 0.5, 0.03);

  box = {.type = SkyType::Gradient,
         .topColor = {0, 0, 0.5f},
         .horizonColor = {0, 0.5f, 0},
         .groundColor = {0.5f, 0, 0}};
  Get<Camera>(camera).fov = 170;
  Draw();
  EXPECT_TRUE(IsNear(At(kMiddle, 0), kBlue));
  EXPECT_TRUE(IsNear(At(kMiddle, kSide - 1), kRed));
  EXPECT_GT(At(0, kMiddle).y, 180);
  Get<Camera>(camera).fov = 30;
  Draw();
  EXPECT_GT(At(kMiddle, 10).z, At(kMiddle, 10).x + 50) << "the top of the ball is lit from above";
}

TEST_F(Render, ProceduralSkyIsBlueWithASunAndPalesWithHaze) {
  Get<SkyboxComponent>(sky) = {};
  Get<Transform>(sun).rotation = {-30, 180, 0};
  Draw();
  const Patch disc = Find([](Pixel pixel) { return pixel.x > 250; });
  EXPECT_NEAR(disc.min.y + disc.GetSize().y / 2.0, kMiddle * (1 - Tan(30)), 1.5);
  const Pixel clear = At(0, 0);
  EXPECT_GT(clear.z, clear.x + 40);
  Get<SkyboxComponent>(sky).turbidity = 10;
  Draw();
  EXPECT_LT(At(0, 0).z - At(0, 0).x, clear.z - clear.x - 20);
}

}  // namespace
}  // namespace tumbler::test
