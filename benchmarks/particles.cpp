// A frame of a fountain in full flow, in which a sixtieth of a second's particles end and as many are born.

#include <cmath>

#include <tumbler/appearance/particle_system.hpp>
#include <tumbler/scene/wind.hpp>

#include "harness.hpp"

namespace bench {
namespace {

constexpr float kFrame = 1.0f / 60;
constexpr float kLifetime = 4;
constexpr int kWarmingFrames = 270;  // Over a lifetime.
constexpr float kSpeed = 5;
constexpr float kGravity = -9.81f;
constexpr float kDrag = 0.5f;
constexpr float kWind = 3;
constexpr float kTurbulence = 0.5f;

/// The mean height to the nearest four metres, since eddies carry no two runs alike.
std::uint64_t SumUp(const std::vector<float>& heights) {
  double sum = 0;
  for (const float height : heights) sum += height;
  return static_cast<std::uint64_t>(std::llround(sum / static_cast<double>(heights.size()) / 4));
}

template <bool kIsWindy>
struct Fountain : Trial {
  explicit Fountain(const Population& population) : size(population.size) {
    if (kIsWindy) world.Spawn(tumbler::WindZoneComponent{.mainStrength = kWind, .turbulence = kTurbulence});
    emitter =
        world.Spawn(tumbler::ParticleEmitterComponent{.maxParticles = static_cast<int>(size),
                                                      .emissionRate = static_cast<float>(size) / kLifetime,
                                                      .velocity = {0, kSpeed, 0},
                                                      .lifetime = kLifetime,
                                                      .gravity = {0, kGravity, 0},
                                                      .drag = kDrag});
    for (int frame = 0; frame < kWarmingFrames; ++frame) system.Update(world, kFrame);
  }

  std::size_t Run() override {
    system.Update(world, kFrame);
    return size;
  }
  std::uint64_t Checksum() override {
    return SumUp(world.GetResource<tumbler::ParticleSystem>().pools.at(emitter).positions[1]);
  }

  std::size_t size;
  tumbler::World world;
  tumbler::ParticleUpdateSystem system;
  tumbler::EntityID emitter;
};

/// The same sums in one loop that the compiler vectorises. A particle that ends starts again in its place.
template <bool kIsWindy>
struct PlainFountain : Trial {
  explicit PlainFountain(const Population& population)
      : size(population.size),
        x(size),
        y(size),
        z(size),
        vx(size),
        vy(size),
        vz(size),
        age(size),
        rate(size, 1 / kLifetime) {
    for (std::size_t i = 0; i < size; ++i) age[i] = static_cast<float>(i) / static_cast<float>(size);
    for (int frame = 0; frame < kWarmingFrames; ++frame) PlainFountain::Run();
  }

  static float GetEddy(float across) {
    const float turns = 0.37f * across - 0.5f;
    const float part = turns - ((turns + 12'582'912.0f) - 12'582'912.0f);
    return 4 * kFrame * kWind * kTurbulence * part * (2 * std::abs(part) - 1);
  }

  static void Move(std::size_t count, float* __restrict x, float* __restrict y, float* __restrict z,
                   float* __restrict vx, float* __restrict vy, float* __restrict vz, float* __restrict age,
                   const float* __restrict rate) {
    const float kept = std::exp(-kDrag * kFrame);
    const float travel = (1 - kept) / kDrag;
    const float fall = (kFrame - travel) / kDrag;
    for (std::size_t i = 0; i < count; ++i) {
      glm::vec3 at(x[i] + travel * vx[i], y[i] + travel * vy[i] + fall * kGravity, z[i] + travel * vz[i]);
      if (kIsWindy)
        at += glm::vec3(kFrame * kWind + GetEddy(at.y + at.z), GetEddy(at.z + at.x), GetEddy(at.x + at.y));
      x[i] = at.x;
      y[i] = at.y;
      z[i] = at.z;
      vx[i] *= kept;
      vy[i] = kept * vy[i] + travel * kGravity;
      vz[i] *= kept;
      age[i] += rate[i] * kFrame;
    }
  }

  std::size_t Run() override {
    Move(size, x.data(), y.data(), z.data(), vx.data(), vy.data(), vz.data(), age.data(), rate.data());
    // They end in turn, so it need not search.
    for (; age[oldest] >= 1; oldest = (oldest == 0 ? size : oldest) - 1) {
      x[oldest] = y[oldest] = z[oldest] = vx[oldest] = vz[oldest] = 0;
      vy[oldest] = kSpeed;
      age[oldest] -= 1;
    }
    return size;
  }
  std::uint64_t Checksum() override { return SumUp(y); }

  std::size_t size;
  std::size_t oldest = size - 1;
  std::vector<float> x, y, z, vx, vy, vz, age, rate;
};

}  // namespace

void EnterParticles(Suite& suite) {
  suite.Time<Fountain<false>>("particles-calm", "world");
  suite.Time<PlainFountain<false>>("particles-calm", "arrays");
  suite.Time<Fountain<true>>("particles-windy", "world");
  suite.Time<PlainFountain<true>>("particles-windy", "arrays");
}

}  // namespace bench
