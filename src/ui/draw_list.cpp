#include <tumbler/ui/draw_list.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include <glm/ext/matrix_transform.hpp>

namespace tumbler {
namespace {

constexpr std::size_t kQuadVertices = 6;
constexpr std::size_t kPointsToACorner = 7;

using ContourPoints = std::array<glm::vec2, 4 * kPointsToACorner>;

float GetHalfOfShorterSide(const DrawList::Rect& rect) {
  return 0.5f * std::min(rect.max.x - rect.min.x, rect.max.y - rect.min.y);
}

/// Clockwise from the bottom right corner.
ContourPoints TraceContour(const DrawList::Rect& rect, float radius, float inset) {
  const float half = GetHalfOfShorterSide(rect);
  inset = std::min(inset, half);
  const float bend = std::max(std::clamp(radius, 0.0f, half) - inset, 0.0f);
  const glm::vec2 low = rect.min + (inset + bend);
  const glm::vec2 high = rect.max - (inset + bend);
  const glm::vec2 centres[] = {high, {low.x, high.y}, low, {high.x, low.y}};
  ContourPoints points;
  for (std::size_t corner = 0; corner < 4; ++corner) {
    for (std::size_t i = 0; i < kPointsToACorner; ++i) {
      const float quarters = static_cast<float>(corner) + static_cast<float>(i) / (kPointsToACorner - 1);
      const float angle = quarters * std::numbers::pi_v<float> / 2;
      points[corner * kPointsToACorner + i] =
          centres[corner] + bend * glm::vec2(std::cos(angle), std::sin(angle));
    }
  }
  return points;
}

}  // namespace

void DrawList::AddRect(glm::vec2 min, glm::vec2 max, const glm::vec4& color) {
  Extend(kQuadVertices);
  AddQuad({min, max}, kPlainPage, glm::mat4(1.0f), color);
}

void DrawList::AddRoundedRect(const Rect& rect, float radius, const glm::vec4& color) {
  const Contour contours[] = {{-0.5f, {glm::vec3(color), 0.0f}}, {0.5f, color}};
  AddBands(rect, radius, contours, true);
}

void DrawList::AddOutline(const Rect& rect, float radius, float width, const glm::vec4& color) {
  const glm::vec4 clear(glm::vec3(color), 0.0f);
  width = std::max(width, 1.0f);
  const Contour contours[] = {{-0.5f, clear}, {0.5f, color}, {width - 0.5f, color}, {width + 0.5f, clear}};
  AddBands(rect, radius, contours, false);
}

void DrawList::AddImage(const Texture& texture, const Rect& rect, const Rect& uv, const glm::vec4& color) {
  Extend(kQuadVertices, &texture);
  AddQuad({rect.min, rect.max, uv.min, uv.max}, kImagePage, glm::mat4(1.0f), color);
}

void DrawList::AddText(const TextLayout& layout, glm::vec2 topLeft, const glm::vec4& color) {
  AddText(layout, glm::translate(glm::mat4(1.0f), glm::vec3(topLeft, 0.0f)), color);
}

void DrawList::AddText(const TextLayout& layout, const glm::mat4& placement, const glm::vec4& color) {
  Extend(kQuadVertices * layout.glyphs.size());
  for (const TextLayout::Glyph& glyph : layout.glyphs)
    AddQuad(glyph, static_cast<float>(glyph.page), placement, color);
}

void DrawList::Clear() {
  m_vertices.clear();
  m_runs.clear();
  m_clip.reset();
}

void DrawList::Extend(std::size_t count, const Texture* texture) {
  const auto fits = [&](const Run& run) {
    return run.clip == m_clip && (texture == nullptr || run.texture.name.empty() || run.texture == *texture);
  };
  if (m_runs.empty() || !fits(m_runs.back())) m_runs.push_back({.first = m_vertices.size(), .clip = m_clip});
  if (texture != nullptr) m_runs.back().texture = *texture;
  m_runs.back().count += count;
}

void DrawList::AddBands(const Rect& rect, float radius, std::span<const Contour> contours, bool isFilled) {
  if (!(GetHalfOfShorterSide(rect) > 0.0f)) return;
  const auto add = [this](glm::vec2 point, const Contour& contour) {
    m_vertices.push_back({{point, 0.0f}, {0.0f, 0.0f, kPlainPage}, contour.color});
  };
  ContourPoints outer = TraceContour(rect, radius, contours[0].inset);
  for (std::size_t band = 1; band < contours.size(); ++band) {
    const ContourPoints inner = TraceContour(rect, radius, contours[band].inset);
    Extend(kQuadVertices * inner.size());
    for (std::size_t i = 0; i < inner.size(); ++i) {
      const std::size_t next = (i + 1) % inner.size();
      for (const std::size_t point : {i, next}) add(outer[point], contours[band - 1]);
      for (const std::size_t point : {next, next, i}) add(inner[point], contours[band]);
      add(outer[i], contours[band - 1]);
    }
    outer = inner;
  }
  for (std::size_t i = 2; isFilled && i < outer.size(); ++i) {
    Extend(3);
    for (const std::size_t point : {std::size_t{0}, i - 1, i}) add(outer[point], contours.back());
  }
}

void DrawList::AddQuad(const TextLayout::Glyph& quad, float page, const glm::mat4& placement,
                       const glm::vec4& color) {
  for (const glm::vec2 corner : {glm::vec2(0, 0), {0, 1}, {1, 1}, {0, 0}, {1, 1}, {1, 0}}) {
    m_vertices.push_back({placement * glm::vec4(glm::mix(quad.min, quad.max, corner), 0.0f, 1.0f),
                          {glm::mix(quad.uvMin, quad.uvMax, corner), page},
                          color});
  }
}

}  // namespace tumbler
