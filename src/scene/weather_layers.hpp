#pragma once

#include <tumbler/ecs/function_ref.hpp>
#include <tumbler/scene/weather.hpp>

namespace tumbler::detail {

/// One active WeatherComponent, as it is now.
struct WeatherLayer {
  WeatherState state{};
  bool isGlobal = true;
  glm::vec3 center{0.0f};
  glm::vec3 extents{0.0f};
  float blendDistance = 0.0f;  ///< Above 0.
  double time = 0.0;
};

/// The first global weather, and then the zones in slot order.
void ForEachWeatherLayer(const World& world, FunctionRef<void(const WeatherLayer&)> visit);

/// 1 inside a zone's box, and 0 from `blendDistance` outside it. `away` is from its centre.
[[nodiscard]] float GetZoneShare(const glm::vec3& away, const glm::vec3& extents, float blendDistance);

}  // namespace tumbler::detail
