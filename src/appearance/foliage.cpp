#include <tumbler/appearance/foliage.hpp>

#include <cmath>
#include <string>

#include <tumbler/scene/math.hpp>
#include <tumbler/scene/random.hpp>

#include "scene/shared/checks.hpp"

namespace tumbler {
namespace {

double CountSpots(const FoliageVolumeComponent& volume, const FoliageSpecies& species) {
  return std::round(4.0 * volume.extents.x * volume.extents.z * species.density * volume.densityScale);
}

/// Smooth, from 0 to 1, with features about 1 across.
float GetPatchNoise(const Random& random, glm::vec2 point) {
  const glm::vec2 cell = glm::floor(point);
  const glm::vec2 share = glm::smoothstep(0.0f, 1.0f, point - cell);
  const auto at = [&](int right, int down) {
    const auto toBits = [](float index) {
      return static_cast<std::uint32_t>(static_cast<std::int64_t>(index));
    };
    const glm::vec2 corner = cell + glm::vec2(right, down);
    return random.Fork(std::uint64_t{toBits(corner.x)} << 32 | toBits(corner.y)).NextFloat();
  };
  return glm::mix(glm::mix(at(0, 0), at(1, 0), share.x), glm::mix(at(0, 1), at(1, 1), share.x), share.y);
}

/// From -1 to 1 each way. Steps by powers of the plastic number spread any run of spots evenly, and a jitter
/// of about their spacing hides the rows.
glm::vec2 PickSpot(std::uint64_t index, const glm::dvec2& start, Random& own) {
  constexpr glm::dvec2 kStep{0.7548776662466927, 0.5698402909980532};
  const auto number = static_cast<double>(index + 1);
  const glm::dvec2 jitter = glm::dvec2{own.NextFloat(), own.NextFloat()} * 0.7 / std::sqrt(number);
  return 2.0 * glm::fract(start + number * kStep + jitter) - 1.0;
}

BonePose PosePlant(const FoliageSpecies& species, glm::vec2 spot, const GroundPoint& ground, Random& own) {
  const auto [sine, cosine] = SinCos(own.Range(0.0f, 180.0f));
  const glm::vec3 up = glm::normalize(glm::mix(glm::vec3(0, 1, 0), ground.normal, species.alignToGround));
  const glm::quat lean = glm::normalize(glm::quat::wxyz(1.0f + up.y, up.z, 0.0f, -up.x));
  return {{spot.x, ground.height, spot.y},
          lean * glm::quat::wxyz(cosine, 0.0f, sine, 0.0f),
          glm::vec3(own.Range(species.minScale, species.maxScale))};
}

}  // namespace

void FoliageVolumeComponent::Verify() const {
  using namespace detail;
  constexpr float kWidest = 1e5f;
  constexpr float kSmallestPatch = 0.01f;
  RequireRange(extents, 0.0f, kWidest, "extents");
  RequireRange(densityScale, 0.0f, kLargest, "densityScale");
  RequireRange(minSlope, 0.0f, 90.0f, "minSlope");
  RequireRange(maxSlope, minSlope, 90.0f, "maxSlope");
  RequireFinite(minAltitude, "minAltitude");
  RequireRange(maxAltitude, minAltitude, kLargest, "maxAltitude");
  RequireRange(cullDistance, 0.0f, kLargest, "cullDistance");
  double count = 0.0;
  for (const FoliageSpecies& kind : species) {
    RequireRange(kind.density, 0.0f, kLargest, "density");
    RequireRange(kind.density * densityScale, 0.0f, kMaxDensity, "density times densityScale");
    RequireRange(kind.minScale, 0.0f, kWidest, "minScale");
    RequireRange(kind.maxScale, kind.minScale, kWidest, "maxScale");
    if (kind.patchSize != 0.0f) RequireRange(kind.patchSize, kSmallestPatch, kLargest, "patchSize");
    RequireRange(kind.alignToGround, 0.0f, 1.0f, "alignToGround");
    RequireRange(kind.sway, 0.0f, 1.0f, "sway");
    count += CountSpots(*this, kind);
  }
  if (count <= kMaxPlants) return;
  const auto write = [](double number) { return std::to_string(std::llround(number)); };
  Fail({"its density and extents come to ", write(count), " plants, past the limit of ", write(kMaxPlants)});
}

std::vector<Plant> ScatterFoliage(const FoliageVolumeComponent& volume, float altitude,
                                  FunctionRef<std::optional<GroundPoint>(glm::vec2)> findGround) {
  volume.Verify();
  constexpr float kRounding = 1e-5f;
  const float flattest = Cos(volume.minSlope) + kRounding;
  const float steepest = Cos(volume.maxSlope) - kRounding;
  const auto suits = [&](const GroundPoint& ground) {
    return ground.normal.y >= steepest && ground.normal.y <= flattest &&
           std::abs(ground.height) <= volume.extents.y && altitude + ground.height >= volume.minAltitude &&
           altitude + ground.height <= volume.maxAltitude;
  };

  std::vector<Plant> plants;
  for (std::size_t kind = 0; kind < volume.species.size(); ++kind) {
    const FoliageSpecies& species = volume.species[kind];
    Random random = Random{volume.seed}.Fork(kind);
    const Random patches{random.NextBits()};
    const glm::dvec2 start{random.NextFloat(), random.NextFloat()};
    const auto count = static_cast<std::uint64_t>(CountSpots(volume, species));
    for (std::uint64_t index = 0; index < count; ++index) {
      Random own = random.Fork(index);
      const glm::vec2 spot = PickSpot(index, start, own) * glm::vec2(volume.extents.x, volume.extents.z);
      if (species.patchSize > 0.0f &&
          GetPatchNoise(patches, spot / species.patchSize) < own.Range(0.4f, 0.6f))
        continue;
      if (const std::optional<GroundPoint> ground = findGround(spot); ground && suits(*ground))
        plants.push_back({kind, PosePlant(species, spot, *ground, own)});
    }
  }
  return plants;
}

}  // namespace tumbler
