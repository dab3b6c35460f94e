#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <tumbler/appearance.hpp>
#include <tumbler/assets.hpp>
#include <tumbler/reflect.hpp>
#include <tumbler/scene.hpp>

namespace tumbler::test {
namespace {

using Emitter = ParticleEmitterComponent;
using testing::HasSubstr;

/// A bare world, with no GPU.
class Particles : public testing::Test {
 public:
  Emitter& Start(Emitter emitter, const Transform& pose = {}) {
    entity = world.Spawn(pose, std::move(emitter));
    return world.GetComponent<Emitter>(entity);
  }
  void Run(float seconds, int frames = 1) {
    for (int frame = 0; frame < frames; ++frame)
      systems.UpdateAll(world, seconds / static_cast<float>(frames));
  }
  const ParticlePool& GetPool() { return world.GetResource<ParticleSystem>().pools.at(entity); }
  std::size_t Count() { return world.GetResource<ParticleSystem>().GetCount(entity); }
  /// The least and the most that any has along an axis.
  glm::vec2 GetSpan(std::size_t axis) {
    const auto [least, most] = std::ranges::minmax(GetPool().positions[axis]);
    return {least, most};
  }

  World world;
  SystemManager systems;
  ParticleUpdateSystem& system = *systems.AddSystem<ParticleUpdateSystem>();
  EntityID entity;
};

TEST_F(Particles, TheirNumberSettlesAtRateTimesLifetimeWhateverTheFrameRate) {
  for (const int frames : {1, 15, 150, 720, 5000}) {
    Start({.emissionRate = 100, .lifetime = 2});
    Run(5, frames);
    EXPECT_NEAR(static_cast<double>(Count()), 200, 2) << frames;
    EXPECT_NEAR(GetSpan(1).y, 2, 0.02f);
  }
}

TEST_F(Particles, TheyFallUnderGravityAndDragAlikeAtAnyFrameRate) {
  for (const int frames : {1, 144}) {
    for (const float drag : {0.0f, 2.0f}) {
      Start({.emissionRate = 0,
             .bursts = {{1}},
             .velocity = {4, 0, 0},
             .lifetime = 2,
             .gravity = {0, -10, 0},
             .drag = drag});
      Run(1, frames);
      const float travel = drag > 0 ? (1 - std::exp(-drag)) / drag : 1;
      EXPECT_NEAR(GetPool().GetPosition(0).x, 4 * travel, 1e-3f);
      EXPECT_NEAR(GetPool().GetPosition(0).y, drag > 0 ? -10 * (1 - travel) / drag : -5, 1e-3f);
    }
  }
}

TEST_F(Particles, BurstsComeOnTimeUntilTheDurationEnds) {
  Emitter& emitter =
      Start({.emissionRate = 0, .bursts = {{5, 0.25f}, {1, 0, 1}}, .duration = 2.5f, .lifetime = 100});
  Run(0.2f, 3);
  EXPECT_EQ(Count(), 1U);
  Run(0.1f, 7);
  EXPECT_EQ(Count(), 6U);
  Run(9, 9);
  EXPECT_EQ(Count(), 8U);
  emitter.Play();
  Run(0.5f);
  EXPECT_EQ(Count(), 14U);
}

TEST_F(Particles, ThereAreNeverMoreThanTheMostAndNoneWhileItIsNotEmitting) {
  Emitter& emitter = Start({.maxParticles = 50, .emissionRate = 1e6f});
  Run(0.5f, 5);
  EXPECT_EQ(Count(), 50U);
  emitter.maxParticles = 10;
  emitter.isEmitting = false;
  Run(0.1f);
  EXPECT_EQ(Count(), 10U);
  Run(1);
  EXPECT_EQ(Count(), 0U);
}

TEST_F(Particles, EachShapeIsFilledAsItsEntityTurnsAndScalesIt) {
  for (const auto shape : {Emitter::Shape::Box, Emitter::Shape::Sphere, Emitter::Shape::Disc}) {
    Start({.bursts = {{1000}}, .shape = shape, .extents = {1, 2, 3}, .velocity = {}},
          {{10, 0, 0}, {0, 90, 0}, glm::vec3(2)});
    Run(0.01f);
    EXPECT_NEAR(GetSpan(0).y, 15.7f, 0.31f);
    EXPECT_NEAR(GetSpan(1).y, shape == Emitter::Shape::Disc ? 0 : 3.8f, 0.21f);
    float furthest = 0;
    for (std::size_t i = 0; i < Count(); ++i)
      furthest = std::max(furthest,
                          glm::length((GetPool().GetPosition(i) - glm::vec3(10, 0, 0)) / glm::vec3(6, 4, 2)));
    EXPECT_EQ(furthest > 1.01f, shape == Emitter::Shape::Box);
  }
}

TEST_F(Particles, SpreadAndVariationScatterThem) {
  Start({.emissionRate = 0, .bursts = {{1000}}, .spread = 30, .lifetime = 2});
  Run(1);
  EXPECT_NEAR(GetSpan(0).y, 0.49f, 0.011f);
  Start({.emissionRate = 0, .bursts = {{1000}}, .lifetime = 2, .variation = 0.5f});
  Run(1.5f, 3);
  EXPECT_NEAR(static_cast<double>(Count()), 500, 50);
  EXPECT_NEAR(GetSpan(1).x, 0.75f, 0.02f);
}

TEST_F(Particles, AFastEmitterSpreadsThemAlongItsWay) {
  Start({.emissionRate = 100, .velocity = {}});
  Run(0);
  world.GetComponent<Transform>(entity).position.x = 10;
  Run(0.1f);
  EXPECT_NEAR(GetSpan(0).x, 1, 0.01f);
  EXPECT_NEAR(GetSpan(0).y, 10, 0.01f);
}

TEST_F(Particles, WindCarriesThemUnlessItsZoneSparesThem) {
  auto& zone = world.GetComponent<WindZoneComponent>(
      world.Spawn(WindZoneComponent{.mainStrength = 4, .turbulence = 0}));
  for (const auto space : {Emitter::Space::World, Emitter::Space::Local}) {
    zone.affectsParticles = true;
    Start({.emissionRate = 0, .bursts = {{1}}, .space = space, .lifetime = 9, .windInfluence = 0.5f},
          {.rotation = {0, 180, 0}});
    Run(1, 10);
    zone.affectsParticles = false;
    Run(1, 10);
    EXPECT_NEAR(GetPool().GetPosition(0).x, space == Emitter::Space::World ? 2 : -2, 1e-4f);
  }
}

TEST_F(Particles, TheyFollowTheSameEddiesAsClothDoes) {
  world.Spawn(Transform{{3, -1, 7}}, WindZoneComponent{.mainStrength = 4, .time = 1.3});
  Start({.emissionRate = 0,
         .bursts = {{50}},
         .shape = Emitter::Shape::Box,
         .extents = glm::vec3(9),
         .velocity = {}});
  for (const auto type : {WindZoneComponent::Type::Directional, WindZoneComponent::Type::Spherical}) {
    world.Spawn(WindZoneComponent{.type = type, .turbulence = 0});
    Run(0.1f);
    const ParticlePool before = GetPool();
    Run(0.1f);
    WindField wind;
    wind.Gather(world, WindTarget::Cloth);
    for (std::size_t i = 0; i < Count(); ++i)
      EXPECT_LT(glm::distance(GetPool().GetPosition(i),
                              before.GetPosition(i) + 0.1f * wind.Sample(before.GetPosition(i))),
                1e-4f);
  }
}

TEST_F(Particles, TheyOutlastTheirEmitterAndFollowOriginShifts) {
  Start({.emissionRate = 0, .bursts = {{1}}, .velocity = {}});
  Run(0.1f);
  world.DestroyEntity(entity);
  ShiftOrigin(world, {100, 0, 0});
  Run(0.1f);
  EXPECT_EQ(GetPool().GetPosition(0), glm::vec3(-100, 0, 0));
  Run(1);
  EXPECT_THAT(world.GetResource<ParticleSystem>().pools, testing::IsEmpty());
}

TEST_F(Particles, AnEmitterThatHasLongBeenGoingIsFoundInFullFlowWithItsBurstsSpent) {
  Start({.emissionRate = 100, .bursts = {{500}}, .time = 60});
  Run(0.01f);
  EXPECT_NEAR(static_cast<double>(Count()), 100, 1);
}

TEST_F(Particles, TheyStartAfreshWhenALoadOrAWriteMovesTheEmittersClock) {
  systems.AddSystem<EffectClockSystem>();
  Emitter& emitter = Start({.emissionRate = 0, .bursts = {{7, 0.5f}}, .lifetime = 2});
  Run(1, 10);
  emitter.time = 0.1;
  Run(0.1f);
  EXPECT_EQ(Count(), 0U);
  Run(0.5f, 5);
  EXPECT_EQ(Count(), 7U);
  emitter.time = 9;
  Run(0.1f);
  EXPECT_EQ(Count(), 0U);
}

TEST_F(Particles, AnEffectWithNoTransformIsLeftBehindByAnOriginShift) {
  systems.AddSystem<EffectClockSystem>();
  world.Spawn(WaterPlaneComponent{.waveHeight = 0});
  world.Spawn(WeatherComponent{.type = WeatherComponent::Type::Storm, .isGlobal = false});
  ShiftOrigin(world, {6000, 80, 0});
  Run(0.1f);
  EXPECT_EQ(GetWaterHeight(world, {-6000, 0, 0}), -80);
  EXPECT_EQ(WeatherSystem::Sample(world, {-6000, -80, 0}).rain, 1);
}

TEST_F(Particles, TheyFollowALevelsPauseAndTimeScale) {
  Level level;
  level.GetFrameSystems().AddSystem<ParticleUpdateSystem>(&level);
  level.GetWorld().Spawn(Emitter{.emissionRate = 100});
  level.SetTimeScale(0.5);
  level.Advance(0.21);
  level.SetPaused(true);
  level.Advance(0.2);
  EXPECT_EQ(level.GetWorld().GetResource<ParticleSystem>().GetCount(), 10U);
}

TEST_F(Particles, ANegativeRateOrLifetimeIsReportedOnceByNameAndTheRestGoOn) {
  std::vector<std::string> errors;
  system.SetErrorHandler([&errors](const EntityError& error) { errors.push_back(error.message); });
  world.Spawn(NameComponent{"Smoke"}, Emitter{.emissionRate = -1});
  world.Spawn(NameComponent{"Steam"}, Emitter{.lifetime = -1});
  Start({});
  Run(0.55f, 5);
  EXPECT_THAT(errors, testing::ElementsAre(HasSubstr("entity \"Smoke\": emissionRate must be from 0"),
                                           HasSubstr("entity \"Steam\": lifetime must be from 0")));
  EXPECT_EQ(world.GetResource<ParticleSystem>().GetCount(), 5U);
}

TEST_F(Particles, AnEmitterThatAsksIsDestroyedWhenItsLastParticleEnds) {
  systems.AddSystem<EffectClockSystem>();
  Start({.duration = 1, .destroyWhenDone = true, .lifetime = 2});
  Run(2.9f, 29);
  EXPECT_TRUE(world.IsAlive(entity));
  Run(0.2f, 2);
  EXPECT_FALSE(world.IsAlive(entity));
  Start({.emissionRate = 0, .bursts = {{9, 0.5f}}, .destroyWhenDone = true});
  Run(1.4f, 14);
  EXPECT_TRUE(world.IsAlive(entity));
  Run(0.2f, 2);
  EXPECT_FALSE(world.IsAlive(entity));
}

TEST(TrailPoints, PointsAreLaidAtTheirSpacingOutlastTheirEntityAndAreClearedByAJump) {
  World world;
  TrailSystem system;
  const EntityID mover = world.Spawn(Transform{}, TrailRendererComponent{.minVertexDistance = 0.95f});
  const auto move = [&](int frames, float step) {
    for (int frame = 0; frame < frames; ++frame) {
      world.GetComponent<Transform>(mover).position.x += step;
      system.Update(world, 0.01f);
    }
    return world.GetResource<Trails>().byEntity.at(mover).points.size();
  };
  EXPECT_EQ(move(51, 0.1f), 6U);
  ShiftOrigin(world, {1000, 0, 0});
  EXPECT_EQ(move(1, 0), 6U);
  EXPECT_EQ(move(1, 50), 0U);
  EXPECT_EQ(move(10, 0.1f), 2U);
  world.DestroyEntity(mover);
  system.Update(world, 1);
  EXPECT_EQ(world.GetResource<Trails>().byEntity.size(), 1U);
  system.Update(world, 1.1f);
  EXPECT_EQ(world.GetResource<Trails>().byEntity.size(), 0U);
}

/// On a slope of 30 degrees that rises towards +X.
std::vector<Plant> ScatterOnSlope(const FoliageVolumeComponent& volume, float altitude = 0) {
  return ScatterFoliage(volume, altitude, [](glm::vec2 spot) {
    return std::optional(GroundPoint{spot.x * Tan(30), {-Sin(30), Cos(30), 0}});
  });
}

TEST(FoliageLayout, AHigherDensityKeepsThePlantsOfALower) {
  const std::vector<Plant> few = ScatterOnSlope({.species = {{}}});
  const std::vector<Plant> many = ScatterOnSlope({.species = {{}}, .densityScale = 2});
  ASSERT_EQ(few.size(), 1000U);
  ASSERT_EQ(many.size(), 2000U);
  EXPECT_TRUE(std::ranges::equal(few, std::span(many).first(1000), {}, &Plant::pose, &Plant::pose));
}

TEST(FoliageLayout, PlantsKeepToTheirSlopesAltitudesAndBox) {
  EXPECT_THAT(ScatterOnSlope({.species = {{}}, .maxSlope = 29}), testing::IsEmpty());
  EXPECT_THAT(ScatterOnSlope({.species = {{}}, .minSlope = 31}), testing::IsEmpty());
  const auto getHeights = [](const std::vector<Plant>& plants) {
    const auto [low, high] =
        std::ranges::minmax(plants, {}, [](const Plant& plant) { return plant.pose.position.y; });
    return glm::round(glm::vec2(low.pose.position.y, high.pose.position.y));
  };
  EXPECT_EQ(getHeights(ScatterOnSlope({.species = {{}}, .minAltitude = 95, .maxAltitude = 110}, 100)),
            glm::vec2(-5, 10));
  EXPECT_EQ(getHeights(ScatterOnSlope({.extents = {50, 7, 50}, .species = {{}}})), glm::vec2(-7, 7));
}

TEST(FoliageLayout, ASpeciesSetsItsScaleLeanAndPatches) {
  for (const Plant& plant :
       ScatterOnSlope({.species = {{}, {.minScale = 2, .maxScale = 3, .alignToGround = 1}}})) {
    EXPECT_NEAR(plant.pose.scale.x, plant.species == 0 ? 1 : 2.5f, plant.species == 0 ? 0.2f : 0.5f);
    EXPECT_NEAR((plant.pose.rotation * glm::vec3(0, 1, 0)).x, plant.species == 0 ? 0 : -0.5f, 1e-4f);
  }
  EXPECT_NEAR(static_cast<double>(ScatterOnSlope({.species = {{.patchSize = 5}}}).size()), 500, 80);
}

TEST(PostProcessVolumes, AHigherPriorityPrevailsByItsWeightAndLeavesWhatItDoesNotGive) {
  World world;
  const EntityID inner = world.Spawn(Transform{{10, 0, 0}, {0, 90, 0}, {1, 1, 2}},
                                     PostProcessVolumeComponent{.priority = 1, .exposure = 4.0f});
  world.Spawn(PostProcessVolumeComponent{.isGlobal = true, .exposure = 2.0f, .saturation = 0.5f});
  EXPECT_EQ(SampleImageSettings(world, {19, 0, 0}).exposure, 4);
  EXPECT_EQ(SampleImageSettings(world, {19, 0, 0}).saturation, 0.5f);
  EXPECT_NEAR(SampleImageSettings(world, {21, 0, 0}).exposure, 3, 1e-4f);
  EXPECT_EQ(SampleImageSettings(world, {10, 0, 8}).exposure, 2);
  world.GetComponent<PostProcessVolumeComponent>(inner).weight = 0.25f;
  EXPECT_EQ(SampleImageSettings(world, {10, 0, 0}).exposure, 2.5f);
  world.AddComponent(inner, ActiveComponent{false});
  EXPECT_EQ(SampleImageSettings(world, {10, 0, 0}).exposure, 2);
}

TEST(FogSamples, VolumesChangeTheWorldsFogAndWaterReplacesIt) {
  World world;
  EXPECT_EQ(FogSystem::Sample(world, {}).density, 0);
  world.SetResource(Fog{.mode = Fog::Mode::Height});
  world.Spawn(PostProcessVolumeComponent{.fogDensity = 0.2f});
  world.Spawn(Transform{{0, -20, 0}}, WaterPlaneComponent{.clarity = 1, .depth = 5});
  EXPECT_FLOAT_EQ(FogSystem::Sample(world, {}).density, 0.2f);
  EXPECT_EQ(FogSystem::Sample(world, {}).mode, Fog::Mode::Height);
  EXPECT_EQ(FogSystem::Sample(world, {0, -22, 0}).density, 0.5f);
  EXPECT_EQ(FogSystem::Sample(world, {0, -26, 0}).density, 0.01f);
}

TEST(EffectsInScenes, BadValuesAreRefusedWithTheEntitysName) {
  Schema schema;
  World world;
  SystemManager systems;
  RegisterSceneModule(schema, world, systems);
  RegisterAssetsModule(schema, world);
  RegisterAppearanceModule(schema, world, systems);
  for (const auto& [component, cause] :
       {std::pair(R"("ParticleEmitterComponent": {"emissionRate": -1})", "emissionRate"),
        {R"("ParticleEmitterComponent": {"lifetime": -1})", "lifetime"},
        {R"("TrailRendererComponent": {"lifetime": -1})", "lifetime"},
        {R"("FoliageVolumeComponent": {"densityScale": 20, "species": [{"density": 6}]})",
         "from 0 to 100, not 120"},
        {R"("FoliageVolumeComponent": {"extents": [500, 1, 500], "species": [{"density": 3}]})",
         "3000000 plants, past the limit of 2000000"}}) {
    const std::string scene =
        std::string(R"({"entities": [{"name": "Odd", "components": {)") + component + "}}]}";
    EXPECT_THAT([&] { LoadSceneText(world, schema, scene); },
                testing::ThrowsMessage<Error>(testing::AllOf(HasSubstr("entity \"Odd\""), HasSubstr(cause))));
  }
  EXPECT_EQ(world.GetEntityCount(), 0U);
}

}  // namespace
}  // namespace tumbler::test
