#pragma once

#include <string_view>

#include <tumbler/gameplay/action.hpp>
#include <tumbler/scene/labels.hpp>

namespace tumbler::detail::gameplay {

/// Null if the subject is null or gone. Throws Error if it is there but lacks the component, called `name`.
template <class T>
[[nodiscard]] T* FindOnSubject(const ActionContext& context, std::string_view name) {
  T* component = context.world.TryGetComponent<T>(context.scope.subject);
  if (component == nullptr && context.world.IsAlive(context.scope.subject))
    Fail({NameForError(context.world, context.scope.subject), " has no ", name});
  return component;
}

}  // namespace tumbler::detail::gameplay
