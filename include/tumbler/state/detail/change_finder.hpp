#pragma once

// A plain write to a component must take effect, and nothing announces one. So this keeps a copy of the
// bytes that it last saw, and compares them 64 slots at a time. This is only a filter: it may report a slot
// that has not changed, and whoever acts on the report must then do nothing.
//
// Where 64 slots have been quiet, their 64-bit hash stands in for the copy, which halves the memory read.

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <span>
#include <vector>

#include <tumbler/ecs/world.hpp>

namespace tumbler::detail {

/// Slots, each once.
class SlotSet {
 public:
  void Add(std::size_t slot) {
    if (slot >= m_isIn.size()) m_isIn.resize(slot + kPageSlots);
    if (m_isIn[slot] != 0) return;
    m_isIn[slot] = 1;
    m_slots.push_back(static_cast<std::uint32_t>(slot));
  }

  void Sort();
  void Clear();
  /// In the order of adding, until they are sorted.
  [[nodiscard]] const std::vector<std::uint32_t>& GetSlots() const { return m_slots; }

 private:
  std::vector<std::uint8_t> m_isIn;
  std::vector<std::uint32_t> m_slots;
};

struct Watch {
  enum class Scope {
    Defining,    ///< Entities with this component are the ones of interest.
    OfInterest,  ///< Watched only on those.
    Everywhere,
  };

  const TypeInfo* type = nullptr;
  std::size_t size = 0;  ///< How many of its first bytes matter; with 0, only whether it is there.
  Scope scope = Scope::Defining;
};

class ChangeFinder {
 public:
  /// The defining ones come first.
  explicit ChangeFinder(std::span<const Watch> watches);

  /// Adds the slots where a watched component, or the entity, is not as it was.
  void Scan(const World& world, SlotSet& changed);

  /// What was last seen of a component. A write of our own goes here too, so that it is not reported. The
  /// slot must have had the component at the last scan.
  template <class T>
  T& GetCopy(std::size_t watch, std::size_t slot) {
    static_assert(std::is_trivially_copyable_v<T>);
    PageCopy& page = *m_copies[watch].pages[slot / kPageSlots];
    page.activity[slot / kWordSlots % kPageWords].store(Activity::Busy, std::memory_order_relaxed);
    return reinterpret_cast<T*>(page.cells.get())[slot % kPageSlots];
  }

  /// Makes the next scan report everything.
  void Forget();

 private:
  struct Presence {
    Mask summary = 0;
    std::array<Mask, kPageWords> words{};
  };

  enum class Activity : std::uint8_t {
    Busy,    ///< Written since the last scan began.
    Quiet,   ///< For one scan.
    Hashed,  ///< For longer.
  };

  struct PageCopy {
    Presence presence;
    std::array<std::atomic<Activity>, kPageWords> activity{};
    std::array<std::uint64_t, kPageWords> hashes{};
    std::unique_ptr<std::byte[]> cells;
  };

  struct Copy {
    Watch watch;
    const Pool* pool = nullptr;
    std::vector<std::unique_ptr<PageCopy>> pages{};
  };

  /// `cells` is null unless the watched bytes of the page's slots lie side by side.
  static void Compare(Copy& copy, std::size_t page, const Presence& now, const void* cells, SlotSet& changed);

  /// Whether the `size` bytes of a full word are as they were.
  static bool IsSame(PageCopy& seen, std::size_t word, const std::byte* bytes, std::size_t size);

  std::vector<Copy> m_copies;
  Copy m_generations{{nullptr, sizeof(std::uint32_t)}};
  std::size_t m_pageCount = 0;
};

}  // namespace tumbler::detail
