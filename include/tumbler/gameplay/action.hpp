#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <tumbler/gameplay/scope.hpp>
#include <tumbler/reflect/one_of.hpp>
#include <tumbler/reflect/schema.hpp>

namespace tumbler {

struct Action;

/// What a running action is given. The subject may be null or gone, and an action that needs one then does
/// nothing.
struct ActionContext {
  World& world;
  Scope scope{};
  double wait = 0.0;                  ///< Set it to hold the rest of the list back for so many seconds.
  const std::vector<Action>* next{};  ///< Set it to run these before the rest of the list.
  bool endsList = false;              ///< Set it to drop the rest of the list, as when a payment fails.
};

/// A kind of action: a struct of settings that can change a world. An Error that Run throws is reported with
/// the action's file and line, and ends its list.
///
/// One that may set `endsList` should have `static constexpr bool kMayEndList = true`, so that the list also
/// ends if its tag stands for nobody.
template <class T>
concept ActionKind = requires(const T& kind, ActionContext& context) { kind.Run(context); };

namespace detail {

template <class T>
concept MayEndList = T::kMayEndList;

struct ActionBehavior {
  void (*run)(const void* kind, ActionContext& context);
  bool mayEndList;

  template <class T>
  static constexpr ActionBehavior Of() {
    return {[](const void* kind, ActionContext& context) { static_cast<const T*>(kind)->Run(context); },
            MayEndList<T>};
  }
};

}  // namespace detail

/// One step of any kind. A scene writes `{"Hurt": 10, "on": "Other"}`.
struct Action : OneOf<detail::ActionBehavior> {
  Action() = default;
  template <ActionKind T>
  // NOLINTNEXTLINE(google-explicit-constructor): lists of actions are written as lists of kinds.
  Action(T kind, Target whom = {}) : target(std::move(whom)) {
    Emplace(std::move(kind));
  }

  Target target{};       ///< With a tag it runs for each, and ends the list only if all of them do.
  std::string origin{};  ///< Its "file:line", for errors. Saves do not keep it.
};

/// A named message, for rules, responses, quests and scripts.
struct Signal {
  std::string name{};
  EntityID subject{};
  EntityID other{};
  double value = 1.0;

  friend bool operator==(const Signal&, const Signal&) = default;
};

/// The lists of actions that are waiting. A resource that EventResponseSystem works through.
struct WaitingActions {
  struct Step {
    Action action{};
    Scope scope{};
    bool hasSubject = false;  ///< Tells one that is gone from none, since a dump holds null for both.
  };
  struct List {
    double dueAt = 0.0;         ///< On `clock`.
    std::uint64_t order = 0;    ///< Settles ties.
    std::vector<Step> steps{};  ///< The last is the next.
  };

  double clock = 0.0;
  std::uint64_t nextOrder = 0;
  std::vector<List> lists{};  ///< A heap.
};

/// Runs actions in order, up to the first that waits; EventResponseSystem carries on from there. They may
/// change the world in any way, the list included. Their errors are reported, not thrown.
/// False if an action has ended the list or failed.
bool RunActions(World& world, std::span<const Action> actions, const Scope& scope);

/// Lets scenes and saves hold a kind of action, under `key`. Describe its fields on the result; a scene may
/// give the first alone in place of the object.
template <ActionKind T>
TypeBuilder<T> AddAction(Schema& schema, const std::string& key) {
  return schema.AddAlternative<Action, T>(key).Shorthand();
}

}  // namespace tumbler
