#include <tumbler/game.hpp>

#include "support/game_test.hpp"
#include "support/images.hpp"
#include "support/temp_folder.hpp"
#include "support/throws_error.hpp"

namespace tumbler::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class MapInScene : public GameTest {
 public:
  MapInScene() { folder.Write("game/maps/t.png", EncodePng(Fill({255, 0, 0, 255}, 32))); }

  /// A floor 4 m long whose top is at -2, and then `body`, from line 5.
  void WriteMap(const std::string& body) const {
    folder.Write("game/maps/level.tmx", R"(<map width="4" height="3" tilewidth="16" tileheight="16">
      <tileset firstgid="1" tilewidth="16" tileheight="16"><image source="t.png"/><tile id="1" type="Crate"/></tileset>
      <layer name="Floor" width="4" height="3"><properties><property name="solid" type="bool" value="true"/></properties>
      <data encoding="csv">0,0,0,0,0,0,0,0,1,1,1,1</data></layer>
      )" + body + "</map>");
  }
  void Open(const std::string& objects) {
    WriteMap("<objectgroup>" + objects + "</objectgroup>");
    game.LoadScene(folder.Write("game/scene.json", R"({"include": ["maps/level.tmx"], "prefabs": {
      "Crate": {"components": {"RigidBody2D": {"mass": 5}, "Collider2D": {}}}}})"));
  }
  /// Runs statements in a script of the floor's.
  void RunScript(const std::string& code) {
    SetScriptErrorHandler(world, GetErrorHandler());
    const std::string name = std::to_string(game.GetTickCount()) + ".as";
    world.SetComponent(
        Named("Floor"),
        Script{.scriptFile = PathToUtf8(folder.Write(name, "class A { void Start() {" + code + "} }"))});
    Tick();
  }

  TempFolder folder;
};

TEST_F(MapInScene, ClassNamesAPrefabWhoseBodyLandsOnTheTiles) {
  Open(
      R"(<object name="Tile" gid="2" x="0" y="16"/><object name="Wide" class="Crate" x="24" y="0" width="32" height="8"/>
    <object name="Spot" type="Spawn" x="8" y="8"><point/></object>)");
  EXPECT_EQ(At(Named("Tile")), glm::vec3(0.5f, -0.5f, 0));
  EXPECT_EQ(Get<SpriteRenderer>(Named("Tile")).sourceRect, glm::vec4(16, 0, 16, 16));
  EXPECT_EQ(Get<RigidBody2D>(Named("Tile")).mass, 5);
  EXPECT_THAT(FindByTag(world, "Spawn"), ElementsAre(Named("Spot")));
  Tick(120);
  EXPECT_NEAR(At(Named("Tile")).y, -1.5f, 0.03f);
  EXPECT_NEAR(At(Named("Wide")).y, -1.75f, 0.03f);
}

TEST_F(MapInScene, PropertiesSetFieldsOrElseAreKept) {
  Open(R"(<object id="7" name="Eye" class="Crate"><properties>
    <property name="RigidBody2D.mass" type="float" value="2.5"/><property name="Collider2D.offset" value="[1, 2]"/>
    <property name="Camera2D.followTarget" type="object" value="8"/><property name="words" value="{0} &quot;hi&quot;"/>
    <property name="isLocked" type="bool" value="true"/><property name="key" type="object" value="8"/>
    </properties></object><object id="8" name="Key"/>)");
  const EntityID eye = Named("Eye");
  EXPECT_EQ(Get<RigidBody2D>(eye).mass, 2.5f);
  EXPECT_EQ(Get<Collider2D>(eye).offset, glm::vec2(1, 2));
  EXPECT_EQ(Get<Camera2D>(eye).followTarget, Named("Key"));
  const auto& kept = Get<MapPropertiesComponent>(eye);
  EXPECT_EQ(kept.texts.at("words"), "{0} \"hi\"");
  EXPECT_EQ(kept.numbers.at("isLocked"), 1);
  EXPECT_EQ(kept.objects.at("key"), Named("Key"));
}

TEST_F(MapInScene, SolidShapesCollide) {
  Open(R"(<object name="Box" gid="2" x="160" y="0"/><object x="150" y="64"><polyline points="0,0 40,0"/>
    <properties><property name="solid" type="bool" value="true"/></properties></object>)");
  Tick(120);
  EXPECT_NEAR(At(Named("Box")).y, -3.5f, 0.05f);
}

TEST_F(MapInScene, BadPropertyIsRefusedAtItsLineInTheMapAndNothingIsLoaded) {
  EXPECT_THAT(
      [&] {
        Open(
            "<object name=\"Eye\"><properties>\n<property name=\"Camera2D.zom\" type=\"int\" "
            "value=\"2\"/></properties></object>");
      },
      ThrowsError("level.tmx:6: ", "\"Eye\"", "did you mean \"zoom\""));
  EXPECT_EQ(world.GetEntityCount(), 0U);
}

TEST_F(MapInScene, TileInNoTilesetIsRefusedInAScene) {
  EXPECT_THAT(
      [&] {
        Load(
            R"({"entities": [{"components": {"TilemapComponent": {"tilesets": [{"columns": 2, "rows": 1}], "tiles": [[1, 3]]}}}]})");
      },
      ThrowsError("cell (1, 0) has tile 3, which is in no tileset"));
}

TEST_F(MapInScene, ModReplacesAMapButCannotReachOutsideTheGame) {
  WriteMap("");
  folder.Write("mod/mod.json", R"({"id": "m", "version": "1"})");
  folder.Write("secret.png", EncodePng(Fill({0, 0, 0, 255}, 32)));
  folder.Write("secret.tsx", R"(<tileset tilewidth="16" tileheight="16"/>)");
  const auto open = [&](const std::string& body) {
    folder.Write("mod/maps/level.tmx", R"(<map tilewidth="16" tileheight="16">)" + body + "</map>");
    Game modded;
    modded.GetMods().Add(folder / "mod");
    modded.GetMods().Load(folder / "game");
    return modded.LoadScene(folder / "game/maps/level.tmx").size();
  };
  EXPECT_EQ(open(R"(<imagelayer><image source="t.png"/></imagelayer><imagelayer/>)"), 2U);
  for (const char* body :
       {R"(<tileset firstgid="1" source="../../secret.tsx"/>)",
        R"(<imagelayer><image source="../../secret.png" width="32" height="32"/></imagelayer>)"})
    EXPECT_THAT([&] { open(body); }, ThrowsError("level.tmx:1: ", "secret", "leaves the mounted files"));
}

TEST_F(MapInScene, DumpOfItLoadsToTheSameDump) {
  Open(R"(<object id="1" name="Tile" gid="2" x="0" y="16" rotation="30"/>)");
  DumpScene(world, game.GetSchema(), folder / "one.json");
  Game other;
  other.LoadScene(folder / "one.json");
  DumpScene(other.GetWorld(), other.GetSchema(), folder / "two.json");
  EXPECT_THAT(folder.Read("one.json"), HasSubstr("[1, 1, 1, 1]"));
  EXPECT_EQ(folder.Read("one.json"), folder.Read("two.json"));
}

TEST_F(MapInScene, ScriptReadsAndWritesCells) {
  Open("");
  RunScript(R"(const vec2 cell = GetCellAt(self, GetCellCenter(self, -1, 5));
    SetTile(self, int(cell.x), int(cell.y), GetTile(self, 3, 2) + 2);)");
  EXPECT_EQ(Get<TilemapComponent>(Named("Floor")).GetTile({-1, 5}), 3U);

  for (const auto& [code, cause] : std::map<std::string, std::string>{
           {"SetTile(self, 0, 0, 5);", "cell (0, 0) has tile 5, which is in no tileset"},
           {"SetTile(self, -900000, 0, 1);", "cannot grow past 100000"},
           {"GetTile(CreateEntity(\"Rock\"), 0, 0);", "\"Rock\" has no TilemapComponent"}}) {
    RunScript(code);
    EXPECT_THAT(TakeErrors(), ElementsAre(HasSubstr(cause)));
  }
}

}  // namespace
}  // namespace tumbler::test
