#include <gtest/gtest.h>

#include <map>

#include <tumbler/assets/tiled_map.hpp>

#include "support/throws_error.hpp"

namespace tumbler::test {
namespace {

using testing::ElementsAre;

constexpr const char* kFourTiles =
    R"(<tileset name="t" tilewidth="16" tileheight="16"><image source="art/t.png" width="32" height="32"/></tileset>)";

class Tiled : public testing::Test {
 public:
  [[nodiscard]] TiledMap Read(const std::string& text) const {
    return ReadTiledMap(text, "/game/map.tmx", [this](const std::string& path) {
      if (!files.contains(path)) throw Error("no such file");
      return files.at(path);
    });
  }
  /// `body` starts on line 3.
  static std::string Wrap(const std::string& body, const std::string& attributes = {}) {
    return R"(<map width="3" height="2" tilewidth="16" tileheight="16" )" + attributes + ">\n" +
           R"(<tileset firstgid="1" source="sets/t.tsx"/>)" + "\n" + body + "</map>";
  }
  static std::string WithData(const std::string& attributes, const std::string& data) {
    return Wrap(R"(<layer name="Ground" width="3" height="2"><data )" + attributes + ">" + data +
                "</data></layer>");
  }
  static std::string InJson(const std::string& layer) {
    return R"({"type": "map", "width": 3, "height": 2, "tilewidth": 16, "tileheight": 16,
      "tilesets": [{"firstgid": 1, "source": "sets\\t.tsx"}],
      "layers": [{"type": "tilelayer", "name": "Ground", "width": 3, "height": 2, )" +
           layer + "}]}";
  }
  [[nodiscard]] auto Reading(const std::string& text) const {
    return [this, text] { static_cast<void>(Read(text)); };
  }

  std::map<std::string, std::string> files{{"/game/sets/t.tsx", kFourTiles}};
};

TEST_F(Tiled, EveryEncodingGivesTheSameTiles) {
  std::vector<std::string> maps = {
      WithData(R"(encoding="csv")", "\r\n1,0,2,\r\n2147483651,4,0\r\n"),
      WithData("", R"(<tile gid="1"/><tile/><tile gid="2"/><tile gid="2147483651"/><tile gid="4"/><tile/>)"),
      InJson(R"("data": [1, 0, 2, 2147483651, 4, 0])")};
  for (const auto& [packing, data] :
       std::map<std::string, std::string>{{"", "AQAAAAAAAAACAAAAAwAAgAQAAAAAAAAA"},
                                          {"zlib", "eJxjZIAAJiBmZmBoYIHyAQUUAIs="},
                                          {"gzip", "H4sIAAAAAAACA2NkgAAmIGZmYGhggfIBIVbFMBgAAAA="},
                                          {"zstd", "KLUv/SAYwQAAAQAAAAAAAAACAAAAAwAAgAQAAAAAAAAA"}}) {
    const std::string quoted = '"' + packing + '"';
    maps.push_back(WithData(R"(encoding="base64" compression=)" + quoted, "\n   " + data));
    maps.push_back(InJson(std::string(R"("encoding": "base64", "compression": )")
                              .append(quoted)
                              .append(R"(, "data": ")")
                              .append(data)
                              .append("\"")));
  }
  for (const std::string& text : maps) {
    const TiledMap map = Read(text);
    EXPECT_THAT(map.layers.at(0).rows, ElementsAre(ElementsAre(1, 0, 2), ElementsAre(kTileFlipX | 3, 4)))
        << text;
    EXPECT_EQ(map.tilesets.at(0).texturePath, "/game/sets/art/t.png");
    EXPECT_THAT(map.otherFiles, ElementsAre("/game/sets/t.tsx"));
  }
}

TEST_F(Tiled, ChunksOfAnInfiniteMapJoinIntoRows) {
  const TiledMap map = Read(Wrap(R"(<layer><data encoding="csv">
    <chunk x="2" y="0" width="2" height="1">3,4</chunk><chunk x="-2" y="-2" width="2" height="1">1,2</chunk>
    </data></layer><layer><data encoding="csv"/></layer>)",
                                 R"(infinite="1")"));
  EXPECT_EQ(map.layers.at(0).firstCell, glm::ivec2(-2));
  EXPECT_THAT(map.layers.at(0).rows,
              ElementsAre(ElementsAre(1, 2), ElementsAre(), ElementsAre(0, 0, 0, 0, 3, 4)));
  EXPECT_THAT(map.layers.at(1).rows, ElementsAre());
}

TEST_F(Tiled, GroupsPassWhatTheyHaveToTheirLayers) {
  const TiledLayer layer = Read(Wrap(R"(<group offsetx="10" opacity="0.5" parallaxx="0.5" visible="0">
    <properties><property name="depth" type="int" value="3"/></properties>
    <group offsetx="1" offsety="2" tintcolor="#ff0000"><objectgroup opacity="0.5" parallaxx="0.5">
    <object id="1" x="4" y="4" width="8" height="2"/></objectgroup></group></group>)"))
                               .layers.at(0);
  EXPECT_EQ(layer.tint, glm::vec4(1, 0, 0, 0.25f));
  EXPECT_EQ(layer.parallax, glm::dvec2(0.25, 1));
  EXPECT_FALSE(layer.isVisible);
  EXPECT_EQ(layer.properties.at("depth").value, "3");
  EXPECT_EQ(layer.objects.at(0).center, glm::dvec2(19, 7));
}

TEST_F(Tiled, ObjectOverridesItsTemplateWhoseTilesetIsAdded) {
  files["/game/more.tsx"] = kFourTiles;
  files["/game/gem.tx"] = R"(<template><tileset firstgid="1" source="more.tsx"/>
    <object name="Gem" type="Loot" gid="2" width="16" height="16"><properties>
    <property name="worth" value="1"/><property name="kind" value="ruby"/></properties></object></template>)";
  const TiledObject object = Read(Wrap(R"(<objectgroup><object template="gem.tx" name="Big" x="32" y="32">
    <properties><property name="worth" value="9"/></properties></object></objectgroup>)"))
                                 .layers.at(0)
                                 .objects.at(0);
  EXPECT_EQ(object.name, "Big");
  EXPECT_EQ(object.className, "Loot");
  EXPECT_EQ(object.tile, 6U);
  EXPECT_EQ(object.center, glm::dvec2(40, 24));
  EXPECT_EQ(object.properties.at("worth").value, "9");
  EXPECT_EQ(object.properties.at("kind").value, "ruby");
}

TEST_F(Tiled, BadLayerIsRefusedWithItsFileLineAndCause) {
  const std::string csv = R"(encoding="csv")";
  const std::string zlib = R"(encoding="base64" compression="zlib")";
  const std::string zstd = R"(encoding="base64" compression="zstd")";
  for (const auto& [text, cause] : std::map<std::string, std::string>{
           {WithData(csv, "1,1,1,1,1"), "\"Ground\" is short: it has 5 of 6 tiles"},
           {WithData(csv, "1,1,1,1,1,1,1"), "is too long"},
           {WithData(csv, "1,1,x,1,1,1"), "\"x\" is not a tile id"},
           {WithData(csv, "1,1,1,1,5,1"), "tile id 5 at (1, 1), which is out of its tilesets' range"},
           {WithData(R"(encoding="base64")", "AQ*A"), "is not base64"},
           {WithData(zlib, "AQAAAAAAAAACAAAAAwAAgAQAAAAAAAAA"), "is corrupt"},
           {WithData(zlib, "eJxjZIAAJiBmZmBo"), "is cut short"},
           {WithData(zstd, "AQAAAAAAAAACAAAAAwAAgAQAAAAAAAAA"), "is corrupt"},
           {WithData(zlib, "eNrtwTEBAAAAwqD1T20MH6AAAACAtwEPoAAB"), "expands past the limit of 24 bytes"},
           {WithData(zstd, "KLUv/WCgDk0AABAAAAEAm/cBFg=="), "expands past the limit of 24 bytes"},
           {WithData(R"(encoding="base64" compression="zlip")", ""), "did you mean \"zlib\""},
           {Wrap(R"(<layer width="900000" height="900000"><data/></layer>)"), "limit of 50000000 cells"},
           {Wrap("<layer name=\"Caf\xe9\"/>"), "not valid UTF-8"},
           {Wrap(R"(<objectgroup><object gid="9"/></objectgroup>)"), "tile id 9"},
           {Wrap(R"(<objectgroup><object x="nan"/></objectgroup>)"), "x must be a number"},
           {Wrap("<layer>"), "the XML is malformed"},
           {InJson(R"("data": [1, 1, 1, -1, 1, 1])"), "\"-1\" is not a tile id"}})
    EXPECT_THAT(Reading(text), ThrowsError("/game/map.tmx:3: ", cause)) << text;
}

TEST_F(Tiled, BadTilesetIsNamed) {
  files["/game/sets/t.tsx"] = "\n<tileset tilewidth=\"wide\"/>";
  EXPECT_THAT(Reading(Wrap("")), ThrowsError("/game/sets/t.tsx:2: ", "tilewidth", "\"wide\""));
  files["/game/sets/t.tsx"] = Wrap("");
  EXPECT_THAT(Reading(Wrap("")), ThrowsError("map.tmx:2: ", "and not a tileset"));
  files.clear();
  EXPECT_THAT(Reading(Wrap("")), ThrowsError("map.tmx:2: the tileset \"sets/t.tsx\" cannot be read"));
  EXPECT_THAT(Reading(kFourTiles), ThrowsError("holds a \"tileset\", and not a Tiled map"));
  EXPECT_THAT(Reading(" \n"), ThrowsError("the file is empty"));
}

TEST_F(Tiled, MapCutOffAnywhereIsRefused) {
  for (const std::string& text :
       {WithData(R"(encoding="csv")", "1,1,1,1,1,1"), InJson(R"("data": [1, 1, 1, 1, 1, 1])")}) {
    for (std::size_t length = 0; length < text.size(); ++length)
      EXPECT_THAT(Reading(text.substr(0, length)), ThrowsError("/game/map.tmx:")) << length;
  }
}

TEST(TileGrids, MiddleOfEachCellIsInThatCell) {
  using Layout = TileGrid::Layout;
  for (const Layout layout : {Layout::Orthogonal, Layout::Isometric, Layout::Staggered, Layout::Hexagonal}) {
    for (int variant = 0; variant < 4; ++variant) {
      const TileGrid grid{layout, {32, 20}, static_cast<TileGrid::Axis>(variant % 2), variant >= 2, 8};
      for (int i = 0; i < 49; ++i) {
        const glm::ivec2 cell(i % 7 - 3, i / 7 - 3);
        EXPECT_EQ(grid.GetCellAt(grid.GetCorner(cell) + glm::dvec2(16, 10)), cell);
      }
    }
  }
}

}  // namespace
}  // namespace tumbler::test
