#include <tumbler/game/rewind_system.hpp>

#include <algorithm>
#include <cmath>

#include <tumbler/input/input.hpp>
#include <tumbler/input/input_action_system.hpp>

#include "input/shared/input_router.hpp"

namespace tumbler {
namespace {

/// Ten minutes at 240 ticks a second.
constexpr double kMostRewoundTicks = 144'000;

/// For settings that code has written, which no Schema has checked. What is not a number gives zero.
double KeepUpTo(double value, double most) { return value > 0.0 ? std::min(value, most) : 0.0; }

}  // namespace

RewindSystem::RewindSystem(Schema& schema, SimulationState& state, const ReplaySystem& replays)
    : m_state(&state), m_level(state.GetLevel()), m_replays(&replays) {
  if (m_level == nullptr) detail::Fail({"RewindSystem: the state needs a Level"});
  schema.AddResource<RewindSettings>("RewindSettings")
      .Describe("Runs time backwards while an action is held.")
      .Field("action", &RewindSettings::action)
      .Field("player", &RewindSettings::player)
      .Range(0, kMaxPlayers - 1)
      .Field("seconds", &RewindSettings::seconds)
      .Range(0, RewindSettings::kMaxSeconds)
      .Describe("How far back it reaches.")
      .Field("speed", &RewindSettings::speed)
      .Range(0, RewindSettings::kMaxSpeed)
      .Describe("Ticks undone for each tick's time. At 0, time stands still.");
  m_level->AddListener(*this);
}

RewindSystem::~RewindSystem() { m_level->RemoveListener(*this); }

double RewindSystem::GetSecondsLeft() const {
  const std::uint64_t now = m_level->GetTickCount();
  return m_ring ? static_cast<double>(now - Reach(now, m_capacity - 1)) * m_level->GetStep() : 0.0;
}

void RewindSystem::BeforeTick() {
  m_settings.reset();
  if (m_replays->IsPlaying()) return;
  const auto* settings = m_level->GetWorld().TryGetResource<RewindSettings>();
  if (settings == nullptr || m_level->GetWorld().TryGetResource<detail::InputRouter>() != nullptr) {
    m_ring.reset();
    m_isRewinding = false;
    return;
  }
  const double ticks = KeepUpTo(std::round(settings->seconds / m_level->GetStep()), kMostRewoundTicks);
  const std::size_t capacity = static_cast<std::size_t>(ticks) + 1;
  if (std::exchange(m_capacity, capacity) != capacity || !m_ring) m_ring.emplace(capacity);

  const bool isNew = !m_level->IsResimulating();
  if (!m_isRewinding || (isNew && m_ring->Find(m_level->GetTickCount()) == nullptr)) m_ring->Push(*m_state);
  if (!isNew) return;
  m_settings = *settings;
  if (!m_isRewinding) return;
  // The tick will be undone, so it only reads the devices. The restore turns the other systems on again.
  m_level->GetSystems().ForEachSystem([](ISystem& system) {
    if (dynamic_cast<InputActionSystem*>(&system) == nullptr) system.SetEnabled(false);
  });
}

void RewindSystem::AfterTick() {
  if (!m_settings) return;
  const auto* input = m_level->GetWorld().TryGetResource<Input>();
  const bool isHeld = input != nullptr && input->Player(m_settings->player).Held(m_settings->action);
  if (!isHeld && !m_isRewinding) return;
  m_owed = isHeld ? m_owed + KeepUpTo(m_settings->speed, RewindSettings::kMaxSpeed) : 0.0;
  const auto ticks = static_cast<std::uint64_t>(m_owed);
  m_owed -= static_cast<double>(ticks);
  // Deferred, so that every listener has heard of the tick before it is undone.
  m_level->Defer([this, isHeld, ticks, start = m_level->GetTickCount() - 1] {
    // What was deferred earlier may have loaded a save or begun a replay.
    if (!m_ring || m_ring->Find(start) == nullptr || m_replays->IsPlaying()) return;
    m_isRewinding = isHeld;
    GoBack(start, ticks);
  });
}

void RewindSystem::AfterLoad() {
  if (m_ring) m_ring->Clear();
  m_isRewinding = false;
}

void RewindSystem::GoBack(std::uint64_t from, std::uint64_t ticks) {
  const bool wasRecording = m_replays->IsRecording();
  std::uint64_t target = Reach(from, ticks);
  m_state->Restore(*m_ring->Find(target));
  // Going back past the start of a recording would end it.
  while (wasRecording && !m_replays->IsRecording() && target < from)
    m_state->Restore(*m_ring->Find(++target));
  m_level->ForgetFuture();
}

std::uint64_t RewindSystem::Reach(std::uint64_t from, std::uint64_t ticks) const {
  for (; ticks > 0 && from > 0 && m_ring->Find(from - 1) != nullptr; --ticks) --from;
  return from;
}

}  // namespace tumbler
