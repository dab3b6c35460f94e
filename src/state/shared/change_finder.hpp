#pragma once

// A plain write to a component must take effect, and nothing announces one. So this keeps a 64-bit
// hash of the bytes that it last saw in each slot. This is only a filter: it may report a slot that has not
// changed, and whoever acts on the report must then do nothing.
//
// Where 64 slots have been quiet, or only their watcher writes them, one hash stands for them all.

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include <tumbler/ecs/world.hpp>

#include "write_watch.hpp"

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
  enum class Use {
    Simulation,
    /// Quicker. It takes a world at the same address, with as many structural changes behind it and the same
    /// bytes, to have the same entities. And it does not read what a WriteWatch knows to be unwritten.
    Presentation,
  };

  /// The defining ones come first.
  ChangeFinder(std::span<const Watch> watches, Use use);

  /// Adds the slots where a watched component, or the entity, is not as it was.
  void Scan(const World& world, SlotSet& changed);

  /// Takes the watched components in some of a word's slots as seen, so that a write of our own is not
  /// reported. They must have been there at the last scan. Several threads may call it, for different words.
  void Accept(std::size_t watch, std::size_t word, Mask slots);

  /// Makes the next scan report everything.
  void Forget();

 private:
  struct Presence {
    Mask summary = 0;
    std::array<Mask, kPageWords> words{};

    bool operator==(const Presence&) const = default;
  };

  enum class Activity : std::uint8_t {
    Busy,    ///< Written since the last scan began.
    Quiet,   ///< For one scan.
    Hashed,  ///< For longer.
    Driven,  ///< All its slots were accepted at once, and have no hashes of their own.
  };

  struct PageRecord {
    Presence presence;
    std::uint16_t vainScans = 0;  ///< In a row, that read much of it and found that unchanged.
    std::uint16_t patience = 8;   ///< How many it takes to start a watch, which may cost as much as they did.
    std::array<Activity, kPageWords> activity{};
    std::array<std::uint8_t, kPageWords> calmScans{};  ///< Since it last had anything to report.
    std::array<std::uint64_t, kPageWords> hashes{};
    std::array<std::uint64_t, kPageSlots> slotHashes{};
  };

  /// Where a page lay when it was last compared.
  struct Source {
    const Page* page = nullptr;
    PageCells cells;
  };

  struct Record {
    Watch watch;
    const Pool* pool = nullptr;
    std::vector<std::unique_ptr<PageRecord>> pages{};
    std::vector<Source> sources{};  ///< As many as there are pages.
  };

  /// Whether the page is in the same memory as before, and no watched byte of it has been written.
  [[nodiscard]] bool IsUntouched(std::size_t page);
  void ScanPage(const Store& store, std::size_t page, bool hasSameEntities, SlotSet& changed);
  /// Asks for what a page's comparison reads, but for cells that it will read from end to end.
  void Expect(const Record& record, std::size_t page);
  /// Which of a page's slots have the component, and are within `interest` if its scope says so.
  static void FindPresence(const Record& record, std::size_t page, const Presence& interest, Presence& now);
  /// `cells` is null unless the watched bytes of the page's slots lie side by side. True if any has changed.
  bool Compare(Record& record, std::size_t page, const Presence& now, const std::byte* cells,
               SlotSet& changed);
  /// Compares the words of a page that has a record, and returns those that have changed.
  static Mask CompareWords(const Record& record, std::size_t page, const Presence& now,
                           const std::byte* cells, Mask unwritten, SlotSet& changed);
  void WatchIfQuiet(PageRecord& page, PageCells cells, Mask readInVain);
  /// Returns those of the slots whose hashes have changed.
  static Mask Rehash(const Record& record, std::size_t word, Mask slots, const std::byte* cells);
  /// The slots of a Driven word then count as changed, until each is hashed again.
  static void StopDriving(PageRecord& page, std::size_t word);
  static const std::byte* FindCells(const Record& record, std::size_t page);

  Use m_use;
  const Store* m_store = nullptr;
  Revision m_revision{};
  std::vector<Record> m_records;
  Record m_generations{{nullptr, sizeof(std::uint32_t)}};
  std::size_t m_pageCount = 0;
  std::vector<std::size_t> m_pagesToScan;
  WriteWatch m_writes;
  std::size_t m_startsLeft = 0;  ///< In this scan.
};

}  // namespace tumbler::detail
