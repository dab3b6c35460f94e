#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <tumbler/ecs.hpp>
#include <tumbler/input.hpp>
#include <tumbler/reflect.hpp>
#include <tumbler/state.hpp>

#include "support/throws_error.hpp"

namespace tumbler::test {

inline constexpr const char* kBindings = R"({"input": {
  "actions": [
    {"name": "Jump", "bindings": [{"control": "space"}, {"control": "PadSouth"}]},
    {"name": "Fire", "bindings": [{"control": "MouseLeft"}, {"control": "PadRightTrigger"}]},
    {"name": "Save", "bindings": [{"control": "F5", "modifiers": ["Ctrl"]}]},
    {"name": "Lean", "type": "Axis1D", "bindings": [{"control": "E", "negative": "Q"}]},
    {"name": "Move", "type": "Axis2D", "bindings": [
      {"up": "W", "down": "S", "left": "A", "right": "D"},
      {"right": "PadLeftX", "up": "PadLeftY", "deadZone": 0.2}]},
    {"name": "Look", "type": "Axis2D", "bindings": [{"right": "MouseX", "up": "MouseY", "scale": [0.5, -0.5]}]}
  ],
  "contexts": [
    {"name": "Menu", "blocks": "Everything", "actions": [{"name": "Confirm", "bindings": [{"control": "Space"}]}]},
    {"name": "Car", "actions": [{"name": "Brake", "bindings": [{"control": "Space"}]}]},
    {"name": "Echo", "blocks": "Nothing", "actions": [{"name": "Shout", "bindings": [{"control": "Space"}]}]},
    {"name": "Guest", "blocks": "Everything", "actions": [{"name": "Jump", "bindings": [{"control": "Enter"}]}]}
  ],
  "players": [{}, {"keyboard": false, "gamepad": 1}, {"gamepad": -1, "contexts": ["Guest"]}]
}})";

struct Controls {
  Controls() {
    RegisterInputModule(schema, world, level.GetSystems());
    LoadSceneText(world, schema, kBindings);
  }

  LocalInput& Local() { return world.GetResource<LocalInput>(); }
  const PlayerInput& Player(int player = 0) { return world.GetResource<Input>().Player(player); }
  /// Runs a tick, and returns what the first player did in it.
  const PlayerInput& Tick() {
    level.Tick();
    return Player();
  }
  void Tap(Control control) {
    Local().Press(control);
    Local().Release(control);
  }

  Schema schema;
  Level level;
  World& world = level.GetWorld();
};

class InputTest : public testing::Test, public Controls {};

}  // namespace tumbler::test
