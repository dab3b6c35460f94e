#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <glm/mat4x4.hpp>

#include <tumbler/ui/font_system.hpp>

namespace tumbler {

/// Triangles of text, plain shapes and images, to be drawn in order with a FontSystem's atlas.
class DrawList {
 public:
  // In place of a page of the atlas.
  static constexpr float kPlainPage = -1.0f;
  static constexpr float kImagePage = -2.0f;

  struct Vertex {
    glm::vec3 position;
    glm::vec3 uv;     ///< With the atlas's page in z.
    glm::vec4 color;  ///< Linear.
  };

  struct Rect {
    glm::vec2 min{0.0f};
    glm::vec2 max{0.0f};

    [[nodiscard]] bool Contains(glm::vec2 point) const {
      return point.x >= min.x && point.y >= min.y && point.x < max.x && point.y < max.y;
    }
    friend bool operator==(const Rect&, const Rect&) = default;
  };

  struct Texture {
    std::string name{};        ///< A file, as TextureSystem::Load takes it.
    bool isPixelated = false;  ///< Its texels are not blended.

    friend bool operator==(const Texture&, const Texture&) = default;
  };

  /// Vertices that one call can draw.
  struct Run {
    std::size_t first = 0;
    std::size_t count = 0;
    Texture texture{};  ///< It has no name if the run has no image.
    std::optional<Rect> clip{};
  };

  void AddRect(glm::vec2 min, glm::vec2 max, const glm::vec4& color);
  /// Its edge is smoothed over one unit.
  void AddRoundedRect(const Rect& rect, float radius, const glm::vec4& color);
  /// A band of that `width` inside the edge of such a rectangle.
  void AddOutline(const Rect& rect, float radius, float width, const glm::vec4& color);
  /// `uv` runs from 0 to 1 over the texture, from its top left.
  void AddImage(const Texture& texture, const Rect& rect, const Rect& uv, const glm::vec4& color);
  void AddText(const TextLayout& layout, glm::vec2 topLeft, const glm::vec4& color);
  /// `placement` takes the layout's coordinates to the list's.
  void AddText(const TextLayout& layout, const glm::mat4& placement, const glm::vec4& color);

  /// What is added from now on shows only within `clip`.
  void SetClip(const std::optional<Rect>& clip) { m_clip = clip; }

  [[nodiscard]] std::span<const Vertex> GetVertices() const { return m_vertices; }
  [[nodiscard]] std::span<const Run> GetRuns() const { return m_runs; }
  void Clear();

 private:
  /// A line round a rounded rectangle, and the colour that it has there.
  struct Contour {
    float inset;
    glm::vec4 color;
  };

  /// Counts vertices that are about to be added. `texture` is null unless they show one.
  void Extend(std::size_t count, const Texture* texture = nullptr);
  void AddQuad(const TextLayout::Glyph& quad, float page, const glm::mat4& placement, const glm::vec4& color);
  void AddBands(const Rect& rect, float radius, std::span<const Contour> contours, bool isFilled);

  std::vector<Vertex> m_vertices;
  std::vector<Run> m_runs;
  std::optional<Rect> m_clip;
};

}  // namespace tumbler
