#pragma once

// The conditions that belong to no one system. Each system's header has its own.

#include <string>
#include <vector>

#include <glm/vec3.hpp>

#include <tumbler/gameplay/condition.hpp>
#include <tumbler/gameplay/entity_filter.hpp>

namespace tumbler::conditions {

struct All {
  std::vector<Condition> conditions{};
  [[nodiscard]] bool Test(const World& world, const Scope& scope) const;
};

struct Any {
  std::vector<Condition> conditions{};
  [[nodiscard]] bool Test(const World& world, const Scope& scope) const;
};

/// The variable is not 0.
struct Flag {
  std::string name{};
  bool isOwn = false;  ///< The subject's variable, and not the game's.
  [[nodiscard]] bool Test(const World& world, const Scope& scope) const;
};

struct Variable {
  enum class Comparison { AtLeast, AtMost, Above, Below, Equals };

  std::string name{};
  Comparison test = Comparison::AtLeast;
  double value = 1.0;
  bool isOwn = false;
  [[nodiscard]] bool Test(const World& world, const Scope& scope) const;
};

struct HasTag {
  std::string tag{};
  [[nodiscard]] bool Test(const World& world, const Scope& scope) const;
};

/// The subject is within `radius` of `place`, or by default of the other party.
struct Near {
  EntityFilter place{};
  float radius = 3.0f;
  [[nodiscard]] bool Test(const World& world, const Scope& scope) const;
};

/// The subject is in a box, which is given as before any origin shift.
struct Within {
  glm::vec3 center{0.0f};
  glm::vec3 extents{5.0f};
  [[nodiscard]] bool Test(const World& world, const Scope& scope) const;
};

/// The TimeOfDay is from `from` up to `until`, through midnight if need be. With no clock it is noon.
struct Hour {
  float from = 0.0f;
  float until = 24.0f;
  [[nodiscard]] bool Test(const World& world, const Scope& scope) const;
};

}  // namespace tumbler::conditions
