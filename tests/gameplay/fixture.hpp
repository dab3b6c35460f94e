#pragma once

#include <string>

#include <tumbler/gameplay.hpp>
#include <tumbler/scene/active.hpp>

#include "support/game_test.hpp"
#include "support/near.hpp"
#include "support/throws_error.hpp"

namespace tumbler::test {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// A game with a player at the origin, who faces -Z.
class GameplayTest : public GameTest {
 public:
  GameplayTest() { SetGameplayErrorHandler(world, GetErrorHandler()); }

  /// Runs a JSON list of actions.
  void Do(const std::string& actions, const Scope& scope) {
    RunActions(world, Parse("actions", actions)->reaction.actions, scope);
  }
  void Do(const std::string& actions) { Do(actions, {hero}); }
  /// Tests a JSON list of conditions.
  bool Holds(const std::string& conditions) {
    return ConditionSystem::Test(world, Parse("conditions", conditions)->reaction.conditions, {hero});
  }

  void Hold(std::string_view action, int ticks) {
    game.GetLocalInput().SetAction(0, action, 1.0f);
    Tick(ticks);
    game.GetLocalInput().SetAction(0, action, 0.0f);
    Tick();
  }
  void Press(std::string_view action) { Hold(action, 1); }

  int Count(std::string_view item) { return InventorySystem::Count(world, hero, item); }
  double Var(const std::string& name) { return GetVariable(world, name); }
  float& Health() { return Get<HealthComponent>(hero).health; }
  void Say(std::string signal) { world.Send(Signal{std::move(signal), hero}); }

  EntityID hero = world.Spawn(NameComponent{"Hero"}, TagComponent{"Player"}, Transform{}, PlayerComponent{},
                              HealthComponent{}, InventoryTag{});

 private:
  std::shared_ptr<const Rule> Parse(const std::string& key, const std::string& list) {
    Load(std::string(R"({"rules": {"parsed": {"trigger": {"Signal": "never"}, ")") + key + "\": " + list +
         "}}}");
    return GetDefinition<Rule>(world, "parsed");
  }
};

}  // namespace tumbler::test
