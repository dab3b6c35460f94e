#pragma once

#include "widget_node.hpp"

namespace tumbler::detail {

/// `lit` are the buttons that have a player's focus or the pointer.
void PaintWidgets(std::span<const WidgetNode> nodes, std::span<const std::size_t> lit, bool isHighContrast,
                  DrawList& list);

}  // namespace tumbler::detail
