// The arena's guards, as a player meets them.

#include <set>

#include <tumbler/animation.hpp>
#include <tumbler/appearance/sound.hpp>

#include "fixture.hpp"

namespace tumbler::test {
namespace {

class ArenaGuards : public AITest {
 public:
  ArenaGuards() {
    game.LoadScene(TUMBLER_SOURCE_DIR "/examples/arena/arena.json");
    hero = Named("Hero");
    guard = Named("Captain");
    game.GetFrameSystems().AddSystem("Listen", [this](EventReader<SoundEvent> sent) {
      for (const SoundEvent& sound : sent)
        sounds.insert(std::filesystem::path(sound.soundFile).filename().string());
    });
  }

  void Play(int frames) {
    for (int frame = 0; frame < frames; ++frame) game.Advance(1.0 / 60);
  }
  AnimationController& Controller(EntityID entity) { return Get<AnimationController>(entity); }
  float GetHeadHeight() { return FindBone(world, guard, "Head").value_or(Transform{}).position.y; }

  EntityID hero;
  EntityID guard;
  std::set<std::string> sounds;
};

TEST_F(ArenaGuards, PatrolAtAWalkWithFootsteps) {
  world.DestroyEntity(hero);
  world.DestroyEntity(Named("Wrecking ball"));  // Its crashes are heard too.
  const EntityID watchman = Named("Watchman");
  Play(300);
  EXPECT_EQ(Agent(watchman).state, State::Patrolling);
  EXPECT_TRUE(IsNear(At(watchman), {3.4f, 0, -12}, 0.5f));
  EXPECT_NEAR(Controller(watchman).parameters["speed"], 1.5f, 0.05f);
  EXPECT_EQ(Controller(watchman).parameters["state"], static_cast<float>(State::Patrolling));
  EXPECT_THAT(sounds, ElementsAre("step.wav"));
  // Every round can be walked, or the fixture would have an error.
  Play(1800);
}

TEST_F(ArenaGuards, ChaseTheHeroAndStrike) {
  ASSERT_TRUE(TickUntil([&] { return Controller(guard).parameters["speed"] > 3.5f; }));
  ASSERT_TRUE(TickUntil([&] { return Controller(guard).layers[0].currentAnimation == "Swing"; }));
  EXPECT_LT(glm::distance(At(guard), At(hero)), 1.7f);
  Play(300);
  EXPECT_LT(Get<HealthComponent>(hero).health, 100);
  EXPECT_THAT(sounds, testing::Contains("swing.wav"));
}

TEST_F(ArenaGuards, FlinchAndCrouchInCoverWhenHurt) {
  ASSERT_TRUE(TickUntil([&] { return Get<HealthComponent>(hero).health < 100; }));
  ApplyDamage(world, guard, 40, hero);
  Play(5);
  EXPECT_EQ(Controller(guard).layers[0].currentAnimation, "Reel");
  EXPECT_FLOAT_EQ(Controller(guard).parameters["health"], 0.6f);
  EXPECT_THAT(sounds, testing::Contains("hit.wav"));
  ASSERT_TRUE(TickUntil([&] { return Controller(guard).currentAnimation == "Hide"; }));
  Tick(30);
  EXPECT_LT(GetHeadHeight(), 1.15f);
  const glm::vec3 eyes = At(hero) + glm::vec3(0, 1.6f, 0);
  const auto hit =
      game.GetPhysics().CastRay(world, {eyes, At(guard) + glm::vec3(0, 0.7f, 0) - eyes}, {.source = hero});
  EXPECT_NE(hit.value_or(QueryHit{.entity = guard}).entity, guard);
}

TEST_F(ArenaGuards, FallAsRagdollsAndGetUpWhenRevived) {
  Tick(30);
  ApplyDamage(world, guard, 1000, hero);
  Tick(180);
  EXPECT_EQ(Agent(guard).state, State::Dead);
  EXPECT_EQ(Controller(guard).parameters["dead"], 1);
  EXPECT_FALSE(Controller(guard).isPlaying);
  EXPECT_LT(GetHeadHeight(), 0.5f);

  Revive(world, guard);
  Tick(60);
  EXPECT_GT(GetHeadHeight(), 1.3f);
  EXPECT_TRUE(world.GetEntitiesWith<RagdollLimb>().IsEmpty());
  EXPECT_TRUE(TickUntil([&] { return Get<HealthComponent>(hero).health < 100; }));
}

}  // namespace
}  // namespace tumbler::test
