#pragma once

#include <map>

#include <tumbler/ui/canvas.hpp>

#include "widget_node.hpp"

namespace tumbler::detail {

class WidgetAssets;

struct LayoutRequest {
  const UICanvas& canvas;
  WidgetAssets& assets;
  const std::map<NodeKey, float>& scrolls;  ///< In pixels. They need not be in range.
  float textScale = 1.0f;
  bool isRightToLeft = false;  ///< Rows, columns and text start from the right.
};

void LayOutWidgets(std::span<WidgetNode> nodes, const LayoutRequest& request);

/// The part of its texture that an image shows, in texels.
[[nodiscard]] DrawList::Rect GetImageRegion(const WidgetNode& node);
/// Its rectangle, less its padding.
[[nodiscard]] DrawList::Rect GetInside(const WidgetNode& node);

}  // namespace tumbler::detail
