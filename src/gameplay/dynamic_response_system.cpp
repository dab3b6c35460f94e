#include <limits>
#include <tuple>

#include "gameplay/shared/reporting.hpp"
#include "reactions.hpp"

namespace tumbler {

void DynamicResponseSystem::Prepare(World& world) { world.Subscribe<Signal>(m_reader); }

void DynamicResponseSystem::Update(World& world, float deltaTime) {
  const EventReader<Signal> signals = world.ReadEvents<Signal>(m_reader);
  const SharedMap<Response> responses = GetDefinitions<Response>(world);
  if (responses.Get().empty()) return;
  if (!responses.IsSharedWith(m_indexed)) {
    m_indexed = responses;
    m_bySignal.clear();
    for (const Entry& entry : m_indexed) m_bySignal.emplace(entry.second.signal, &entry);
  }

  detail::GetOrAddResource<ResponseStates>(world).clock += deltaTime;
  // Answers that each send several signals would otherwise double the work at every update.
  constexpr std::size_t kMostAnswers = 10'000;
  std::size_t answers = 0;
  for (const Signal& signal : signals) {
    auto& states = detail::GetOrAddResource<ResponseStates>(world);
    const Entry* best = nullptr;
    detail::TryGameplay(world, {}, signal.subject, [&] { best = Choose(world, signal, states); });
    if (best == nullptr) continue;
    const Reaction& reaction = best->second.reaction;
    if (++answers > kMostAnswers) {
      return detail::ReportGameplayError(world, reaction.origin, {},
                                         "responses trigger each other for ever; give one a cooldown");
    }
    states.lastRunAt[best->first] = states.clock;
    RunActions(world, reaction.actions, {signal.subject, signal.other});
  }
}

auto DynamicResponseSystem::Choose(const World& world, const Signal& signal,
                                   const ResponseStates& states) const -> const Entry* {
  const auto rate = [&states](const Entry& entry) {
    const auto last = states.lastRunAt.find(entry.first);
    return std::tuple(entry.second.reaction.priority, entry.second.reaction.conditions.size(),
                      last != states.lastRunAt.end() ? -last->second : std::numeric_limits<double>::max());
  };
  const Entry* best = nullptr;
  for (auto [at, end] = m_bySignal.equal_range(signal.name); at != end; ++at) {
    const Entry& entry = *at->second;
    const Reaction& reaction = entry.second.reaction;
    if ((best == nullptr || rate(entry) > rate(*best)) &&
        detail::gameplay::IsReady(reaction, entry.first, states) &&
        ConditionSystem::Test(world, reaction.conditions, {signal.subject, signal.other}))
      best = &entry;
  }
  return best;
}

}  // namespace tumbler
