#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "tumbler/ecs/detail/array.hpp"

namespace tumbler::detail {

/// Lets a loop skip the entities created since it began. While any loop is open each new entity's slot is
/// stamped with a rising number, and a loop remembers the number it started at. Opening a loop writes only
/// an atomic count, so read-only loops may run on several threads.
class BirthLog {
 public:
  enum class Stamp : std::uint64_t {};

  explicit BirthLog(Memory* memory) : m_pages(memory) {}

  void OpenLoop() const { m_openLoops.fetch_add(1, std::memory_order_relaxed); }
  void CloseLoop() const { m_openLoops.fetch_sub(1, std::memory_order_relaxed); }
  bool IsLoopOpen() const { return m_openLoops.load(std::memory_order_relaxed) != 0; }

  Stamp GetLatest() const { return m_latest; }

  TUMBLER_NOINLINE void Record(std::size_t slot) {
    while (m_pages.size() <= slot / kPageSlots) m_pages.Push(Array<Stamp>(m_pages.GetMemory()));
    Array<Stamp>& page = m_pages[slot / kPageSlots];
    page.Extend(RoundUp(slot % kPageSlots + 1, kWordSlots));
    m_latest = static_cast<Stamp>(static_cast<std::uint64_t>(m_latest) + 1);
    page[slot % kPageSlots] = m_latest;
  }

  bool IsBornAfter(std::size_t slot, Stamp start) const {
    if (slot / kPageSlots >= m_pages.size()) return false;
    const Array<Stamp>& page = m_pages[slot / kPageSlots];
    return slot % kPageSlots < page.size() && page[slot % kPageSlots] > start;
  }

  void Compact() {
    if (!IsLoopOpen()) m_pages = Array<Array<Stamp>>(m_pages.GetMemory());
  }

  void Swap(BirthLog& other) noexcept {
    std::swap(m_pages, other.m_pages);
    std::swap(m_latest, other.m_latest);
  }

 private:
  mutable std::atomic<std::size_t> m_openLoops{0};
  Stamp m_latest{};
  Array<Array<Stamp>> m_pages;
};

}  // namespace tumbler::detail
