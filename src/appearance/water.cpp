#include <tumbler/appearance/water.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

#include <glm/geometric.hpp>
#include <glm/mat2x2.hpp>
#include <glm/matrix.hpp>
#include <glm/trigonometric.hpp>

#include <tumbler/scene/active.hpp>
#include <tumbler/scene/math.hpp>
#include <tumbler/scene/transform.hpp>

#include "describe.hpp"
#include "scene/shared/checks.hpp"

namespace tumbler {
namespace {

constexpr double kRadiansPerTurn = 2.0 * std::numbers::pi;
constexpr double kWaveGravity = 9.81;
/// The most that the waves together may squeeze the surface. At 1 a crest would loop.
constexpr float kMostSqueeze = 0.5f;

struct WaveShare {
  float length;
  float height;
  float heading;  ///< Degrees from waveDirection.
  double start;   ///< Turns, so that the crests do not all meet in the middle at first.
};

// The lengths are unrelated, so that the pattern takes long to repeat.
constexpr std::array<WaveShare, 4> kWaveShares = {{{1.0f, 0.46f, 0.0f, 0.0},
                                                   {0.61f, 0.27f, 27.0f, 0.37},
                                                   {0.37f, 0.17f, -38.0f, 0.71},
                                                   {0.23f, 0.10f, 63.0f, 0.19}}};

void VerifyWater(const WaterPlaneComponent& water) {
  using detail::kLargest;
  using detail::RequireRange;
  for (int axis = 0; axis < 2; ++axis) {
    RequireRange(water.size[axis], 0.0f, 1e6f, "size");
    detail::RequireFinite(water.waveDirection[axis], "waveDirection");
  }
  RequireRange(water.shallowColor, 0.0f, kLargest, "shallowColor");
  RequireRange(water.deepColor, 0.0f, kLargest, "deepColor");
  RequireRange(water.clarity, 0.001f, kLargest, "clarity");
  RequireRange(water.waveHeight, 0.0f, 100.0f, "waveHeight");
  RequireRange(water.waveSpeed, 0.0f, 100.0f, "waveSpeed");
  RequireRange(water.waveLength, 0.1f, 1e4f, "waveLength");
  RequireRange(water.reflection, 0.0f, 1.0f, "reflection");
  RequireRange(water.refraction, 0.0f, 1.0f, "refraction");
  RequireRange(water.foam, 0.0f, 1.0f, "foam");
  RequireRange(water.depth, 0.0f, 1e6f, "depth");
  if (!(std::abs(water.time) < 1e15)) detail::Fail({"time is not finite"});
}

/// The water that the waves have carried over a point.
struct WaterParcel {
  float height = 0.0f;
  glm::vec2 rise{0.0f};     ///< How the height changes with the place of rest.
  glm::mat2 stretch{1.0f};  ///< How X and Z do.
};

/// Newton's method on the sideways shift, which is small however far out the point is.
WaterParcel FindParcel(const std::array<WaterSurface::Wave, 4>& waves, glm::vec2 point) {
  constexpr int kMostRounds = 8;
  constexpr float kNearEnough = 1e-4f;
  std::array<float, 4> angles{};
  for (std::size_t i = 0; i < waves.size(); ++i) {
    const double along = glm::dot(glm::dvec2(waves[i].direction), glm::dvec2(point));
    const double turns = (along * waves[i].wavenumber - waves[i].phase) / kRadiansPerTurn;
    angles[i] = static_cast<float>((turns - std::floor(turns)) * kRadiansPerTurn);
  }

  glm::vec2 rest(0.0f);  // From the point.
  for (int round = 1;; ++round) {
    WaterParcel parcel;
    glm::vec2 miss = rest;
    for (std::size_t i = 0; i < waves.size(); ++i) {
      const WaterSurface::Wave& wave = waves[i];
      const glm::vec2 slope = wave.wavenumber * wave.direction;
      const auto [sine, cosine] = SinCos(glm::degrees(angles[i] + glm::dot(slope, rest)));
      miss += wave.lean * cosine * wave.direction;
      parcel.height += wave.amplitude * sine;
      parcel.rise += wave.amplitude * cosine * slope;
      parcel.stretch -= glm::outerProduct(wave.lean * sine * wave.direction, slope);
    }
    if (round == kMostRounds || !(glm::dot(miss, miss) > kNearEnough * kNearEnough)) return parcel;
    rest -= glm::inverse(parcel.stretch) * miss;
  }
}

}  // namespace

WaterSurface::WaterSurface(const WaterPlaneComponent& water) {
  VerifyWater(water);
  const float heading = Atan2(water.waveDirection.y, water.waveDirection.x);
  float squeeze = 0.0f;
  for (std::size_t i = 0; i < m_waves.size(); ++i) {
    const WaveShare& share = kWaveShares[i];
    const auto [sine, cosine] = SinCos(heading + share.heading);
    const double wavenumber = kRadiansPerTurn / (static_cast<double>(water.waveLength) * share.length);
    const double turns = share.start + water.time * std::sqrt(kWaveGravity * wavenumber) / kRadiansPerTurn;
    m_waves[i] = {.direction = {cosine, sine},
                  .wavenumber = static_cast<float>(wavenumber),
                  .phase = static_cast<float>((turns - std::floor(turns)) * kRadiansPerTurn),
                  .amplitude = 0.5f * water.waveHeight * share.height};
    squeeze += m_waves[i].amplitude * m_waves[i].wavenumber;
  }
  for (Wave& wave : m_waves) wave.lean = wave.amplitude * kMostSqueeze / std::max(squeeze, kMostSqueeze);
}

float WaterSurface::GetHeight(glm::vec2 point) const { return FindParcel(m_waves, point).height; }

glm::vec3 WaterSurface::GetNormal(glm::vec2 point) const {
  const WaterParcel parcel = FindParcel(m_waves, point);
  const glm::vec2 slope = parcel.rise * glm::inverse(parcel.stretch);
  return glm::normalize(glm::vec3(-slope.x, 1.0f, -slope.y));
}

std::optional<float> GetWaterHeight(const World& world, const glm::vec3& point) {
  std::optional<float> highest;
  world.GetEntitiesWith<WaterPlaneComponent>().each([&](EntityID entity, const WaterPlaneComponent& water) {
    const auto* pose = world.TryGetComponent<Transform>(entity);
    const glm::vec3 center = pose != nullptr ? pose->position : glm::vec3(0.0f);
    const glm::vec2 at(point.x - center.x, point.z - center.z);
    if (!glm::all(glm::lessThanEqual(glm::abs(at), 0.5f * water.size)) || !IsActive(world, entity)) return;
    try {
      const float height = center.y + WaterSurface(water).GetHeight(at);
      highest = std::max(height, highest.value_or(height));
    } catch (const Error&) {
      return;  // Physics and drawing report it.
    }
  });
  return highest;
}

void detail::DescribeWaterTypes(Schema& schema) {
  using Water = WaterPlaneComponent;
  schema.AddComponent<Water>("WaterPlaneComponent")
      .Describe("A rectangle of water at the entity's position, which is neither turned nor scaled.")
      .Field("size", &Water::size)
      .Range(0, 1e6)
      .Describe("Along X and Z.")
      .Field("shallowColor", &Water::shallowColor)
      .AtLeast(0)
      .Field("deepColor", &Water::deepColor)
      .AtLeast(0)
      .Field("clarity", &Water::clarity)
      .Above(0)
      .Describe("Metres of water that hide 63% of what is behind.")
      .Field("waveHeight", &Water::waveHeight)
      .Range(0, 100)
      .Describe("From the lowest trough to the highest crest.")
      .Field("waveSpeed", &Water::waveSpeed)
      .Range(0, 100)
      .Field("waveLength", &Water::waveLength)
      .Range(0.1, 1e4)
      .Describe("Of the longest.")
      .Field("waveDirection", &Water::waveDirection)
      .Describe("X and Z.")
      .Field("reflection", &Water::reflection)
      .Range(0, 1)
      .Field("refraction", &Water::refraction)
      .Range(0, 1)
      .Field("foam", &Water::foam)
      .Range(0, 1)
      .Field("floatsBodies", &Water::floatsBodies)
      .Field("depth", &Water::depth)
      .Range(0, 1e6)
      .Describe("How far down it lifts bodies.")
      .Field("time", &Water::time)
      .Validate([](const Water& water) -> std::string {
        try {
          VerifyWater(water);
          return "";
        } catch (const Error& error) {
          return error.what();
        }
      });
}

}  // namespace tumbler
