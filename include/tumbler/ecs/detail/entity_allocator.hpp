#pragma once

// Hands out slots so that entities with the same set of components are neighbours.
//
// Slot space is cut into runs of 1, 2, 4 ... 64 words, each aligned to its own size, so none crosses a page.
// A run belongs to one set for as long as anything in it is alive. Two rules choose every id:
//
//   1. An entity takes the lowest free slot in its set's runs.
//   2. A set with no free slot takes the lowest unowned run that is as large as all it has, rounded down to a
//      power of two and at most a page.
//
// So the runs and the generations are the whole state. Everything else here is an index over those two, and
// there is no free list whose order would have to be saved.

#include <bit>
#include <cstddef>
#include <cstdint>

#include "tumbler/ecs/detail/array.hpp"
#include "tumbler/ecs/entity_id.hpp"
#include "tumbler/ecs/error.hpp"

namespace tumbler::detail {

enum class SetID : std::uint32_t {};

class EntityAllocator {
 public:
  /// A slot with this generation is never used again.
  static constexpr std::uint32_t kRetired = 0xFFFFFFFE;
  static constexpr std::size_t kNoWord = ~std::size_t{0};

  struct Word {
    Mask alive;
    Mask free;   ///< Neither alive nor retired, in an owned run.
    Mask pools;  ///< Bit i: a pool whose index is i modulo 64 may have components here.
    SetID set;
    std::uint32_t runWords;  ///< Zero if unowned.
  };

  explicit EntityAllocator(Memory* memory)
      : m_generations(memory), m_words(memory), m_pages(memory), m_sets(memory) {}

  std::size_t GetCount() const { return m_count; }
  std::size_t GetSlotCount() const { return m_generations.size(); }
  std::size_t GetPageCount() const { return m_pages.size(); }
  const std::uint32_t* GetGenerations() const { return m_generations.begin(); }
  const Word& GetWord(std::size_t word) const { return m_words[word]; }
  Mask GetOccupiedWords(std::size_t page) const { return m_pages[page].occupied; }
  EntityID GetEntity(std::size_t slot) const {
    return {static_cast<std::uint32_t>(slot), m_generations[slot]};
  }

  TUMBLER_INLINE bool IsAlive(EntityID entity) const {
    return entity.GetGeneration() % 2 == 1 && IsCurrent(entity);
  }
  /// Cheaper than IsAlive, and the same for a slot that has a component, since that slot's generation is odd.
  TUMBLER_INLINE bool IsCurrent(EntityID entity) const {
    return entity.GetSlot() < m_generations.size() &&
           m_generations[entity.GetSlot()] == entity.GetGeneration();
  }

  void NotePool(std::size_t word, std::size_t pool) { m_words[word].pools |= Bit(pool); }

  /// Makes sure that sets numbered below `count` exist.
  void AddSets(std::size_t count) {
    while (m_sets.size() < count) m_sets.Push({kNoWord, 0, Array<Mask>(m_sets.GetMemory())});
  }

  /// The word that holds the set's lowest free slot, or kNoWord if it needs another run.
  TUMBLER_INLINE std::size_t PeekWord(SetID set) const {
    return m_sets[static_cast<std::size_t>(set)].lowestOpen;
  }

  /// As PeekWord, taking a run if need be. Follow it with CreateIn, since no run may stay empty.
  std::size_t OpenWord(SetID set) {
    while (PeekWord(set) == kNoWord) {
      const std::size_t words = std::bit_floor(Smaller(kPageWords, Larger(1, GetSet(set).ownedWords)));
      AddRun(set, FindUnownedRun(words), words);
    }
    return PeekWord(set);
  }

  TUMBLER_INLINE EntityID CreateIn(std::size_t word) {
    const std::size_t slot = word * kWordSlots + LowestBit(m_words[word].free);
    Occupy(word, Bit(slot), 1);
    return {static_cast<std::uint32_t>(slot), ++m_generations[slot]};
  }

  /// Creates up to `limit` entities, one at least, writes their ids and returns their bits.
  Mask CreateIn(std::size_t word, std::size_t limit, EntityID* ids) {
    const std::size_t first = word * kWordSlots;
    std::uint32_t* generations = m_generations.begin() + first;
    Mask left = m_words[word].free;
    std::size_t count = 0;
    if (left == kAll && limit >= kWordSlots) {
      for (std::uint32_t i = 0; i < kWordSlots; ++i) ++generations[i];
      for (std::uint32_t i = 0; i < kWordSlots; ++i)
        ids[i] = {static_cast<std::uint32_t>(first) + i, generations[i]};
      count = kWordSlots;
      left = 0;
    }
    for (; left != 0 && count < limit; left &= left - 1) {
      ids[count++] = {static_cast<std::uint32_t>(first + LowestBit(left)), ++generations[LowestBit(left)]};
    }
    const Mask taken = m_words[word].free & ~left;
    Occupy(word, taken, count);
    return taken;
  }

  TUMBLER_INLINE void Destroy(EntityID entity) { Vacate(entity.GetSlot(), entity.GetGeneration() + 1); }
  /// Takes back a creation, so that the same id is given out next time.
  void Uncreate(EntityID entity) { Vacate(entity.GetSlot(), entity.GetGeneration() - 1); }

  /// Forgets every run and replaces the generations. Slots with odd ones come alive again in AddRun.
  void SetGenerations(const std::uint32_t* generations, std::size_t count) {
    m_generations.Reserve(RoundUp(count, kWordSlots));
    m_generations.Assign(generations, count);
    m_generations.Extend(RoundUp(count, kWordSlots));
    m_words.Truncate(0);
    m_pages.Truncate(0);
    for (Set& set : m_sets) {
      set.lowestOpen = kNoWord;
      set.ownedWords = 0;
      set.openPages.Truncate(0);
    }
    for (std::size_t& page : m_searchFrom) page = 0;
    m_count = 0;
  }

  /// After this, SetGenerations and AddRun cannot fail for `set` within the first `slots`.
  void Reserve(SetID set, std::size_t slots) {
    const std::size_t pages = RoundUp(slots, kPageSlots) / kPageSlots;
    m_generations.Reserve(RoundUp(slots, kWordSlots));
    m_words.Reserve(pages * kPageWords);
    m_pages.Reserve(pages);
    GetSet(set).openPages.Reserve(RoundUp(pages, 64) / 64);
  }

  /// Gives `set` the unowned run that starts at word `first`.
  TUMBLER_NOINLINE void AddRun(SetID set, std::size_t first, std::size_t words) {
    const std::size_t page = first / kPageWords;
    if (page >= kMaxPages) Fail({"a world cannot have more than 4,294,963,200 entity slots"});
    Reserve(set, (first + words) * kWordSlots);

    const std::size_t usedWords = m_generations.size() / kWordSlots;
    m_generations.Extend((first + words) * kWordSlots);
    m_words.Extend((page + 1) * kPageWords);
    m_pages.Extend(page + 1);
    GetSet(set).openPages.Extend(page / 64 + 1);
    m_pages[page].owned |= RunMask(first, words);
    GetSet(set).ownedWords += words;
    for (std::size_t word = first; word < first + words; ++word) {
      m_words[word] = {0, kAll, 0, set, static_cast<std::uint32_t>(words)};
      if (word < usedWords) ReadGenerations(word);
      if (m_words[word].free != 0) MarkOpen(word);
    }
  }

  void CopyFrom(const EntityAllocator& other) {
    m_generations.CopyFrom(other.m_generations);
    m_words.CopyFrom(other.m_words);
    m_pages.CopyFrom(other.m_pages);
    AddSets(other.m_sets.size());
    for (std::size_t i = 0; i < other.m_sets.size(); ++i) {
      m_sets[i].lowestOpen = other.m_sets[i].lowestOpen;
      m_sets[i].ownedWords = other.m_sets[i].ownedWords;
      m_sets[i].openPages.CopyFrom(other.m_sets[i].openPages);
    }
    for (std::size_t& page : m_searchFrom) page = 0;
    m_count = other.m_count;
  }

  void Compact() {
    while (!m_pages.empty() && m_pages.Back().owned == 0) m_pages.Truncate(m_pages.size() - 1);
    m_words.Truncate(m_pages.size() * kPageWords);
    m_pages.ShrinkToFit();
    m_words.ShrinkToFit();
    m_generations.ShrinkToFit();
    for (Set& set : m_sets) {
      if (set.ownedWords == 0) set.openPages = Array<Mask>(m_sets.GetMemory());
    }
  }

 private:
  static constexpr std::size_t kMaxPages = 0xFFFFFFFF / kPageSlots;

  /// One bit a word.
  struct PageState {
    Mask owned;
    Mask occupied;  ///< Something is alive.
    Mask open;      ///< Something is free.
  };

  struct Set {
    std::size_t lowestOpen;
    std::size_t ownedWords;
    Array<Mask> openPages;  ///< Pages where the set may have a free slot; stale bits go when they are met.
  };

  static Mask RunMask(std::size_t word, std::size_t words) {
    return LowBits(words) << (word & (kPageWords - words));
  }

  Set& GetSet(SetID set) { return m_sets[static_cast<std::size_t>(set)]; }

  TUMBLER_INLINE void Occupy(std::size_t index, Mask bits, std::size_t count) {
    Word& word = m_words[index];
    if (word.alive == 0) m_pages[index / kPageWords].occupied |= Bit(index);
    word.alive |= bits;
    word.free &= ~bits;
    if (word.free == 0) MarkFull(index);
    m_count += count;
  }

  TUMBLER_INLINE void Vacate(std::size_t slot, std::uint32_t generation) {
    const std::size_t index = slot / kWordSlots;
    Word& word = m_words[index];
    m_generations[slot] = generation;
    if (generation != kRetired) [[likely]] {
      if (word.free == 0) MarkOpen(index);
      word.free |= Bit(slot);
    }
    word.alive &= ~Bit(slot);
    if (word.alive == 0) MarkEmpty(index);
    --m_count;
  }

  void ReadGenerations(std::size_t index) {
    const std::uint32_t* generations = m_generations.begin() + index * kWordSlots;
    std::uint32_t any = 0;
    std::uint32_t all = 1;
    for (std::size_t i = 0; i < kWordSlots; ++i) {
      any |= generations[i];
      all &= generations[i];
    }
    Word& word = m_words[index];
    if (all != 0) {
      word.alive = kAll;
    } else if (any % 2 == 1 || any >= kRetired) {
      for (std::size_t i = 0; i < kWordSlots; ++i) {
        word.alive |= Mask{generations[i] % 2} << i;
        word.free &= ~(Mask{generations[i] == kRetired} << i);
      }
    }
    word.free &= ~word.alive;
    if (word.alive != 0) m_pages[index / kPageWords].occupied |= Bit(index);
    m_count += CountBits(word.alive);
  }

  TUMBLER_NOINLINE void MarkOpen(std::size_t word) noexcept {
    Set& set = GetSet(m_words[word].set);
    m_pages[word / kPageWords].open |= Bit(word);
    set.openPages[word / kPageWords / 64] |= Bit(word / kPageWords);
    set.lowestOpen = Smaller(set.lowestOpen, word);
  }

  TUMBLER_NOINLINE void MarkFull(std::size_t word) noexcept {
    m_pages[word / kPageWords].open &= ~Bit(word);
    FindLowestOpen(m_words[word].set);
  }

  TUMBLER_NOINLINE void MarkEmpty(std::size_t index) noexcept {
    const Word word = m_words[index];
    PageState& page = m_pages[index / kPageWords];
    m_words[index].pools = 0;
    page.occupied &= ~Bit(index);
    const Mask run = RunMask(index, word.runWords);
    if ((page.occupied & run) != 0) return;

    page.owned &= ~run;
    page.open &= ~run;
    const std::size_t first = index / word.runWords * word.runWords;
    for (std::size_t i = first; i < first + word.runWords; ++i) m_words[i] = {};
    GetSet(word.set).ownedWords -= word.runWords;
    if (GetSet(word.set).lowestOpen != kNoWord) FindLowestOpen(word.set);
    for (std::size_t& from : m_searchFrom) from = Smaller(from, index / kPageWords);
  }

  /// Moves a set's lowestOpen up from where it is.
  void FindLowestOpen(SetID id) {
    Set& set = GetSet(id);
    for (std::size_t group = set.lowestOpen / kPageWords / 64; group < set.openPages.size(); ++group) {
      for (Mask& pages = set.openPages[group]; pages != 0; pages &= pages - 1) {
        const std::size_t page = group * 64 + LowestBit(pages);
        for (Mask open = page < m_pages.size() ? m_pages[page].open : 0; open != 0;) {
          set.lowestOpen = page * kPageWords + LowestBit(open);
          if (m_words[set.lowestOpen].set == id) return;
          open &= ~RunMask(set.lowestOpen, m_words[set.lowestOpen].runWords);
        }
      }
    }
    set.lowestOpen = kNoWord;
  }

  std::size_t FindUnownedRun(std::size_t words) {
    const Mask aligned = kAll / LowBits(words);  // Every words-th bit.
    std::size_t& page = m_searchFrom[LowestBit(words)];
    for (page = Smaller(page, m_pages.size()); page < m_pages.size(); ++page) {
      Mask starts = ~m_pages[page].owned;
      for (std::size_t span = 1; span < words; span *= 2) starts &= starts >> span;
      if ((starts & aligned) != 0) return page * kPageWords + LowestBit(starts & aligned);
    }
    return page * kPageWords;
  }

  Array<std::uint32_t> m_generations;
  Array<Word> m_words;
  Array<PageState> m_pages;
  Array<Set> m_sets;
  std::size_t m_count = 0;
  std::size_t m_searchFrom[7] = {};  ///< For each run size, the first page that may have room.
};

}  // namespace tumbler::detail
