#include <tumbler/gameplay/errors.hpp>

#include <array>
#include <utility>

#include <tumbler/gameplay/definitions.hpp>
#include <tumbler/scene/labels.hpp>

#include "gameplay/shared/reporting.hpp"
#include "hooks.hpp"
#include "reflect/shared/suggest.hpp"
#include "scene/shared/error_log.hpp"

namespace tumbler {

using detail::gameplay::GameplayHooks;

void SetGameplayErrorHandler(World& world, ErrorHandler handler) {
  detail::GetOrAddResource<GameplayHooks>(world).errorHandler = std::move(handler);
}

void detail::ReportGameplayError(World& world, std::string_view origin, EntityID entity,
                                 std::string_view cause) {
  constexpr std::size_t kMostRemembered = 4096;
  std::string message(origin);
  if (!origin.empty()) message += ": ";
  if (entity) message.append(NameForError(world, entity)).append(": ");
  message += cause;

  auto& hooks = GetOrAddResource<GameplayHooks>(world);
  if (hooks.reported.size() >= kMostRemembered) hooks.reported.clear();
  if (!hooks.reported.insert(message).second) return;
  const ErrorHandler handler = hooks.errorHandler;  // A call may replace it.
  ReportErrors(std::array{EntityError{entity, std::move(message)}}, handler);
}

void detail::FailUndefined(std::string_view kind, std::string_view name,
                           const std::vector<std::string_view>& known) {
  Fail({"there is no ", kind, " \"", name, "\"", SuggestName(name, known)});
}

}  // namespace tumbler
