#include <gtest/gtest.h>

#include <tumbler/appearance.hpp>
#include <tumbler/scene.hpp>

#include "../../src/appearance/shared/tile_survey.hpp"
#include "support/throws_error.hpp"

namespace tumbler::test {
namespace {

class FlipBook : public testing::Test {
 public:
  static SpriteAnimationClip MakeClip(const char* name, bool loops) {
    return {name, {{{0, 0, 8, 8}}, {{8, 0, 8, 8}}, {{16, 0, 8, 8}}, {{24, 0, 8, 8}}}, loops};
  }
  float GetLeft() { return world.GetComponent<SpriteRenderer>(entity).sourceRect.x; }

  World world;
  SpriteAnimatorSystem system;
  EntityID entity = world.Spawn(SpriteAnimator{.clips = {MakeClip("walk", true), MakeClip("die", false)}});
  SpriteAnimator& animator = world.GetComponent<SpriteAnimator>(entity);
};

TEST_F(FlipBook, OneLongUpdateWrapsRoundALoop) {
  system.Update(world, 0.65f);
  EXPECT_EQ(animator.frameIndex, 2);
  EXPECT_EQ(GetLeft(), 16);
}

TEST_F(FlipBook, ChangeOfClipStartsAfreshAndOneThatDoesNotLoopHoldsItsLastFrame) {
  system.Update(world, 0.25f);
  animator.clip = "die";
  system.Update(world, 0.05f);
  EXPECT_EQ(GetLeft(), 0);
  EXPECT_FALSE(animator.isFinished);
  system.Update(world, 5.1f);
  EXPECT_EQ(GetLeft(), 24);
  EXPECT_TRUE(animator.isFinished);
}

TEST_F(FlipBook, SpeedAndPlayingSetThePace) {
  animator.speed = 2;
  for (int tick = 0; tick < 9; ++tick) system.Update(world, 1.0f / 60);
  EXPECT_EQ(animator.frameIndex, 3);
  animator.playing = false;
  system.Update(world, 0.1f);
  EXPECT_EQ(animator.frameIndex, 3);
}

TEST(FlatCamera, IgnoresASmallMoveAndTrailsAJumpAlikeAtAnyFrameRate) {
  for (const int frames : {1, 30, 144}) {
    World world;
    Camera2DFollowSystem system;
    const EntityID target = world.Spawn(Transform{{0.4f, 0, 0}});
    const EntityID camera = world.Spawn(Transform{}, Camera2D{.followTarget = target, .shake = 1.5f});
    system.Update(world, 1);
    EXPECT_EQ(world.GetComponent<Transform>(camera).position.x, 0);
    EXPECT_EQ(world.GetComponent<Camera2D>(camera).shake, 0.5f);

    world.GetComponent<Transform>(target).position.x = 10.5f;
    for (int frame = 0; frame < frames; ++frame) system.Update(world, 1.0f / static_cast<float>(frames));
    EXPECT_NEAR(world.GetComponent<Transform>(camera).position.x, 9, 1e-3f) << frames;
  }
}

TEST(Tilemaps, SettingATileGrowsTheMapAndLeavesItsCopiesAlone) {
  TilemapComponent map{.tiles = {{1, 2}, {3, 4}}};
  const TilemapComponent before = map;
  map.SetTile({1, 0}, 9);
  EXPECT_EQ(before.GetTile({1, 0}), 2U);
  EXPECT_TRUE(map.tiles[1].IsSharedWith(before.tiles[1]));

  map.SetTile({-2, -3}, 7);
  map.SetTile({5, 4}, 8);
  EXPECT_EQ(map.GetTile({-2, -3}), 7U);
  EXPECT_EQ(map.GetTile({5, 4}), 8U);
  EXPECT_EQ(map.GetTile({1, 0}), 9U);
  EXPECT_EQ(map.GetTile({0, 1}), 3U);
  EXPECT_EQ(map.GetTile({-9, 1}), 0U);
  EXPECT_THAT([&] { map.SetTile({0, 2'000'000}, 1); }, ThrowsError("(0, 2000000)"));
}

TEST(Tilemaps, CellsGoWithTheEntitysPose) {
  const TilemapComponent map;
  const Transform pose{{10, 0, 0}, {0, 0, 90}, {2, 2, 1}};
  const glm::vec2 middle = map.GetCellCenter(pose, {1, 2});
  EXPECT_NEAR(middle.x, 15, 1e-5f);
  EXPECT_NEAR(middle.y, 3, 1e-5f);
  EXPECT_EQ(map.GetCellAt(pose, middle), glm::ivec2(1, 2));
}

TEST(Tilemaps, TouchingTilesHaveOneOutline) {
  // Tile 2 is a slope, and tile 3 is not solid.
  TilemapComponent map{.tilesets = {{.columns = 3,
                                     .rows = 1,
                                     .tiles = {{0, true}, {1, true, {{{0, 16}, {16, 0}, {16, 16}}}}}}},
                       .tiles = {{3, 2, 1, 1, 2 | kTileFlipX}, {2, 1, 1, 1, 1, 2 | kTileFlipX}}};
  EXPECT_EQ(detail::TraceSolidTiles(map).outline.size(), 4U);
  map.solid = TilemapComponent::Solid::None;
  EXPECT_EQ(detail::TraceSolidTiles(map).outline.size(), 0U);
}

}  // namespace
}  // namespace tumbler::test
