#include "rule_index.hpp"

#include <algorithm>

namespace tumbler::detail::gameplay {

RuleIndex::RuleIndex(const SharedMap<Rule>& rules) : m_rules(rules) {
  for (const Entry& entry : m_rules) {
    m_ranked.push_back(&entry);
    if (entry.second.trigger.TryGet<triggers::Timer>() == nullptr) continue;
    m_timers.push_back(&entry);
    m_timerDigest = (m_timerDigest * 0x9E3779B97F4A7C15 + HashName(entry.first)) | 1U;
  }
  std::ranges::sort(m_ranked, [](const Entry* a, const Entry* b) {
    const int first = a->second.reaction.priority;
    const int second = b->second.reaction.priority;
    return first != second ? first > second : a->first < b->first;
  });

  for (std::size_t rank = 0; rank < m_ranked.size(); ++rank) {
    const RuleTrigger& trigger = m_ranked[rank]->second.trigger;
    const TriggerBehavior* behavior = trigger.GetBehavior();
    if (behavior == nullptr || behavior->event == nullptr) continue;
    const auto type = static_cast<std::size_t>(
        std::ranges::find_if(m_eventTypes,
                             [&](const TypeInfo* known) { return *known == *behavior->event; }) -
        m_eventTypes.begin());
    if (type == m_eventTypes.size()) {
      m_eventTypes.push_back(behavior->event);
      m_shelves.emplace_back();
    }
    const auto found = std::ranges::find(m_shelves[type], behavior, &Shelf::behavior);
    Shelf& shelf = found != m_shelves[type].end() ? *found : m_shelves[type].emplace_back(Shelf{behavior});
    shelf.byKey[behavior->getKey != nullptr ? behavior->getKey(trigger.GetData()) : ""].push_back(rank);
  }
}

void RuleIndex::FindCandidates(std::size_t type, const void* event, std::vector<std::size_t>& ranks) const {
  ranks.clear();
  for (const Shelf& shelf : m_shelves[type]) {
    const auto add = [&](std::string_view key) {
      const auto found = shelf.byKey.find(key);
      if (found != shelf.byKey.end()) ranks.insert(ranks.end(), found->second.begin(), found->second.end());
    };
    add("");
    const std::string_view key = shelf.behavior->getKey != nullptr ? shelf.behavior->getEventKey(event) : "";
    if (!key.empty()) add(key);
  }
  std::ranges::sort(ranks);
}

}  // namespace tumbler::detail::gameplay
