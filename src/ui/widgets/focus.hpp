#pragma once

// Finding widgets by where they are. Each gives kNoNode if there is none.

#include "widget_node.hpp"

namespace tumbler::detail {

/// The topmost one that clicks do not go through, from `first` on.
[[nodiscard]] std::size_t FindNodeAt(std::span<const WidgetNode> nodes, glm::vec2 point, std::size_t first);
/// That, or the nearest one round it, if it can be pressed.
[[nodiscard]] std::size_t FindButtonAt(std::span<const WidgetNode> nodes, glm::vec2 point, std::size_t first);
[[nodiscard]] std::size_t FindNode(std::span<const WidgetNode> nodes, const NodeKey& key);

/// Those in `group`, itself included, that can be pressed.
[[nodiscard]] std::vector<std::size_t> ListButtons(std::span<const WidgetNode> nodes, std::size_t group);
/// The button of the group that lies next in a direction, or past the last one the furthest the other way.
/// With nothing in line it is `from`.
[[nodiscard]] std::size_t FindNeighbor(std::span<const WidgetNode> nodes, std::size_t group, std::size_t from,
                                       glm::vec2 direction);

}  // namespace tumbler::detail
