#include "landscape.hpp"

namespace tumbler::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

float GetHills(glm::vec2 place) {
  return 0.5f + 0.3f * std::sin(23 * place.x) * std::cos(17 * place.y) +
         0.2f * std::sin(911 * place.x * place.y);
}

TEST_F(Landscape, ARaisedPlateauShowsInThePictureAndToARay) {
  TerrainComponent& terrain = AddTerrain({});
  // The picture is two metres high at the plateau, so a pixel is under two centimetres.
  Get<Transform>(camera).position = {0, 10, 100};
  Get<Camera>(camera).fov = 2 * Atan2(1, 100);
  Draw(0.02);
  EXPECT_EQ(Find(IsRed).count, 0);

  terrain.edits.push_back({.height = 10});
  Draw(0.02);
  EXPECT_NEAR(Find(IsRed).min.y, kMiddle, 3);
  const auto hit = game.GetPhysics().CastRay(world, {{1, 50, 1}, {0, -1, 0}});
  ASSERT_TRUE(hit);
  EXPECT_NEAR(hit->point.y, 10, 0.05);
}

TEST_F(Landscape, NoSkyShowsBetweenDetailLevels) {
  engine.SetSize({384, 384});
  Get<Camera>(camera) = {.fov = 60, .farPlane = 5000, .isActive = true};
  // Blue below the ground would show through any crack. One size is no power of two.
  AddCube({0, -5001, 0}, kBlue, 10'000);
  for (const int resolution : {1025, 600}) {
    TerrainComponent& terrain =
        AddTerrain({.heightmap = AddHeights(resolution, GetHills), .heightScale = 20, .lodLevels = 6});
    for (const glm::vec3& position :
         {glm::vec3(3, 25, 7), glm::vec3(-130.5f, 60, 211), glm::vec3(200, 140, 150)}) {
      Get<Transform>(camera) = {position, {position.y < 100 ? -45 : -60, 0.3f * position.x, 0}};
      Draw();
      EXPECT_EQ(Find([](Pixel pixel) { return pixel.z > 110; }).count, 0)
          << resolution << " from " << position.x;
    }
    const std::size_t coarse = engine.CountTriangles();
    terrain.lodLevels = 1;
    Draw();
    EXPECT_GT(engine.CountTriangles(), 2 * coarse) << "or there would be no levels to crack between";
    world.DestroyEntity(*world.GetEntitiesWith<TerrainComponent>().begin());
  }
}

TEST_F(Landscape, SixteenTimesTheSamplesDrawAtMostTwiceTheTrianglesInOneCall) {
  Get<Transform>(camera).position = {10, 22, 30};
  TerrainComponent& terrain = AddTerrain({.heightScale = 20});
  const auto count = [&](int resolution) {
    terrain.heightmap = AddHeights(resolution, GetHills);
    Draw();
    return engine.CountTriangles();
  };
  const std::size_t few = count(513);
  EXPECT_GT(few, 10'000U);
  EXPECT_THAT(count(2049), testing::AllOf(testing::Gt(few), testing::Le(2 * few)));
  EXPECT_EQ(GetMostDrawCalls(), 1U);
}

TEST_F(Landscape, ASplatmapWeighsTheLayers) {
  LookDown(50);
  TerrainLayer tiled{.color = glm::vec3(1), .albedoMap = WritePng("blue.png", Fill({kBlue, 255}))};
  // Where it is black, an opaque picture leaves room for the fourth.
  const Image weights = Paint(64, 64, [](std::uint32_t x, std::uint32_t y) {
    return glm::ivec4(x < 32 && y < 32 ? 255 : 0, x >= 32 && y < 32 ? 255 : 0, x < 32 && y >= 32 ? 255 : 0,
                      255);
  });
  AddTerrain({.terrainSize = 100,
              .layers = {MakeLayer(kRed), MakeLayer(kGreen), tiled, MakeLayer(kBlack)},
              .splatmap = WritePng("splat.png", weights)});
  Draw();
  EXPECT_TRUE(IsRed(At(32, 32)));
  EXPECT_TRUE(IsGreen(At(96, 32)));
  EXPECT_TRUE(IsBlue(At(32, 96)));
  EXPECT_TRUE(IsNear(At(96, 96), kBlack, 70));
}

TEST_F(Landscape, WithoutOneLayersGoByHeightAndSlope) {
  LookDown(1000);
  Get<Camera>(camera) = {.fov = 2 * Atan2(50, 1000), .farPlane = 2000, .isActive = true};
  TerrainLayer high = MakeLayer(kGreen);
  high.minHeight = 20;
  TerrainLayer steep = MakeLayer(kBlue);
  steep.minSlope = 45;
  AddTerrain(
      {.heightmap = AddHeights(129, [](glm::vec2 place) { return std::clamp(5 * place.x - 2, 0.0f, 1.0f); }),
       .terrainSize = 100,
       .heightScale = 40,
       .layers = {MakeLayer(kRed), high, steep}});
  Draw();
  EXPECT_TRUE(IsRed(At(20)));
  EXPECT_TRUE(IsBlue(At()));
  EXPECT_TRUE(IsGreen(At(108)));
}

TEST_F(Landscape, ALayersMapRepeatsAtItsTileSize) {
  LookDown(4);
  const Image halves =
      Paint(64, 64, [](std::uint32_t x, std::uint32_t) { return glm::ivec4(x < 32 ? kRed : kGreen, 255); });
  AddTerrain(
      {.terrainSize = 16,
       .layers = {{.color = glm::vec3(1), .albedoMap = WritePng("halves.png", halves), .tileSize = 4}}});
  Draw();
  for (const int x : {16, 80}) {
    EXPECT_TRUE(IsRed(At(x)));
    EXPECT_TRUE(IsGreen(At(x + 32)));
  }
}

TEST_F(Landscape, TimeOfDayMovesAHillsShadowAndChangesTheSky) {
  Get<SkyboxComponent>(sky) = {};
  Get<LightComponent>(sun).intensity = 1;
  LookDown(40);
  TerrainComponent& terrain = AddTerrain(
      {.resolution = 129, .terrainSize = 100, .edits = {{.radius = 4, .falloff = 2, .height = 12}}});
  auto& clock = world.SetResource(TimeOfDay{.hour = 8, .paused = true, .latitude = 0});
  const auto getWestToEast = [this] {
    Draw(0.02);
    return GetLight(kMiddle - 22) / GetLight(kMiddle + 22);
  };
  EXPECT_LT(getWestToEast(), 0.5f);
  clock.hour = 16;
  EXPECT_GT(getWestToEast(), 2);
  terrain.castShadows = false;
  EXPECT_NEAR(getWestToEast(), 1, 0.1f);

  Get<Transform>(camera).rotation = {5, 90, 0};
  Draw();
  clock.hour = 12;
  Draw(0.02);
  EXPECT_GT(At(kMiddle + 10).z, At(kMiddle + 10).x);
  clock.hour = 17.8;
  Draw(0.02);
  EXPECT_GT(At(kMiddle + 10).x, At(kMiddle + 10).z + 30);
}

TEST_F(Landscape, WithNoCameraATerrainIsFramed) {
  world.DestroyEntity(camera);
  AddTerrain({});
  Draw();
  EXPECT_GT(Find(IsRed).GetSize().x, 90);
  EXPECT_LT(Find(IsRed).GetSize().x, kSide);
}

TEST_F(Landscape, WhatCannotBeUsedIsReportedOnceByNameAndTheRestIsDrawn) {
  const std::string oblong =
      WritePng("oblong.png", Paint(8, 4, [](std::uint32_t, std::uint32_t) { return glm::ivec4(255); }));
  world.Spawn(NameComponent{"Hill"}, TerrainComponent{.heightmap = oblong, .generateCollider = false});
  world.Spawn(NameComponent{"Pond"}, WaterPlaneComponent{.waveHeight = -1, .floatsBodies = false});
  world.Spawn(NameComponent{"Streak"}, TrailRendererComponent{.lifetime = -1});
  world.Spawn(NameComponent{"Lawn"}, FoliageVolumeComponent{.species = {{.density = 101}}});
  AddCube({0, 0, -3}, kRed);
  Draw();
  Draw();
  EXPECT_TRUE(IsNear(At(), kRed));
  EXPECT_THAT(std::exchange(reports, {}),
              ElementsAre(testing::StartsWith("entity \"Hill\": "),
                          HasSubstr("entity \"Pond\": waveHeight must be from 0"),
                          HasSubstr("entity \"Streak\": lifetime must be from 0"),
                          HasSubstr("entity \"Lawn\": density times densityScale must be from 0 to 100")));
}

class Foliage : public Landscape {
 public:
  Foliage() {
    Mesh stalk = MakeCube();
    for (glm::vec3& point : stalk.positions)
      point = glm::vec3(0.4f, 2, 0.4f) * (point + glm::vec3(0, 0.5f, 0));
    species = {game.GetAssets().AddMesh("stalk", stalk),
               AddMaterial({.albedo = {0, 0.5f, 0, 1}, .unlit = true}), 0.1f, 1, 1};
  }

  FoliageVolumeComponent& Sow(FoliageVolumeComponent volume) {
    volume.species = {species};
    return Get<FoliageVolumeComponent>(world.Spawn(Transform{}, std::move(volume)));
  }
  std::size_t CountPlants() {
    Draw(0.02);
    return engine.CountTriangles() / 12;
  }

  FoliageSpecies species;
};

TEST_F(Foliage, OneSeedGivesOneLayoutAndDoubleTheDensityDoubleTheCount) {
  LookDown(60);
  FoliageVolumeComponent& volume = Sow({});
  EXPECT_EQ(CountPlants(), 1000U);
  const Image first = picture;
  volume.seed = 1;
  Draw();
  EXPECT_NE(picture.levels, first.levels);
  volume.seed = 0;
  Draw();
  EXPECT_EQ(picture.levels, first.levels);
  Draw();
  EXPECT_EQ(engine.GetStats().uploadedInstances, 0U);
  volume.densityScale = 2;
  EXPECT_EQ(CountPlants(), 2000U);
  world.DestroyEntity(*world.GetEntitiesWith<FoliageVolumeComponent>().begin());
  EXPECT_EQ(CountPlants(), 0U);
}

TEST_F(Foliage, NoneGrowOnASixtyDegreeSlopeAndTheRestFollowEdits) {
  LookDown(1000);
  Get<Camera>(camera) = {.fov = 2 * Atan2(20, 1000), .farPlane = 2000, .isActive = true};
  TerrainComponent& terrain = AddTerrain(
      {.heightmap = AddHeights(65, [](glm::vec2 place) { return std::max(2 * place.x - 1, 0.0f); }),
       .terrainSize = 40,
       .heightScale = 20 * Tan(60)});
  Sow({.densityScale = 5, .cullDistance = 5000});
  Draw();
  EXPECT_GT(Find(IsGreen).count, 300);
  EXPECT_NEAR(Find(IsGreen).max.x, kMiddle, 2);

  terrain.edits = {{TerrainEdit::Type::Flatten, {}, 100, 1, 30}};
  Draw();
  EXPECT_GT(Find(IsGreen).max.x, kSide - 4);
}

TEST_F(Foliage, WithNoTerrainTheyStandOnStaticColliders) {
  LookDown(60);
  world.Spawn(Transform{{-10, 5, 0}}, ColliderComponent{.dimensions = {20, 1, 20}});
  world.Spawn(Transform{{10, 5, 0}, {0, 0, 60}}, ColliderComponent{.dimensions = {20, 0.01f, 20}});
  world.Spawn(Transform{{30, 5, 0}}, ColliderComponent{.dimensions = {10, 1, 10}},
              RigidBodyComponent{.gravityScale = 0});
  Sow({.densityScale = 5});
  EXPECT_NEAR(static_cast<double>(CountPlants()), 200, 20);
  EXPECT_LE(Find(IsGreen).max.x, kMiddle);
}

TEST_F(Foliage, AHundredThousandTakeOneCallAPassAndThoseFarOffAreCulled) {
  LookDown(60);
  Get<LightComponent>(sun).intensity = 1;
  FoliageVolumeComponent& volume = Sow({.densityScale = 100});
  EXPECT_EQ(CountPlants(), 100'000U);
  EXPECT_EQ(GetMostDrawCalls(), 1U);
  volume.cullDistance = 65;
  EXPECT_NEAR(static_cast<double>(CountPlants()), 10 * 3.1416 * 25 * 25, 200);
}

TEST_F(Foliage, WindBendsTheirTopsAndNotTheirRoots) {
  Get<Transform>(camera).position = {0, 1, 4};
  species.density = 100;
  species.sway = 0.05f;
  Sow({.extents = {0.05f, 1, 0.05f}});
  Draw();
  const Patch calm = Find(IsGreen);
  auto& wind = Get<WindZoneComponent>(world.Spawn(WindZoneComponent{.mainStrength = 10, .turbulence = 0}));
  Draw();
  EXPECT_NEAR(Find(IsGreen).max.x, calm.max.x + 15, 2);
  EXPECT_EQ(Find(IsGreen).min.x, calm.min.x);
  wind.affectsPlants = false;
  Draw();
  EXPECT_EQ(Find(IsGreen).max.x, calm.max.x);
  world.Spawn(WeatherComponent{
      .type = WeatherComponent::Type::Cloudy, .wind = 10.0f, .windDirection = {-1, 0, 0}, .isGlobal = false});
  Draw(0.02);
  EXPECT_LT(Find(IsGreen).min.x, calm.min.x - 6);
}

TEST_F(Foliage, TheyStayWhereTheyAreThroughAnOriginShift) {
  LookDown(60);
  AddTerrain({.heightmap = AddHeights(65, GetHills), .terrainSize = 100, .heightScale = 4});
  Sow({.minAltitude = 2});
  Draw();
  const Patch before = Find(IsGreen);
  ShiftOrigin(world, {512, 64, -256});
  Draw();
  EXPECT_NEAR(Find(IsGreen).count, before.count, 3);
  EXPECT_GT(before.count, 20);
}

}  // namespace
}  // namespace tumbler::test
