// The new and pack commands. tests/packaging/run builds a new C++ project, and plays it packed.

#include <nlohmann/json.hpp>

#include "fixture.hpp"
#include "support/determinism.hpp"
#include "support/shell.hpp"

namespace tumbler::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::Not;

class Project : public CliTest {
 public:
  /// By the stock program, so that what is packed is one too.
  Outcome CallStock(const std::string& arguments, const std::string& program = TUMBLER_PROGRAM) {
    const int status = RunInShell(Launcher::Quote(program) + " " + arguments + " >.out 2>.err");
    return {WEXITSTATUS(status), folder.Read(".out"), folder.Read(".err")};
  }

  static std::vector<std::string> List(const fs::path& root) {
    std::vector<std::string> names;
    for (const auto& entry : fs::recursive_directory_iterator(root)) {
      if (entry.is_regular_file()) names.push_back(entry.path().lexically_relative(root).generic_string());
    }
    std::ranges::sort(names);
    return names;
  }
};

TEST_F(Project, NewOneHasASchemaAndAPlayerWhoWalksAndJumps) {
  const Outcome made = Call({"new", "Jo's game"});
  EXPECT_EQ(made.status, 0) << made.err;
  EXPECT_THAT(made.out, HasSubstr("cd 'Jo'\\''s game'\n"));
  EXPECT_THAT(List("Jo's game"), testing::ElementsAre(".gitignore", ".vscode/settings.json", "game.json",
                                                      "scene.schema.json", "scripts/player.as"));
  EXPECT_EQ(folder.Read("Jo's game/scene.schema.json"), Call({"schema"}).out);
  const auto scene = nlohmann::json::parse(folder.Read("Jo's game/game.json"), nullptr, true, true);
  EXPECT_EQ(scene.at("$schema"), "scene.schema.json");
  EXPECT_EQ(Call({"check", "Jo's game/game.json"}).err, "");

  Game game;
  game.LoadScene("Jo's game/game.json");
  const glm::vec3& place =
      game.GetWorld().GetComponent<Transform>(FindByName(game.GetWorld(), "Player")).position;
  for (int tick = 0; tick < 5; ++tick) game.Tick();
  for (const Control key : {Control::D, Control::Space}) game.GetLocalInput().Press(key);
  for (int tick = 0; tick < 30; ++tick) game.Tick();
  EXPECT_NEAR(place.x, 2.5f, 0.2f);
  EXPECT_GT(place.y, 1);
}

TEST_F(Project, NewOneWithCppHasAGunAndANameThatCMakeTakes) {
  EXPECT_EQ(Call({"new", "--cpp", "games/Été 2/"}).status, 0);
  EXPECT_THAT(folder.Read("games/Été 2/CMakeLists.txt"), HasSubstr("project(__t___2 LANGUAGES CXX)"));
  EXPECT_THAT(folder.Read("games/Été 2/main.cpp"), HasSubstr("struct Gun"));
  EXPECT_THAT(folder.Read("games/Été 2/game.json"), HasSubstr("\n        \"Gun\": {},\n"));
}

TEST_F(Project, NewFillsAnEmptyFolderAndOverwritesNothing) {
  fs::create_directory("empty");
  fs::current_path("empty");
  EXPECT_EQ(Call({"new", "."}).status, 0);
  EXPECT_TRUE(fs::exists("game.json"));
  fs::current_path("..");
  folder.Write("empty/game.json", "mine");
  EXPECT_THAT(Call({"new", "empty"}).err, HasSubstr("empty: this is already there and is not empty"));
  EXPECT_THAT(Call({"new", "scene.json"}).err, HasSubstr("scene.json: this is a file"));
  EXPECT_THAT(Call({"new", "scene.json/inside"}).err, HasSubstr("Not a directory"));
  EXPECT_EQ(Call({"new"}).status, 2);
  EXPECT_EQ(folder.Read("empty/game.json"), "mine");
  EXPECT_EQ(std::distance(fs::directory_iterator("."), {}), 2);
}

TEST_F(Project, PackedOnePlaysTheSameWhenMovedAndLeavesOutWhatPlayersDoNotNeed) {
  ASSERT_EQ(CallStock("new 'my game'").status, 0);
  for (const char* name :
       {"main.cpp", "CMakeLists.txt", "build/CMakeCache.txt", "build/a.json", "art/spare.png"})
    folder.Write(fs::path("my game") / name, "");
  fs::create_directory_symlink("..", "my game/art/loop");
  const Outcome expected =
      CallStock("run 'my game/game.json' --headless --ticks 60 --hash --record run.replay");
  EXPECT_EQ(CallStock("pack 'my game'").err, "");
  folder.Write("my game/packed/stale", "");
  EXPECT_THAT(CallStock("pack 'my game'").out, HasSubstr("Run my game/packed/play"));
  fs::rename("my game/packed", "it's moved");
  fs::remove_all("my game");

  EXPECT_THAT(List("it's moved/data"), testing::ElementsAre("my game/art/spare.png", "my game/game.json",
                                                            "my game/scripts/player.as"));
  EXPECT_FALSE(fs::exists("it's moved/stale"));
  EXPECT_THAT(List("it's moved/lib"), testing::Contains("libJolt.so"));
  EXPECT_THAT(List("it's moved/lib"), Not(testing::Contains("libc.so.6")));
  const Outcome played = CallStock("--headless --ticks 60 --hash", "it's moved/play");
  EXPECT_THAT(played.out, testing::EndsWith(expected.out.substr(expected.out.size() - 17))) << played.err;
  EXPECT_THAT(CallStock("replay run.replay --verify", "it's moved/play").out, HasSubstr("Verified"));
}

TEST_F(Project, PackTakesFilesFromOutsideTheScenesFolder) {
  const Outcome outcome =
      CallStock("pack '" TUMBLER_SOURCE_DIR "/examples/platformer/platformer.json' --out flat");
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(List("flat/data/arena"), testing::ElementsAre("pause_menu.json"));
  EXPECT_THAT(CallStock("--headless --ticks 10", "flat/play").out, HasSubstr("Simulated 10 ticks"));
}

TEST_F(Project, PackRefusesWhatWouldNotPlayAndKeepsWhatWasThere) {
  folder.Write("common/door.as", "class Door {}");
  const auto pack = [&](const std::string& script, const std::string& more = "") {
    folder.Write("levels/game.json",
                 R"({"entities": [{"components": {"Script": {"scriptFile": ")" + script + R"("}}}]})");
    return CallStock("pack levels " + more);
  };
  EXPECT_EQ(pack("../common/door.as").status, 0);
  EXPECT_THAT(pack("none.as").err, HasSubstr("levels/game.json:1: "));
  EXPECT_THAT(pack(fs::absolute("common/door.as").string()).err,
              HasSubstr("door.as: players would not have this"));
  EXPECT_THAT(pack("../common/door.as", "--out common").err, HasSubstr("common: this is already there"));
  EXPECT_THAT(pack("../common/door.as", "--game common").err,
              HasSubstr("common: the scene is not in this folder"));
  EXPECT_THAT(CallStock("pack").err, HasSubstr("game.json: "));
  EXPECT_THAT(List("levels/packed/data"), testing::ElementsAre("common/door.as", "levels/game.json"));
  EXPECT_THAT(List("common"), testing::ElementsAre("door.as"));
  EXPECT_EQ(std::distance(fs::directory_iterator("levels"), {}), 2);
}

}  // namespace
}  // namespace tumbler::test
