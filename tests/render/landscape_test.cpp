#include "fixture.hpp"

namespace tumbler::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// A white sky, which lights every surface alike: a matt one shows about its own colour.
class Landscape : public Render {
 public:
  Landscape() { Get<SkyboxComponent>(sky).color = glm::vec3(1); }

  static bool IsRed(Pixel pixel) { return pixel.x > pixel.y + 40 && pixel.x > pixel.z + 40; }
  static bool IsGreen(Pixel pixel) { return IsRed({pixel.y, pixel.x, pixel.z}); }
  static bool IsBlue(Pixel pixel) { return IsRed({pixel.z, pixel.x, pixel.y}); }
  static TerrainLayer MakeLayer(Pixel color) { return {.color = 0.5f * glm::vec3(glm::sign(color))}; }

  /// `getShare` takes X and Z from 0 to 1.
  std::string AddHeights(int resolution, const std::function<float(glm::vec2)>& getShare) {
    Heightmap map{resolution};
    for (int i = 0; i < resolution * resolution; ++i) {
      const glm::vec2 place = glm::vec2(i % resolution, i / resolution) / static_cast<float>(resolution - 1);
      map.samples.push_back(static_cast<std::uint16_t>(65535 * getShare(place)));
    }
    const std::string name = std::to_string(++m_mapCount);
    game.GetAssets().AddHeightmap(name, std::move(map));
    return name;
  }

  TerrainComponent& AddTerrain(TerrainComponent terrain) {
    if (terrain.layers.empty()) terrain.layers = {MakeLayer(kRed)};
    return Get<TerrainComponent>(world.Spawn(Transform{}, std::move(terrain)));
  }

  void LookDown(float height) { Get<Transform>(camera) = {{0, height, 0}, {-90, 0, 0}}; }

  [[nodiscard]] std::size_t GetMostDrawCalls() const {
    return std::ranges::max(engine.GetStats().passes, {}, &FrameStats::Pass::drawCalls).drawCalls;
  }

 private:
  int m_mapCount = 0;
};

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

class Water : public Landscape {
 public:
  /// The height that is drawn at a point. Water with no reflection hides what is under it, so a thin post
  /// there is seen down to it.
  float MeasureAt(glm::vec2 point) {
    constexpr float kDistance = 4;
    constexpr float kPitch = 30;
    auto& eye = Get<Transform>(camera) = {.rotation = {-kPitch, 0, 0}};
    eye.position = glm::vec3(point.x, 0, point.y) - kDistance * eye.GetForward();
    Get<Camera>(camera).fov = 20;
    const EntityID post = Add("plane", {{point.x, 0, point.y}, {90, 0, 0}, {0.03f, 1, 4}},
                              {.albedo = {0.5f, 0, 0, 1}, .unlit = true});
    Draw();
    world.DestroyEntity(post);
    const PointerRay ray = render.GetViews()[0].GetRay({kMiddle, Find(IsRed).max.y + 1});
    return ray.origin.y + ray.direction.y * (point.y - ray.origin.z) / ray.direction.z;
  }
  void MakeOpaque() { water = {.deepColor = {0, 0, 0.5f}, .clarity = 0.001f, .reflection = 0, .foam = 0}; }

  EntityID sea = world.Spawn(Transform{}, WaterPlaneComponent{.waveHeight = 0});
  WaterPlaneComponent& water = Get<WaterPlaneComponent>(sea);
};

TEST_F(Water, ARedPostIsMirrored) {
  Get<SkyboxComponent>(sky).color = {};
  Get<Transform>(camera).position.y = 1;
  Add("cube", {.position = {0, 1.5f, -8.5f}, .scale = {1, 3, 1}}, {.albedo = {0.5f, 0, 0, 1}, .unlit = true});
  Draw();
  // Its foot is 8 pixels below the horizon, and it is 24 high.
  EXPECT_TRUE(IsRed(At(kMiddle, kMiddle + 14)));
  EXPECT_EQ(At(kMiddle + 8, kMiddle + 14), kBlack);
  EXPECT_NEAR(FindLit().max.y, kMiddle + 8 + 24, 2);
  const float natural = GetLight(kMiddle, kMiddle + 14);
  water.reflection = 1;
  Draw();
  EXPECT_TRUE(IsNear(At(kMiddle, kMiddle + 14), kRed));
  EXPECT_LT(natural, 0.3f);
  water.reflection = 0;
  Draw();
  EXPECT_EQ(At(kMiddle, kMiddle + 14), kBlack);
}

TEST_F(Water, DoublingTheWaveHeightDoublesTheSwell) {
  MakeOpaque();
  const auto measureSwell = [this](float height) {
    water.waveHeight = height;
    std::vector<float> heights;
    for (water.time = 0; water.time < 8; water.time += 0.4) heights.push_back(MeasureAt({0, 0}));
    return std::ranges::max(heights) - std::ranges::min(heights);
  };
  const float low = measureSwell(0.4f);
  EXPECT_GT(low, 0.2f);
  EXPECT_NEAR(measureSwell(0.8f) / low, 2, 0.1f);
}

TEST_F(Water, ABodyFloatsAtTheHeightThatIsDrawn) {
  MakeOpaque();
  water.waveHeight = 1;
  water.waveSpeed = 0;
  for (const glm::vec2 point : {glm::vec2(1, 2), glm::vec2(-4.5f, 7), glm::vec2(30, -21)}) {
    // It is half as dense as water, and kept from sliding off the wave.
    const EntityID ball =
        world.Spawn(Transform{}, RigidBodyComponent{.mass = 2.094f, .linearDamping = 3},
                    ColliderComponent{ColliderComponent::ShapeType::Sphere, glm::vec3(0.2f)});
    Get<Transform>(ball).position = {point.x, 0, point.y};
    for (int tick = 0; tick < 240; ++tick) game.Tick();
    const glm::vec3 position = Get<Transform>(ball).position;
    const float drawn = MeasureAt({position.x, position.z});
    EXPECT_NEAR(position.y, drawn, 0.03f);
    EXPECT_NEAR(GetWaterHeight(world, position).value_or(9), drawn, 0.02f);
  }
}

TEST_F(Water, TheBedIsTintedAndThenHiddenAsItDeepens) {
  LookDown(5);
  water = {.shallowColor = {0, 1, 0}, .deepColor = {0, 0, 0.5f}, .waveHeight = 0, .reflection = 0};
  const EntityID bed = Add("plane", {.scale = glm::vec3(200)}, {.albedo = {0.5f, 0.5f, 0, 1}, .unlit = true});
  const auto seeAt = [&](float depth) {
    Get<Transform>(bed).position.y = -depth;
    Draw();
    return At();
  };
  EXPECT_TRUE(IsNear(seeAt(0.01f), kRed + kGreen, 12));
  const Pixel shallow = seeAt(1.5f);
  EXPECT_GT(shallow.y, shallow.x + 50);
  EXPECT_TRUE(IsNear(seeAt(40), kBlue, 8));
}

TEST_F(Water, WavesBendWhatIsUnderThemAndFoamAtTheShore) {
  LookDown(5);
  water = {.shallowColor = glm::vec3(1),
           .clarity = 1000,
           .waveHeight = 1,
           .reflection = 0,
           .refraction = 0,
           .foam = 0};
  Get<SkyboxComponent>(sky).color = {};
  const EntityID bar = Add("plane", {.position = {0, -3, 0}, .scale = {1, 1, 100}},
                           {.albedo = {0.5f, 0, 0, 1}, .unlit = true});
  Draw();
  EXPECT_EQ(Find(IsRed).GetSize().x, 8);
  water.refraction = 1;
  Draw();
  EXPECT_GT(Find(IsRed).GetSize().x, 12);

  Get<SkyboxComponent>(sky).color = glm::vec3(1);
  Get<Transform>(bar) = {.rotation = {0, 0, 8}, .scale = glm::vec3(100)};
  const auto countWhite = [this](float foam) {
    water.foam = foam;
    Draw();
    return Find([](Pixel pixel) { return pixel.y > 150; }).count;
  };
  EXPECT_EQ(countWhite(0), 0);
  EXPECT_GT(countWhite(1), 500);
}

TEST_F(Water, UnderItTheViewIsMurky) {
  Get<Transform>(camera).position.y = -5;
  AddCube({-1, -5, -2}, kRed);
  AddCube({10, -5, -30}, kRed, 6);
  Draw();
  EXPECT_GT(At(32).x, 150);
  EXPECT_LT(At(85).x, At(85).z);
}

TEST_F(Water, ItIsDrawnWithOneSampleAPixelToo) {
  GraphicsEngine plain({.size = {32, 32}, .samples = 1, .validates = true});
  RenderSystem other(&plain);
  LookDown(5);
  water.reflection = 0;
  water.deepColor = {0, 0, 0.5f};
  AddCube({0, -1, 0}, kRed, 1.9f);
  other.Update(world, 0);
  picture = plain.ReadPixels();
  EXPECT_TRUE(IsRed(At(16, 16)));
  EXPECT_TRUE(IsBlue(At(2, 2)));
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
