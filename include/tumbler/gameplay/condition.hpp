#pragma once

#include <concepts>
#include <span>
#include <string>
#include <utility>

#include <tumbler/gameplay/scope.hpp>
#include <tumbler/reflect/one_of.hpp>
#include <tumbler/reflect/schema.hpp>

namespace tumbler {

/// A kind of condition: a struct of settings that can test a world.
template <class T>
concept ConditionKind = requires(const T& kind, const World& world, const Scope& scope) {
  { kind.Test(world, scope) } -> std::same_as<bool>;
};

namespace detail {

struct ConditionBehavior {
  bool (*test)(const void* kind, const World& world, const Scope& scope);

  template <class T>
  static constexpr ConditionBehavior Of() {
    return {[](const void* kind, const World& world, const Scope& scope) {
      return static_cast<const T*>(kind)->Test(world, scope);
    }};
  }
};

}  // namespace detail

/// One test of any kind. A scene writes `{"HasItem": "key", "not": true}`.
struct Condition : OneOf<detail::ConditionBehavior> {
  Condition() = default;
  template <ConditionKind T>
  // NOLINTNEXTLINE(google-explicit-constructor): lists of conditions are written as lists of kinds.
  Condition(T kind, Target whom = {}) : target(std::move(whom)) {
    Emplace(std::move(kind));
  }

  Target target{};  ///< With a tag, it is enough that one of them passes.
  bool isNegated = false;
};

[[nodiscard]] inline Condition Not(Condition condition) {
  condition.isNegated = !condition.isNegated;
  return condition;
}

/// Tests conditions, for every system that has them and for you.
class ConditionSystem {
 public:
  ConditionSystem() = delete;

  [[nodiscard]] static bool Test(const World& world, const Condition& condition, const Scope& scope);
  /// True if all of them hold, so also if there are none.
  [[nodiscard]] static bool Test(const World& world, std::span<const Condition> conditions,
                                 const Scope& scope);
};

/// Lets scenes and saves hold a kind of condition, under `key`. Describe its fields on the result; a scene
/// may give the first alone in place of the object.
template <ConditionKind T>
TypeBuilder<T> AddCondition(Schema& schema, const std::string& key) {
  return schema.AddAlternative<Condition, T>(key).Shorthand();
}

}  // namespace tumbler
