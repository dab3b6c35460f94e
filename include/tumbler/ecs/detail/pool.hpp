#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

#include "tumbler/ecs/detail/page.hpp"
#include "tumbler/ecs/error.hpp"

namespace tumbler::detail {

/// The moments at which a component can be observed.
enum class Moment : std::uint8_t { Add, Patch, Remove };

/// Every component of one type, addressed by entity slot. It deals in memory and presence bits; building,
/// destroying and observing components is the Store's business. One class serves all types, so that a
/// component type costs a program little code.
class Pool {
 public:
  Pool(const TypeInfo& type, std::size_t index, Memory* memory)
      : m_pages(memory), m_index(index), m_type(&type), m_slab(type, memory) {
    const bool inSlab = type.storage == Storage::Slab;
    m_cellSize = inSlab ? sizeof(std::uint32_t) : type.storage == Storage::Page ? type.size : 0;
    m_alignment = inSlab ? alignof(Page) : Larger(alignof(Page), type.alignment);
  }
  Pool(const Pool&) = delete;
  Pool& operator=(const Pool&) = delete;
  TUMBLER_COLD ~Pool() {
    if (m_type->destroy != nullptr) ForEachSlot([this](std::size_t slot) { m_type->destroy(At(slot)); });
    for (std::size_t page = 0; page < m_pages.size(); page += GetBlock(page).pages) FreeBlock(page);
  }

  const TypeInfo& GetType() const { return *m_type; }
  std::size_t GetIndex() const { return m_index; }
  std::size_t GetCount() const { return m_count; }
  std::size_t GetPageCount() const { return m_pages.size(); }

  bool IsObserved(Moment moment) const { return m_observed[static_cast<std::size_t>(moment)]; }
  void SetObserved(Moment moment, bool observed) { m_observed[static_cast<std::size_t>(moment)] = observed; }
  /// Whether removing a component is more than clearing its bit.
  bool HasWorkOnRemove() const {
    return m_type->destroy != nullptr || m_type->storage == Storage::Slab || IsObserved(Moment::Remove);
  }

  TUMBLER_INLINE Page* FindPage(std::size_t page) const {
    return page < m_pages.size() ? m_pages[page] : nullptr;
  }

  Page& GetPage(std::size_t page) {
    Page* found = FindPage(page);
    return found != nullptr ? *found : AddBlock(page);
  }

  /// The slot's page if the slot has the component, or null.
  TUMBLER_INLINE Page* FindHolder(std::size_t slot) const {
    Page* page = FindPage(slot / kPageSlots);
    return page != nullptr && page->Has(slot) ? page : nullptr;
  }
  bool Has(std::size_t slot) const { return FindHolder(slot) != nullptr; }

  void* At(std::size_t slot) const {
    return m_type->storage == Storage::Slab ? m_slab.At(SlabIndex(slot)) : CellAt(slot);
  }

  /// Raw memory for the slot's component. Follow it with Mark or Release.
  void* Reserve(std::size_t slot) {
    GetPage(slot / kPageSlots);
    if (m_type->storage == Storage::Slab) SlabIndex(slot) = m_slab.Take();
    return At(slot);
  }

  void Release(std::size_t slot) {
    if (m_type->storage == Storage::Slab) m_slab.Give(SlabIndex(slot));
  }

  /// Sets `count` clear bits of one word, numbered over all pages. Returns whether the word was empty.
  TUMBLER_INLINE bool Mark(Page& page, std::size_t word, Mask bits, std::size_t count) {
    const Mask before = page.words[word % kPageWords];
    page.words[word % kPageWords] = before | bits;
    m_count += count;
    if (before != 0) return false;
    page.summary |= Bit(word);
    return true;
  }

  TUMBLER_INLINE void Unmark(Page& page, std::size_t slot) { Unmark(page, slot / kWordSlots, Bit(slot), 1); }

  /// Clears `count` set bits of one word.
  TUMBLER_INLINE void Unmark(Page& page, std::size_t word, Mask bits, std::size_t count) {
    page.words[word % kPageWords] &= ~bits;
    if (page.words[word % kPageWords] == 0) page.summary &= ~Bit(word);
    m_count -= count;
  }

  template <class Fn>
  void ForEachSlot(Fn fn) const {
    for (std::size_t index = 0; index < m_pages.size(); ++index) {
      const Page* page = m_pages[index];
      for (Mask words = page != nullptr ? page->summary : 0; words != 0; words &= words - 1) {
        const std::size_t word = LowestBit(words);
        for (Mask bits = page->words[word]; bits != 0; bits &= bits - 1) {
          fn(index * kPageSlots + word * kWordSlots + LowestBit(bits));
        }
      }
    }
  }

  /// Fills an empty pool from another of the same type.
  void CopyFrom(const Pool& other) {
    if (other.m_count != 0 && m_type->copy == nullptr) {
      Fail({"Clone: component ", m_type->name, " cannot be copied"});
    }
    if (m_type->isTriviallyCopyable && m_type->storage != Storage::Slab) {
      for (std::size_t page = 0; page < other.m_pages.size(); ++page) CopyBytesOfPage(other, page);
      return;
    }
    other.ForEachSlot([&](std::size_t slot) {
      m_type->copy(Reserve(slot), other.At(slot));
      Mark(*m_pages[slot / kPageSlots], slot / kWordSlots, Bit(slot), 1);
    });
  }

  void Compact() {
    for (std::size_t first = 0; first < m_pages.size(); first += GetBlock(first).pages) {
      Mask used = 0;
      for (std::size_t i = 0; m_pages[first] != nullptr && i < GetBlock(first).pages; ++i)
        used |= m_pages[first + i]->summary;
      if (used == 0) FreeBlock(first);
    }
    while (!m_pages.empty() && m_pages.Back() == nullptr) m_pages.Truncate(m_pages.size() - 1);
    m_pages.ShrinkToFit();
    m_slab.Compact();
  }

 private:
  static constexpr std::size_t kBigBlock = std::size_t{96} * 1024;

  /// One allocation: some pages, then all their cells without a gap.
  struct Block {
    std::size_t pages;
    std::size_t cellsOffset;
    std::size_t size;
  };

  std::byte* CellAt(std::size_t slot) const {
    return m_pages[slot / kPageSlots]->cells + slot % kPageSlots * m_cellSize;
  }
  std::uint32_t& SlabIndex(std::size_t slot) const { return *reinterpret_cast<std::uint32_t*>(CellAt(slot)); }

  Block GetBlock(std::size_t page) const {
    // A loop too large for the nearer caches loses a third of its speed if the processor's prefetcher must
    // start afresh at every page. Four pages in a row win that back; waiting until the world is large keeps
    // the unused part of the last block under a sixteenth.
    const std::size_t pages = m_type->storage != Storage::Page || page < 32 ? 1 : page < 64 ? 2 : 4;
    // A tag has no cells, but its references need one object's worth of memory to point at.
    const std::size_t cells = Larger(pages * kPageSlots * m_cellSize, m_cellSize == 0 ? m_type->size : 0);
    // Big blocks come straight from the operating system, all aligned alike, and arrays walked together at
    // equal offsets fight for the same cache sets.
    const std::size_t stagger = cells >= kBigBlock ? m_index % 8 * 448 : 0;
    const std::size_t cellsOffset = RoundUp(pages * sizeof(Page) + stagger, m_alignment);
    return {pages, cellsOffset, cellsOffset + cells};
  }

  TUMBLER_COLD Page& AddBlock(std::size_t page) {
    const Block block = GetBlock(page);
    const std::size_t first = page / block.pages * block.pages;
    m_pages.Extend(first + block.pages);
    auto* bytes = static_cast<std::byte*>(m_pages.GetMemory()->allocate(block.size, m_alignment));
    for (std::size_t i = 0; i < block.pages; ++i) {
      std::byte* cells = bytes + block.cellsOffset + i * kPageSlots * m_cellSize;
      m_pages[first + i] = ::new (bytes + i * sizeof(Page)) Page{.cells = cells, .slab = &m_slab};
    }
    return *m_pages[page];
  }

  void FreeBlock(std::size_t first) {
    if (m_pages[first] == nullptr) return;
    const Block block = GetBlock(first);
    m_pages.GetMemory()->deallocate(m_pages[first], block.size, m_alignment);
    for (std::size_t i = 0; i < block.pages; ++i) m_pages[first + i] = nullptr;
  }

  void CopyBytesOfPage(const Pool& other, std::size_t index) {
    const Page* from = other.m_pages[index];
    for (Mask words = from != nullptr ? from->summary : 0; words != 0; words &= words - 1) {
      const std::size_t word = LowestBit(words);
      const std::size_t slot = index * kPageSlots + word * kWordSlots;
      Mark(GetPage(index), word, from->words[word], CountBits(from->words[word]));
      std::memcpy(CellAt(slot), other.CellAt(slot), kWordSlots * m_cellSize);
    }
  }

  Array<Page*> m_pages;
  std::size_t m_count = 0;
  bool m_observed[3] = {};
  std::size_t m_index;
  const TypeInfo* m_type;
  std::size_t m_cellSize;
  std::size_t m_alignment;
  Slab m_slab;
};

}  // namespace tumbler::detail
