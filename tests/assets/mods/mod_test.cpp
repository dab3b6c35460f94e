#include <zip.h>

#include <tumbler/assets/mod_system.hpp>
#include <tumbler/reflect/file.hpp>

#include "support/determinism.hpp"
#include "support/game_test.hpp"
#include "support/shell.hpp"
#include "support/throws_error.hpp"

namespace tumbler::test {
namespace {

namespace fs = std::filesystem;
using Files = std::map<std::string, std::string>;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::string Manifest(const std::string& id, const std::string& more = "") {
  return R"({"id": ")" + id + R"(", "version": "1.0",)" + more + "}";
}

/// A game with one crate, whose script raises it a metre a tick.
class Mods : public GameTest {
 public:
  Mods() {
    folder.Write("game/level.json",
                 R"({"include": "things.json", "entities": [{"name": "A", "prefab": "Crate"}]})");
    folder.Write("game/things.json", R"({"prefabs": {"Crate": {"components": {
      "Transform": {}, "Script": {"scriptFile": "scripts/crate.as"}}}}})");
    folder.Write("game/scripts/crate.as", Script("y += 1"));
    folder.Write("game/motto.txt", "game");
    folder.Write("secret.json", "{}");
    fs::create_directory(folder / "mods");
  }

  static std::string Script(const std::string& change) {
    return "class Crate { void Update(float dt) { self.Transform.position." + change + "; } }";
  }

  fs::path Folder(const std::string& name, const Files& files) const {
    for (const auto& [path, bytes] : files) folder.Write(fs::path("mods") / name / path, bytes);
    return folder / "mods" / name;
  }
  fs::path Zip(const std::string& name, const Files& files) const {
    fs::path file = folder / "mods" / name;
    zip_t* archive = zip_open(file.c_str(), ZIP_CREATE | ZIP_TRUNCATE, nullptr);
    for (const auto& [path, bytes] : files)
      zip_file_add(archive, path.c_str(), zip_source_buffer(archive, bytes.data(), bytes.size(), 0), 0);
    zip_close(archive);
    return file;
  }
  /// Its motto is its id.
  fs::path Simple(const std::string& id, const std::string& more = "") const {
    return Folder(id, {{"mod.json", Manifest(id, more)}, {"motto.txt", id}});
  }
  /// Adds a scene, a prefab and a script: "B" moves along X.
  fs::path Runner(const std::string& more = "") const {
    return Zip(
        "runner.zip",
        {{"mod.json", Manifest("runner", R"("extends": {"things.json": "extra/runner.json"},)" + more)},
         {"extra/runner.json", R"({
                  "prefabs": {"Runner": {"prefab": "Crate", "components": {"Script": {"scriptFile": "run.as"}}}},
                  "entities": [{"name": "B", "prefab": "Runner"}]})"},
         {"extra/run.as", Script("x += 1")}});
  }

  void LoadMods(Game& into) const {
    into.GetMods().Discover(folder / "mods");
    into.GetMods().Load(folder / "game");
  }
  void Start() {
    LoadMods(game);
    game.LoadScene(folder / "game/level.json");
  }
  std::string GetMotto() { return game.GetAssets().ReadBytes(PathToUtf8(folder / "game/motto.txt")); }

  /// What the program prints, after its exit status.
  std::string Call(const std::string& arguments) const {
    const std::string command = "cd " + Launcher::Quote(folder.GetPath()) + " && " +
                                Launcher::Quote(TUMBLER_PROGRAM) + " " + arguments + " >out 2>&1";
    const int status = RunInShell(command);
    return std::to_string(WEXITSTATUS(status)) + " " + folder.Read("out");
  }

  TempFolder folder;
  ModSystem& mods = game.GetMods();
};

TEST_F(Mods, OneThatNeedsAnotherLoadsSecondAndItsAssetShows) {
  mods.Add(Simple("b", R"("dependencies": ["a"], "loadOrder": -5)"));
  EXPECT_THAT([&] { mods.Load(folder / "game"); },
              ThrowsError("b/mod.json: \"b\" needs the mod \"a\", which is missing"));
  EXPECT_EQ(GetMotto(), "game");

  mods.Add(Simple("a"));
  mods.Load(folder / "game");
  EXPECT_EQ(mods.DescribeLoaded(), "a 1.0, b 1.0");
  EXPECT_EQ(GetMotto(), "b");

  mods.SetEnabled("a", false);
  EXPECT_THAT([&] { mods.Load(folder / "game"); }, ThrowsError("needs the mod \"a\", which is disabled"));
  EXPECT_EQ(GetMotto(), "b");
  mods.SetEnabled("b", false);
  mods.Load(folder / "game");
  EXPECT_EQ(GetMotto(), "game");
}

TEST_F(Mods, CycleIsNamedAndVersionsCompareByNumber) {
  Simple("a", R"("dependencies": ["b"])");
  Simple("b", R"("dependencies": {"c": "*"})");
  Simple("c", R"("dependencies": ["b"])");
  EXPECT_THAT([&] { LoadMods(game); }, ThrowsError("b/mod.json:", "cycle: b -> c -> b"));
  for (const char* id : {"a", "b", "c"}) mods.SetEnabled(id, false);

  mods.Add(Folder("base", {{"mod.json", R"({"id": "base", "version": "v1.10-beta"})"}}));
  mods.Add(Simple("d", R"("dependencies": {"base": ">= 1.9.5"})"));
  mods.Load(folder / "game");
  mods.Add(Simple("e", R"("dependencies": {"base": 1.11})"));
  EXPECT_THAT([&] { mods.Load(folder / "game"); }, ThrowsError("version 1.11 or later, but it is 1.10-beta"));
}

TEST_F(Mods, ChoicesAreRememberedEvenForOneThatIsAway) {
  for (const char* id : {"a", "b", "c"}) Simple(id);
  Simple("d", R"("enabled": false, "name": "Dusk", "author": "Ana", "description": "Darker")");
  LoadMods(game);
  EXPECT_EQ(GetMotto(), "c");
  const Mod& last = mods.GetMods().back();
  EXPECT_EQ(last.name + last.author + last.description, "DuskAnaDarker");
  mods.SetLoadOrder("a", 7);
  mods.SetEnabled("c", false);
  mods.SaveChoices(folder / "mods");
  EXPECT_THAT([&] { mods.SetEnabled("dd", true); }, ThrowsError("there is no mod \"dd\""));

  fs::remove_all(folder / "mods/c");
  Game without;
  LoadMods(without);
  without.GetMods().SaveChoices(folder / "mods");
  Simple("c");
  Game next;
  LoadMods(next);
  EXPECT_EQ(next.GetMods().DescribeLoaded(), "b 1.0, a 1.0");

  folder.Write("mods/mods.json", "{\"a\":\n{\"enabled\": \"no\"}}");
  EXPECT_THAT([&] { LoadMods(game); }, ThrowsError("mods.json:2: \"enabled\" must be true or false"));
}

TEST_F(Mods, ArchivesAndFoldersOpenAsPeoplePackThem) {
  Zip("a.zip", {{"A mod/mod.json", Manifest("a")}, {"README.txt", ""}, {"__MACOSX/A mod/._mod.json", ""}});
  Folder("b", {{"b-1.0/mod.json", "\xEF\xBB\xBF// Mine\r\n" + Manifest("b")}});
  Zip("c.ZIP", {{"c\\mod.json", Manifest("c")}, {"c\\motto.txt", "c"}});
  folder.Write("mods/readme.txt", "");
  folder.Write("mods/.git/HEAD", "");
  LoadMods(game);
  EXPECT_EQ(mods.DescribeLoaded(), "a 1.0, b 1.0, c 1.0");
  EXPECT_EQ(GetMotto(), "c");
}

TEST_F(Mods, TheyAddEntitiesPrefabsAndScriptsAndReplaceTheGames) {
  Runner();
  Folder("fast", {{"mod.json", Manifest("fast")}, {"scripts/crate.as", Script("y += 10")}});
  Start();
  Tick(2);
  EXPECT_EQ(At(Named("A")), glm::vec3(0, 20, 0));
  EXPECT_EQ(At(Named("B")), glm::vec3(2, 0, 0));
  EXPECT_NE(world.FindPrefab("Runner"), nullptr);
}

TEST_F(Mods, TheyReplaceAnIncludeOrOnePrefabAndExtendEachOther) {
  Runner();
  Folder("big",
         {{"mod.json",
           Manifest("big", R"("dependencies": ["runner"], "extends": {"extra/runner.json": ["big.json"]})")},
          {"big.json", R"({"prefabs": {"Crate": {"components": {"Transform": {"scale": [3, 3, 3]}}}}})"},
          {"things.json", R"({"prefabs": {"Crate": {}}, "entities": [{"name": "C"}]})"}});
  Start();
  EXPECT_EQ(Get<Transform>(Named("A")).scale.x, 3);
  EXPECT_EQ(Get<Transform>(Named("B")).scale.x, 3);
  EXPECT_TRUE(Named("C"));
}

TEST_F(Mods, FaultInOnesSceneLoadsNothingAndIsTracedToIt) {
  Folder("bad", {{"mod.json", Manifest("bad", R"("extends": {"level.json": "bad.json"})")},
                 {"bad.json", "{\n\"entities\": [{\"name\": \"Gr\xFC\xDF\"}]}"}});
  EXPECT_THAT([&] { Start(); }, ThrowsError("bad.json:2:", "UTF-8"));
  EXPECT_EQ(world.GetEntityCount(), 0U);
  EXPECT_THAT(Call("check game/level.json --mod mods/bad"),
              HasSubstr("\nbad.json comes from the mod \"bad\": mods/bad/bad.json"));
}

TEST_F(Mods, BadManifestIsRefusedByFileLineAndCause) {
  for (const auto& [json, cause] :
       {std::pair("\n{\"id\": \"a\"}", "needs an \"id\" and a \"version\""),
        {"{\"version\": 1,\n\"id\": \"my mod\"}", "\"my mod\" is not a mod's id"},
        {"{\"id\": \"a\",\n\"version\": \"\"}", "a version like"},
        {"{\"id\": \"a\",\n\"name\": \"Gr\xFC\xDF\"}", "not valid UTF-8"},
        {"{\n\"dependancies\": []}", "did you mean \"dependencies\""},
        {"{\"id\": \"a\", \"version\": 1,\n\"loadOrder\": 1.5}", "a whole number"},
        {"{\"id\": \"a\", \"version\": 1,\n\"dependencies\": \"b\"}", "an array of ids"},
        {"{\"id\": \"a\", \"version\": 1,\n\"extends\": {\"level.json\": \"../x.json\"}}", "leaves the mod"},
        {"{\"id\": \"a\", \"version\": 1,\n\"extends\": {\"level.json\": \"x.json\"}}",
         "has no file \"x.json\""}}) {
    const fs::path archive = Zip("a.zip", {{"mod.json", json}});
    EXPECT_THAT([&] { mods.Add(archive); }, ThrowsError("a.zip/mod.json:2:", cause));
  }
  EXPECT_THAT(mods.GetMods(), IsEmpty());
}

TEST_F(Mods, WhatIsNoModOrClashesIsRefused) {
  EXPECT_THAT([&] { mods.Add(folder / "lost"); }, ThrowsError("lost: there is no such folder or archive"));
  EXPECT_THAT([&] { mods.Add(folder / "game"); }, ThrowsError("game: it is not a mod: it has no mod.json"));
  EXPECT_THAT([&] { mods.Add(folder / "secret.json"); }, ThrowsError("secret.json: it cannot be mounted"));
  EXPECT_THAT([&] { mods.Discover(folder / "lost"); }, ThrowsError("lost: cannot look for mods"));

  const auto add = [&](const std::string& name, const std::string& id, const std::string& scene) {
    mods.Add(Zip(name, {{"mod.json", Manifest(id, R"("extends": {")" + scene + R"(": "x.json"})")},
                        {"x.json", "{}"}}));
    mods.Load(folder / "game");
  };
  add("a.zip", "a", "level.json");
  EXPECT_THAT([&] { add("copy.zip", "a", "level.json"); },
              ThrowsError("copy.zip/mod.json:", "also that of", "a.zip"));
  EXPECT_THAT([&] { add("b.zip", "b", "level.json"); },
              ThrowsError("b.zip/mod.json:", "replace that of the mod \"a\""));
  mods.SetEnabled("b", false);
  EXPECT_THAT([&] { add("c.zip", "c", "moon.json"); },
              ThrowsError("c.zip/mod.json:", "\"moon.json\"", "no such scene"));
}

TEST_F(Mods, ArchiveThatExpandsPastTheLimitOrItsOwnWordIsRefused) {
  const fs::path archive =
      Zip("big.zip", {{"mod.json", Manifest("big")}, {"motto.txt", std::string(70'000, 'z')}});
  mods.SetSizeLimit(50'000);
  EXPECT_THAT([&] { mods.Add(archive); },
              ThrowsError("big.zip: it expands to 700", "past the limit of 50000"));

  // Both of the entry's headers state its size, 0x011170, which becomes 0x1170.
  std::string bytes = folder.Read("mods/big.zip");
  for (std::size_t at = 0; (at = bytes.find("\x70\x11\x01", at)) != std::string::npos;) bytes[at + 2] = 0;
  folder.Write("mods/big.zip", bytes);
  LoadMods(game);
  EXPECT_THAT([&] { GetMotto(); }, ThrowsError("big.zip: motto.txt: it expands past the 4464 bytes"));
}

TEST_F(Mods, PathThatLeavesItsMountIsRefused) {
  EXPECT_THAT([&] { mods.Add(Zip("a.zip", {{"mod.json", Manifest("a")}, {"../motto.txt", ""}})); },
              ThrowsError("a.zip:", "\"../motto.txt\" lies outside the archive"));
  fs::remove(folder / "mods/a.zip");
  fs::create_symlink(folder / "secret.json", Simple("b") / "link.json");
  EXPECT_THAT([&] { LoadMods(game); }, ThrowsError("b/link.json: this link leaves the mod's folder"));
  fs::remove(folder / "mods/b/link.json");

  for (const char* scene :
       {R"({"include": "../secret.json"})", R"({"entities": [{"model": "../secret.json"}]})",
        R"({"materials": {"m": {"albedoMap": "../secret.json"}}})"}) {
    Folder("b", {{"level.json", scene}});
    EXPECT_THAT([&] { Start(); },
                ThrowsError("level.json:1:", "\"../secret.json\" leaves the mounted files"));
  }
  fs::remove(folder / "mods/b/level.json");
  Folder("b", {{"scripts/crate.as", "#include \"../../secret.json\"\n"}});
  EXPECT_THAT(Call("check game/level.json --mods mods"), HasSubstr("secret.json\" leaves the mounted files"));

  // The game's own files may still name what lies outside its folder.
  fs::remove(folder / "mods/b/scripts/crate.as");
  folder.Write("game/things.json", R"({"include": "../secret.json", "prefabs": {"Crate": {}}})");
  Start();
  EXPECT_TRUE(Named("A"));
}

TEST_F(Mods, SaveAndReplayNameThemAndAreRefusedWithout) {
  Runner();
  Start();
  game.GetReplays().StartRecording();
  Tick(3);
  game.Save(folder / "a.save");
  const Replay replay = game.GetReplays().StopRecording();
  Tick();

  Game other;
  const std::uint64_t blank = other.GetStateHash();
  EXPECT_THAT([&] { other.Load(folder / "a.save"); },
              ThrowsError("a.save: it needs mods that are not loaded: \"runner\" 1.0"));
  EXPECT_THAT([&] { other.GetReplays().Play(replay); }, ThrowsError("not loaded: \"runner\" 1.0"));
  EXPECT_EQ(other.GetStateHash(), blank);

  LoadMods(other);
  EXPECT_THAT(other.Load(folder / "a.save").notices, IsEmpty());
  other.Tick();
  EXPECT_EQ(other.GetStateHash(), game.GetStateHash());
}

TEST_F(Mods, SaveOpensWithANoticeForEachOtherDifference) {
  Simple("a");
  Simple("b");
  Start();
  game.Save(folder / "a.save");
  Folder("a", {{"mod.json", R"({"id": "a", "version": "2.0", "loadOrder": 1.0})"}});
  Simple("c");
  Game other;
  LoadMods(other);
  EXPECT_THAT(other.Load(folder / "a.save").notices,
              ElementsAre(R"(It is from version 1.0 of the mod "a", and this is 2.0.)",
                          "Its mods were loaded in another order: a 1.0, b 1.0.",
                          R"(It was made without the mod "c".)"));
}

TEST_F(Mods, CommandLineRunsChecksAndReplaysWithThem) {
  Runner();
  Simple("a");
  EXPECT_EQ(Call("check --mod mods/runner.zip --mod mods/a game/level.json"),
            "0 game/level.json: ok, 2 entities, 2 prefabs, with runner 1.0, a 1.0\n");
  EXPECT_THAT(Call("run game/level.json --mods mods --disable-mod a --headless --ticks 9 --save a.save "
                   "--record a.replay"),
              testing::EndsWith(": 2 entities.\n"));
  EXPECT_EQ(Call("check a.save --mods mods"),
            "0 a.save: ok, a save of 2 entities at tick 9, with runner 1.0\n");
  EXPECT_EQ(Call("run a.save --headless --ticks 1"),
            "1 a.save: it needs mods that are not loaded: \"runner\" 1.0\n");

  // The game has moved, and the replay with it.
  fs::create_directory(folder / "moved");
  for (const char* name : {"game", "a.replay"}) fs::rename(folder / name, folder / "moved" / name);
  EXPECT_THAT(Call("replay moved/a.replay --verify --mod mods/runner.zip"),
              testing::StartsWith("0 Simulated 9"));
  EXPECT_THAT(Call("check a.save --mods mods"), HasSubstr("a.save: say with --game"));
  EXPECT_THAT(Call("check a.save --mods mods --game moved/game"), testing::StartsWith("0 a.save: ok"));
  EXPECT_THAT(Call("check a.save --enable-mod a"), testing::StartsWith("2 "));
}

TEST_F(Mods, BadLanguageTableFailsTheCommandLine) {
  folder.Write("game/lang/en.json", "{}");
  folder.Write("game/words.json", R"({"resources": {"Languages": {"table": "lang/en.json"}}})");
  Zip("de.zip", {{"mod.json", Manifest("de")}, {"lang/de.json", "{\n\"play\": \"Gr\xFC\xDF\"}"}});
  for (const std::string command : {"check", "run --headless --ticks 1"}) {
    EXPECT_THAT(Call(command + " game/words.json --mods mods"),
                testing::MatchesRegex("1 .*lang/de.json:2: .*UTF-8.*mods/de.zip/lang/de.json\n"));
  }
}

TEST_F(Mods, ExampleChangesTheArenaAndRewinds) {
  const Launcher launcher(TUMBLER_PROGRAM);
  const fs::path examples = fs::path(TUMBLER_SOURCE_DIR) / "examples";
  const std::string mod = " --mods " + Launcher::Quote(examples / "mods");
  const std::string run = "run " + Launcher::Quote(examples / "arena/arena.json") + " --ticks 40";
  const std::string hash = launcher.GetHash(run + mod + " --check-rollback --record a.replay");
  EXPECT_NE(launcher.GetHash(run), hash);
  EXPECT_EQ(launcher.GetHash("replay a.replay --verify" + mod), hash);
}

}  // namespace
}  // namespace tumbler::test
