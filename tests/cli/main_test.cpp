#include <nlohmann/json.hpp>

#include "fixture.hpp"
#include "support/triangle_model.hpp"

namespace tumbler::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

TEST_F(CliTest, HelpListsCommandsAndOptionsUnderTheProgramsName) {
  const Outcome help = Call({"--help"});
  EXPECT_EQ(help.status, 0);
  for (const char* word : {"mygame", "run", "check", "schema", "--ticks", "--dump"})
    EXPECT_THAT(help.out, HasSubstr(word));
  EXPECT_THAT(Call({"run", "--help"}).out, HasSubstr("--threads"));
}

TEST_F(CliTest, VersionIsPrinted) {
  const Outcome version = Call({"--version"});
  EXPECT_EQ(version.status, 0);
  EXPECT_THAT(version.out, StartsWith("tumbler "));
}

TEST_F(CliTest, WrongCallGivesStatusTwoAndTheCause) {
  const std::vector<std::pair<std::vector<std::string>, std::string>> calls = {
      {{}, "no command given"},
      {{"play", "scene.json"},
       "unknown command \"play\"; the commands are run, replay, serve, join, check, schema, new, pack"},
      {{"serve", "scene.json", "--port", "70000"}, "--port must be a number from 0 to 65535"},
      {{"join", "[::1]:7777"}, "the server must be like"},
      {{"run", "scene.json", "--inspect", "http"}, "the port of --inspect must be a number"},
      {{"run"}, "FILE"},
      {{"check", ""}, "empty"},
      {{"check", "scene.json", "other.json"}, "unexpected argument \"other.json\""},
      {{"run", "scene.json", "--tick", "1"}, "unknown option --tick"},
      {{"run", "scene.json", "--ticks"}, "--ticks"},
      {{"run", "scene.json", "--ticks", "-1"}, "--ticks must be a whole number"},
      {{"run", "scene.json", "--ticks", "1.5"}, "--ticks must be a whole number"},
      {{"run", "scene.json", "--threads", "100000"}, "--threads must be"},
      {{"run", "scene.json", "--fps", "nan"}, "--fps must be"},
      {{"run", "scene.json", "--dump", "--profile"}, "--dump needs a file name"}};
  for (const auto& [arguments, cause] : calls) {
    const Outcome outcome = Call(arguments);
    EXPECT_EQ(outcome.status, 2) << cause;
    EXPECT_THAT(outcome.err, HasSubstr(cause));
    EXPECT_EQ(outcome.out, "");
  }
}

TEST_F(CliTest, CheckAcceptsTheProgramsOwnComponents) {
  const Outcome outcome = Call({"check", "scene.json"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.out, "scene.json: ok, 1 entity\n");
}

TEST_F(CliTest, BadSceneGivesStatusOneAndFileAndLine) {
  folder.Write("scene.json", R"({"entities": [
    {"name": "Door", "components": {"Transform": {"postion": [0, 0, 0]}}}]})");
  for (const Outcome& outcome : {Call({"check", "scene.json"}), RunScene({"--ticks", "1", "--dump", "-"})}) {
    EXPECT_EQ(outcome.status, 1);
    EXPECT_EQ(
        outcome.err,
        "scene.json:2: entity \"Door\": Transform has no field \"postion\"; did you mean \"position\"?\n");
    EXPECT_EQ(outcome.out, "");
  }
}

TEST_F(CliTest, MissingSceneGivesStatusOne) {
  const Outcome outcome = Call({"check", "none.json"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, StartsWith("none.json: cannot read"));
}

TEST_F(CliTest, CheckLooksInsideStreamedAreas) {
  folder.Write(
      "scene.json",
      R"({"entities": [{"components": {"AreaBoundaryComponent": {"scenePath": "areas/town.json"}}}]})");
  EXPECT_THAT(Call({"check", "scene.json"}).err,
              StartsWith("scene.json:1: AreaBoundaryComponent.scenePath names"));
  folder.Write("areas/town.json", "{\n\"oops\": 1}");
  EXPECT_THAT(Call({"check", "scene.json"}).err, StartsWith("areas/town.json:2: "));
}

TEST_F(CliTest, SchemaDescribesBuiltInAndOwnComponents) {
  const Outcome outcome = Call({"schema"});
  EXPECT_EQ(outcome.status, 0);
  const auto definitions = nlohmann::json::parse(outcome.out).at("definitions");
  EXPECT_TRUE(definitions.contains("Transform"));
  EXPECT_TRUE(definitions.contains("Counter"));
}

TEST_F(CliTest, ExceptionFromSetupOrASystemIsReported) {
  EXPECT_EQ(Call({"schema"}, [](Game&) { throw 7; }).status, 1);
  const Outcome outcome = RunScene({"--ticks", "1", "--threads", "2"}, [](Game& game) {
    game.GetSystems().AddParallelSystem("Fail",
                                        [](const Counter&) { throw std::runtime_error("out of fuel"); });
  });
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("out of fuel"));
}

TEST_F(CliTest, CheckFindsATreeThatContainsItself) {
  folder.Write("loop.json", R"({"behaviorTrees": {"a": {"type": "Subtree", "name": "a"}},
    "entities": [{"name": "Guard", "components": {"Transform": {}, "AIComponent": {"behaviorTreeName": "a"}}}]})");
  EXPECT_THAT(Call({"check", "loop.json"}).err,
              HasSubstr("entity \"Guard\": behaviour tree \"a\" contains itself"));
}

TEST_F(CliTest, ModelIsRunAndCheckedLikeAScene) {
  folder.Write("Hand.GLTF", MakeTriangleModel());
  EXPECT_EQ(Call({"check", "Hand.GLTF"}).out, "Hand.GLTF: ok, a model of 2 nodes\n");
  const Outcome run = Call({"run", "Hand.GLTF", "--headless", "--ticks", "1", "--dump", "-"});
  EXPECT_EQ(run.status, 0);
  EXPECT_THAT(run.out, testing::HasSubstr("Hand.GLTF#0"));
  const std::string guard = TUMBLER_SOURCE_DIR "/examples/arena/art/guard.glb";
  EXPECT_THAT(Call({"check", guard}).out, HasSubstr("with the clips \"Idle\", \"Walk\", \"Run\""));
  EXPECT_THAT(Call({"run", guard, "--headless", "--ticks", "1", "--dump", "-"}).out,
              HasSubstr("\"currentAnimation\": \"Idle\""));
  folder.Write("typo.json", R"({"entities": [{"name": "Hero", "model": ")" + guard +
                                R"(", "components": {"AnimationController": {"blendAnimation": "Wlak"}}}]})");
  EXPECT_EQ(Call({"check", "typo.json"}).err,
            "typo.json: entity \"Hero\": there is no clip \"Wlak\"; did you mean \"Walk\"?\n");
  folder.Write("bad.glb", "glTF");
  EXPECT_EQ(Call({"run", "bad.glb", "--headless", "--ticks", "1"}).status, 1);
}

TEST_F(CliTest, BodyThatCannotBeMadeFailsACheckButNotARun) {
  folder.Write("scene.json", R"({"entities": [{"name": "Rock", "components": {"RigidBodyComponent": {},
    "ColliderComponent": {"shapeType": "Mesh", "mesh": "sphere"}}}]})");
  const Outcome check = Call({"check", "scene.json"});
  EXPECT_EQ(check.status, 1);
  EXPECT_THAT(check.err, testing::StartsWith("scene.json: entity \"Rock\": a dynamic body cannot"));
  const Outcome run = RunScene({"--ticks", "9"});
  EXPECT_EQ(run.status, 0);
  EXPECT_EQ("scene.json: " + run.err, check.err);
}

}  // namespace
}  // namespace tumbler::test
