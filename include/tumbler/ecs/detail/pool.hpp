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
    const std::size_t cellAlignment = inSlab ? alignof(std::uint32_t) : type.alignment;
    m_cellSize = inSlab ? sizeof(std::uint32_t) : type.storage == Storage::Page ? type.size : 0;
    m_cellsOffset = Page::CellsOffset(cellAlignment);
    m_alignment = Larger(alignof(Page), cellAlignment);
    // Big blocks come straight from the operating system, all aligned alike, and arrays walked together at
    // equal offsets fight for the same cache sets.
    m_lead = m_cellSize >= 32 ? RoundUp(index % 8 * 448, m_alignment) : 0;
  }
  Pool(const Pool&) = delete;
  Pool& operator=(const Pool&) = delete;
  ~Pool() {
    if (m_type->destroy != nullptr) ForEachSlot([this](std::size_t slot) { m_type->destroy(At(slot)); });
    for (Page*& page : m_pages) Free(page);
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
    return found != nullptr ? *found : AddPage(page);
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

  TUMBLER_INLINE void Unmark(Page& page, std::size_t slot) {
    const std::size_t word = slot / kWordSlots % kPageWords;
    const Mask after = page.words[word] & ~Bit(slot);
    page.words[word] = after;
    if (after == 0) page.summary &= ~Bit(word);
    --m_count;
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
    for (Page*& page : m_pages) {
      if (page != nullptr && page->summary == 0) Free(page);
    }
    while (!m_pages.empty() && m_pages.Back() == nullptr) m_pages.Truncate(m_pages.size() - 1);
    m_pages.ShrinkToFit();
    m_slab.Compact();
  }

 private:
  std::byte* CellAt(std::size_t slot) const {
    return reinterpret_cast<std::byte*>(m_pages[slot / kPageSlots]) + m_cellsOffset +
           slot % kPageSlots * m_cellSize;
  }
  std::uint32_t& SlabIndex(std::size_t slot) const { return *reinterpret_cast<std::uint32_t*>(CellAt(slot)); }

  /// A tag has no cells, but its references need one object's worth of memory to point at.
  std::size_t GetBlockSize() const {
    return m_lead + m_cellsOffset + (m_cellSize == 0 ? m_type->size : kPageSlots * m_cellSize);
  }

  TUMBLER_NOINLINE Page& AddPage(std::size_t index) {
    m_pages.Extend(index + 1);
    auto* block = static_cast<std::byte*>(m_pages.GetMemory()->allocate(GetBlockSize(), m_alignment));
    m_pages[index] = ::new (block + m_lead) Page{.slab = &m_slab};
    return *m_pages[index];
  }

  void Free(Page*& page) {
    if (page == nullptr) return;
    m_pages.GetMemory()->deallocate(reinterpret_cast<std::byte*>(page) - m_lead, GetBlockSize(), m_alignment);
    page = nullptr;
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
  std::size_t m_cellsOffset;
  std::size_t m_alignment;
  std::size_t m_lead;
  Slab m_slab;
};

}  // namespace tumbler::detail
