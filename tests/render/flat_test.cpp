#include "fixture.hpp"

namespace tumbler::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr Pixel kPureRed{255, 0, 0};
constexpr Pixel kPureGreen{0, 255, 0};
constexpr Pixel kPureBlue{0, 0, 255};
constexpr Pixel kPureWhite{255};

/// A metre is 32 pixels.
class Flat : public Render {
 public:
  Flat() { world.DestroyEntity(std::exchange(camera, world.Spawn(Transform{}, Camera2D{.orthoSize = 2}))); }

  /// Red and green above, blue and white below.
  std::string WriteQuarters(std::uint32_t side = 32) {
    return WritePng("quarters.png", Paint(side, side, [half = side / 2](std::uint32_t x, std::uint32_t y) {
                      return glm::ivec4(y < half   ? x < half ? kPureRed : kPureGreen
                                        : x < half ? kPureBlue
                                                   : kPureWhite,
                                        255);
                    }));
  }
  [[nodiscard]] std::vector<Pixel> GetQuarters() const {
    return {At(kMiddle - 4, kMiddle - 4), At(kMiddle + 4, kMiddle - 4), At(kMiddle - 4, kMiddle + 4),
            At(kMiddle + 4, kMiddle + 4)};
  }
};

TEST_F(Flat, SpriteSpansItsPixelsPerUnitAndCoversALowerLayer) {
  const EntityID sprite = world.Spawn(
      Transform{}, SpriteRenderer{.texturePath = WritePng("wide.png", Paint(200, 100, [](auto, auto) {
                                                            return glm::ivec4(kPureRed, 255);
                                                          }))});
  const EntityID other = world.Spawn(
      Transform{{0, 0, 5}}, SpriteRenderer{.color = {0, 1, 0, 1}, .sortingLayer = -1, .orderInLayer = 9});
  Draw();
  EXPECT_EQ(Find(kPureRed).GetSize(), glm::ivec2(64, 32));
  EXPECT_EQ(Find(kPureGreen).count, 0);

  Get<SpriteRenderer>(other).sortingLayer = 0;
  Draw();
  EXPECT_EQ(Find(kPureGreen).count, 32 * 32);

  Get<SpriteRenderer>(sprite).orderInLayer = 9;
  Get<Transform>(sprite).position.y = -0.25f;
  world.SetResource(Canvas2D{.backgroundColor = {0, 0, 1}, .sortByY = true});
  Draw();
  EXPECT_EQ(Find(kPureGreen).count, 32 * 8);
  EXPECT_EQ(At(0, 0), kPureBlue);
}

TEST_F(Flat, SpriteFlipsTurnsAndIsCutFromItsAtlas) {
  const EntityID entity =
      world.Spawn(Transform{}, SpriteRenderer{.texturePath = WriteQuarters(), .pixelsPerUnit = 32});
  auto& sprite = Get<SpriteRenderer>(entity);
  Draw();
  EXPECT_THAT(GetQuarters(), ElementsAre(kPureRed, kPureGreen, kPureBlue, kPureWhite));
  sprite.flipX = sprite.flipY = true;
  sprite.transparentColor = kPureRed;
  Draw();
  EXPECT_THAT(GetQuarters(), ElementsAre(kPureWhite, kPureBlue, kPureGreen, kBlack));
  Get<Transform>(entity).rotation.z = 90;
  Draw();
  EXPECT_THAT(GetQuarters(), ElementsAre(kPureBlue, kBlack, kPureWhite, kPureGreen));

  // However much it is smoothed and enlarged, no neighbour bleeds in.
  Get<Transform>(entity) = {};
  sprite = {.texturePath = sprite.texturePath,
            .sourceRect = {16, 0, 16, 16},
            .pivot = {0, 0},
            .pixelsPerUnit = 16,
            .filter = SpriteFilter::Linear};
  Draw();
  EXPECT_EQ(Find(kPureGreen).count, 32 * 32);
  EXPECT_EQ(FindLit().min, glm::ivec2(64, 32));
  sprite.trim = {8, 0, 32, 24};
  Draw();
  EXPECT_EQ(FindLit().min, glm::ivec2(80, 16));
}

TEST_F(Flat, SpritesOfOneAtlasTakeOneCallWhateverTheirOrder) {
  const std::string atlas = WriteQuarters();
  for (int i = 0; i < 500; ++i)
    world.Spawn(Transform{{i < 400 ? 0 : 50, 0, 0}},
                SpriteRenderer{.texturePath = atlas, .sortingLayer = i * 7 % 5});
  Draw();
  EXPECT_EQ(engine.GetStats().drawnSprites, 400U);
  EXPECT_EQ(engine.GetStats().GetDrawCalls(), 1U);
}

TEST(SpriteLists, SortByLayerOrderAndDepthAndKeepTies) {
  const SpriteList::Host host;
  SpriteList list;
  list.Start({.pixelsPerMetre = 1}, host);
  std::vector<std::pair<SpriteList::Order, float>> expected;
  for (int i = 0; i < 900; ++i) {
    expected.emplace_back(
        SpriteList::Order{(i * 7 % 3 - 1) * 70'000, i * 11 % 5 - 2, static_cast<float>(i % 7 - 3) / 3}, i);
    list.Add(expected.back().first, {},
             {.key = static_cast<float>(i), .right = {1, 0}, .down = {0, 1}, .color = glm::vec4(1)});
  }
  list.Finish();
  std::sort(expected.begin(), expected.end());
  ASSERT_EQ(list.GetQuads().size(), expected.size());
  for (std::size_t i = 0; i < expected.size(); ++i) ASSERT_EQ(list.GetQuads()[i].key, expected[i].second);
}

TEST_F(Flat, NineSlicesKeepTheirCornersAtTripleWidth) {
  const Image panel =
      Paint(32, 32, [](std::uint32_t x, std::uint32_t y) { return glm::ivec4(8 * x, 8 * y, 255, 255); });
  const EntityID entity = world.Spawn(
      Transform{}, SpriteRenderer{.texturePath = WritePng("panel.png", panel), .pixelsPerUnit = 32},
      NineSliceSprite{.size = {3, 1}});
  Draw();
  EXPECT_EQ(FindLit().GetSize(), glm::ivec2(96, 32));
  for (const int y : {0, 3, 7, 24, 31}) {
    for (int x = 0; x < 8; ++x) {
      EXPECT_EQ(At(16 + x, 48 + y), Pixel(8 * x, 8 * y, 255));
      EXPECT_EQ(At(104 + x, 48 + y), Pixel(8 * (24 + x), 8 * y, 255));
    }
  }
  Get<NineSliceSprite>(entity).fillCenter = false;
  Draw();
  EXPECT_EQ(Find([](Pixel pixel) { return pixel.b != 0; }).count, 96 * 32 - 80 * 16);
}

TEST_F(Flat, ParallaxLayerSlidesByItsShareOfAPanAndScrollsByItself) {
  const Image stripe =
      Paint(128, 4, [](std::uint32_t x, auto) { return glm::ivec4(x == 100 ? kPureRed : kPureBlue, 255); });
  const EntityID entity = world.Spawn(ParallaxBackground{
      .layers = {{.texturePath = WritePng("stripe.png", stripe), .scrollSpeed = glm::vec2(0.25f)}},
      .pixelsPerUnit = 32});
  Draw();
  EXPECT_EQ(Find(kPureRed).min.x, 100);
  Get<Transform>(camera).position.x = 100.0f / 32;
  Draw();
  EXPECT_EQ(Find(kPureRed).min.x, 75);
  EXPECT_EQ(FindLit().GetSize(), glm::ivec2(kSide, 4));

  Get<ParallaxBackground>(entity).autoScrollSpeed.x = 2;
  Get<ParallaxBackground>(entity).layers[0].tileY = true;
  for (int tick = 0; tick < 120; ++tick) game.Tick();
  Draw();
  EXPECT_NEAR(Find(kPureRed).min.x, 75 - 32, 1);
  EXPECT_EQ(FindLit().GetSize(), glm::ivec2(kSide));
}

TEST_F(Flat, PixelPerfectViewAt1080pIsLetterboxedInSharpBlocksEvenInMotion) {
  engine.SetSize({1920, 1080});
  world.AddComponent<PixelPerfectComponent>(camera);
  world.SetResource(Canvas2D{.backgroundColor = {0, 0, 1}});
  const Image checks = Paint(16, 16, [](std::uint32_t x, std::uint32_t y) {
    return glm::ivec4((x + y) % 2 == 0 ? kPureRed : kPureGreen, 255);
  });
  const EntityID sprite =
      world.Spawn(Transform{}, SpriteRenderer{.texturePath = WritePng("checks.png", checks)});
  for (int frame = 0; frame < 3; ++frame) {
    Get<Transform>(camera).position += glm::vec3(0.0137f, 0.0071f, 0);
    Get<Transform>(sprite).position -= glm::vec3(0.0043f, 0.0229f, 0);
    Draw(1.3 / 60);
    const Patch lit = FindLit();
    EXPECT_EQ(lit.min, glm::ivec2(320, 60));
    EXPECT_EQ(lit.GetSize(), glm::ivec2(1280, 960));
    const glm::ivec2 corner = Find(kPureRed).min;
    EXPECT_EQ((corner - lit.min) % 4, glm::ivec2(0));
    for (int i = 0; i < 64 * 64; ++i)
      ASSERT_EQ(At(corner.x + i % 64, corner.y + i / 64),
                (i % 64 / 4 + i / 256) % 2 == 0 ? kPureRed : kPureGreen)
          << i;
  }

  Get<PixelPerfectComponent>(camera) = {.upscaleToFill = false, .cropToFit = false};
  Draw();
  EXPECT_EQ(FindLit().GetSize(), glm::ivec2(1920, 1080));
  EXPECT_EQ(Find(kPureRed).count, 16 * 16 / 2);
}

TEST_F(Flat, LargeMapSubmitsOnlyTheTilesInViewAndAnimatesThem) {
  TilemapComponent map{.tilesets = {{.texturePath = WriteQuarters(),
                                     .columns = 2,
                                     .rows = 2,
                                     .tiles = {{.id = 0, .frames = {{0, 0.5f}, {1, 0.5f}}}}}}};
  map.tiles.Edit().assign(1000, SharedList(std::vector<TileID>(1000, 1)));
  map.SetTile({500, 500}, 3);
  world.Spawn(Transform{{-500, 500, 0}}, map);
  Draw();
  EXPECT_EQ(engine.GetStats().drawnTiles, 16U);
  EXPECT_THAT(GetQuarters(), ElementsAre(kPureRed, kPureRed, kPureRed, kPureBlue));
  for (int tick = 0; tick < 31; ++tick) game.Tick();
  Draw();
  EXPECT_THAT(GetQuarters(), ElementsAre(kPureGreen, kPureGreen, kPureGreen, kPureBlue));
}

TEST_F(Flat, SpritesAndTilesEachHaveASystemThatCanBeSwitchedOff) {
  const std::string quarters = WriteQuarters();
  const TilesetInfo tileset{.texturePath = quarters, .columns = 2, .rows = 2};
  TilemapComponent map{.tilesets = {tileset}};
  map.SetTile({0, 0}, 1);
  world.Spawn(Transform{{0.5f, 2, 0}}, map);
  const ParallaxLayer layer{.texturePath = quarters, .tileX = false, .tint = {0, 0, 1, 1}};
  world.Spawn(ParallaxBackground{.layers = {layer}, .pixelsPerUnit = 32});
  Sprite2DRenderSystem& sprites = render.GetSprites();
  TilemapRenderSystem& tilemaps = render.GetTilemaps();
  for (const bool showsTiles : {true, false}) {
    tilemaps.SetEnabled(showsTiles);
    sprites.SetEnabled(!showsTiles);
    Draw();
    EXPECT_EQ(Find(kPureRed).count, showsTiles ? 32 * 32 : 0);
    EXPECT_EQ(Find(kPureBlue).count, showsTiles ? 0 : 32 * 16);
  }
}

TEST_F(Flat, CameraZoomsKeepsToItsLimitsAndShakesUnlessMotionIsReduced) {
  world.Spawn(Transform{}, SpriteRenderer{});
  auto& lens = Get<Camera2D>(camera);
  lens.zoom = 2;
  lens.limits = glm::vec4(-0.5f, -9, 9, 9);
  Draw();
  EXPECT_EQ(FindLit().min, glm::ivec2(0, 32));
  EXPECT_EQ(FindLit().GetSize(), glm::ivec2(64));
  lens.shake = 0.2f;
  Draw();
  EXPECT_NE(FindLit().min, glm::ivec2(0, 32));
  world.SetResource(AccessibilitySettings{.reducedMotion = true});
  Draw();
  EXPECT_EQ(FindLit().min, glm::ivec2(0, 32));
}

TEST_F(Flat, MapWithNoCameraIsFramed) {
  world.DestroyEntity(camera);
  world.Spawn(Transform{{70, 30, 0}},
              TilemapComponent{.tilesets = {{.texturePath = WriteQuarters(), .columns = 2, .rows = 2}},
                               .tiles = {{4, 3}, {2, 1}}});
  const std::uint64_t hash = game.GetStateHash();
  Draw();
  EXPECT_THAT(GetQuarters(), ElementsAre(kPureWhite, kPureBlue, kPureGreen, kPureRed));
  EXPECT_GT(Find(kPureRed).GetSize().x, kSide / 3);
  EXPECT_EQ(game.GetStateHash(), hash);
}

TEST_F(Flat, MissingPictureTileAndClipAreReported) {
  world.Spawn(Transform{}, SpriteRenderer{.texturePath = "lost.png"});
  world.Spawn(NameComponent{"Map"},
              TilemapComponent{.tilesets = {{.columns = 1, .rows = 1}}, .tiles = {{7}}});
  world.Spawn(NameComponent{"Bat"}, SpriteAnimator{.clips = {{"fly", {{}}}}, .clip = "flap"});
  Draw();
  EXPECT_TRUE(ShowsPlaceholder());
  EXPECT_THAT(
      std::exchange(reports, {}),
      testing::UnorderedElementsAre(HasSubstr("lost.png"), HasSubstr("\"Map\": its tilemap has tile 7"),
                                    HasSubstr("\"Bat\": its SpriteAnimator has no clip \"flap\"")));
}

}  // namespace
}  // namespace tumbler::test
