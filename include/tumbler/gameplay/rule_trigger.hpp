#pragma once

#include <concepts>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include <tumbler/gameplay/scope.hpp>
#include <tumbler/reflect/one_of.hpp>
#include <tumbler/reflect/schema.hpp>

namespace tumbler {

/// A kind of trigger: a struct of settings that picks out events of its type `Event`, and says whom each is
/// about.
///
/// If it also has `std::string_view GetKey() const` and `static std::string_view GetKey(const Event&)`, Match
/// is asked only where the two are equal or its own is empty, so other events cost it nothing.
template <class T>
concept TriggerKind = requires(const T& kind, const typename T::Event& event) {
  { kind.Match(event) } -> std::same_as<std::optional<Scope>>;
};

namespace triggers {

/// Counts from when the rule is defined. It is about nobody, so its actions name their targets.
struct Timer {
  std::optional<float> after{};  ///< Seconds to the first time. If null, `every`.
  float every = 0.0f;            ///< Seconds between times, or 0 for once. It fires at most once a tick.
};

}  // namespace triggers

namespace detail {

struct TriggerBehavior {
  const TypeInfo* event = nullptr;  ///< Null for a Timer.
  std::optional<Scope> (*match)(const void* kind, const void* event) = nullptr;
  std::string_view (*getKey)(const void* kind) = nullptr;  ///< Null if the kind has no keys.
  std::string_view (*getEventKey)(const void* event) = nullptr;

  template <class T>
  static constexpr TriggerBehavior Of() {
    TriggerBehavior behavior;
    if constexpr (TriggerKind<T>) {
      using Event = typename T::Event;
      behavior.event = &TypeOf<Event>();
      behavior.match = [](const void* kind, const void* sent) {
        return static_cast<const T*>(kind)->Match(*static_cast<const Event*>(sent));
      };
      if constexpr (requires(const Event& sent) { T::GetKey(sent); }) {
        behavior.getKey = [](const void* kind) { return static_cast<const T*>(kind)->GetKey(); };
        behavior.getEventKey = [](const void* sent) { return T::GetKey(*static_cast<const Event*>(sent)); };
      }
    }
    return behavior;
  }
};

}  // namespace detail

/// What sets a rule off. A scene writes `{"Enter": "gate"}`.
struct RuleTrigger : OneOf<detail::TriggerBehavior> {
  RuleTrigger() = default;
  template <class T>
    requires TriggerKind<T> || std::same_as<T, triggers::Timer>
  // NOLINTNEXTLINE(google-explicit-constructor): a trigger is written as its kind.
  RuleTrigger(T kind) {
    Emplace(std::move(kind));
  }
};

/// Lets scenes and saves hold a kind of trigger, under `key`. Describe its fields on the result; a scene may
/// give the first alone in place of the object.
template <TriggerKind T>
TypeBuilder<T> AddTrigger(Schema& schema, const std::string& key) {
  return schema.AddAlternative<RuleTrigger, T>(key).Shorthand();
}

}  // namespace tumbler
