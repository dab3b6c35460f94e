// A 2D game's whole frame on the CPU: a tick, and drawing. The GPU's time is left out, since it would hide
// any difference.

#include <tumbler/game.hpp>
#include <tumbler/render.hpp>

#include "harness.hpp"

namespace bench {
namespace {

using namespace tumbler;

constexpr const char* kFlatAtlas = TUMBLER_SOURCE_DIR "/examples/platformer/art/tiles.png";

struct FlatFrame : Trial {
  FlatFrame() { game.SetThreadCount(1); }

  void Reset() override { engine.Finish(); }
  std::size_t Run() override {
    game.Advance(game.GetStep());
    return 1;
  }
  void WarmUp() {
    for (int frame = 0; frame < 4; ++frame) Run();
  }
  std::uint64_t Checksum() override { return engine.GetStats().drawnSprites + engine.GetStats().drawnTiles; }

  GraphicsEngine engine{{.size = {320, 180}}};
  Game game;
  World& world = game.GetWorld();
  RenderSystem& render = *game.GetFrameSystems().AddSystem<RenderSystem>(&engine, &game);
};

/// All are in view, and their layers and orders are shuffled.
struct AtlasSprites : FlatFrame {
  explicit AtlasSprites(const Population& population) : size(population.size) {
    constexpr std::uint32_t kRow = 400;
    for (const std::uint32_t place : population.shuffled) {
      const int dice = population.dice[place];
      world.Spawn(Transform{{place % kRow, place / kRow, 0}},
                  SpriteRenderer{.texturePath = kFlatAtlas,
                                 .sourceRect = {16 * (dice % 4), 0, 16, 16},
                                 .pixelsPerUnit = 16,
                                 .sortingLayer = dice / 4 % 4,
                                 .orderInLayer = dice / 16});
    }
    world.Spawn(Transform{{200, 125, 0}}, Camera2D{.orthoSize = 130});
    WarmUp();
  }

  std::vector<std::pair<std::string, std::size_t>> GetCounts() override {
    if (engine.GetStats().drawnSprites != size) throw Error("some sprites were not drawn");
    return {{"draw-calls", engine.GetStats().GetDrawCalls()}};
  }

  std::size_t size;
};

/// Every cell has a tile, and every twelfth row is a solid floor with gaps, on one of which a box lies awake.
template <std::size_t kSide>
struct TileFrameOfSide : FlatFrame {
  explicit TileFrameOfSide(const Population& /*population*/) {
    TilemapComponent map{
        .tilesets = {{.texturePath = kFlatAtlas, .columns = 4, .rows = 1, .tiles = {{0, true}}}}};
    for (std::size_t y = 0; y < kSide; ++y) {
      std::vector<TileID> row(kSide);
      for (std::size_t x = 0; x < kSide; ++x)
        row[x] = y % 12 == 0 && x % 60 != 0 ? 1 : static_cast<TileID>(2 + (x + y) % 3);
      map.tiles.Edit().emplace_back(std::move(row));
    }
    world.Spawn(Transform{}, std::move(map));
    world.Spawn(Transform{{50, -47.5f, 0}}, RigidBody2D{.canSleep = false}, Collider2D{});
    world.Spawn(Transform{{50, -50, 0}}, Camera2D{.orthoSize = 17});
    WarmUp();
  }
};

}  // namespace

void EnterFlat(Suite& suite) {
  suite.Time<AtlasSprites>("flat-sprites", "world");
  suite.Time<TileFrameOfSide<4000>>("flat-tiles", "world");
  suite.Time<TileFrameOfSide<100>>("flat-tiles", "small-map");
}

}  // namespace bench
