// Terrains, waves and decals, as data.

#include <tumbler/appearance.hpp>
#include <tumbler/assets.hpp>
#include <tumbler/reflect.hpp>
#include <tumbler/scene.hpp>

#include "support/near.hpp"
#include "support/temp_folder.hpp"
#include "support/throws_error.hpp"

namespace tumbler::test {
namespace {

using testing::ElementsAre;

class LandscapeScenes : public testing::Test {
 public:
  LandscapeScenes() {
    DescribeSceneModule(schema);
    RegisterAssetsModule(schema, world);
    RegisterAppearanceModule(schema, world, systems);
    folder.Write("ramp.raw", std::string("\0\xFF\0\xFF", 4));
    folder.Write("odd.raw", "abcde");
  }

  /// Loads an entity with one component, on the second line.
  auto Loading(const std::string& component) {
    const std::string scene = std::string(R"({"entities": [
      {"name": "Isle", "components": {)")
                                  .append(component)
                                  .append("}}]}");
    return [this, scene] { LoadScene(world, schema, folder.Write("isle.json", scene)); };
  }

  TempFolder folder;
  Schema schema;
  World world;
  SystemManager systems;
};

TEST_F(LandscapeScenes, TerrainReadsItsHeightmapFromBesideTheScene) {
  Loading(R"("Transform": {"position": [100, 1, 0]},
    "TerrainComponent": {"heightmap": "ramp.raw", "resolution": 2, "terrainSize": 10, "heightScale": 10})")();
  EXPECT_EQ(TerrainSystem::GetHeight(world, {100, 50, 0}), 6);
  EXPECT_TRUE(IsNear(TerrainSystem::GetNormal(world, {100, 0, 0}).value_or(glm::vec3(0)),
                     glm::normalize(glm::vec3(-1, 1, 0)), 1e-6f));
  EXPECT_FALSE(TerrainSystem::GetHeight(world, {94, 0, 0}));
}

TEST_F(LandscapeScenes, BadInputIsRefusedWithItsLineAndEntity) {
  const std::pair<const char*, const char*> cases[] = {
      {R"("TerrainComponent": {"heightmap": "ramp.raw", "resolution": 513})",
       "2 by 2, but resolution is 513"},
      {R"("TerrainComponent": {"heightmap": "odd.raw"})", "5 bytes are no square"},
      {R"("TerrainComponent": {"heightmap": "lost.png"})", "there is no file"},
      {R"("TerrainComponent": {"resolution": 1})", "resolution must be from 2"},
      {R"("TerrainComponent": {"layers": [{}, {}, {}, {}, {}]})", "4 layers, not 5"},
      {R"("TerrainComponent": {"layers": [{"minSlope": 40, "maxSlope": 30}]})", "maxSlope"},
      {R"("TerrainComponent": {"edits": [{"radius": -1}]})", "radius"},
      {R"("WaterPlaneComponent": {"waveHeight": -1})", "waveHeight"},
      {R"("DecalComponent": {"lifetime": -1})", "lifetime"}};
  for (const auto& [component, cause] : cases)
    EXPECT_THAT(Loading(component), ThrowsError("isle.json:2:", "\"Isle\"", cause));
  EXPECT_EQ(world.GetEntityCount(), 0U);
}

TEST(Terrains, TheHighestActiveUsableOneAnswersEvenInABareWorld) {
  World world;
  world.Spawn(TerrainComponent{.resolution = 33, .edits = {{.radius = 100, .height = 2}}});
  const EntityID high = world.Spawn(Transform{{0, 5, 0}}, TerrainComponent{});
  world.Spawn(Transform{{0, 9, 0}}, TerrainComponent{.heightmap = "hills.png"});
  EXPECT_EQ(TerrainSystem::GetField(world, {})->GetResolution(), 513);
  EXPECT_EQ(TerrainSystem::GetHeight(world, {}), 5);
  world.AddComponent<ActiveComponent>(high, false);
  EXPECT_EQ(TerrainSystem::GetHeight(world, {}), 2);
}

/// Where the water that rests at a point is drawn.
glm::vec3 Displace(const WaterSurface& surface, glm::vec2 rest) {
  glm::dvec3 point(rest.x, 0, rest.y);
  for (const WaterSurface::Wave& wave : surface.GetWaves()) {
    const double angle =
        glm::dot(glm::dvec2(wave.direction), glm::dvec2(rest)) * wave.wavenumber - wave.phase;
    const glm::dvec2 shift = glm::dvec2(wave.direction) * (wave.lean * std::cos(angle));
    point += glm::dvec3(shift.x, wave.amplitude * std::sin(angle), shift.y);
  }
  return point;
}

TEST(Waves, HeightAndNormalAreThoseOfTheDrawnSurface) {
  Random random;
  for (const float height : {0.3f, 2.0f, 10.0f}) {
    const WaterSurface surface({.waveHeight = height, .waveDirection = {1, 2}, .time = 1e6});
    for (int trial = 0; trial < 2000; ++trial) {
      const glm::vec2 rest(random.Range(-200, 200), random.Range(-200, 200));
      const glm::vec3 drawn = Displace(surface, rest);
      ASSERT_NEAR(surface.GetHeight({drawn.x, drawn.z}), drawn.y, 1e-3) << height;
      const auto along = [&](glm::vec2 step) {
        return Displace(surface, rest + step) - Displace(surface, rest - step);
      };
      const glm::vec3 normal = glm::normalize(glm::cross(along({0, 0.02f}), along({0.02f, 0})));
      ASSERT_TRUE(IsNear(surface.GetNormal({drawn.x, drawn.z}), normal, 0.01f)) << height;
    }
  }
}

TEST(Waves, DoublingWaveHeightDoublesTheSwell) {
  const auto measure = [](float height) {
    glm::vec2 range(0);
    for (int tick = 0; tick < 20'000; ++tick) {
      const float now = WaterSurface({.waveHeight = height, .time = 0.05 * tick}).GetHeight({3, 4});
      range = {std::min(range.x, now), std::max(range.y, now)};
    }
    return range.y - range.x;
  };
  EXPECT_NEAR(measure(0.3f), 0.3, 0.015);
  EXPECT_NEAR(measure(0.6f), 0.6, 0.03);
}

TEST(Waves, TheLongestTravelsAlongWaveDirectionAtThePaceOfDeepWater) {
  const WaterSurface::Wave wave =
      WaterSurface({.waveLength = 20, .waveDirection = {0, -3}, .time = 0.5}).GetWaves()[0];
  EXPECT_EQ(wave.direction, glm::vec2(0, -1));
  EXPECT_NEAR(wave.phase / wave.wavenumber / 0.5, 5.588, 1e-3);
}

TEST(Waves, WaterHeightIsThatOfTheHighestPlaneThere) {
  World world;
  world.Spawn(Transform{{0, 1, 0}}, WaterPlaneComponent{});
  world.Spawn(Transform{{20, 4, 0}}, WaterPlaneComponent{.size = {4, 8}, .waveHeight = 0});
  world.Spawn(Transform{{0, 9, 0}}, WaterPlaneComponent{.waveLength = -1});
  EXPECT_EQ(GetWaterHeight(world, {21, 0, 3}), 4);
  EXPECT_EQ(GetWaterHeight(world, {23, 0, 3}), 1 + WaterSurface(WaterPlaneComponent{}).GetHeight({23, 3}));
  EXPECT_FALSE(GetWaterHeight(world, {51, 0, 0}));
}

class DecalAgeing : public testing::Test {
 public:
  void Step(int ticks, float seconds = 1.0f / 60) {
    while (ticks-- > 0) systems.UpdateAll(world, seconds);
  }
  void NoteExpired() {
    decals->SetExpiredCallback([this](EntityID entity) { expired.push_back(entity); });
  }

  World world;
  SystemManager systems;
  DecalSystem* decals = systems.AddSystem<DecalSystem>();
  std::vector<EntityID> expired;
};

TEST_F(DecalAgeing, HalfFadedAt29SecondsAndExpiresOnceAt30) {
  NoteExpired();
  for (const int rate : {60, 100}) {
    const EntityID mark = world.Spawn(DecalComponent{});
    const float step = 1.0f / static_cast<float>(rate);
    Step(28 * rate - 1, step);
    EXPECT_EQ(world.GetComponent<DecalComponent>(mark).GetOpacity(), 1);
    Step(rate + 1, step);
    EXPECT_NEAR(world.GetComponent<DecalComponent>(mark).GetOpacity(), 0.5, 1e-4);
    Step(rate - 1, step);
    EXPECT_TRUE(expired.empty());
    Step(1, step);
    EXPECT_THAT(expired, ElementsAre(mark));
    Step(rate, step);
    EXPECT_THAT(std::exchange(expired, {}), ElementsAre(mark));
    EXPECT_EQ(world.GetComponent<DecalComponent>(mark).GetOpacity(), 0);
  }
}

TEST_F(DecalAgeing, WithNoCallbackTheExpiredAreDestroyedButNotTheLastingOrParked) {
  const EntityID brief = world.Spawn(DecalComponent{.lifetime = 1});
  const EntityID lasting = world.Spawn(DecalComponent{.lifetime = 0});
  const EntityID parked = world.Spawn(DecalComponent{.lifetime = 1}, ActiveComponent{false});
  EXPECT_EQ(world.GetComponent<DecalComponent>(brief).GetOpacity(), 1);
  Step(60);
  EXPECT_FALSE(world.IsAlive(brief));
  EXPECT_EQ(world.GetComponent<DecalComponent>(lasting).GetOpacity(), 1);
  EXPECT_TRUE(world.IsAlive(parked));
}

TEST_F(DecalAgeing, CallbackMayDestroyAnotherThatIsDue) {
  const std::vector<EntityID> marks = world.SpawnMany(3, DecalComponent{.lifetime = 0.01f});
  decals->SetExpiredCallback([&](EntityID entity) {
    expired.push_back(entity);
    world.DestroyEntity(entity);
    world.DestroyEntity(marks[1]);
  });
  Step(2);
  EXPECT_THAT(expired, ElementsAre(marks[0], marks[2]));
}

TEST_F(DecalAgeing, FullPoolRecyclesTheOldestOfTheNewcomersCategory) {
  NoteExpired();
  const auto add = [this](const char* category) {
    const EntityID mark = world.Spawn(DecalComponent{.category = category});
    Step(1);
    return mark;
  };
  world.Spawn(DecalComponent{.lifetime = 0});
  const EntityID blood = add("Blood");
  const EntityID hole = add("Hole");
  for (int count = 2; count < 512; ++count) add("Hole");
  EXPECT_TRUE(expired.empty());
  add("Hole");
  add("Scorch");
  EXPECT_THAT(expired, ElementsAre(hole, blood));

  world.SetResource(DecalPool{.size = 10});
  Step(1);
  EXPECT_EQ(expired.size(), 504U);
}

TEST_F(DecalAgeing, NegativeLifetimeIsReportedOnceWithTheEntitysName) {
  world.Spawn(NameComponent{"Stain"}, DecalComponent{.lifetime = -1});
  const EntityID sound = world.Spawn(DecalComponent{.lifetime = 0.1f});
  testing::internal::CaptureStderr();
  Step(10);
  EXPECT_EQ(testing::internal::GetCapturedStderr(),
            "entity \"Stain\": the decal's lifetime must be from 0 to 1e+09, not -1\n");
  EXPECT_FALSE(world.IsAlive(sound));
}

}  // namespace
}  // namespace tumbler::test
