#include "fixture.hpp"
#include "support/determinism.hpp"
#include "support/shell.hpp"

namespace tumbler::test {
namespace {

const char* const kHive = TUMBLER_SOURCE_DIR "/tests/script/scenes/hive.json";

struct ScriptState : testing::Test, ScriptedGame {
  using ScriptedGame::Run;

  /// Runs a line of shell in the folder, where `tumbler` is the command line. What it says goes to "said".
  int Shell(const std::string& line) const {
    std::string command = "cd ";
    command.append(Launcher::Quote(folder.GetPath()))
        .append(" && t=")
        .append(Launcher::Quote(TUMBLER_PROGRAM));
    const int status = RunInShell(command.append(" && { ").append(line).append("; } >said 2>&1"));
    return WEXITSTATUS(status);
  }
};

TEST_F(ScriptState, SceneIsDeterministic) {
  // The helper takes any message for a failure, so those of the two scripts that are meant to fault are
  // dropped.
  const std::filesystem::path quiet = folder.Write(
      "quiet", std::string("#!/bin/sh\n").append(Launcher::Quote(TUMBLER_PROGRAM)).append(R"sh( "$@" 2>all
status=$?
grep -Ev 'entity "(Divider|Looper)" is stopped' all >&2
exit $status
)sh"));
  std::filesystem::permissions(quiet, std::filesystem::perms::owner_all);
  EXPECT_TRUE(IsDeterministic(kHive, 150, quiet));
}

TEST_F(ScriptState, FaultRewindsAndNothingIsSaidTwice) {
  const EntityID entity =
      Add("a", "class A { int n; void Update() { Print(++n); if (n == 2) Throw(\"no\"); } }");
  Run();
  const Snapshot before = TakeSnapshot();
  Run(2);
  const std::uint64_t hash = GetStateHash();
  Restore(before);
  EXPECT_FALSE(ScriptOf(entity).isStopped);
  Run(2);
  EXPECT_TRUE(ScriptOf(entity).isStopped);
  EXPECT_EQ(GetStateHash(), hash);
  EXPECT_THAT(printed, ElementsAre("1", "2"));
  EXPECT_EQ(errors.size(), 1U);
}

TEST_F(ScriptState, DumpShowsMembersAndLoadsBack) {
  LoadScene(kHive);
  Run(90);
  EXPECT_EQ(errors.size(), 2U);
  EXPECT_GT(ScriptOf(FindByName(world, "Hive")).members.at("notes").TryGet<ScriptValue::List>()->size(), 3U);
  const std::string dump = DumpSceneText(world, GetSchema());
  EXPECT_THAT(dump,
              AllOf(HasSubstr(R"("count": {"number": 90})"), HasSubstr(R"("queen": {"entity": "Queen"})"),
                    HasSubstr(R"("mood": {"text": "Calm"})")));
  ScriptedGame other;
  other.Open(dump);
  EXPECT_THAT(CheckScripts(other.world), IsEmpty());
  auto members = [](ScriptedGame& game) {
    ScriptValue::Members all = game.ScriptOf(FindByName(game.world, "Hive")).members;
    for (const char* ofIds : {"bees", "queen"}) all.erase(ofIds);
    return all;
  };
  EXPECT_TRUE(members(other) == members(*this));
  other.Run();
  EXPECT_EQ(other.NumberOf(FindByName(other.world, "Hive"), "count"), 91);
}

TEST_F(ScriptState, SaveOpensAfterTheScriptHasGainedAndLostMembers) {
  const EntityID entity = Add("a", "class A { int lost = 1; int n; int kind; void Update() { ++n; } }");
  Run(3);
  Save(folder / "a.save");
  Write("a.as",
        "class A { int gained = 7; string kind = \"k\"; float n; void Update() { Print(kind + gained + ++n); "
        "} }");
  ScriptedGame later;
  later.Load(folder / "a.save");
  later.Run();
  EXPECT_THAT(later.printed, ElementsAre("k74"));
  EXPECT_FALSE(later.ScriptOf(entity).members.contains("lost"));
}

TEST_F(ScriptState, EditingSpeedDoublesMovementWhereverItIsWritten) {
  for (const std::string form :
       {"const float speed = #; class A { int n; void Update() { ++n; self.Transform.position.x += speed; } "
        "}",
        "class A { int n; void Update() { ++n; self.Transform.position.x += #; } }",
        "class A { int n; float speed = #; void Update() { ++n; self.Transform.position.x += speed; } }",
        "class S { int k; float speed = #; } class A { int n; S s; void Update() { ++n; ++s.k; "
        "self.Transform.position.x += s.speed; } }"}) {
    const auto with = [&form](const char* speed) {
      return std::string(form).replace(form.find('#'), 1, speed);
    };
    const std::string name = std::to_string(++count);
    const EntityID entity = Add(name, with("1"));
    Run(2);
    Write(name + ".as", with("2"));
    EXPECT_EQ(ReloadScripts().files.size(), 1U);
    Run(2);
    EXPECT_EQ(PositionOf(entity).x, 6) << form;
    EXPECT_EQ(NumberOf(entity, "n"), 4);
  }
}

TEST_F(ScriptState, ReloadKeepsWhatTheSceneOrScriptHasChanged) {
  Write("a.as", "class A { int given = 1; int grown = 1; int kept = 1; void Start() { Print(++grown); } }");
  Open(
      R"({"entities": [{"name": "a", "components": {"Script": {"scriptFile": "a.as", "members": {"given": 5}}}}]})");
  Run();
  Write("a.as",
        "class A { int given = 9; int grown = 9; int kept = 9; void Start() { Print(0); }"
        "void Update() { Print(\"\" + given + grown + kept); } }");
  ReloadScripts();
  Run();
  EXPECT_THAT(printed, ElementsAre("2", "529"));
}

TEST_F(ScriptState, BadEditLeavesTheOldCodeRunningAndIsReportedOnce) {
  Write("lib.as", "const int k = 1;");
  Add("a", "#include \"lib.as\"\nclass A { void Update() { Print(k); } }");
  Run();
  Write("lib.as", "\nconst int k = ;");
  EXPECT_THAT(ReloadScripts().errors, ElementsAre(HasSubstr("lib.as:2: ")));
  EXPECT_THAT(ReloadScripts().errors, IsEmpty());
  Run();
  Write("lib.as", "const int k = 3;");
  EXPECT_EQ(ReloadScripts().files.size(), 1U);
  Write("a.as", "void F() {}");
  EXPECT_THAT(ReloadScripts().errors, ElementsAre(HasSubstr("no class")));
  Run();
  EXPECT_THAT(printed, ElementsAre("1", "1", "3"));
}

TEST_F(ScriptState, ReloadLetsAStoppedScriptGoOnAndEndsARecording) {
  Add("a", "class A { void Update() { Throw(\"no\"); } }");
  Add("b", "class A { oops }");
  GetReplays().StartRecording();
  Run();
  ReloadScripts();
  EXPECT_TRUE(GetReplays().IsRecording());
  for (const char* name : {"a.as", "b.as"}) Write(name, "class A { void Update() { Print(self.name); } }");
  ReloadScripts();
  EXPECT_FALSE(GetReplays().IsRecording());
  Run();
  EXPECT_THAT(printed, ElementsAre("a", "b"));
}

TEST_F(ScriptState, CheckAndRunRefuseABadScriptOfAnEntityOrPrefab) {
  Write("bad.as", "class A {\n  void Update() { nonsense(); }\n}");
  Write("good.as", "class A { float speed; }");
  for (const auto& [script, cause] : std::initializer_list<std::pair<const char*, const char*>>{
           {R"("bad.as")", "bad.as:2: No matching symbol 'nonsense'"},
           {R"("absent.as")", "there is no file"},
           {R"("good.as", "className": "B")", "good.as:1: it has no one class \"B\""},
           {R"("good.as", "members": {"sped": 1})", "did you mean \"speed\""},
           {R"("good.as", "members": {"speed": {"flag": true}})", "\"speed\" is no float"}}) {
    const std::string entity =
        std::string(R"({"components": {"Script": {"scriptFile": )").append(script).append("}}}");
    Write("entity.json", std::string(R"({"entities": [)").append(entity).append("]}"));
    Write("prefab.json", std::string(R"({"prefabs": {"P": )").append(entity).append("}}"));
    for (const char* line : {R"("$t" check entity.json)", R"("$t" check prefab.json)",
                             R"("$t" run prefab.json --headless --ticks 1)"}) {
      EXPECT_EQ(Shell(line), 1) << line;
      EXPECT_THAT(folder.Read("said"), HasSubstr(cause));
    }
  }
}

TEST_F(ScriptState, CommandLineReloadsWhileItRuns) {
  Write("a.as", "class A { int n; void Update() { if (++n == 1) Print(\"begun\"); } }");
  Write("next", "class A { int n; void Update() { if (n > 0) Print(\"kept\"); n = 0; } }");
  Write("scene.json", R"({"entities": [{"components": {"Script": {"scriptFile": "a.as"}}}]})");
  Shell(R"sh(await() { for i in $(seq 1200); do grep -q "$1" said && break; sleep 0.05; done; }
           "$t" run scene.json --headless & game=$!
           await begun; echo oops >>a.as; await 'as it was'; cp next a.as; await kept; kill $game; wait $game)sh");
  EXPECT_THAT(folder.Read("said"), AllOf(HasSubstr("a: begun"), HasSubstr("goes on as it was"),
                                         HasSubstr("Reloaded "), HasSubstr("a: kept")));
}

}  // namespace
}  // namespace tumbler::test
