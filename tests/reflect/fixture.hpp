#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <tumbler/reflect.hpp>

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "support/temp_folder.hpp"
#include "support/throws_error.hpp"

namespace tumbler::test {

/// Pose and Link are a hierarchy in one dimension: a child's x is given relative to its parent's.
struct Pose {
  float x = 0;
};

struct Link {
  EntityID entity;
  float local = 0;
};

struct Health {
  int current = 100;
  int max = 100;
};

struct Target {
  EntityID entity;
  std::vector<EntityID> others;
};

struct Frozen {};

struct Numbers {
  std::int8_t i8 = 0;
  std::uint8_t u8 = 0;
  std::int16_t i16 = 0;
  std::uint32_t u32 = 0;
  std::int64_t i64 = 0;
  std::uint64_t u64 = 0;
  float single = 0;
  double precise = 0;
  float ratio = 0.05f;
};

struct Door {
  enum class State : std::int8_t { Jammed = -1, Shut, Open };

  bool locked = false;
  State state = State::Shut;
  std::string sign;
  std::array<float, 3> hinge = {0, 1, 0};
  Health frame;
  std::vector<Health> panels;
  std::optional<float> delay;
  std::map<std::string, EntityID> keys;
  int glow = 0;
};

struct Files {
  std::string mesh;
  std::string scene;
};

struct Score {
  int points = 0;
  int goal = 10;
  EntityID leader;
};

Schema MakeSchema();

/// A scene with one entity, "Subject", whose components start on line 3.
std::string SceneWith(const std::string& components);

class SceneTest : public testing::Test {
 public:
  std::vector<EntityID> Load(std::string_view text) {
    return LoadSceneText(world, schema, text, "level.json", limits);
  }

  [[nodiscard]] std::string Dump() const { return DumpSceneText(world, schema); }

  /// The one entity with this name.
  [[nodiscard]] EntityID Named(std::string_view name) const;

  template <class T>
  T& Get(std::string_view name) {
    return world.GetComponent<T>(Named(name));
  }

  /// Expects an error that starts with "level.json:<line>:" and holds `cause`, and a world left as it was.
  void ExpectRefused(std::string_view text, int line, const std::string& cause);

  /// Replaces the world with a load of its dump, and expects that to dump to the same text.
  void Reload();

  Schema schema = MakeSchema();
  SceneLimits limits;
  World world;
};

}  // namespace tumbler::test
