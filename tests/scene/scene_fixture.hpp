#pragma once

#include <gmock/gmock.h>

#include <ostream>
#include <string>
#include <string_view>
#include <vector>

#include <glm/geometric.hpp>

#include <tumbler/reflect.hpp>
#include <tumbler/scene.hpp>

#include "support/throws_error.hpp"

namespace tumbler::test {

inline constexpr float kStep = 1.0f / 60.0f;

inline testing::AssertionResult Near(const glm::vec3& actual, const glm::vec3& expected,
                                     float tolerance = 1e-4f) {
  if (glm::distance(actual, expected) <= tolerance) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "(" << actual.x << ", " << actual.y << ", " << actual.z
                                     << ") is not (" << expected.x << ", " << expected.y << ", " << expected.z
                                     << ")";
}

inline Transform At(float x, float y, float z) { return {.position = {x, y, z}}; }

/// A bare World and SystemManager. A test adds the one system it is about, or calls Load for the whole
/// module.
struct Stage {
  Schema schema;
  World world;
  SystemManager systems;

  void Load(std::string_view scene, const std::filesystem::path& path = "scene.json") {
    if (schema.Find<Transform>() == nullptr) RegisterSceneModule(schema, world, systems);
    LoadSceneText(world, schema, scene, path);
  }

  void Step(int ticks = 1, float deltaTime = kStep) {
    for (int tick = 0; tick < ticks; ++tick) systems.UpdateAll(world, deltaTime);
  }

  /// From now on, appends each event of this type to `log`.
  template <class Event>
  void Record(std::vector<Event>& log) {
    systems.In(Phase::Late).AddSystem("Record", [&log](EventReader<Event> events) {
      for (const Event& event : events) log.push_back(event);
    });
  }

  [[nodiscard]] std::string Dump() const { return DumpSceneText(world, schema); }
  [[nodiscard]] EntityID Find(std::string_view name) const { return FindByName(world, name); }
  glm::vec3& Position(EntityID entity) { return world.GetComponent<Transform>(entity).position; }
  glm::vec3& Position(std::string_view name) { return Position(Find(name)); }
};

struct SceneTest : testing::Test, Stage {};

}  // namespace tumbler::test
