// Our pictures of maps, beside those of Tiled's own tmxrasterizer.

#include <tumbler/assets/tiled_map.hpp>

#include "fixture.hpp"
#include "support/shell.hpp"

namespace tumbler::test {
namespace {

namespace fs = std::filesystem;

class BesideTiled : public Render {
 public:
  BesideTiled() {
    world.DestroyEntity(camera);
    fs::copy(TUMBLER_TILED_EXAMPLES, folder.GetPath(), fs::copy_options::recursive);
    Call("gzip -dr .");
  }

  void Call(const std::string& command) const {
    const std::string line = "cd '" + folder.GetPath().string() +
                             "' && HOME=$PWD QT_QPA_PLATFORM=offscreen " + command + " >log 2>&1";
    ASSERT_EQ(RunInShell(line), 0) << command << folder.Read("log");
  }

  /// Tiled's picture of the copy in the folder. The rasterizer knows no templates, and would draw the shapes
  /// that are only an editor's aids.
  Image Rasterize(const fs::path& name) {
    Call("tiled --detach-templates --export-map tmx '" + name.string() + "' plain.tmx");
    Call(R"(sed -i -E '/ (gid|visible)=/!s/<object /<object visible="0" /' plain.tmx)");
    Call("tmxrasterizer --no-smoothing plain.tmx tiled.png");
    return DecodeImage(folder.Read("tiled.png"));
  }

  /// Shows `size` pixels of a map, from `corner`, with no parallax, as the rasterizer does.
  void DrawMap(const fs::path& path, int pixelsPerUnit, glm::vec2 corner, glm::uvec2 size) {
    const std::vector<EntityID> entities = LoadScene(world, game.GetSchema(), path);
    world.SetResource<Canvas2D>();
    world.GetEntitiesWith<SpriteRenderer>().each(
        [](SpriteRenderer& sprite) { sprite.scrollSpeed = glm::vec2(1); });
    const glm::vec2 half = 0.5f * glm::vec2(size) / static_cast<float>(pixelsPerUnit);
    const glm::vec2 middle = corner / static_cast<float>(pixelsPerUnit) + half;
    camera = world.Spawn(Transform{{middle.x, -middle.y, 0}}, Camera2D{.orthoSize = half.y});
    engine.SetSize(size);
    Draw();
    for (const EntityID entity : entities) world.DestroyEntity(entity);
    world.DestroyEntity(camera);
  }

  /// The share of the pixels that differ by more than rounding.
  double Compare(const fs::path& ours, const fs::path& name, glm::vec2 corner = {}) {
    const auto read = [](const std::string& path) { return ReadFile(path, TiledMap::kMaxUnpackedBytes); };
    const TiledMap map = ReadTiledMap(folder.Read(name), (folder / name).string(), read);
    const Image theirs = Rasterize(name);
    glm::vec2 margin(0);
    for (const TiledLayer& layer : map.layers) margin = glm::min(margin, glm::vec2(layer.offset));
    DrawMap(ours, map.grid.cellSize.y, corner + margin, {theirs.width, theirs.height});

    const std::size_t count = std::size_t{theirs.width} * theirs.height;
    std::size_t different = 0;
    for (std::size_t i = 0; i < count; ++i) {
      const glm::ivec4 texel = GetTexel(theirs, i);
      const Pixel gap = glm::abs(Pixel(GetTexel(picture, i)) - Pixel(texel) * texel.a / 255);
      if (std::max({gap.r, gap.g, gap.b}) > 4) ++different;
    }
    return static_cast<double>(different) / static_cast<double>(count);
  }
};

TEST_F(BesideTiled, EveryExampleLooksTheSame) {
  int count = 0;
  for (const fs::path& path :
       std::set<fs::path>(fs::recursive_directory_iterator(TUMBLER_TILED_EXAMPLES), {})) {
    fs::path name = path.lexically_relative(TUMBLER_TILED_EXAMPLES);
    if (name.extension() == ".gz") name.replace_extension();
    if (name.extension() != ".tmx" && name.extension() != ".json") continue;
    ++count;
    // The two round differently where a picture is turned, or an object lies between pixels.
    const bool isOffGrid = name.string().starts_with("sticker-knight") || name == "orthogonal-outside.tmx" ||
                           name == "test_hexagonal_tile_60x60x30.tmx";
    EXPECT_LE(Compare(path, name), isOffGrid ? 0.003 : 0) << name;
  }
  EXPECT_GE(count, 22);
}

TEST_F(BesideTiled, EveryLayoutAndFlipLooksTheSameAsTmxAndAsJson) {
  WritePng("set.png", Paint(70, 36, [](std::uint32_t x, std::uint32_t y) {
             return glm::ivec4(3 * x, 7 * y, x % 4 * 60, (x + y) % 9 == 0 ? 0 : 255);
           }));
  for (const std::string layout :
       {R"("orthogonal" renderorder="right-down")", R"("orthogonal" renderorder="left-up")", R"("isometric")",
        R"("staggered" staggeraxis="x" staggerindex="even")",
        R"("staggered" staggeraxis="y" staggerindex="odd")",
        R"("hexagonal" staggeraxis="x" staggerindex="odd" hexsidelength="8")",
        R"("hexagonal" staggeraxis="y" staggerindex="even" hexsidelength="8")"}) {
    // A hexagon's third bit turns it by 60 degrees, and no two programs round that alike.
    const TileID flips = layout.find("hexagonal") == std::string::npos ? 8 : 4;
    std::string cells;
    for (TileID i = 0; i < 20; ++i)
      cells += std::to_string((1 + i % 3) | (i % flips) << (flips == 8 ? 29 : 30)) + ",";
    cells.pop_back();
    const std::string data = R"(width="5" height="4"><data encoding="csv">)" + cells + "</data></layer>";
    folder.Write("map.tmx",
                 std::string(R"(<map width="5" height="4" tilewidth="24" tileheight="16" orientation=)")
                     .append(layout)
                     .append(R"(>
      <tileset firstgid="1" name="a" tilewidth="32" tileheight="32" margin="2" spacing="2"><image source="set.png"/></tileset>
      <tileset firstgid="3" name="b" tilewidth="12" tileheight="20"><tileoffset x="3" y="-2"/><image source="set.png"/></tileset>
      <layer name="low" )")
                     .append(data)
                     .append(R"(<group offsetx="-9" offsety="4" opacity="0.5">
      <layer name="high" offsetx="2" offsety="3" )")
                     .append(data)
                     .append(R"(</group>
      <objectgroup name="things"><object id="1" gid="2147483650" x="32" y="44" width="32" height="32"/></objectgroup></map>)"));
    EXPECT_EQ(Compare(folder / "map.tmx", "map.tmx"), 0) << layout;
    Call("tiled --export-map json map.tmx map.json");
    EXPECT_EQ(Compare(folder / "map.json", "map.json"), 0) << layout;
  }
}

}  // namespace
}  // namespace tumbler::test
