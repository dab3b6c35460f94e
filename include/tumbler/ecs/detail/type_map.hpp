#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

#include "tumbler/ecs/detail/array.hpp"
#include "tumbler/ecs/type_info.hpp"

namespace tumbler::detail {

/// Finds an object, which it does not own, by type. Open addressing on the name's hash, which is a constant
/// at the call, so a hit is one masked index and one comparison. Lookups write nothing.
template <class Value>
class TypeMap {
 public:
  explicit TypeMap(Memory* memory) : m_entries(memory) {}

  TUMBLER_INLINE Value* Find(const TypeInfo& type) const {
    const Entry& first = m_table[type.hash & m_mask];
    if (first.type == &type) [[likely]] {
      return first.value;
    }
    return Probe(type);
  }

  /// After this the next Insert cannot fail.
  void MakeRoom() {
    if ((m_count + 1) * kSparseness <= m_entries.size()) return;
    Array<Entry> entries(m_entries.GetMemory());
    entries.Extend(Larger(32, m_entries.size() * 2));
    std::swap(entries, m_entries);
    m_table = m_entries.begin();
    m_mask = m_entries.size() - 1;
    for (const Entry& entry : entries) {
      if (entry.type != nullptr) Place(entry);
    }
  }

  void Insert(const TypeInfo& type, Value* value) {
    MakeRoom();
    Place({&type, value});
    ++m_count;
  }

 private:
  struct Entry {
    const TypeInfo* type;
    Value* value;
  };

  static constexpr std::size_t kSparseness = 4;
  static constexpr Entry kEmpty{nullptr, nullptr};

  TUMBLER_PURE TUMBLER_NOINLINE Value* Probe(const TypeInfo& type) const noexcept {
    for (std::uint64_t i = type.hash;; ++i) {
      const Entry& entry = m_table[i & m_mask];
      if (entry.type == nullptr || *entry.type == type) return entry.value;
    }
  }

  void Place(Entry entry) {
    auto i = static_cast<std::size_t>(entry.type->hash);
    while (m_entries[i & m_mask].type != nullptr) ++i;
    m_entries[i & m_mask] = entry;
  }

  const Entry* m_table = &kEmpty;
  std::size_t m_mask = 0;
  std::size_t m_count = 0;
  Array<Entry> m_entries;
};

}  // namespace tumbler::detail
