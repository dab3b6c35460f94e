#include <tumbler/scene/random.hpp>

#include <cmath>
#include <string>

#include <glm/geometric.hpp>

#include <tumbler/ecs.hpp>
#include <tumbler/scene/math.hpp>

namespace tumbler {
namespace {

// The constants are those of SplitMix64 (Steele, Lea and Flood).
constexpr std::uint64_t kStride = 0x9E3779B97F4A7C15;

std::uint64_t Scramble(std::uint64_t bits) {
  bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
  bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
  return bits ^ (bits >> 31);
}

template <class Number>
void CheckBounds(const char* operation, Number low, Number high) {
  if (low <= high) return;
  throw Error(std::string(operation) + ": the low bound " + std::to_string(low) +
              " must not be above the high bound " + std::to_string(high));
}

}  // namespace

std::uint64_t Random::NextBits() { return Scramble(seed + ++draws * kStride); }

float Random::NextFloat() { return static_cast<float>(NextBits() >> 40) * 0x1p-24f; }

float Random::Range(float low, float high) {
  CheckBounds("Random::Range", low, high);
  const auto value = static_cast<float>(low + (static_cast<double>(high) - low) * NextFloat());
  return value < high ? value : low;  // Rounding can reach the excluded bound.
}

int Random::RangeInt(int low, int high) {
  CheckBounds("Random::RangeInt", low, high);
  const auto count = static_cast<std::uint64_t>(std::int64_t{high} - low + 1);
  const std::uint64_t surplus = (0 - count) % count;  // 2^64 modulo count: these would favour low results.
  std::uint64_t bits = NextBits();
  while (bits < surplus) bits = NextBits();
  return static_cast<int>(low + static_cast<std::int64_t>(bits % count));
}

bool Random::Chance(float probability) { return NextFloat() < probability; }

float Random::Normal(float mean, float deviation) {
  // Box and Muller's transform.
  const float radius = std::sqrt(-2.0f * Log(1.0f - NextFloat()));
  return mean + deviation * radius * Cos(360.0f * NextFloat());
}

glm::vec3 Random::Direction() {
  // Equal bands of height on a sphere have equal areas.
  const float height = Range(-1.0f, 1.0f);
  const float radius = std::sqrt(1.0f - height * height);
  const auto [sine, cosine] = SinCos(360.0f * NextFloat());
  return {radius * cosine, height, radius * sine};
}

glm::vec3 Random::InsideSphere() {
  while (true) {
    const glm::vec3 point{Range(-1.0f, 1.0f), Range(-1.0f, 1.0f), Range(-1.0f, 1.0f)};
    if (glm::dot(point, point) < 1.0f) return point;
  }
}

Random Random::Fork(std::uint64_t key) const {
  return {.seed = Scramble(Scramble(~seed + draws * kStride) + key * kStride)};
}

}  // namespace tumbler
