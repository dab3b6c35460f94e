#pragma once

#include <string_view>

#include <tumbler/gameplay/action.hpp>
#include <tumbler/scene/labels.hpp>

namespace tumbler::detail::gameplay {

/// Throws Error in a list that is about nobody, as a timer's is.
inline EntityID RequireSubject(const ActionContext& context) {
  if (context.scope == Scope()) Fail({R"(the action has no subject; give it an "entity" or a "tag")"});
  return context.scope.subject;
}

/// Null if the subject is null or gone. Throws Error if it is there but lacks the component, called `name`.
template <class T>
[[nodiscard]] T* FindOnSubject(const ActionContext& context, std::string_view name) {
  T* component = context.world.TryGetComponent<T>(RequireSubject(context));
  if (component == nullptr && context.world.IsAlive(context.scope.subject))
    Fail({NameForError(context.world, context.scope.subject), " has no ", name});
  return component;
}

}  // namespace tumbler::detail::gameplay
