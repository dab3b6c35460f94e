#pragma once

#include <optional>

#include <tumbler/gameplay/action.hpp>
#include <tumbler/scene/weather.hpp>

namespace tumbler {

namespace conditions {

/// The weather where the subject is, or with no subject the global weather, is set to this type.
struct Weather {
  WeatherComponent::Type type = WeatherComponent::Type::Clear;
  [[nodiscard]] bool Test(const World& world, const Scope& scope) const;
};

}  // namespace conditions

namespace actions {

/// Changes the subject's WeatherComponent or, if it has none, the global weather, which is made if need be.
struct SetWeather {
  WeatherComponent::Type type = WeatherComponent::Type::Clear;
  float intensity = 1.0f;
  std::optional<float> transitionTime{};
  void Run(ActionContext& context) const;
};

}  // namespace actions

namespace triggers {

/// About the entity that has the weather.
struct Lightning {
  using Event = LightningStruck;

  [[nodiscard]] static std::optional<Scope> Match(const LightningStruck& strike) {
    return Scope{strike.weather};
  }
};

}  // namespace triggers

}  // namespace tumbler
