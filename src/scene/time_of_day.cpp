#include <tumbler/scene/time_of_day.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

#include <glm/common.hpp>

#include <tumbler/scene/math.hpp>

namespace tumbler {
namespace {

constexpr double kHoursPerDay = 24.0;
constexpr double kSecondsPerHour = 3600.0;
constexpr double kDegreesPerHour = 360.0 / kHoursPerDay;

constexpr glm::vec3 kLowSun{1.0f, 0.45f, 0.2f};
constexpr glm::vec3 kHighSun{1.0f, 0.98f, 0.94f};
constexpr glm::vec3 kNightSky{0.01f, 0.015f, 0.04f};
constexpr glm::vec3 kDaySky{0.25f, 0.3f, 0.38f};

/// Rises smoothly from 0 to 1 as the sun climbs between two elevations, in degrees.
float Ramp(float from, float to, float elevation) { return glm::smoothstep(from, to, elevation); }

void AddHours(TimeOfDay& time, double hours) {
  const double total = time.hour + hours;
  if (!std::isfinite(total)) throw Error("TimeOfDaySystem: TimeOfDay's hour and timeScale must be finite");
  const double days = std::floor(total / kHoursPerDay);
  time.hour = std::clamp(total - days * kHoursPerDay, 0.0, std::nextafter(kHoursPerDay, 0.0));
  using Limits = std::numeric_limits<std::int32_t>;
  time.dayCount =
      static_cast<std::int32_t>(std::clamp<double>(time.dayCount + days, Limits::min(), Limits::max()));
}

}  // namespace

SunState ComputeSunState(const TimeOfDay& time) {
  const auto [west, high] = SinCos(static_cast<float>((time.hour - 12.0) * kDegreesPerHour));
  const auto [south, up] = SinCos(time.latitude);
  const glm::vec3 toSun{-west, high * up, high * south};
  const float elevation = Asin(toSun.y);
  return {.direction = glm::vec3(0.0f) - toSun,
          .color = glm::mix(kLowSun, kHighSun, Ramp(0.0f, 30.0f, elevation)),
          .intensity = Ramp(0.0f, 10.0f, elevation),
          .ambientColor = glm::mix(kNightSky, kDaySky, Ramp(-12.0f, 15.0f, elevation))};
}

void TimeOfDaySystem::Update(World& world, float deltaTime) {
  auto* time = world.TryGetResource<TimeOfDay>();
  if (time == nullptr) return;
  AddHours(*time, time->paused ? 0.0 : static_cast<double>(deltaTime) * time->timeScale / kSecondsPerHour);

  auto* sun = world.TryGetResource<SunState>();
  if (sun == nullptr) sun = &world.SetResource<SunState>();
  *sun = ComputeSunState(*time);
}

}  // namespace tumbler
