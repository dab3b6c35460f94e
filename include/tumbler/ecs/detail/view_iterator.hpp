#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>

#include "tumbler/ecs/detail/walk.hpp"

namespace tumbler::detail {

/// The range-for form of Walk. `Reader::Read(window, offset, entity)` makes the element.
///
/// A step within a word is inline and keeps to registers. Everything else is one call that returns the next
/// word by value, so that the iterator's address is never taken.
template <class Window, class Reader>
class ViewIterator {
 public:
  using value_type = typename Reader::Element;
  using reference = value_type;
  using pointer = void;
  using difference_type = std::ptrdiff_t;
  using iterator_category = std::input_iterator_tag;

  ViewIterator() = default;
  TUMBLER_INLINE explicit ViewIterator(const Store& store)
      : m_loop(&store), m_start(store.GetBirths().GetLatest()) {
    MoveTo(0);
  }

  TUMBLER_INLINE value_type operator*() const {
    const std::size_t offset = m_at.wordOffset + LowestBit(m_at.mask);
    const std::size_t slot = m_at.window.GetFirstSlot() + offset;
    return Reader::Read(m_at.window, offset, m_loop.GetStore().GetEntities().GetEntity(slot));
  }

  TUMBLER_INLINE ViewIterator& operator++() {
    const Mask rest = m_at.mask & (m_at.mask - 1);
    if (m_loop.GetStore().GetRevision() != m_revision) [[unlikely]] {
      MoveTo(GetWordSlot() + LowestBit(m_at.mask) + 1);
    } else if (rest != 0) [[likely]] {
      m_at.mask = rest;
    } else if (!StepToNextWord()) {
      MoveTo(m_at.next);
    }
    return *this;
  }

  ViewIterator operator++(int) {
    ViewIterator before = *this;
    ++*this;
    return before;
  }

  TUMBLER_INLINE friend bool operator==(const ViewIterator& a, const ViewIterator& b) {
    return a.m_at.mask == b.m_at.mask && (a.m_at.mask == 0 || a.GetWordSlot() == b.GetWordSlot());
  }

 private:
  struct Position {
    Window window;
    Mask mask = 0;  ///< The current entity's bit and the matches after it; 0 at the end.
    std::size_t wordOffset = 0;
    std::size_t next = 0;  ///< The slot to go on from when the mask is used up.
  };

  std::size_t GetWordSlot() const { return m_at.window.GetFirstSlot() + m_at.wordOffset; }

  /// The short way on, when the very next word of the page has a match and nothing has been born.
  TUMBLER_INLINE bool StepToNextWord() {
    const Store& store = m_loop.GetStore();
    if (m_at.wordOffset + kWordSlots == kPageSlots || store.GetBirths().GetLatest() != m_start) return false;
    m_at.wordOffset += kWordSlots;
    m_at.mask = m_at.window.Match(store, m_at.wordOffset / kWordSlots);
    m_at.next += kWordSlots;
    return m_at.mask != 0;
  }

  TUMBLER_INLINE void MoveTo(std::size_t slot) {
    m_at = Find(m_loop.GetStore(), slot, m_start);
    m_revision = m_loop.GetStore().GetRevision();
  }

  TUMBLER_PURE TUMBLER_NOINLINE static Position Find(const Store& store, std::size_t from,
                                                     BirthLog::Stamp start) noexcept {
    const BirthLog& births = store.GetBirths();
    const std::size_t to = store.GetEntities().GetSlotCount();
    for (Window window; from < to; from = window.GetFirstSlot() + kPageSlots) {
      Mask words = window.Seek(store, from, to);
      if (words == 0) break;
      for (; words != 0; words &= words - 1) {
        const std::size_t offset = LowestBit(words) * kWordSlots;
        const std::size_t slot = window.GetFirstSlot() + offset;
        Mask mask = window.Match(store, LowestBit(words));
        if (slot < from) mask &= BitsFrom(from);
        if (mask != 0 && births.GetLatest() == start) return {window, mask, offset, slot + kWordSlots};
        for (; mask != 0; mask &= mask - 1) {
          const std::size_t bit = LowestBit(mask);
          if (!births.IsBornAfter(slot + bit, start)) return {window, Bit(bit), offset, slot + bit + 1};
        }
      }
    }
    return {};
  }

  OpenLoop m_loop;
  BirthLog::Stamp m_start{};
  Revision m_revision{};
  Position m_at;
};

}  // namespace tumbler::detail
