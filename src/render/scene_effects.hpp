#pragma once

#include <variant>

#include <tumbler/appearance/billboard.hpp>
#include <tumbler/appearance/particle_system.hpp>
#include <tumbler/appearance/ribbon.hpp>

#include "geometry.hpp"
#include "scene_inputs.hpp"

namespace tumbler::detail {

/// As quad.frag has them.
struct QuadStyle {
  static constexpr std::uint32_t kAdditive = 1;
  static constexpr std::uint32_t kLit = 2;
  static constexpr std::uint32_t kSpot = 4;
  static constexpr std::uint32_t kPlaceholder = 8;
};

struct RibbonPoint {
  glm::vec3 position{0.0f};
  float share = 0.0f;  ///< Of the way from its start to its end.
  float width = 0.0f;
  glm::vec4 color{1.0f};
};

/// Something that is drawn as quads which face the viewer, and takes one place among what is transparent.
struct Effect {
  struct Particles {
    const ParticlePool* pool;
    BonePose frame;  ///< That the pool's coordinates are in.
  };
  struct Billboard {
    const BillboardComponent* component;
    glm::vec2 extents;
  };
  struct Ribbon {
    std::size_t first;  ///< Of SceneEffects' points.
    std::size_t count;
    bool loops;  ///< Its last point is its first again.
  };

  std::variant<Particles, Billboard, Ribbon> shape;
  Bounds bounds{};
  std::uint32_t mask = 0;
  std::uint32_t style = 0;
  SDL_GPUTexture* texture = nullptr;
};

/// Lists the particles, billboards, lines and trails of a frame.
class SceneEffects {
 public:
  void Update(SceneInputs& inputs);

  [[nodiscard]] std::span<const Effect> Get() const { return m_effects; }
  [[nodiscard]] std::span<const RibbonPoint> GetPoints(const Effect::Ribbon& ribbon) const {
    return std::span(m_points).subspan(ribbon.first, ribbon.count);
  }
  /// Whether any fades where it meets what is behind it.
  [[nodiscard]] bool HasSoftParticles() const { return m_hasSoftParticles; }

 private:
  void Add(SceneInputs& inputs, Effect effect, const std::string& texture, EffectBlend blend);
  void AddParticles(SceneInputs& inputs, EntityID entity, const ParticlePool& pool);
  void AddLine(SceneInputs& inputs, const LineRendererComponent& line, const Placement& placement);
  void AddTrail(SceneInputs& inputs, EntityID entity, const Trail& trail);
  /// Of the points from `first` on, which have their positions and shares.
  template <class Renderer>
  void AddRibbon(SceneInputs& inputs, const Renderer& renderer, std::size_t first, std::uint32_t mask,
                 bool loops);

  std::vector<Effect> m_effects;
  std::vector<RibbonPoint> m_points;
  bool m_hasSoftParticles = false;
};

}  // namespace tumbler::detail
