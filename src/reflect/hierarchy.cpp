#include "hierarchy.hpp"

#include <algorithm>
#include <span>

#include "stand_in.hpp"

namespace tumbler::detail {
namespace {

enum class Visit : std::uint8_t { NotYet, OnChain, Done };

[[noreturn]] void FailAtEntry(const Layout::Entry& entry, const std::string& problem) {
  const JsonNode* key = entry.subject.entity->Find("parent");
  entry.subject.Fail(key != nullptr ? key->line : entry.subject.entity->line, problem);
}

[[noreturn]] void FailCycle(const Layout& layout, std::span<const std::size_t> cycle) {
  constexpr std::size_t kMaxShown = 8;
  const auto label = [&](std::size_t index) {
    const Layout::Entry& entry = layout.entries[index];
    return entry.name ? Quote(*entry.name) : "line " + std::to_string(entry.subject.entity->line);
  };
  std::string text = "parent cycle: ";
  for (const std::size_t index : cycle.first(std::min(cycle.size(), kMaxShown)))
    text += label(index) + " -> ";
  if (cycle.size() > kMaxShown) text += "... -> ";
  FailAtEntry(layout.entries[cycle.front()], text + label(cycle.front()));
}

std::size_t FindParent(const Layout& layout, std::size_t index, const HierarchyRules& rules) {
  const Layout::Entry& entry = layout.entries[index];
  const EntityID own = rules.getParent ? rules.getParent(layout.entities[index]) : EntityID();
  if (entry.parent == kNoEntity) return IsLocalStandIn(own) ? own.GetSlot() : kNoEntity;
  if (!rules.attach) FailAtEntry(entry, "this program has no hierarchy, so no \"parent\" or \"children\"");
  if (!own.IsNull())
    FailAtEntry(entry, "a parent is given twice: by a component, and by \"parent\" or \"children\"");
  return entry.parent;
}

void Attach(Layout& layout, std::size_t index, const HierarchyRules& rules) {
  const Layout::Entry& entry = layout.entries[index];
  if (entry.parent == kNoEntity) return;
  try {
    rules.attach(layout.entities[index], layout.entities[entry.parent]);
  } catch (const Error& error) {
    FailAtEntry(entry, error.what());
  }
}

}  // namespace

void ApplyHierarchy(Layout& layout, const HierarchyRules& rules) {
  std::vector<Visit> visits(layout.entries.size(), Visit::NotYet);
  std::vector<std::size_t> chain;
  for (std::size_t start = 0; start < visits.size(); ++start) {
    std::size_t at = start;
    for (; at != kNoEntity && visits[at] == Visit::NotYet; at = FindParent(layout, at, rules)) {
      visits[at] = Visit::OnChain;
      chain.push_back(at);
    }
    if (at != kNoEntity && visits[at] == Visit::OnChain) {
      FailCycle(layout, {std::ranges::find(chain, at), chain.end()});
    }
    for (; !chain.empty(); chain.pop_back()) {
      Attach(layout, chain.back(), rules);
      visits[chain.back()] = Visit::Done;
    }
  }
}

}  // namespace tumbler::detail
