#pragma once

#include <cstdint>

#include <glm/vec3.hpp>

#include <tumbler/ecs.hpp>

namespace tumbler {

/// The game's clock, a resource. A world without one has no day and night.
struct TimeOfDay {
  double hour = 12.0;       ///< From 0 up to 24.
  float timeScale = 60.0f;  ///< Seconds on this clock to a second of the game. Negative runs it backwards.
  bool paused = false;
  std::int32_t dayCount = 0;  ///< Midnights passed.
  float latitude = 30.0f;     ///< Degrees north, by which the noon sun leans south, towards +Z.
};

/// The light of the sky, a resource that TimeOfDaySystem writes. Colours are linear.
struct SunState {
  glm::vec3 direction{0.0f, -1.0f, 0.0f};  ///< The unit vector along which sunlight travels.
  glm::vec3 color{1.0f};
  float intensity = 1.0f;  ///< 1 in full day, and 0 from sunset to sunrise.
  glm::vec3 ambientColor{0.0f};

  friend bool operator==(const SunState&, const SunState&) = default;
};

/// The sky at an equinox: the sun rises at 06:00 in the east, which is +X, and sets at 18:00.
[[nodiscard]] SunState ComputeSunState(const TimeOfDay& time);

/// Advances the TimeOfDay resource, if there is one, and sets SunState from it even while it is paused.
class TimeOfDaySystem final : public ISystem {
 public:
  void Update(World& world, float deltaTime) override;
  [[nodiscard]] const char* GetName() const override { return "TimeOfDaySystem"; }
};

}  // namespace tumbler
