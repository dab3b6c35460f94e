// Four sweeps: the widths that nodes want, from the inside out; the widths that they get, from the outside
// in; the heights that they want, now that text can wrap; and their heights and places.

#include "widget_layout.hpp"

#include <algorithm>
#include <cmath>

#include "widget_assets.hpp"

namespace tumbler::detail {
namespace {

using Layout = UIWidget::Layout;
using Children = std::vector<std::size_t>;

constexpr int kAcross = 0;
constexpr int kDown = 1;

class WidgetLayout {
 public:
  WidgetLayout(std::span<WidgetNode> nodes, const LayoutRequest& request)
      : m_nodes(nodes), m_request(request) {}

  void Run() {
    const UICanvas& canvas = m_request.canvas;
    for (WidgetNode& node : m_nodes)
      node.scale = node.screen.height > 0.0f ? canvas.size.y / node.screen.height : canvas.scale;
    for (const int axis : {kAcross, kDown}) {
      for (std::size_t i = m_nodes.size(); i-- > 0;) Measure(i, axis);
      for (const std::size_t root : ListChildren(m_nodes, kNoNode)) {
        const glm::vec4& viewport = m_nodes[root].screen.viewport;
        PlaceFreely(m_nodes[root], axis, viewport[axis] * canvas.size[axis],
                    viewport[axis + 2] * canvas.size[axis]);
      }
      for (std::size_t i = 0; i < m_nodes.size(); ++i) PlaceChildren(i, axis);
    }
  }

 private:
  static bool RunsAlong(const WidgetNode& node, int axis) {
    return node.widget->layout == (axis == kAcross ? Layout::Row : Layout::Column);
  }
  static bool CanShrink(const WidgetNode& node, int axis) {
    return axis == kAcross ? !(node.widget->size.x > 0.0f) : node.canShrink;
  }

  /// The length of its children together.
  [[nodiscard]] float MeasureChildren(const WidgetNode& node, const Children& children, int axis) const {
    const bool isSummed = RunsAlong(node, axis);
    float length = 0.0f;
    for (const std::size_t child : children)
      length = isSummed ? length + m_nodes[child].size[axis] : std::max(length, m_nodes[child].size[axis]);
    if (isSummed && !children.empty())
      length += static_cast<float>(children.size() - 1) * node.widget->spacing * node.scale;
    return length;
  }

  float MeasureText(WidgetNode& node, int axis) const {
    if (node.label == nullptr) return 0.0f;
    node.alignment = node.label->alignment;
    if (m_request.isRightToLeft && node.alignment != TextAlignment::Center)
      node.alignment = node.alignment == TextAlignment::Left ? TextAlignment::Right : TextAlignment::Left;
    TextStyle style{.size = node.label->size * node.scale * m_request.textScale, .alignment = node.alignment};
    if (axis == kDown) {
      const float room = node.size.x - 2.0f * node.widget->padding.x * node.scale;
      if (node.layout->size.x > room + 0.5f) style.maxWidth = std::max(room, style.size);
    }
    node.layout = &m_request.assets.Shape(node, style);
    return std::ceil(node.layout->size[axis]);
  }

  float MeasureImage(WidgetNode& node, int axis) const {
    if (node.image == nullptr) return 0.0f;
    node.imageSize = m_request.assets.MeasureImage(node.image->texture);
    const glm::vec4& border = node.image->border;
    if (border != glm::vec4(0.0f))
      return (border[axis] + border[axis + 2]) * node.image->borderScale * node.scale;
    const DrawList::Rect region = GetImageRegion(node);
    const glm::vec2 texels = region.max - region.min;
    if (node.widget->size[axis] > 0.0f || !(texels[1 - axis] > 0.0f)) return 0.0f;
    const float otherSide = node.widget->size[1 - axis];
    return texels[axis] * node.scale * (otherSide > 0.0f ? otherSide / texels[1 - axis] : 1.0f);
  }

  void Measure(std::size_t index, int axis) {
    WidgetNode& node = m_nodes[index];
    const Children children = ListChildren(m_nodes, index);
    const float padding = 2.0f * node.widget->padding[axis] * node.scale;
    const float content = padding + std::max(MeasureChildren(node, children, axis), MeasureText(node, axis));
    const float fitted = std::max(content, MeasureImage(node, axis));
    const float given = node.widget->size[axis] * node.scale;
    const bool isExact = given > 0.0f && (axis == kAcross || node.widget->scrolls);
    node.size[axis] = isExact ? given : std::max(given, fitted);
    node.contentHeight = content;
    node.canShrink = node.widget->scrolls || std::ranges::any_of(children, [this](std::size_t child) {
                       return m_nodes[child].canShrink;
                     });
  }

  /// Edges fall on whole pixels, so that they are sharp.
  static void Place(WidgetNode& node, int axis, float start) {
    start += node.widget->offset[axis] * node.scale;
    node.rect.min[axis] = std::round(start);
    node.rect.max[axis] = std::round(start + node.size[axis]);
  }

  /// `share` of the spare room goes before it.
  static void Fit(WidgetNode& node, int axis, float start, float room, float share, bool fills) {
    if (fills || (node.size[axis] > room && (axis == kAcross || node.canShrink))) node.size[axis] = room;
    Place(node, axis, start + share * (room - node.size[axis]));
  }

  static void PlaceFreely(WidgetNode& node, int axis, float start, float room) {
    const auto anchor = static_cast<int>(node.widget->anchor);
    const int thirds = axis == kAcross ? anchor % 3 : anchor / 3;
    Fit(node, axis, start, room, 0.5f * static_cast<float>(thirds),
        node.widget->anchor == UIWidget::Anchor::Stretch);
  }

  /// Takes `excess` from the longest of those that can give it, so that short text stays on one line.
  void Shrink(Children children, int axis, float excess) {
    std::erase_if(children, [&](std::size_t child) { return !CanShrink(m_nodes[child], axis); });
    std::ranges::sort(children, {}, [&](std::size_t child) { return m_nodes[child].size[axis]; });
    float room = -excess;
    for (const std::size_t child : children) room += m_nodes[child].size[axis];
    for (std::size_t i = 0; i < children.size(); ++i) {
      float& length = m_nodes[children[i]].size[axis];
      length = std::min(length, std::max(room, 0.0f) / static_cast<float>(children.size() - i));
      room -= length;
    }
  }

  void PlaceInLine(const WidgetNode& node, const Children& children, int axis, float start, float room) {
    const float spare = room - MeasureChildren(node, children, axis);
    if (spare < 0.0f) Shrink(children, axis, -spare);
    float shares = 0.0f;
    for (const std::size_t child : children) shares += m_nodes[child].widget->grow;
    const bool isReversed = axis == kAcross && m_request.isRightToLeft;
    float used = 0.0f;
    for (const std::size_t index : children) {
      WidgetNode& child = m_nodes[index];
      if (spare > 0.0f && shares > 0.0f) child.size[axis] += spare * child.widget->grow / shares;
      Place(child, axis, start + (isReversed ? room - used - child.size[axis] : used));
      used += child.size[axis] + node.widget->spacing * node.scale;
    }
  }

  void PlaceChildren(std::size_t index, int axis) {
    using Align = UIWidget::Align;
    WidgetNode& node = m_nodes[index];
    const Children children = ListChildren(m_nodes, index);
    const float padding = node.widget->padding[axis] * node.scale;
    float start = node.rect.min[axis] + padding;
    float room = std::max(node.size[axis] - 2.0f * padding, 0.0f);
    if (axis == kDown) {
      const float hidden = node.widget->scrolls ? std::max(node.contentHeight - node.size.y, 0.0f) : 0.0f;
      const auto scroll = m_request.scrolls.find(node.key);
      node.scrolled = scroll != m_request.scrolls.end() ? std::clamp(scroll->second, 0.0f, hidden) : 0.0f;
      start -= node.scrolled;
      room += hidden;
      std::optional<DrawList::Rect> clip = node.clip;
      if (node.widget->scrolls)
        clip = clip ? DrawList::Rect{glm::max(clip->min, node.rect.min), glm::min(clip->max, node.rect.max)}
                    : node.rect;
      for (const std::size_t child : children) m_nodes[child].clip = clip;
    }
    if (RunsAlong(node, axis)) return PlaceInLine(node, children, axis, start, room);

    const Align align = node.widget->align;
    float share = align == Align::Center ? 0.5f : align == Align::End ? 1.0f : 0.0f;
    if (axis == kAcross && m_request.isRightToLeft) share = 1.0f - share;
    for (const std::size_t inside : children) {
      WidgetNode& child = m_nodes[inside];
      if (node.widget->layout == Layout::Free) {
        PlaceFreely(child, axis, start, room);
      } else {
        Fit(child, axis, start, room, share, align == Align::Fill && !(child.widget->size[axis] > 0.0f));
      }
    }
  }

  std::span<WidgetNode> m_nodes;
  const LayoutRequest& m_request;
};

}  // namespace

void LayOutWidgets(std::span<WidgetNode> nodes, const LayoutRequest& request) {
  WidgetLayout(nodes, request).Run();
}

DrawList::Rect GetImageRegion(const WidgetNode& node) {
  const glm::vec4& region = node.image->region;
  if (!(region.z > 0.0f && region.w > 0.0f)) return {glm::vec2(0.0f), node.imageSize};
  return {{region.x, region.y}, {region.x + region.z, region.y + region.w}};
}

DrawList::Rect GetInside(const WidgetNode& node) {
  const glm::vec2 padding = node.widget->padding * node.scale;
  return {node.rect.min + padding, node.rect.max - padding};
}

}  // namespace tumbler::detail
