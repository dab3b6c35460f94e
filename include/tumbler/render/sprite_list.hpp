#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include <glm/mat2x2.hpp>

#include <tumbler/appearance/sprite.hpp>
#include <tumbler/render/render_view.hpp>

namespace tumbler {

/// What one flat view shows, as quads in the order to draw them. It needs no GPU.
class SpriteList {
 public:
  struct Picture {
    enum class State { None, Ready, Loading, Missing };

    State state = State::None;
    glm::vec2 size{0.0f};       ///< Pixels.
    std::uint32_t texture = 0;  ///< The renderer's own number for it.
  };

  struct Host {
    std::function<Picture(const std::string& path)> findPicture;
    std::function<void(EntityID entity, std::string_view cause)> report;
  };

  enum class Paint : std::uint32_t { Plain, Missing, Nearest, Linear, RepeatedNearest, RepeatedLinear };

  /// In pixels of the view's grid, from its top left.
  struct Quad {
    glm::vec2 corner;  ///< Where the top left of `source` goes.
    float key;         ///< The colour that is left out, as 0xRRGGBB, or -1.
    Paint paint;
    glm::vec2 right;  ///< Along the whole of its top.
    glm::vec2 down;
    glm::vec4 source;  ///< Left, top, width and height in the picture's pixels.
    glm::vec4 color;   ///< Linear.
  };

  /// Quads that one call can draw.
  struct Run {
    std::uint32_t first;
    std::uint32_t count;
    Picture picture;
  };

  /// Lower is drawn first.
  struct Order {
    int layer;
    int inLayer;
    float depth;

    friend auto operator<=>(const Order&, const Order&) = default;
  };

  /// Takes an entity's own metres to pixels of the view's grid.
  struct Frame {
    glm::dvec2 origin;
    glm::dvec2 x;
    glm::dvec2 y;

    [[nodiscard]] glm::dvec2 Turn(glm::dvec2 vector) const { return vector.x * x + vector.y * y; }
    [[nodiscard]] glm::dvec2 Apply(glm::dvec2 point) const { return origin + Turn(point); }
  };

  /// Empties it. `shift` is the world's total origin shift. The host must outlive its use.
  void Start(const RenderView& view, const Host& host, glm::dvec2 shift = {});
  /// Puts the quads in order, and finds the runs.
  void Finish();

  [[nodiscard]] std::span<const Quad> GetQuads() const { return m_quads; }
  [[nodiscard]] std::span<const Run> GetRuns() const { return m_runs; }

  // For the systems that fill it.

  [[nodiscard]] const RenderView& GetView() const { return m_view; }
  [[nodiscard]] const Host& GetHost() const { return *m_host; }
  [[nodiscard]] Frame Place(glm::vec2 position, const glm::mat2& axes, glm::vec2 scrollSpeed) const;
  /// The least and the greatest of the points of a frame that are in view. False if it has no area.
  [[nodiscard]] bool FindSeen(const Frame& frame, glm::dvec2& least, glm::dvec2& most) const;
  /// Has all but its place and source. A picture that is still loading is not drawn.
  [[nodiscard]] static Quad Style(const Picture& picture, SpriteFilter filter, const ColorKey& key,
                                  const glm::vec4& color);
  /// False if it is out of view. Those of equal order stay as they were added.
  bool Add(const Order& order, const Picture& picture, Quad quad);

 private:
  struct Group {
    Order order;
    Run run;
  };

  RenderView m_view;
  const Host* m_host = nullptr;
  Frame m_world{};
  glm::dvec2 m_unshiftedEye{0.0};
  glm::vec2 m_size{0.0f};
  std::vector<Quad> m_quads;
  std::vector<Quad> m_spare;
  std::vector<Group> m_groups;
  std::vector<Run> m_runs;
};

}  // namespace tumbler
