#include "fixture.hpp"
#include "support/child_process.hpp"
#include "support/throws_error.hpp"

namespace tumbler::test {
namespace {

using testing::ElementsAre;

struct Undescribed {};

class InspectorApi : public Inspected {
 public:
  std::vector<std::string> ListNames(const std::string& query) {
    std::vector<std::string> names;
    for (json next = 0; !next.is_null();) {
      const json page = Ask("entities?from=" + next.dump() + "&" + query);
      for (const json& entity : page.at("entities")) names.push_back(entity.at("name"));
      next = page.at("next");
    }
    return names;
  }
  json Edit(const char* type, const char* fields, const char* entity = "Hero") {
    return Ask("edit", json{{"entity", entity}, {"name", type}, {"json", fields}});
  }
  std::string GetError(const json& answer) { return answer.value("error", "none"); }
};

TEST_F(InspectorApi, ListsRootsAndChildrenAndSearchesNamesTagsIdsAndComponents) {
  EXPECT_THAT(ListNames("limit=1"), testing::UnorderedElementsAre("Hero", "Ball", kHostileName));
  EXPECT_THAT(ListNames("parent=" + Named("Hero").ToString()), ElementsAre("Hat"));
  EXPECT_THAT(ListNames("search=hA"), ElementsAre("Hat"));
  EXPECT_THAT(ListNames("search=brave"), ElementsAre("Hero"));
  EXPECT_THAT(ListNames("search=" + Named("Ball").ToString()), ElementsAre("Ball"));
  EXPECT_THAT(ListNames("search=rigidbodycomponent"), ElementsAre("Ball"));
}

TEST_F(InspectorApi, MillionEntitiesComeInShortPages) {
  world.SpawnMany(1'000'000, FocusComponent{});
  world.Spawn(NameComponent{"Needle"}, FocusComponent{});
  EXPECT_EQ(Ask("entities").at("entities").size(), 100U);
  EXPECT_EQ(Ask("entities?search=needle").at("next"), 100'000);
  EXPECT_THAT(ListNames("search=needle"), ElementsAre("Needle"));
}

TEST_F(InspectorApi, ShowsEachFieldEvenBesideOneThatIsBrokenOrHuge) {
  const EntityID entity =
      world.Spawn(NameComponent{"Caf\xe9"}, Transform{{NAN, 0, 0}, {1, 2, 3}}, Undescribed{},
                  LineRendererComponent{.points = std::vector<glm::vec3>(5000)});
  const json found = Ask("entity?id=" + entity.ToString());
  const json& pose = found.at("components").at(2).at("fields");
  EXPECT_THAT(pose.at(0).value("problem", ""), HasSubstr("position[0] is nan"));
  EXPECT_EQ(pose.at(1).at("value"), json({1, 2, 3}));
  EXPECT_THAT(found.at("components").at(0).dump(), HasSubstr("more than 2000 values"));
  EXPECT_THAT(found.at("undescribed").dump(), HasSubstr("Undescribed"));
  EXPECT_EQ(Ask("entity?id=9v9").at("status"), 400);
  EXPECT_EQ(Ask("nothing").at("status"), 404);
}

TEST_F(InspectorApi, EditsAreMadeAtTheNextTickAndAReplayRepeatsThem) {
  game.GetReplays().StartRecording();
  Tick(3);
  Edit("HealthComponent", R"({"health": 42, "killer": "Ball"})");
  EXPECT_EQ(GetHealth(), 100);
  Tick();
  EXPECT_EQ(GetHealth(), 42);

  Order("pause");
  Edit("Transform", R"({"position": [5, 0, 0]})");
  EXPECT_EQ(At(Named("Hero")).x, 5);
  Edit("LightComponent", R"({"type": "spot"})");
  Ask("edit", json{{"kind", "RemoveComponent"}, {"entity", "Hero"}, {"name", "TagComponent"}});
  Ask("edit",
      json{{"kind", "SetResource"}, {"name", "TimeOfDay"}, {"json", R"({"hour": 3, "paused": true})"}});
  Ask("edit", json{{"kind", "DestroyEntity"}, {"entity", "Hat"}});
  EXPECT_EQ(Ask("edit", json{{"kind", "DisableSystem"}, {"name", "PhysicsUpdateSystem"}}).at("pendingEdits"),
            5);
  const float height = At(Named("Ball")).y;
  Order("step");
  EXPECT_EQ(At(Named("Ball")).y, height);
  EXPECT_EQ(Get<LightComponent>(Named("Hero")).type, LightComponent::Type::Spot);
  EXPECT_EQ(GetTag(world, Named("Hero")), "");
  EXPECT_EQ(world.GetResource<TimeOfDay>().hour, 3);
  EXPECT_FALSE(Named("Hat"));
  EXPECT_THAT(Ask("systems").dump(), HasSubstr(R"("isEnabled":false,"isTickSystem":true)"));

  Game other;
  other.GetReplays().Play(game.GetReplays().StopRecording());
  EXPECT_FALSE(other.GetReplays().Verify().has_value());
  EXPECT_EQ(other.GetStateHash(), game.GetStateHash());
}

TEST_F(InspectorApi, BadEditIsRefusedAsInASceneAndChangesNothing) {
  Order("pause");
  const std::uint64_t hash = game.GetStateHash();
  EXPECT_THAT(GetError(Edit("HealthComponent", R"({"health": 1, "helth": 1})")),
              HasSubstr("did you mean \"health\""));
  EXPECT_THAT(GetError(Edit("HealthComponent", R"({"maxHealth": -1})")), HasSubstr("maxHealth must be"));
  EXPECT_THAT(GetError(Edit("HealthComponent", R"({"killer": "Nobody"})")),
              HasSubstr("no entity has that name"));
  EXPECT_THAT(GetError(Edit("HealthComponent", "{")), HasSubstr("edit:1: "));
  EXPECT_THAT(GetError(Edit("Transfrom", "{}")), HasSubstr("did you mean \"Transform\""));
  EXPECT_THAT(GetError(Edit("Transform", "{}", "9v9")), HasSubstr("is not alive"));
  EXPECT_THAT(GetError(Edit("Parent", R"({"entity": "Hat"})")), HasSubstr("cycle"));
  EXPECT_THAT(GetError(Edit("Script", R"({"scriptFile": "lost.as"})")), HasSubstr("lost.as"));
  EXPECT_THAT(GetError(Ask("edit", json{{"kind", "DisableSystem"}, {"name", "WorldEditSystem"}})),
              HasSubstr("switch it on again"));
  EXPECT_EQ(Ask("edit", json::array()).at("status"), 400);
  EXPECT_EQ(game.GetStateHash(), hash);
}

TEST_F(InspectorApi, ScriptCannotSendAnEdit) {
  const TempFolder folder;
  world.Spawn(Script{.scriptFile = PathToUtf8(folder.Write(
                         "a.as", "class A { void Start() { Send(PlayerCommand_WorldEdit()); } }"))});
  EXPECT_THAT(CheckScripts(world).at(0).message, HasSubstr("Send"));
}

TEST_F(InspectorApi, TimelineStartsWithTheBrowserGoesBothWaysAndSaysWhatChanged) {
  Tick(5);
  Ask("status");
  Tick(5);
  const std::uint64_t hash = game.GetStateHash();
  GetHealth() = 7;
  world.DestroyEntity(Named("Hat"));
  Tick(5);
  const json status = Order("seek?tick=10");
  EXPECT_EQ(status.at("timeline"), json({{"first", 5}, {"last", 15}}));
  EXPECT_TRUE(game.IsPaused());
  EXPECT_EQ(game.GetStateHash(), hash);

  std::vector<std::string> changes;
  const json listed = Ask("changes?tick=11");
  for (const json& change : listed.at("changes"))
    changes.push_back(change.value("name", "") + " " + change.value("type", "") + " " +
                      change.value("field", ""));
  EXPECT_THAT(changes, testing::IsSupersetOf(
                           {"Hero HealthComponent health", "Hat the entity ", "Ball Transform position[1]"}));
  EXPECT_THAT(listed.dump(), HasSubstr(R"("after":"7","before":"100")"));

  Order("seek?tick=15");
  EXPECT_EQ(GetHealth(), 7);
  Order("seek?tick=6");
  EXPECT_EQ(Order("step").at("timeline").at("last"), 7);
  EXPECT_THAT(GetError(Order("seek?tick=4")), HasSubstr("not in the timeline"));
  Order("resume");
  EXPECT_EQ(game.Advance(game.GetStep()), 1);
}

TEST_F(InspectorApi, OptionsLimitTheTimelineAndForbidChanges) {
  inspector.emplace(
      game.GetState(),
      InspectorOptions{.port = 0, .mayEdit = false, .mayControlTime = false, .timelineBytes = 1});
  EXPECT_THAT(GetError(Edit("Transform", "{}")), HasSubstr("cannot be edited"));
  EXPECT_THAT(GetError(Order("step")), HasSubstr("cannot be controlled"));
  Tick(9);
  EXPECT_EQ(Ask("status").at("timeline"), json({{"first", 8}, {"last", 9}}));
}

TEST_F(InspectorApi, RefusesAnyoneButThisMachinesUserWithTheToken) {
  const std::string bearer = "Bearer " + inspector->GetToken();
  const std::string place = "127.0.0.1:" + std::to_string(inspector->GetPort());
  const auto call = [&](const std::string& path, const httplib::Headers& headers, std::size_t bytes = 0) {
    return Await([&] {
      httplib::Client client("127.0.0.1", inspector->GetPort());
      return (bytes == 0 ? client.Get(path, headers)
                         : client.Post(path, headers, std::string(bytes, ' '), "text/plain"))
          .value()
          .status;
    });
  };
  EXPECT_EQ(call("/?token=" + inspector->GetToken(), {}), 200);
  EXPECT_EQ(call("/api/status", {{"Authorization", bearer}, {"Origin", "http://" + place}}), 200);
  EXPECT_EQ(call("/", {}), 401);
  EXPECT_EQ(call("/api/status?token=" + inspector->GetToken(), {}), 401);
  EXPECT_EQ(call("/api/status", {{"Authorization", bearer + "0"}}), 401);
  EXPECT_EQ(call("/api/status", {{"Authorization", bearer}, {"Host", "example.invalid"}}), 403);
  EXPECT_EQ(call("/api/status", {{"Authorization", bearer}, {"Origin", "http://example.invalid"}}), 403);
  EXPECT_EQ(call("/api/edit", {{"Authorization", bearer}}, 2 << 20), 413);
  EXPECT_THAT([&] { RemoteDebugSystem(game.GetState(), {.port = inspector->GetPort()}); },
              ThrowsError("cannot listen on port"));
  EXPECT_NE(RemoteDebugSystem(game.GetState(), {.port = 0}).GetToken(), inspector->GetToken());
}

TEST(InspectOption, ServesTheLogAndTheFrameOfAHeadlessRun) {
  const TempFolder folder;
  folder.Write("hello.as", "class Hello { void Start() { Print(\"<b>up</b>\"); } }");
  const auto scene = folder.Write(
      "scene.json",
      R"({"entities": [{"components": {"Script": {"scriptFile": "hello.as"}, "SpriteRenderer": {}}}]})");
  ChildProcess run("env ASAN_OPTIONS=detect_leaks=0 '" TUMBLER_PROGRAM "' run '" + scene.string() +
                   "' --headless --size 64x32 --inspect 0");
  const std::string rest = run.ReadAfter("Inspect it at http://127.0.0.1:");
  httplib::Client client("127.0.0.1", std::stoi(rest));
  client.set_bearer_token_auth(rest.substr(rest.find('=') + 1));
  client.set_read_timeout(120);
  EXPECT_EQ(run.ReadAfter("hello: "), "<b>up</b>");
  EXPECT_EQ(DecodeImage(client.Get("/api/frame").value().body).width, 64U);
  EXPECT_THAT(client.Get("/api/log").value().body, HasSubstr("hello: <b>up</b>"));
  EXPECT_EQ(run.Stop(), 0) << run.GetOutput();
}

}  // namespace
}  // namespace tumbler::test
