#pragma once

#include <cstdint>
#include <map>
#include <string_view>
#include <vector>

#include <tumbler/gameplay/rules.hpp>

namespace tumbler::detail::gameplay {

/// Finds the rules that an event may trigger without looking at the others. A rule is known by its rank: its
/// place in the order in which rules run.
class RuleIndex {
 public:
  using Entry = SharedMap<Rule>::Entries::value_type;

  RuleIndex() = default;
  explicit RuleIndex(const SharedMap<Rule>& rules);

  [[nodiscard]] const SharedMap<Rule>& GetRules() const { return m_rules; }
  [[nodiscard]] const Entry& Get(std::size_t rank) const { return *m_ranked[rank]; }

  /// The types of event that rules wait for.
  [[nodiscard]] const std::vector<const TypeInfo*>& GetEventTypes() const { return m_eventTypes; }
  /// For an event of the type at that place in GetEventTypes. The ranks come in order.
  void FindCandidates(std::size_t type, const void* event, std::vector<std::size_t>& ranks) const;

  /// In order of name.
  [[nodiscard]] const std::vector<const Entry*>& GetTimers() const { return m_timers; }
  /// Of their names; 0 if there are none.
  [[nodiscard]] std::uint64_t GetTimerDigest() const { return m_timerDigest; }

 private:
  /// The rules with one kind of trigger.
  struct Shelf {
    const TriggerBehavior* behavior = nullptr;
    std::map<std::string_view, std::vector<std::size_t>> byKey{};
  };

  SharedMap<Rule> m_rules;
  std::vector<const Entry*> m_ranked;
  std::vector<const TypeInfo*> m_eventTypes;
  std::vector<std::vector<Shelf>> m_shelves;  ///< For each type of event.
  std::vector<const Entry*> m_timers;
  std::uint64_t m_timerDigest = 0;
};

}  // namespace tumbler::detail::gameplay
