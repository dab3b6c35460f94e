#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <tumbler/appearance/widgets.hpp>
#include <tumbler/ui/draw_list.hpp>

namespace tumbler::detail {

inline constexpr std::size_t kNoNode = SIZE_MAX;

/// Names one showing of a widget from frame to frame.
struct NodeKey {
  EntityID entity{};
  std::uint64_t copy = 0;  ///< Tells apart the repeats of it, and of the widgets round it.

  friend auto operator<=>(const NodeKey&, const NodeKey&) = default;
};

/// One widget that shows. Nodes lie in the order drawn, each followed by all that is inside it. Their
/// pointers are good only until the world next changes.
struct WidgetNode {
  NodeKey key{};
  std::size_t parent = kNoNode;
  std::size_t end = 0;  ///< Past the last node inside it.
  UIScreen screen{};
  int number = 1;  ///< Of the repeated element.

  const UIWidget* widget = nullptr;  ///< Never null.
  const UIPanel* panel = nullptr;
  const UIImage* image = nullptr;
  const UIBar* bar = nullptr;
  const UILabel* label = nullptr;
  const UIButton* button = nullptr;
  std::string text{};
  float fill = 0.0f;  ///< Of its bar, from 0 to 1.
  bool blocksPointer = false;
  bool isPressable = false;

  // The layout sets the rest, in pixels.
  float scale = 1.0f;  ///< Pixels to a unit.
  glm::vec2 size{0.0f};
  DrawList::Rect rect{};
  std::optional<DrawList::Rect> clip{};
  float contentHeight = 0.0f;  ///< Of its children, with its padding.
  float scrolled = 0.0f;
  bool canShrink = false;     ///< It scrolls, or holds something that does.
  glm::vec2 imageSize{0.0f};  ///< In texels.
  const TextLayout* layout = nullptr;
  TextAlignment alignment = TextAlignment::Left;
};

/// With kNoNode, the outermost widgets.
[[nodiscard]] inline std::vector<std::size_t> ListChildren(std::span<const WidgetNode> nodes,
                                                           std::size_t parent) {
  std::vector<std::size_t> children;
  const std::size_t end = parent == kNoNode ? nodes.size() : nodes[parent].end;
  for (std::size_t i = parent == kNoNode ? 0 : parent + 1; i < end; i = nodes[i].end) children.push_back(i);
  return children;
}

}  // namespace tumbler::detail
