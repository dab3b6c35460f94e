#include <gtest/gtest.h>

#include <tumbler/scene.hpp>

namespace tumbler::test {
namespace {

glm::vec3 Sample(const World& world, const glm::vec3& at, WindTarget target = WindTarget::Cloth) {
  WindField field;
  field.Gather(world, target);
  return field.Sample(at);
}

TEST(Wind, ZonesAddUpTurnWithTheirEntitiesAndFade) {
  World world;
  world.Spawn(Transform{.rotation = {0, 90, 0}},
              WindZoneComponent{.direction = {5, 0, 0}, .mainStrength = 2, .turbulence = 0});
  world.Spawn(
      WindZoneComponent{.type = WindZoneComponent::Type::Spherical, .mainStrength = 8, .turbulence = 0});
  EXPECT_LT(glm::distance(Sample(world, {0, 7.5f, 0}), glm::vec3(0, 2, -2)), 1e-5);
  EXPECT_LT(glm::distance(Sample(world, {0, 11, 0}), glm::vec3(0, 0, -2)), 1e-5);
}

TEST(Wind, EachTargetHasASwitchAndAParkedZoneIsCalm) {
  World world;
  const EntityID zone =
      world.Spawn(WindZoneComponent{.turbulence = 0, .affectsParticles = false, .affectsCloth = false});
  EXPECT_EQ(Sample(world, {}, WindTarget::Plants).x, 1);
  EXPECT_EQ(Sample(world, {}, WindTarget::Particles).x, 0);
  EXPECT_EQ(Sample(world, {}, WindTarget::Cloth).x, 0);
  world.AddComponent<ActiveComponent>(zone, false);
  EXPECT_EQ(Sample(world, {}, WindTarget::Plants).x, 0);
}

TEST(Wind, GustsAndEddiesVaryAboutTheMainStrength) {
  World gusty;
  World eddying;
  gusty.Spawn(WindZoneComponent{.turbulence = 0, .pulseFrequency = 1});
  eddying.Spawn(WindZoneComponent{});
  WindSystem system;
  system.Update(gusty, 0.25f);
  EXPECT_FLOAT_EQ(Sample(gusty, {}).x, 1.5f);

  glm::vec3 mean(0);
  float sideways = 0;
  for (int tick = 0; tick < 6000; ++tick) {
    system.Update(eddying, 1.0f / 60);
    mean += Sample(eddying, {}) / 6000.0f;
    sideways = std::max(sideways, Sample(eddying, {}).z);
  }
  EXPECT_LT(glm::distance(mean, glm::vec3(1, 0, 0)), 0.01);
  EXPECT_NEAR(sideways, 0.25, 0.01);
}

}  // namespace
}  // namespace tumbler::test
