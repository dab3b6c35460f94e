#pragma once

#include "layout.hpp"

namespace tumbler::detail {

/// Refuses parent cycles, and hands each entity placed by `parent` or `children` to the rules, parents first.
void ApplyHierarchy(Layout& layout, const HierarchyRules& rules);

}  // namespace tumbler::detail
