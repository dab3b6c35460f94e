#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <string>
#include <vector>

#include <tumbler/appearance/particle_emitter.hpp>
#include <tumbler/ecs.hpp>

namespace tumbler {

/// An unlit ribbon through some points, which turns toward the viewer. Colours are linear.
struct LineRendererComponent {
  std::vector<glm::vec3> points{};  ///< In the entity's own coordinates.
  float startWidth = 0.1f;
  float endWidth = 0.1f;
  glm::vec4 startColor{1.0f};
  glm::vec4 endColor{1.0f};
  bool loop = false;
  std::string texturePath{};  ///< Stretched along it, from left to right.
  EffectBlend blend = EffectBlend::Alpha;
};

/// The same behind a moving entity, where it starts. It is for the eye alone.
struct TrailRendererComponent {
  static constexpr std::size_t kMaxPoints = 4096;

  float lifetime = 2.0f;
  float minVertexDistance = 0.1f;
  float startWidth = 0.1f;
  float endWidth = 0.1f;
  glm::vec4 startColor{1.0f};
  glm::vec4 endColor{1.0f, 1.0f, 1.0f, 0.0f};
  std::string texturePath{};
  EffectBlend blend = EffectBlend::Alpha;
};

/// Where an entity has been. It outlasts the component until it has faded.
struct Trail {
  struct Point {
    glm::vec3 position{0.0f};
    float age = 0.0f;
  };

  std::deque<Point> points{};  ///< The newest first. Only the last may be past the lifetime.

  // As they last were.
  TrailRendererComponent renderer{};
  glm::vec3 head{0.0f};
  std::uint32_t mask = 0xFFFFFFFF;  ///< Of its VisibilityMaskComponent.
  bool isParked = false;
};

/// A transient resource, which TrailSystem makes.
struct Trails {
  std::map<EntityID, Trail> byEntity{};
};

/// A frame system that lays and ages trails. A move of over 200 m/s counts as a jump, and clears the trail.
class TrailSystem final : public ISystem {
 public:
  TrailSystem() = default;
  /// Follows the level's pause and time scale. It must be there whenever the system runs.
  explicit TrailSystem(const Level* level) : m_level(level) {}

  void Update(World& world, float deltaTime) override;
  [[nodiscard]] const char* GetName() const override { return "TrailSystem"; }

 private:
  const Level* m_level = nullptr;
  glm::dvec3 m_origin{0.0};
};

}  // namespace tumbler
