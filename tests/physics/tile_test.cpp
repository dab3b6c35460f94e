#include "fixture.hpp"

namespace tumbler::test {
namespace {

using FlatShape = Collider2D::ShapeType;

/// Tile 1 is solid, 2 is a slope up to the right, 3 is solid in its top half, and 4 is not solid.
class SolidTiles : public PhysicsTest {
 public:
  void Fill(glm::ivec2 first, glm::ivec2 last, TileID tile) {
    for (int y = first.y; y <= last.y; ++y) {
      for (int x = first.x; x <= last.x; ++x) map.SetTile({x, y}, tile);
    }
  }
  EntityID Drop(glm::vec2 place, RigidBody2D body = {}, FlatShape shape = FlatShape::Box) {
    return world.Spawn(Transform{{place, 0}}, body,
                       Collider2D{.shapeType = shape, .dimensions = glm::vec2(0.8f)});
  }

  EntityID level = world.Spawn(
      Transform{}, NameComponent{"Level"},
      TilemapComponent{.tilesets = {{.columns = 4,
                                     .rows = 1,
                                     .tiles = {{0, true},
                                               {1, true, {{{0, 16}, {16, 0}, {16, 16}}}},
                                               {2, true, {{{0, 0}, {16, 0}, {16, 8}, {0, 8}}}}}}}});
  TilemapComponent& map = Get<TilemapComponent>(level);
};

TEST_F(SolidTiles, SlidingBodyCatchesOnNoSeam) {
  // The top is level, and what is under it changes at every cell.
  for (int x = 0; x < 120; ++x) Fill({x, 0}, {x, x % 3}, x % 5 == 0 ? 3 : 1);
  for (const FlatShape shape : {FlatShape::Box, FlatShape::Circle}) {
    for (const float speed : {2.0f, 19.0f}) {
      const EntityID body = Drop(
          {1, 0.4f}, {.gravityScale = 4, .friction = 0, .linearVelocity = {speed, 0}, .fixedRotation = true},
          shape);
      for (int tick = 0; tick < 300; ++tick) {
        Tick();
        ASSERT_NEAR(Get<RigidBody2D>(body).linearVelocity.x, speed, 0.01f) << tick;
        ASSERT_NEAR(At(body).y, 0.4f, 0.03f) << tick;
      }
      world.DestroyEntity(body);
    }
  }
}

TEST_F(SolidTiles, BodyPressedToAWallFallsFreely) {
  for (int y = 0; y < 30; ++y) Fill({0, y}, {y % 2, y}, 1);
  const EntityID body = Drop({-0.4f, -1}, {.friction = 0, .fixedRotation = true});
  for (int tick = 0; tick < 120; ++tick) {
    Get<RigidBody2D>(body).linearVelocity.x = 7;
    Tick();
  }
  EXPECT_NEAR(Get<RigidBody2D>(body).linearVelocity.y, -2 * 9.81f, 0.05f);
  EXPECT_NEAR(At(body).x, -0.4f, 0.03f);
}

TEST_F(SolidTiles, ClearingATileOfALargeMapDropsTheSleepingBoxOnItAndARewindPutsBothBack) {
  Fill({0, 0}, {999, 999}, 1);
  const EntityID box = Drop({500.5f, 0.5f});
  Tick(120);
  EXPECT_NEAR(At(box).y, 0.4f, 0.03f);
  const Snapshot before = game.TakeSnapshot();

  map.SetTile({500, 0}, 0);
  Tick(90);
  EXPECT_NEAR(At(box).y, -0.6f, 0.03f);

  game.Restore(before);
  Get<RigidBody2D>(box).linearVelocity.y = -1;
  Tick(60);
  EXPECT_NEAR(At(box).y, 0.4f, 0.03f);
}

TEST_F(SolidTiles, BallRollsDownASlopeAndFallsThroughWhatIsNotSolid) {
  for (int x = 0; x < 4; ++x) map.SetTile({x, -x}, 2);
  Fill({-30, 1}, {3, 1}, 4);
  const EntityID ball = Drop({3, 3}, {}, FlatShape::Circle);
  Tick(150);
  EXPECT_LT(At(ball).x, -1);
  EXPECT_LT(At(ball).y, -3);
}

TEST_F(SolidTiles, BodyInsideThemIsPushedOut) {
  Fill({0, 0}, {19, 5}, 1);
  const EntityID box = Drop({10, -1});
  Tick(180);
  EXPECT_NEAR(At(box).y, 0.4f, 0.03f);
}

TEST_F(SolidTiles, TheyFollowTheMapsPoseAndLayers) {
  Fill({0, 0}, {3, 0}, 1);
  Pose(level) = {{10, 5, 0}, {}, {-2, 2, 1}};
  const EntityID box = Drop({3, 7});
  Tick(90);
  EXPECT_NEAR(At(box).y, 5.4f, 0.03f);
  const auto hit = physics.CastRay(world, {{8, 9, 0}, {0, -1, 0}, 10}, {.space = PhysicsSpace::TwoD});
  EXPECT_EQ(hit.value_or(QueryHit()).entity, level);
  EXPECT_NEAR(hit.value_or(QueryHit()).distance, 4, 1e-4f);

  map.layerMask = 2;
  Tick(90);
  EXPECT_LT(At(box).y, 0);
}

TEST_F(SolidTiles, BadScaleIsReportedWithTheEntity) {
  Fill({0, 0}, {3, 0}, 1);
  map.pixelsPerUnit = 0;
  Tick();
  EXPECT_THAT(TakeErrors(), testing::ElementsAre("entity \"Level\": pixelsPerUnit must be above 0"));
}

}  // namespace
}  // namespace tumbler::test
