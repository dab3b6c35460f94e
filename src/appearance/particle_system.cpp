#include <tumbler/appearance/particle_system.hpp>

#include <algorithm>

#include <tumbler/scene/active.hpp>

#include "appearance/shared/frame_effects.hpp"
#include "particle_motion.hpp"
#include "scene/shared/checks.hpp"
#include "scene/shared/error_log.hpp"
#include "scene/shared/pose.hpp"

namespace tumbler {
namespace {

void ShiftPool(ParticlePool& pool, const glm::vec3& shift) {
  pool.pose.position -= shift;
  if (pool.emitter.space == ParticleEmitterComponent::Space::Local) return;
  for (int axis = 0; axis < 3; ++axis) {
    for (float& coordinate : pool.positions[static_cast<std::size_t>(axis)]) coordinate -= shift[axis];
  }
}

}  // namespace

std::size_t ParticleSystem::GetCount() const {
  std::size_t count = 0;
  for (const auto& [entity, pool] : pools) count += pool.GetCount();
  return count;
}

std::size_t ParticleSystem::GetCount(EntityID emitter) const {
  const auto found = pools.find(emitter);
  return found != pools.end() ? found->second.GetCount() : 0;
}

struct ParticleUpdateSystem::State {
  void Run(const World& world, ParticleSystem& particles, EntityID entity,
           const ParticleEmitterComponent& emitter, float seconds) {
    const Transform pose = detail::GetPoseOrOrigin(world, entity);
    emitter.Verify();
    detail::RequireFinite(pose.position, "its position");
    detail::RequireFinite(pose.rotation, "its rotation");
    detail::RequireFinite(pose.scale, "its scale");

    const auto [entry, isNew] = particles.pools.try_emplace(entity);
    ParticlePool& pool = entry->second;
    if (isNew)
      pool = {.emitter = emitter, .pose = pose, .random = Random().Fork(std::hash<EntityID>()(entity))};
    // A load, a seek or a write has moved its clock further than ticks and rollbacks do.
    constexpr double kLeeway = 0.2;
    const bool isPlayed = emitter.playCount > pool.emitter.playCount;
    const double advance = emitter.time - pool.emitter.time;
    const bool hasJumped = !isPlayed && (advance < -kLeeway || advance > seconds + kLeeway);
    if (hasJumped || emitter.space != pool.emitter.space) detail::LimitParticles(pool, 0);
    const bool starts = isNew || isPlayed || hasJumped;
    const glm::vec3 from = starts ? pose.position : pool.pose.position;
    pool.emitter = emitter;
    pool.pose = pose;
    pool.mask = detail::GetVisibilityMask(world, entity);
    detail::MoveParticles(pool, wind, seconds, scratch);
    detail::LimitParticles(pool, static_cast<std::size_t>(emitter.maxParticles));
    if (starts) {
      // It catches up with the emitter's own clock, unless nothing drives that.
      if (emitter.time > 0.0) seconds = static_cast<float>(std::min<double>(emitter.time, emitter.lifetime));
      pool.time = emitter.time > emitter.lifetime ? emitter.time - seconds : 0.0;
      pool.owed = 0.0;
    }
    detail::EmitParticles(pool, wind, from, seconds);
  }

  const Level* level = nullptr;
  WindField wind{};
  std::vector<int> scratch{};
  glm::dvec3 origin{0.0};
  detail::ErrorLog errors{"particles", detail::ErrorLog::Repeat::Never};
};

ParticleUpdateSystem::ParticleUpdateSystem(const Level* level) : m_state(std::make_unique<State>(level)) {}

ParticleUpdateSystem::~ParticleUpdateSystem() = default;

void ParticleUpdateSystem::Update(World& world, float deltaTime) {
  const auto emitters = world.GetEntitiesWith<const ParticleEmitterComponent>();
  auto* particles = world.TryGetResource<ParticleSystem>();
  if (particles == nullptr && emitters.IsEmpty()) return;
  if (particles == nullptr) particles = &world.SetResource<ParticleSystem>();

  State& state = *m_state;
  const float seconds = detail::GetGameSeconds(state.level, deltaTime);
  const glm::vec3 shift = detail::TakeOriginShift(world, state.origin);
  state.wind.Gather(world, WindTarget::Particles);
  for (auto entry = particles->pools.begin(); entry != particles->pools.end();) {
    auto& [entity, pool] = *entry;
    if (shift != glm::vec3(0.0f)) ShiftPool(pool, shift);
    const bool isOrphan = !world.HasComponent<ParticleEmitterComponent>(entity);
    if (!isOrphan) pool.isParked = !IsActive(world, entity);
    if (isOrphan) detail::MoveParticles(pool, state.wind, seconds, state.scratch);
    entry = isOrphan && (pool.GetCount() == 0 || pool.isParked) ? particles->pools.erase(entry)
                                                                : std::next(entry);
  }

  state.errors.Begin();
  emitters.each([&](EntityID entity, const ParticleEmitterComponent& emitter) {
    if (IsActive(world, entity) &&
        !state.errors.Try(world, entity, [&] { state.Run(world, *particles, entity, emitter, seconds); }))
      particles->pools.erase(entity);
  });
  detail::ReportErrors(state.errors.End(world), m_errorHandler);
}

}  // namespace tumbler
