#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include <tumbler/ecs.hpp>
#include <tumbler/reflect.hpp>
#include <tumbler/state.hpp>

#include "support/temp_folder.hpp"
#include "support/throws_error.hpp"

namespace tumbler::test {

struct Place {
  float x = 0, y = 0;
  friend bool operator==(const Place&, const Place&) = default;
};

/// Has padding, and a field that is never written out.
struct Life {
  bool isShielded = false;
  std::int64_t ticks = 0;
  float glow = 0;
};

struct Marked {};

/// Every other kind of field. It lives in a slab.
struct Bag {
  enum class Size : std::int8_t { Tiny = -1, Large = 7 };

  std::string label{};
  Size size = Size::Tiny;
  EntityID owner{};
  std::array<std::uint16_t, 3> pockets{};
  std::vector<Place> route{};
  std::optional<double> weight{};
  std::map<std::string, std::vector<int>> contents{};
  std::vector<Bag> inner{};
  std::string picture{};
  friend bool operator==(const Bag&, const Bag&) = default;
};

/// Presentation state, with no name in the Schema.
struct Trail {
  int length = 0;
};

struct Score {
  std::uint64_t points = 0;
};

struct Hit {
  int damage = 0;
};

/// The per-tick input.
struct Stick {
  int push = 0;
};

struct Undescribed {
  int value = 0;
};

/// A level with the types above, and nothing in it.
struct Simulation {
  Simulation();

  /// Adds systems that move, spawn, destroy, react and send events, steered by `stick`.
  void AddBusySystems();
  void Step(int ticks);
  [[nodiscard]] std::uint64_t Hash() const { return state.GetHash(); }
  [[nodiscard]] std::vector<EntityID> ListEntities() const;
  /// What is wrong inside the world's storage, or an empty string.
  [[nodiscard]] std::string FindFault() const;
  /// Makes `other` what a save of this loads as.
  LoadReport CopyTo(Simulation& other) const { return other.state.LoadFromBytes(state.SaveToBytes()); }

  Schema schema;
  Level level;
  World& world = level.GetWorld();
  SimulationState state{level, schema};
  Stick stick;
};

struct BusySimulation : Simulation {
  BusySimulation() { AddBusySystems(); }
};

class StateTest : public testing::Test, public Simulation {};

void DescribeBag(Schema& schema);
[[nodiscard]] Bag MakeFullBag(EntityID owner);

}  // namespace tumbler::test
