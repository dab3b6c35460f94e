#include "widget_painter.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "ui/shared/alignment.hpp"
#include "widget_layout.hpp"

namespace tumbler::detail {
namespace {

constexpr glm::vec4 kSolidBlack(0.0f, 0.0f, 0.0f, 1.0f);
constexpr glm::vec4 kSolidWhite(1.0f);
constexpr glm::vec4 kSolidYellow(1.0f, 0.85f, 0.0f, 1.0f);

class WidgetPainter {
 public:
  WidgetPainter(const WidgetNode& node, bool isHighContrast, DrawList& list)
      : m_node(node), m_isHighContrast(isHighContrast), m_list(list) {}

  /// One that holds nothing is a mark, such as a rule, and keeps its colour at high contrast.
  void PaintPanel(const UIPanel& panel, bool holdsSomething) {
    const bool isBlackened = m_isHighContrast && holdsSomething && panel.color.a > 0.0f;
    Fill(m_node.rect, panel.cornerRadius, isBlackened ? kSolidBlack : panel.color);
    if (panel.borderWidth > 0.0f)
      Outline(panel.cornerRadius, panel.borderWidth, m_isHighContrast ? kSolidWhite : panel.borderColor);
  }

  void PaintButton(const UIButton& button, bool isLit) {
    Fill(m_node.rect, button.cornerRadius,
         m_isHighContrast ? kSolidBlack
         : isLit          ? button.focusColor
                          : button.color);
    if (m_isHighContrast && !isLit) Outline(button.cornerRadius, 1.0f, kSolidWhite);
  }

  void PaintFocus(const UIButton& button) {
    Outline(button.cornerRadius, m_isHighContrast ? 4.0f : 2.0f,
            m_isHighContrast ? kSolidYellow : button.outlineColor);
  }

  void PaintImage(const UIImage& image) {
    const DrawList::Texture texture{image.texture, image.isPixelated};
    const DrawList::Rect& rect = m_node.rect;
    if (!(m_node.imageSize.x > 0.0f))
      return m_list.AddImage(texture, rect, {glm::vec2(0.0f), glm::vec2(1.0f)}, image.color);

    const DrawList::Rect region = GetImageRegion(m_node);
    const glm::vec2 before(image.border.x, image.border.y);
    const glm::vec2 after(image.border.z, image.border.w);
    // Borders that would overlap are drawn smaller.
    const glm::vec2 scale = glm::min(glm::vec2(image.borderScale * m_node.scale),
                                     (rect.max - rect.min) / glm::max(before + after, 1.0f));
    const std::array points{rect.min, glm::round(rect.min + before * scale),
                            glm::round(rect.max - after * scale), rect.max};
    const std::array texels{region.min, region.min + before, region.max - after, region.max};
    for (std::size_t row = 0; row < 3; ++row) {
      for (std::size_t column = 0; column < 3; ++column) {
        const auto cut = [&](const std::array<glm::vec2, 4>& lines, glm::vec2 unit) {
          return DrawList::Rect{glm::vec2(lines[column].x, lines[row].y) / unit,
                                glm::vec2(lines[column + 1].x, lines[row + 1].y) / unit};
        };
        const DrawList::Rect slice = cut(points, glm::vec2(1.0f));
        if (slice.min.x < slice.max.x && slice.min.y < slice.max.y)
          m_list.AddImage(texture, slice, cut(texels, m_node.imageSize), image.color);
      }
    }
  }

  void PaintBar(const UIBar& bar) {
    const DrawList::Rect& rect = m_node.rect;
    Fill(rect, bar.cornerRadius, m_isHighContrast ? kSolidBlack : bar.trackColor);
    Fill({rect.min, {std::lerp(rect.min.x, rect.max.x, m_node.fill), rect.max.y}}, bar.cornerRadius,
         bar.color);
    if (m_isHighContrast) Outline(bar.cornerRadius, 1.0f, kSolidWhite);
  }

  void PaintLabel(const UILabel& label, bool isDisabled) {
    const TextLayout& layout = *m_node.layout;
    if (layout.glyphs.empty()) return;
    const DrawList::Rect inside = GetInside(m_node);
    const glm::vec2 spare = inside.max - inside.min - layout.size;
    const glm::vec2 corner =
        glm::round(inside.min + spare * glm::vec2(GetShareLeftOfAnchor(m_node.alignment), 0.5f));
    const glm::vec4 fade(1.0f, 1.0f, 1.0f, isDisabled ? 0.4f : 1.0f);
    if (m_isHighContrast) {
      m_list.AddRect(corner, corner + layout.size, kSolidBlack);
    } else if (label.shadowColor.a > 0.0f) {
      m_list.AddText(layout, corner + std::max(std::round(label.size * m_node.scale / 16.0f), 1.0f),
                     label.shadowColor * fade);
    }
    m_list.AddText(layout, corner, (m_isHighContrast ? kSolidWhite : label.color) * fade);
  }

  /// Along the right edge, if there is more than shows.
  void PaintScrollThumb() {
    if (m_node.contentHeight <= m_node.size.y + 0.5f) return;
    const float share = m_node.size.y / m_node.contentHeight;
    const glm::vec2 corner(m_node.rect.max.x - 4.0f * m_node.scale,
                           m_node.rect.min.y + share * m_node.scrolled);
    Fill({corner, {m_node.rect.max.x, corner.y + share * m_node.size.y}}, 2.0f,
         {1.0f, 1.0f, 1.0f, m_isHighContrast ? 1.0f : 0.45f});
  }

 private:
  void Fill(const DrawList::Rect& rect, float radius, const glm::vec4& color) {
    if (!(color.a > 0.0f && rect.min.x < rect.max.x)) return;
    radius > 0.0f ? m_list.AddRoundedRect(rect, radius * m_node.scale, color)
                  : m_list.AddRect(rect.min, rect.max, color);
  }

  void Outline(float radius, float width, const glm::vec4& color) {
    m_list.AddOutline(m_node.rect, radius * m_node.scale, std::round(width * m_node.scale), color);
  }

  const WidgetNode& m_node;
  bool m_isHighContrast;
  DrawList& m_list;
};

}  // namespace

void PaintWidgets(std::span<const WidgetNode> nodes, std::span<const std::size_t> lit, bool isHighContrast,
                  DrawList& list) {
  std::size_t disabledEnd = 0;
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    const WidgetNode& node = nodes[i];
    if (node.button != nullptr && !node.isPressable) disabledEnd = std::max(disabledEnd, node.end);
    const bool isLit = std::ranges::count(lit, i) != 0;
    list.SetClip(node.clip);
    WidgetPainter painter(node, isHighContrast, list);
    if (node.panel != nullptr) painter.PaintPanel(*node.panel, node.end != i + 1 || node.label != nullptr);
    if (node.button != nullptr) painter.PaintButton(*node.button, isLit);
    if (node.image != nullptr) painter.PaintImage(*node.image);
    if (node.bar != nullptr) painter.PaintBar(*node.bar);
    if (node.label != nullptr) painter.PaintLabel(*node.label, i < disabledEnd);
    if (node.button != nullptr && isLit) painter.PaintFocus(*node.button);
    if (node.widget->scrolls) painter.PaintScrollThumb();
  }
  list.SetClip(std::nullopt);
}

}  // namespace tumbler::detail
