#pragma once

#include <httplib.h>

#include <future>
#include <nlohmann/json.hpp>

#include <tumbler/game.hpp>
#include <tumbler/inspect.hpp>

#include "support/game_test.hpp"

namespace tumbler::test {

using nlohmann::json;
using testing::HasSubstr;

inline constexpr const char* kHostileName = "<img src=x onerror=\"document.title='run'\">";

/// A game whose frames pass, with no time in them, while a request is on its way.
class Inspected : public GameTest {
 public:
  Inspected() {
    Load(R"({"entities": [
      {"name": "Hero", "components": {"Transform": {}, "HealthComponent": {}, "TagComponent": {"tag": "Brave"}},
       "children": [{"name": "Hat", "components": {"Transform": {}}}]},
      {"name": "Ball", "components": {"Transform": {"position": [0, 100, 0]}, "RigidBodyComponent": {}, "ColliderComponent": {}}}]})");
    world.CreateEntity(kHostileName);
  }

  template <class Fn>
  auto Await(Fn work) {
    auto result = std::async(std::launch::async, work);
    while (result.wait_for(std::chrono::milliseconds(1)) != std::future_status::ready)
      game.Advance(frameSeconds);
    return result.get();
  }

  /// "status" is added to what it answers.
  json Ask(const std::string& path, const std::optional<json>& body = {}) {
    const httplib::Result result = Await([&] {
      httplib::Client client("127.0.0.1", inspector->GetPort());
      client.set_bearer_token_auth(inspector->GetToken());
      return body ? client.Post("/api/" + path, body->dump(), "application/json")
                  : client.Get("/api/" + path);
    });
    json answer = json::parse(result.value().body);
    answer["status"] = result->status;
    return answer;
  }
  json Order(const std::string& path) { return Ask(path, json::object()); }
  float& GetHealth() { return Get<HealthComponent>(Named("Hero")).health; }

  double frameSeconds = 0.0;
  std::optional<RemoteDebugSystem> inspector{std::in_place, game.GetState(), InspectorOptions{.port = 0}};
};

}  // namespace tumbler::test
