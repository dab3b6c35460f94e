#include <tumbler/gameplay/flow_actions.hpp>
#include <tumbler/gameplay/triggers.hpp>
#include <tumbler/gameplay/world_actions.hpp>

#include "cycles.hpp"
#include "reactions.hpp"

namespace tumbler::detail::gameplay {
namespace {

template <class... Kinds>
bool IsOneOf(const Action& action) {
  return ((action.TryGet<Kinds>() != nullptr) || ...);
}

/// The signals that a list is sure to send at once. Past any kind of action that might wait or end the list,
/// nothing is sure, and a loop is left to be found as it runs.
std::vector<std::string_view> ListSureSignals(const std::vector<Action>& list) {
  using namespace actions;
  std::vector<std::string_view> signals;
  for (const Action& action : list) {
    if (!IsOneOf<SendSignal, Set, Add, Print, Speak, EmitSound>(action)) break;
    const auto* signal = action.TryGet<SendSignal>();
    if (signal != nullptr && action.target.tag.empty()) signals.emplace_back(signal->name);
  }
  return signals;
}

}  // namespace

void RefuseSignalLoops(const World& definitions) {
  struct Listener {
    std::string name;
    const Reaction* reaction;
  };
  const SharedMap<Rule> rules = GetDefinitions<Rule>(definitions);
  const SharedMap<Response> responses = GetDefinitions<Response>(definitions);
  std::multimap<std::string_view, Listener> bySignal;
  const auto listen = [&bySignal](std::string_view signal, std::string name, const Reaction& reaction) {
    if (reaction.conditions.empty() && !reaction.oneShot && reaction.cooldown == 0.0f)
      bySignal.emplace(signal, Listener{std::move(name), &reaction});
  };
  for (const auto& [name, rule] : rules) {
    if (const auto* trigger = rule.trigger.TryGet<triggers::OnSignal>())
      listen(trigger->name, name, rule.reaction);
  }
  // A response is sure to answer only where it has no rival.
  std::map<std::string_view, int> rivals;
  for (const auto& [name, response] : responses) ++rivals[response.signal];
  for (const auto& [name, response] : responses) {
    if (rivals[response.signal] == 1)
      listen(response.signal, rules.Get().contains(name) ? name + " (response)" : name, response.reaction);
  }

  NameGraph graph;
  for (const auto& [heard, listener] : bySignal) {
    GraphNode& node = graph[listener.name] = {listener.reaction->origin};
    for (const std::string_view signal : ListSureSignals(listener.reaction->actions)) {
      for (const std::string_view key : {signal, std::string_view()}) {
        for (auto [at, end] = bySignal.equal_range(key); at != end; ++at)
          node.leadsTo.emplace_back(at->second.name);
      }
    }
  }
  RefuseCycles(graph, "rules trigger each other for ever");
}

}  // namespace tumbler::detail::gameplay
