#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <vector>

#include <tumbler/game/game.hpp>
#include <tumbler/gameplay/action.hpp>
#include <tumbler/gameplay/errors.hpp>
#include <tumbler/reflect/file.hpp>
#include <tumbler/reflect/scene_file.hpp>
#include <tumbler/scene/labels.hpp>
#include <tumbler/script.hpp>

#include "support/temp_folder.hpp"
#include "support/throws_error.hpp"

namespace tumbler::test {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// A game that keeps what its scripts print, and their faults.
struct ScriptedGame : Game {
  ScriptedGame() {
    SetThreadCount(1);
    const auto keep = [this](const EntityError& error) { errors.push_back(error.message); };
    SetScriptErrorHandler(world, keep);
    SetGameplayErrorHandler(world, keep);
    SetScriptPrintHandler(world,
                          [this](const std::string&, const std::string& text) { printed.push_back(text); });
  }

  /// Writes a script, and returns its path.
  std::string Write(const std::string& name, std::string_view code) const {
    return PathToUtf8(folder.Write(name, code));
  }

  /// Makes an entity with a Transform and a script of its own, whose file is "NAME.as".
  EntityID Add(const std::string& name, std::string_view code) {
    return world.Spawn(NameComponent{name}, Transform{}, Script{.scriptFile = Write(name + ".as", code)});
  }

  void Open(std::string_view scene) { LoadScene(folder.Write("scene.json", scene)); }

  void Run(int ticks = 1) {
    while (ticks-- > 0) Tick();
  }

  /// Runs statements once, from line 2 of a new script, and returns their fault or an empty string.
  std::string Do(const std::string& statements, const std::string& declarations = {}) {
    errors.clear();
    last = Add(std::string("do").append(std::to_string(++count)), std::string("class Do1 { void Start() {\n")
                                                                      .append(statements)
                                                                      .append("\n} }\n")
                                                                      .append(declarations));
    Tick();
    return errors.empty() ? "" : errors.front();
  }

  Script& ScriptOf(EntityID entity) { return world.GetComponent<Script>(entity); }
  double NumberOf(EntityID entity, const std::string& member) {
    return std::get<double>(ScriptOf(entity).members.at(member).held);
  }
  glm::vec3 PositionOf(EntityID entity) { return world.GetComponent<Transform>(entity).position; }

  World& world = GetWorld();
  TempFolder folder;
  std::vector<std::string> printed;
  std::vector<std::string> errors;
  EntityID last;
  int count = 0;
};

}  // namespace tumbler::test
