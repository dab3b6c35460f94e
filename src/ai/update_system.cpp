#include <tumbler/ai/update_system.hpp>

#include <tumbler/ai/cover.hpp>
#include <tumbler/ai/formation.hpp>
#include <tumbler/gameplay/pause.hpp>

#include "minds.hpp"
#include "posts.hpp"
#include "walkers.hpp"

namespace tumbler {
namespace {

template <class... Ts>
bool HasAnyOf(const World& world) {
  return (!world.GetEntitiesWith<Ts>().IsEmpty() || ...);
}

void Publish(World& world, detail::ErrorLog& errors) {
  const std::vector<EntityError> fresh = errors.End(world);
  detail::ai::AIHooks& hooks = detail::ai::GetHooks(world);
  hooks.errors = errors.GetErrors();
  if (fresh.empty()) return;
  const ErrorHandler handler = hooks.errorHandler;  // A call may replace it.
  detail::ReportErrors(fresh, handler);
}

}  // namespace

struct AIUpdateSystem::Scratch {
  detail::ErrorLog errors{"AI", detail::ErrorLog::Repeat::Never};
  detail::ai::Minds minds;
  detail::ai::Walkers walkers;
  std::vector<Noise> noises;
  std::vector<Damage> blows;
};

AIUpdateSystem::AIUpdateSystem() = default;
AIUpdateSystem::~AIUpdateSystem() = default;

void AIUpdateSystem::Prepare(World& world) {
  world.Subscribe<Noise>(m_reader);
  world.Subscribe<Damage>(m_reader);
}

void AIUpdateSystem::Update(World& world, float deltaTime) {
  detail::RequireRange(deltaTime, 0.0f, detail::ai::kMost, "the time given to AIUpdateSystem");
  if (deltaTime < 1e-7f) return;  // Velocities are distances divided by it.
  const EventReader<Noise> noises = world.ReadEvents<Noise>(m_reader);
  const EventReader<Damage> blows = world.ReadEvents<Damage>(m_reader);
  if (!HasAnyOf<AIComponent, BehaviorStateComponent, MovementComponent, NavRegionComponent, NavBakeComponent,
                CoverPointComponent, TacticalPointComponent, FormationComponent>(world)) {
    if (m_scratch == nullptr) return;
    m_scratch->errors.Begin();
    return Publish(world, m_scratch->errors);
  }

  if (m_scratch == nullptr) m_scratch = std::make_unique<Scratch>();
  detail::ErrorLog& errors = m_scratch->errors;
  const auto* given = world.TryGetResource<AISettings>();
  const AISettings settings = given != nullptr ? *given : AISettings{};
  errors.Begin();
  m_scratch->noises.clear();
  for (const Noise& noise : noises) {
    errors.Try(world, noise.source, [&] {
      detail::ai::CheckPoint(noise.position, "the position of a Noise");
      detail::RequireRange(noise.loudness, 0.0f, detail::ai::kMost, "the loudness of a Noise");
      m_scratch->noises.push_back(noise);
    });
  }
  m_scratch->blows.clear();
  for (const Damage& blow : blows) m_scratch->blows.push_back(blow);  // Assigning would grow it by ones.

  detail::ai::SurveyRegions(world, false, errors);
  detail::ai::TendCover(world, errors);
  detail::ai::TendTacticalPoints(world, errors);
  if (!IsGameplayPaused(world)) {
    m_scratch->minds.Update(world, deltaTime, settings, m_scratch->noises, m_scratch->blows, errors,
                            GetExecutor());
    detail::ai::MarshalFormations(world, deltaTime, errors);
  }
  m_scratch->walkers.Update(world, deltaTime, settings, errors, GetExecutor());
  Publish(world, errors);
}

}  // namespace tumbler
