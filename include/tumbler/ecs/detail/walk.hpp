#pragma once

// The loop behind each(fn) and every function system.

#include <bit>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

#include "tumbler/ecs/detail/window.hpp"

namespace tumbler::detail {

/// How a loop's body holds a function that it does not own. A small one that cannot change is copied: the
/// compiler then knows that no write to a component alters its captures, and can vectorise.
template <class Fn, bool IsConst>
using CopyOrReference =
    std::conditional_t<IsConst && std::is_trivially_copy_constructible_v<Fn> && sizeof(Fn) <= kCacheLine, Fn,
                       Fn&>;

/// Visits the matches among `words` of one page, from slot `from` on, until the page ends or the body makes
/// a structural change. Returns the slot to go on from.
template <class Window, class Body>
TUMBLER_INLINE std::size_t WalkPage(const Store& store, const Window window, Mask words, std::size_t from,
                                    BirthLog::Stamp start, Body& body) {
  const Revision revision = store.GetRevision();
  const bool hasNewborns = store.GetBirths().GetLatest() != start;
  const std::size_t first = window.GetFirstSlot();
  const std::uint32_t* generations = store.GetEntities().GetGenerations() + first;

  while (words != 0) {
    const std::size_t word = LowestBit(words);
    words &= words - 1;
    Mask mask = window.Match(store, word);
    if (first / kWordSlots + word == from / kWordSlots) mask &= BitsFrom(from);

    if (mask == kAll && !hasNewborns) {
      // Full words in a row make one counted loop, which the compiler vectorises once it sees that the
      // body cannot reach the revision.
      std::size_t end = word + 1;
      for (; words != 0 && LowestBit(words) == end && window.Match(store, end) == kAll; ++end)
        words &= words - 1;
      for (std::size_t offset = word * kWordSlots; offset < end * kWordSlots; ++offset) {
        body(window, offset, EntityID(static_cast<std::uint32_t>(first + offset), generations[offset]));
        if (store.GetRevision() != revision) return first + offset + 1;
      }
      continue;
    }
    for (; mask != 0; mask &= mask - 1) {
      const std::size_t offset = word * kWordSlots + LowestBit(mask);
      if (hasNewborns && store.GetBirths().IsBornAfter(first + offset, start)) [[unlikely]] {
        continue;
      }
      body(window, offset, EntityID(static_cast<std::uint32_t>(first + offset), generations[offset]));
      if (store.GetRevision() != revision) return first + offset + 1;
    }
  }
  return first + kPageSlots;
}

/// Calls body(window, offset, entity) for each match in slots [from, to), in slot order. The body may change
/// the world in any way, provided that the caller has held an OpenLoop since the stamp `start`.
template <class Window, class Body>
TUMBLER_INLINE void WalkHere(const Store& store, std::size_t from, std::size_t to, BirthLog::Stamp start,
                             Body& body) {
  while (from < to) {
    Window window;
    const Mask words = window.Seek(store, from, to);
    if (words == 0) return;
    from = WalkPage(store, window, words, from, start, body);
  }
}

/// WalkHere in a function of its own, which is vectorised at -O2 as at -O3.
template <class Window, class Body>
TUMBLER_VECTORISE void WalkApart(const Store& store, std::size_t from, std::size_t to, BirthLog::Stamp start,
                                 Body given) {
  Body body = std::move(given);  // A local, which no component can overlap.
  WalkHere<Window>(store, from, to, start, body);
}

/// Chooses between the two. A callback that is less aligned than a pointer holds none. Any other may refer to
/// its caller's locals, which stay in registers only if the loop can be inlined there.
template <class Window, class Callback, class Body>
void Walk(const Store& store, std::size_t to, BirthLog::Stamp start, Body body) {
  if constexpr (alignof(Callback) < alignof(void*)) {
    WalkApart<Window>(store, 0, to, start, std::move(body));
  } else {
    WalkHere<Window>(store, 0, to, start, body);
  }
}

/// Keeps a store's BirthLog recording while it lives.
class OpenLoop {
 public:
  OpenLoop() = default;
  TUMBLER_INLINE explicit OpenLoop(const Store* store) : m_store(store) {
    if (m_store != nullptr) m_store->GetBirths().OpenLoop();
  }
  TUMBLER_INLINE OpenLoop(const OpenLoop& other) : OpenLoop(other.m_store) {}
  OpenLoop& operator=(OpenLoop other) noexcept {
    std::swap(m_store, other.m_store);
    return *this;
  }
  TUMBLER_INLINE ~OpenLoop() {
    if (m_store != nullptr) m_store->GetBirths().CloseLoop();
  }

  const Store& GetStore() const { return *m_store; }

 private:
  const Store* m_store = nullptr;
};

template <class Window, class Body>
TUMBLER_INLINE void WalkAll(const Store& store, Body body) {
  if (Window::IsPlainlyEmpty(store)) return;
  const OpenLoop loop(&store);
  Walk<Window, Body>(store, store.GetEntities().GetSlotCount(), store.GetBirths().GetLatest(),
                     std::move(body));
}

/// Calls fn(word, mask) for each word, numbered over all pages, that has a match.
template <class Window, class Fn>
void ForEachMatchingWord(const Store& store, Fn fn) {
  Window window;
  const std::size_t to = store.GetEntities().GetSlotCount();
  for (std::size_t from = 0; from < to; from = window.GetFirstSlot() + kPageSlots) {
    Mask words = window.Seek(store, from, to);
    if (words == 0) return;
    for (; words != 0; words &= words - 1) {
      const Mask mask = window.Match(store, LowestBit(words));
      if (mask != 0) fn(window.GetFirstSlot() / kWordSlots + LowestBit(words), mask);
    }
  }
}

}  // namespace tumbler::detail
