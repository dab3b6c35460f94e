#include <algorithm>

#include "action_runner.hpp"
#include "gameplay/shared/reporting.hpp"
#include "reactions.hpp"
#include "rule_index.hpp"

namespace tumbler {

using detail::gameplay::IsDue;
using detail::gameplay::RuleIndex;

namespace {

bool IsLaterTimer(const RuleStates::Timer& a, const RuleStates::Timer& b) {
  return a.dueAt != b.dueAt ? a.dueAt > b.dueAt : a.rule > b.rule;
}

/// False if it was not ready, or its conditions failed.
bool FireRule(World& world, const RuleIndex::Entry& entry, const Scope& scope) {
  const auto& [name, rule] = entry;
  const Reaction& reaction = rule.reaction;
  bool holds = false;
  detail::TryGameplay(world, reaction.origin, {}, [&] {
    holds = detail::gameplay::IsReady(reaction, entry.first, detail::GetOrAddResource<RuleStates>(world)) &&
            ConditionSystem::Test(world, reaction.conditions, scope);
  });
  if (!holds) return false;
  auto& states = detail::GetOrAddResource<RuleStates>(world);
  if (reaction.oneShot || reaction.cooldown > 0.0f) states.lastRunAt[name] = states.clock;
  RunActions(world, reaction.actions, scope);
  return true;
}

}  // namespace

class EventResponseSystem::Dispatcher {
 public:
  /// Indexes the rules again if they have changed, and listens for their events alone.
  void Refresh(World& world) {
    static const SharedMap<Rule> kNoRules;
    const auto* defined = world.TryGetResource<Definitions<Rule>>();
    const SharedMap<Rule>& rules = defined != nullptr ? defined->byName : kNoRules;
    if (!rules.IsSharedWith(m_index.GetRules())) {
      m_index = RuleIndex(rules);
      StopListening(world);
    }
    for (const TypeInfo* type : m_index.GetEventTypes()) EventsOf(world).Get(*type).GetCursor(m_reader);
  }

  void Update(World& world, float deltaTime) {
    detail::gameplay::ResumeActions(world, deltaTime);
    Refresh(world);
    if (m_index.GetRules().Get().empty() && world.TryGetResource<RuleStates>() == nullptr) return;
    auto& states = detail::GetOrAddResource<RuleStates>(world);
    if (states.armedDigest != m_index.GetTimerDigest()) ArmTimers(states);
    states.clock += deltaTime;
    FireTimers(world);
    AnswerEvents(world);
  }

 private:
  static constexpr std::size_t kLongestChain = 1000;
  static constexpr std::size_t kMostKnockOn = 10'000;
  static constexpr std::size_t kKnockOnPerEvent = 16;

  /// Events would otherwise be kept for ever for a rule that has been replaced.
  void StopListening(World& world) const {
    for (const auto& queue : EventsOf(world).GetQueues()) {
      const auto isIt = [&queue](const TypeInfo* type) { return *type == queue->GetType(); };
      if (std::ranges::any_of(m_index.GetEventTypes(), isIt)) continue;
      if (auto* cursor = queue->FindCursor(m_reader)) cursor->owner.reset();
    }
  }

  void ArmTimers(RuleStates& states) const {
    std::vector<std::string> armed;
    std::ranges::sort(states.armed);
    for (const RuleIndex::Entry* entry : m_index.GetTimers()) {
      armed.push_back(entry->first);
      const auto& timer = *entry->second.trigger.TryGet<triggers::Timer>();
      if (!std::ranges::binary_search(states.armed, entry->first))
        states.timers.push_back({states.clock + timer.after.value_or(timer.every), entry->first});
    }
    std::erase_if(states.timers, [&](const RuleStates::Timer& timer) {
      return !std::ranges::binary_search(armed, timer.rule);
    });
    std::ranges::make_heap(states.timers, IsLaterTimer);
    states.armed = std::move(armed);
    states.armedDigest = m_index.GetTimerDigest();
  }

  void FireTimers(World& world) const {
    for (;;) {
      auto& states = detail::GetOrAddResource<RuleStates>(world);
      if (states.timers.empty() || !IsDue(states.timers.front().dueAt - states.clock)) return;
      std::ranges::pop_heap(states.timers, IsLaterTimer);
      RuleStates::Timer due = std::move(states.timers.back());
      states.timers.pop_back();
      const auto entry = m_index.GetRules().Get().find(due.rule);
      if (entry == m_index.GetRules().end()) continue;
      const auto* timer = entry->second.trigger.TryGet<triggers::Timer>();
      if (timer == nullptr) continue;
      due.dueAt = std::max(due.dueAt + timer->every, states.clock + 1e-4);
      if (timer->every > 0.0f && !IsDue(due.dueAt - states.clock)) {
        states.timers.push_back(std::move(due));
        std::ranges::push_heap(states.timers, IsLaterTimer);
      }
      FireRule(world, *entry, {});
    }
  }

  void AnswerEvents(World& world) {
    m_muted.clear();
    m_runs.clear();
    m_runsLeft = SIZE_MAX;
    const std::size_t firstRuns = AnswerRound(world);
    m_runs.clear();
    m_runsLeft = m_allowance = kMostKnockOn + kKnockOnPerEvent * firstRuns;
    for (std::size_t rounds = 1; firstRuns != 0 && AnswerRound(world) != 0; ++rounds) {
      if (rounds % kLongestChain == 0 && !m_runs.empty()) MuteBusiest(world);
    }
  }

  /// Answers the events that are there now, and returns how many rules ran.
  std::size_t AnswerRound(World& world) {
    const std::vector<const TypeInfo*>& types = m_index.GetEventTypes();
    m_batches.clear();
    for (const TypeInfo* type : types)
      m_batches.push_back(EventsOf(world).Get(*type).Take(m_reader, EventsOf(world).GetClock()));
    std::size_t runs = 0;
    for (std::size_t type = 0; type < types.size(); ++type) {
      for (auto [number, end] = m_batches[type]; number < end; ++number)
        runs += Answer(world, type, EventsOf(world).Get(*types[type]).At(number));
    }
    return runs;
  }

  std::size_t Answer(World& world, std::size_t type, const void* event) {
    std::size_t runs = 0;
    m_index.FindCandidates(type, event, m_candidates);
    for (const std::size_t rank : m_candidates) {
      const RuleTrigger& trigger = m_index.Get(rank).second.trigger;
      const std::optional<Scope> scope = trigger.GetBehavior()->match(trigger.GetData(), event);
      if (!scope || std::ranges::binary_search(m_muted, rank) || !FireRule(world, m_index.Get(rank), *scope))
        continue;
      ++m_runs[rank];
      ++runs;
      if (--m_runsLeft == 0) MuteBusiest(world);
    }
    return runs;
  }

  /// Those in the loop have run about as often as the busiest; the others go on.
  void MuteBusiest(World& world) {
    constexpr std::size_t kMostNamed = 8;
    std::size_t most = 0;
    for (const auto& [rank, runs] : m_runs) most = std::max(most, runs);
    std::string names;
    const std::size_t first = m_muted.size();
    for (const auto& [rank, runs] : m_runs) {
      if (runs * 4 < most) continue;
      if (m_muted.size() - first < kMostNamed)
        names.append(names.empty() ? "\"" : ", \"").append(m_index.Get(rank).first).append("\"");
      m_muted.push_back(rank);
    }
    const std::string& origin = m_index.Get(m_muted[first]).second.reaction.origin;
    std::ranges::sort(m_muted);
    m_runsLeft = m_allowance;
    m_runs.clear();
    detail::ReportGameplayError(world, origin, {},
                                names.insert(0, "rules trigger each other for ever: ")
                                    .append("; give one a condition, a cooldown or a Wait"));
  }

  ReaderID m_reader{"EventResponseSystem"};
  RuleIndex m_index;
  // Scratch, within one update.
  std::vector<std::pair<detail::EventQueue::Number, detail::EventQueue::Number>> m_batches;
  std::vector<std::size_t> m_candidates;
  std::vector<std::size_t> m_muted;
  std::map<std::size_t, std::size_t> m_runs;  ///< By rank.
  std::size_t m_allowance = 0;
  std::size_t m_runsLeft = 0;
};

EventResponseSystem::EventResponseSystem() : m_dispatcher(std::make_unique<Dispatcher>()) {}
EventResponseSystem::~EventResponseSystem() = default;

void EventResponseSystem::Prepare(World& world) { m_dispatcher->Refresh(world); }
void EventResponseSystem::Update(World& world, float deltaTime) { m_dispatcher->Update(world, deltaTime); }

}  // namespace tumbler
