#pragma once

#include <optional>

#include <glm/vec3.hpp>

#include <tumbler/ecs.hpp>

namespace tumbler {

/// What the weather comes to at one place and moment.
struct WeatherState {
  glm::vec3 wind{0.0f};  ///< Metres a second, gusts aside.
  float rain = 0.0f;     ///< From 0 to 1, as are the snow and the clouds.
  float snow = 0.0f;
  float cloudCover = 0.0f;
  float fogDensity = 0.0f;  ///< Exponential, and added to any other fog.
  float light = 1.0f;       ///< The share of the daylight that gets through.
  float lightning = 0.0f;   ///< Strikes a minute.
  float flash = 0.0f;       ///< 1 as lightning strikes, and soon 0 again.

  friend bool operator==(const WeatherState&, const WeatherState&) = default;
};

/// The weather everywhere, or in a box about the entity's position. Write any of its settings and it blends
/// there.
struct WeatherComponent {
  enum class Type { Clear, Cloudy, Rain, Snow, Fog, Storm };

  Type type = Type::Clear;
  float intensity = 1.0f;       ///< From 0, which is as Clear, to 1.
  std::optional<float> wind{};  ///< Metres a second, in place of the type's own.
  glm::vec3 windDirection{1.0f, 0.0f, 0.0f};
  float transitionTime = 3.0f;

  bool isGlobal = true;
  glm::vec3 extents{50.0f};     ///< Of a zone, which is neither turned nor scaled.
  float blendDistance = 20.0f;  ///< Metres outside a zone over which it gives way.

  // Set by WeatherSystem. New weather is there at once, with no transition.
  bool isStarted = false;
  WeatherState from{};
  WeatherState to{};
  WeatherState current{};
  double elapsed = 0.0;  ///< Of the transition.
  double time = 0.0;     ///< Seconds for which it has run, which drive its gusts.
};

/// Sent for each strike, such as for thunder.
struct LightningStruck {
  EntityID weather{};
};

/// Blends each WeatherComponent towards its settings, and makes lightning.
class WeatherSystem final : public ISystem {
 public:
  /// The first active global weather, or else clear, with each active zone blended over it in slot order.
  [[nodiscard]] static WeatherState Sample(const World& world, const glm::vec3& position);

  void Update(World& world, float deltaTime) override;
  [[nodiscard]] const char* GetName() const override { return "WeatherSystem"; }
};

}  // namespace tumbler
