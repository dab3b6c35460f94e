#pragma once

#include <span>
#include <vector>

#include <glm/vec3.hpp>

#include <tumbler/ecs.hpp>

namespace tumbler {

/// Moves the air. Where zones overlap, their winds add up.
struct WindZoneComponent {
  enum class Type {
    Directional,  ///< Blows everywhere.
    Spherical,    ///< Blows away from the entity, and fades to nothing at `radius`.
  };

  Type type = Type::Directional;
  glm::vec3 direction{1.0f, 0.0f, 0.0f};  ///< Of a Directional zone. It turns with the entity.
  float mainStrength = 1.0f;              ///< Metres a second.
  float turbulence = 0.5f;                ///< Eddies, as a share of the strength.
  float pulseFrequency = 0.0f;            ///< Gusts a second, from half to one and a half times the strength.
  float radius = 10.0f;
  bool affectsParticles = true;
  bool affectsPlants = true;
  bool affectsCloth = true;
  double time = 0.0;  ///< Seconds for which it has blown.
};

enum class WindTarget { Particles, Plants, Cloth };

/// The wind on one kind of thing at one moment, ready to be sampled at many points and from any thread.
class WindField {
 public:
  static constexpr float kEddiesPerMetre = 0.37f;

  /// One zone's wind, or the weather's.
  struct Source {
    enum class Kind {
      Directional,
      Spherical,
      /// Directional within `extents` of the centre, and giving way over `radius` beyond. Where it blows, it
      /// takes the place of the sources before it, which are all weather.
      WeatherZone,
    };

    Kind kind = Kind::Directional;
    glm::vec3 center{0.0f};
    glm::vec3 direction{0.0f};
    glm::vec3 phases{0.0f};  ///< Of the eddies, in turns.
    float strength = 0.0f;
    float turbulence = 0.0f;
    float radius = 0.0f;
    glm::vec3 extents{0.0f};
  };

  /// Takes in the world's active weather and zones, reusing its memory.
  void Gather(const World& world, WindTarget target);

  [[nodiscard]] bool IsCalm() const { return m_sources.empty(); }
  /// The air's velocity, in metres a second.
  [[nodiscard]] glm::vec3 Sample(const glm::vec3& position) const;
  /// For a shader that works out the same.
  [[nodiscard]] std::span<const Source> GetSources() const { return m_sources; }

 private:
  std::vector<Source> m_sources;
};

/// Advances each active zone's `time`, which drives its gusts and eddies.
class WindSystem final : public ISystem {
 public:
  void Update(World& world, float deltaTime) override;
  [[nodiscard]] const char* GetName() const override { return "WindSystem"; }
};

}  // namespace tumbler
