#pragma once

#include <tumbler/render/render_view.hpp>
#include <tumbler/scene/weather.hpp>

#include "scene_effects.hpp"
#include "shelter.hpp"

namespace tumbler::detail {

/// As quad.vert has it. The picture's left is at the start, and its top towards `side`.
struct Quad {
  struct End {
    glm::vec3 middle;
    float along;
    glm::vec3 side;
    float
        extra;  ///< At the start, its QuadStyle; at the end, the metres over which it fades before a surface.
    glm::vec4 color;
  };

  End start;
  End end;
};

/// How far what the wind carries has gone.
struct Drifts {
  glm::dvec3 rain{0.0};
  glm::dvec3 snow{0.0};
  glm::dvec3 clouds{0.0};

  void Blow(const glm::vec3& wind, float seconds);
};

/// Turns effects into quads that face one view.
class QuadList {
 public:
  void Clear() { m_quads.clear(); }
  void Add(const RenderView& view, const SceneEffects& effects, const Effect& effect);
  /// Rain and snow round the eye.
  void AddPrecipitation(const RenderView& view, const WeatherState& weather, const Drifts& drifts,
                        Shelter& shelter);

  [[nodiscard]] std::span<const Quad> Get() const { return m_quads; }

 private:
  void AddRectangle(const glm::vec3& centre, const glm::vec3& right, const glm::vec3& up,
                    const glm::vec4& color, std::uint32_t style, float softness = 0.0f);
  void AddParticles(const RenderView& view, const Effect::Particles& particles, std::uint32_t style);
  void AddBillboard(const RenderView& view, const Effect& effect, const Effect::Billboard& board);
  void AddRibbon(const RenderView& view, std::span<const RibbonPoint> points, bool loops,
                 std::uint32_t style);

  std::vector<Quad> m_quads;
  std::vector<std::pair<float, std::uint32_t>> m_order;
};

}  // namespace tumbler::detail
