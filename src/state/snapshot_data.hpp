#pragma once

// What a snapshot holds. It goes by C++ types and not by a world's own numbering of pools and sets, so it
// fits any world. A save is decoded into one of these before anything in the world is touched.

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include <tumbler/ecs/world.hpp>
#include <tumbler/state/freeze_system.hpp>

#include "value_array.hpp"

namespace tumbler::detail {

/// The slots of one word that have a component.
struct WordBits {
  std::uint64_t index;
  Mask bits;
};

struct RunImage {
  std::uint32_t firstWord;
  std::uint32_t words;
  std::uint32_t set;  ///< Sets are numbered in the order that runs first use them.
};

struct EntityImage {
  [[nodiscard]] std::span<const TypeInfo* const> GetMembers(std::size_t set) const {
    const std::size_t first = set == 0 ? 0 : setEnds[set - 1];
    return std::span(members).subspan(first, setEnds[set] - first);
  }
  [[nodiscard]] std::uint32_t GetGeneration(std::size_t slot) const {
    return slot < generations.size() ? generations[slot] : 0;
  }

  std::vector<std::uint32_t> generations;
  std::vector<RunImage> runs;
  std::vector<const TypeInfo*> members;  ///< Of each set in turn.
  std::vector<std::size_t> setEnds;
};

struct PoolImage {
  const TypeInfo* type = nullptr;
  std::vector<WordBits> words;  ///< In rising order, and none is zero.
  ValueArray values;            ///< In slot order. Those of a tag are never written or read.
};

struct ResourceImage {
  const TypeInfo* type = nullptr;
  AnyValue value;
};

struct ReaderImage {
  std::string name;
  EventQueue::Number next = 0;
};

struct QueueImage {
  /// The type that decides whether the queue is transient or described.
  [[nodiscard]] const TypeInfo& GetSubject() const { return changesOf != nullptr ? *changesOf : *type; }

  const TypeInfo* type = nullptr;
  const TypeInfo* changesOf = nullptr;
  EventQueue::Extent extent;
  ValueArray events;
  std::vector<std::uint64_t> ticks;
  std::vector<ReaderImage> readers;  ///< Tick readers only.
};

struct SystemImage {
  std::string name;
  bool isEnabled = true;
};

struct SnapshotData {
  bool isComplete = false;
  std::uint64_t tickCount = 0;
  EntityImage entities;
  std::vector<PoolImage> pools;
  std::vector<ResourceImage> resources;
  std::vector<QueueImage> queues;
  PrefabLibrary prefabs;
  std::vector<SystemImage> systems;
  std::vector<FrozenBlock> blocks;
};

inline void ListWords(const Pool& pool, std::vector<WordBits>& words) {
  words.clear();
  for (std::size_t index = 0; index < pool.GetPageCount(); ++index) {
    const Page* page = pool.FindPage(index);
    for (Mask used = page != nullptr ? page->summary : 0; used != 0; used &= used - 1)
      words.push_back({index * kPageWords + LowestBit(used), page->words[LowestBit(used)]});
  }
}

/// Calls fn(slot, index), where `index` counts the slots so far.
template <class Fn>
void ForEachSlot(std::span<const WordBits> words, const Fn& fn) {
  std::size_t index = 0;
  for (const WordBits& word : words) {
    for (Mask bits = word.bits; bits != 0; bits &= bits - 1)
      fn(word.index * kWordSlots + LowestBit(bits), index++);
  }
}

/// Calls fn(slot, index, count) for each stretch of neighbouring slots within a page.
template <class Fn>
void ForEachStretch(std::span<const WordBits> words, const Fn& fn) {
  std::size_t first = 0;
  std::size_t count = 0;
  std::size_t index = 0;
  for (const WordBits& word : words) {
    for (Mask bits = word.bits; bits != 0;) {
      const std::size_t low = LowestBit(bits);
      const auto length = static_cast<std::size_t>(std::countr_one(bits >> low));
      const std::size_t slot = word.index * kWordSlots + low;
      if (slot != first + count || slot % kPageSlots == 0) {
        if (count != 0) fn(first, index, count);
        index += std::exchange(count, 0);
        first = slot;
      }
      count += length;
      bits &= ~(LowBits(length) << low);
    }
  }
  if (count != 0) fn(first, index, count);
}

/// Without the slots that have never been used, whose number depends on history.
[[nodiscard]] inline std::span<const std::uint32_t> TrimGenerations(std::span<const std::uint32_t> all) {
  while (!all.empty() && all.back() == 0) all = all.first(all.size() - 1);
  return all;
}

}  // namespace tumbler::detail
