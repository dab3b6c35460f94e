#include "particle_motion.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include <glm/gtc/constants.hpp>

namespace tumbler::detail {
namespace {

using Emitter = ParticleEmitterComponent;

/// The exact motion under gravity and drag over some time, so that the frame rate does not show.
struct Coast {
  float kept;    ///< Of the velocity.
  float travel;  ///< Times the velocity, the way covered; times gravity, the velocity gained.
  float fall;    ///< Times gravity, the way covered.

  Coast(float drag, float seconds) {
    constexpr float kSlight = 0.05f;  // Below it, a few terms of the series are quicker and as exact.
    const float slowing = drag * seconds;
    const float falling =
        slowing < kSlight ? 0.5f - slowing * (1.0f / 6 - slowing * (1.0f / 24 - slowing * (1.0f / 120)))
                          : static_cast<float>((slowing + std::expm1(-double{slowing})) / slowing / slowing);
    const float travelling = slowing < kSlight ? 1.0f - slowing * falling : -std::expm1(-slowing) / slowing;
    kept = 1.0f - slowing * travelling;
    travel = seconds * travelling;
    fall = seconds * seconds * falling;
  }
};

/// The coordinates that a pool's particles are in.
struct PoolSpace {
  explicit PoolSpace(const ParticlePool& pool)
      : isLocal(pool.emitter.space == Emitter::Space::Local),
        origin(isLocal ? pool.pose.position : glm::vec3(0.0f)),
        axes(isLocal ? glm::mat3_cast(pool.pose.GetQuaternion()) : glm::mat3(1.0f)),
        gravity(pool.emitter.gravity * axes) {}

  [[nodiscard]] glm::vec3 Sample(const WindField& wind, const glm::vec3& position) const {
    return isLocal ? wind.Sample(origin + axes * position) * axes : wind.Sample(position);
  }

  bool isLocal;
  glm::vec3 origin;
  glm::mat3 axes;
  glm::vec3 gravity;
};

std::array<std::vector<float>*, 9> GetLists(ParticlePool& pool) {
  auto& [x, y, z] = pool.positions;
  auto& [vx, vy, vz] = pool.velocities;
  return {&x, &y, &z, &vx, &vy, &vz, &pool.ages, &pool.ageRates, &pool.dice};
}

bool IsBlown(const ParticlePool& pool, const WindField& wind) {
  return pool.emitter.windInfluence > 0.0f && !wind.IsCalm();
}

/// How far a wind that blows everywhere carries things in some time. It is WindField::Sample, written so that
/// the compiler vectorises it.
struct EvenWind {
  EvenWind() = default;
  EvenWind(const WindField::Source& wind, float seconds)
      : steady(seconds * wind.strength * wind.direction),
        gusty(4.0f * seconds * wind.strength * wind.turbulence),
        phases(wind.phases + 0.5f +
               WindField::kEddiesPerMetre * (wind.center.x + wind.center.y + wind.center.z - wind.center)) {
    if (!std::isfinite(glm::length(steady + gusty * phases))) *this = {};
  }

  [[nodiscard]] float GetEddy(float across, float phase) const {
    constexpr float kRounder = 12'582'912.0f;  // Adding it drops a float's fraction.
    const float turns = WindField::kEddiesPerMetre * across - phase;
    const float part = turns - ((turns + kRounder) - kRounder);
    return gusty * part * (2.0f * std::abs(part) - 1.0f);
  }

  [[nodiscard]] glm::vec3 Carry(const glm::vec3& at) const {
    return at + steady +
           glm::vec3(GetEddy(at.y + at.z, phases.x), GetEddy(at.z + at.x, phases.y),
                     GetEddy(at.x + at.y, phases.z));
  }

  glm::vec3 steady{0.0f};
  float gusty = 0.0f;
  glm::vec3 phases{0.0f};
};

struct ParticleStep {
  float seconds;
  Coast coast;
  glm::vec3 gravity;
  EvenWind wind{};
};

/// One loop over all the lists, since memory serves several at once far quicker than each in turn. Returns
/// how many have ended.
template <bool kIsWindy>
int StepParticles(const ParticleStep step, std::size_t count, float* __restrict x, float* __restrict y,
                  float* __restrict z, float* __restrict vx, float* __restrict vy, float* __restrict vz,
                  float* __restrict ages, const float* __restrict rates) {
  const glm::vec3 fallen = step.coast.fall * step.gravity;
  const glm::vec3 gained = step.coast.travel * step.gravity;
  int ended = 0;
  for (std::size_t i = 0; i < count; ++i) {
    glm::vec3 at = glm::vec3(x[i], y[i], z[i]) + step.coast.travel * glm::vec3(vx[i], vy[i], vz[i]) + fallen;
    if constexpr (kIsWindy) at = step.wind.Carry(at);
    x[i] = at.x;
    y[i] = at.y;
    z[i] = at.z;
    vx[i] = step.coast.kept * vx[i] + gained.x;
    vy[i] = step.coast.kept * vy[i] + gained.y;
    vz[i] = step.coast.kept * vz[i] + gained.z;
    ages[i] += rates[i] * step.seconds;
    ended += ages[i] >= 1.0f ? 1 : 0;
  }
  return ended;
}

/// `carry` gives where a position is taken to.
template <class Carry>
void CarryParticles(ParticlePool& pool, const Carry carry) {
  auto& [x, y, z] = pool.positions;
  for (std::size_t i = 0; i < x.size(); ++i) {
    const glm::vec3 at = carry(glm::vec3(x[i], y[i], z[i]));
    x[i] = at.x;
    y[i] = at.y;
    z[i] = at.z;
  }
}

/// The births of one update.
class Nursery {
 public:
  Nursery(ParticlePool& pool, const WindField& wind, const glm::vec3& from, float seconds)
      : m_pool(pool),
        m_wind(wind),
        m_space(pool),
        m_turn(m_space.isLocal ? glm::mat3(1.0f) : glm::mat3_cast(pool.pose.GetQuaternion())),
        m_place(m_space.isLocal ? glm::vec3(0.0f) : pool.pose.position),
        m_backward(m_space.isLocal ? glm::vec3(0.0f) : (from - m_place) / seconds),
        m_speed(glm::length(pool.emitter.velocity)),
        m_widest(1.0f - std::cos(glm::radians(pool.emitter.spread))) {
    const glm::vec3 along = m_speed > 0.0f ? m_turn * pool.emitter.velocity / m_speed : glm::vec3(0, 1, 0);
    const glm::vec3 across =
        glm::normalize(glm::cross(along, std::abs(along.y) < 0.9f ? glm::vec3(0, 1, 0) : glm::vec3(1, 0, 0)));
    m_cone = {across, glm::cross(along, across), along};
  }

  [[nodiscard]] bool IsFull() const {
    return m_pool.GetCount() >= static_cast<std::size_t>(m_pool.emitter.maxParticles);
  }

  void Add(float age) {
    const Emitter& emitter = m_pool.emitter;
    const float lifetime = emitter.lifetime * Vary();
    if (!(age < lifetime)) return;
    const glm::vec3 velocity = m_speed * Vary() * PickDirection();
    const Coast coast(emitter.drag, age);
    glm::vec3 position = m_place + age * m_backward + coast.travel * velocity + coast.fall * m_space.gravity;
    if (emitter.shape != Emitter::Shape::Point)
      position += m_turn * (PickPlace() * emitter.extents * m_pool.pose.scale);
    if (IsBlown(m_pool, m_wind)) position += emitter.windInfluence * age * m_space.Sample(m_wind, position);
    for (int axis = 0; axis < 3; ++axis) {
      const auto list = static_cast<std::size_t>(axis);
      m_pool.positions[list].push_back(position[axis]);
      m_pool.velocities[list].push_back(coast.kept * velocity[axis] + coast.travel * m_space.gravity[axis]);
    }
    m_pool.ages.push_back(age / lifetime);
    m_pool.ageRates.push_back(1.0f / lifetime);
    m_pool.dice.push_back(Roll());
  }

 private:
  float Roll() { return m_pool.random.NextFloat(); }
  float Vary() { return m_pool.emitter.variation > 0.0f ? 1.0f - m_pool.emitter.variation * Roll() : 1.0f; }

  glm::vec2 PickOnCircle() {
    const float angle = glm::two_pi<float>() * Roll();
    return {std::cos(angle), std::sin(angle)};
  }

  glm::vec3 PickDirection() {
    if (m_widest == 0.0f) return m_cone[2];
    const float along = 1.0f - m_widest * Roll();
    return m_cone * glm::vec3(std::sqrt(std::max(1.0f - along * along, 0.0f)) * PickOnCircle(), along);
  }

  glm::vec3 PickPlace() {
    if (m_pool.emitter.shape == Emitter::Shape::Sphere) return m_pool.random.InsideSphere();
    if (m_pool.emitter.shape == Emitter::Shape::Box) return 2.0f * glm::vec3{Roll(), Roll(), Roll()} - 1.0f;
    const glm::vec2 rim = PickOnCircle();
    return std::sqrt(Roll()) * glm::vec3(rim.x, 0.0f, rim.y);
  }

  ParticlePool& m_pool;
  const WindField& m_wind;
  PoolSpace m_space;
  glm::mat3 m_turn;
  glm::vec3 m_place;
  glm::vec3 m_backward;  ///< Where the emitter was, per second ago.
  float m_speed;
  float m_widest;  ///< One less the cosine of the spread.
  glm::mat3 m_cone{1.0f};
};

}  // namespace

void LimitParticles(ParticlePool& pool, std::size_t most) {
  if (pool.GetCount() <= most) return;
  for (std::vector<float>* list : GetLists(pool)) list->resize(most);
}

void MoveParticles(ParticlePool& pool, const WindField& wind, float seconds, std::vector<int>& scratch) {
  constexpr std::size_t kBlock = 1024;
  const PoolSpace space(pool);
  const float blownSeconds = pool.emitter.windInfluence * seconds;
  const auto blowsEverywhere = [](const WindField::Source& source) {
    return source.kind == WindField::Source::Kind::Directional;
  };
  const bool isEven =
      IsBlown(pool, wind) && !space.isLocal && std::ranges::all_of(wind.GetSources(), blowsEverywhere);
  ParticleStep step{seconds, Coast(pool.emitter.drag, seconds), space.gravity};
  if (isEven) step.wind = {wind.GetSources()[0], blownSeconds};

  const auto lists = GetLists(pool);
  std::size_t count = pool.GetCount();
  std::vector<int>& endedInBlock = scratch;
  endedInBlock.clear();
  for (std::size_t first = 0; first < count; first += kBlock) {
    const auto at = [&](std::size_t list) { return &(*lists[list])[first]; };
    endedInBlock.push_back((isEven ? StepParticles<true>
                                   : StepParticles<false>)(step, std::min(kBlock, count - first), at(0),
                                                           at(1), at(2), at(3), at(4), at(5), at(6), at(7)));
  }

  // From the end, so that the last particle, which takes the place of one that has ended, has not.
  for (std::size_t block = endedInBlock.size(); block-- > 0;) {
    for (std::size_t i = std::min((block + 1) * kBlock, count) - 1; endedInBlock[block] > 0; --i) {
      if (!(pool.ages[i] >= 1.0f)) continue;
      --endedInBlock[block];
      --count;
      for (std::vector<float>* list : lists) (*list)[i] = (*list)[count];
    }
  }
  LimitParticles(pool, count);

  if (isEven) {
    for (const WindField::Source& source : wind.GetSources().subspan(1))
      CarryParticles(pool,
                     [even = EvenWind(source, blownSeconds)](const glm::vec3& at) { return even.Carry(at); });
  } else if (IsBlown(pool, wind)) {
    CarryParticles(pool, [&](const glm::vec3& at) { return at + blownSeconds * space.Sample(wind, at); });
  }
}

void EmitParticles(ParticlePool& pool, const WindField& wind, const glm::vec3& from, float seconds) {
  const Emitter& emitter = pool.emitter;
  const double now = pool.time + seconds;
  // Those born before `start` would be gone already.
  const double start = std::max(std::exchange(pool.time, now), now - emitter.lifetime);
  const double stop = emitter.duration > 0.0f ? std::min<double>(now, emitter.duration) : now;
  if (!emitter.isEmitting || !(start < stop)) return;

  Nursery nursery(pool, wind, from, seconds);
  for (const ParticleBurst& burst : emitter.bursts) {
    const bool repeats = burst.interval > 0.0f;
    double round = repeats ? std::max(std::ceil((start - burst.time) / burst.interval), 0.0) : 0.0;
    for (bool isFirst = true; isFirst || repeats; isFirst = false, ++round) {
      const double time = burst.time + round * burst.interval;
      if (time >= stop || (!repeats && time < start)) break;
      for (int i = 0; i < burst.count && !nursery.IsFull(); ++i) nursery.Add(static_cast<float>(now - time));
    }
  }

  const double due = pool.owed + emitter.emissionRate * (stop - start);
  pool.owed = due - std::floor(due);
  for (auto left = static_cast<std::int64_t>(due); left > 0 && !nursery.IsFull(); --left)
    nursery.Add(
        static_cast<float>(now - stop + (pool.owed + static_cast<double>(left - 1)) / emitter.emissionRate));
}

}  // namespace tumbler::detail
