#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <string_view>
#include <utility>
#include <vector>

namespace tumbler::detail {

/// Maps names or ids, whose text must outlive it, to values. It probes one flat array: with a million
/// entities, std::unordered_map's cache misses make load time grow faster than the scene.
template <class Value>
class LabelMap {
 public:
  /// Adds a default value if the label is new. The reference lasts until the next addition.
  Value& operator[](std::string_view label) {
    if (2 * m_items.size() >= m_slots.size()) Grow();
    const std::uint32_t hash = Hash(label);
    Slot& slot = m_slots[Probe(label, hash)];
    if (slot.item == kEmpty) {
      m_items.emplace_back(label, Value());
      slot = {hash, static_cast<std::uint32_t>(m_items.size() - 1)};
    }
    return m_items[slot.item].second;
  }

  /// A default value if the label is absent.
  [[nodiscard]] Value Get(std::string_view label) const {
    if (m_items.empty()) return Value();
    const Slot& slot = m_slots[Probe(label, Hash(label))];
    return slot.item == kEmpty ? Value() : m_items[slot.item].second;
  }

 private:
  static constexpr std::uint32_t kEmpty = ~std::uint32_t{0};

  struct Slot {
    std::uint32_t hash = 0;
    std::uint32_t item = kEmpty;
  };

  static std::uint32_t Hash(std::string_view label) {
    return static_cast<std::uint32_t>(std::hash<std::string_view>()(label));
  }

  /// The slot that holds the label, or the empty one where it would go.
  [[nodiscard]] std::size_t Probe(std::string_view label, std::uint32_t hash) const {
    const std::size_t mask = m_slots.size() - 1;
    for (std::size_t at = hash & mask;; at = (at + 1) & mask) {
      const Slot& slot = m_slots[at];
      if (slot.item == kEmpty || (slot.hash == hash && m_items[slot.item].first == label)) return at;
    }
  }

  void Grow() {
    std::vector<Slot> slots(std::max<std::size_t>(16, 2 * m_slots.size()));
    const std::size_t mask = slots.size() - 1;
    for (const Slot& slot : m_slots) {
      if (slot.item == kEmpty) continue;
      std::size_t at = slot.hash & mask;
      while (slots[at].item != kEmpty) at = (at + 1) & mask;
      slots[at] = slot;
    }
    m_slots = std::move(slots);
  }

  std::vector<Slot> m_slots;  // A power of two, at most half full.
  std::vector<std::pair<std::string_view, Value>> m_items;
};

}  // namespace tumbler::detail
