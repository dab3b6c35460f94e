#pragma once

#include <tumbler/ui/localization_system.hpp>

#include "field_reader.hpp"
#include "scene/shared/error_log.hpp"
#include "widget_node.hpp"

namespace tumbler::detail {

struct TreeRequest {
  const World& world;
  FieldReader& fields;
  const LocalizationSystem& localization;
  ErrorLog& errors;
  EntityID menu{};  ///< The one that shows.
  int menuPlayer = 0;
  bool includesHidden = false;  ///< To find errors, with each repeated widget once.
};

/// Finds the widgets that show, and fills in their text and bars. One that is faulty is left out, and listed
/// in the errors.
[[nodiscard]] std::vector<WidgetNode> BuildWidgetTree(const TreeRequest& request);

}  // namespace tumbler::detail
