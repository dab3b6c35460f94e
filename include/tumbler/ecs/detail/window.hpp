#pragma once

#include <cstddef>
#include <type_traits>
#include <utility>

#include "tumbler/ecs/detail/directory.hpp"
#include "tumbler/ecs/terms.hpp"

namespace tumbler::detail {

/// What a view's term asks for, and what the loop is given for it.
template <class T>
struct Term {
  using Component = std::remove_const_t<T>;
  using Argument = T&;
  using ReadOnly = const T;
  static constexpr bool kIsRequired = true;

  TUMBLER_INLINE static T& Fetch(const Page* page, std::byte* cells, std::size_t offset) {
    return *page->At<T>(cells, offset);
  }
};

template <class T>
struct Term<Optional<T>> {
  using Component = std::remove_const_t<T>;
  using Argument = T*;
  using ReadOnly = Optional<const T>;
  static constexpr bool kIsRequired = false;

  TUMBLER_INLINE static T* Fetch(const Page* page, std::byte* cells, std::size_t offset) {
    return page != nullptr && page->Has(offset) ? page->At<T>(cells, offset) : nullptr;
  }
};

template <class Directory, class Terms, class Excluded>
class Window;

/// A query's pages for one stretch of 4,096 slots. Good until the store's revision changes.
template <class Directory, class... Terms, class... Excluded>
class Window<Directory, TypeList<Terms...>, TypeList<Excluded...>> {
 public:
  /// Whether a required component is so absent that no loop need be opened.
  TUMBLER_INLINE static bool IsPlainlyEmpty(const Store& store) {
    const auto isEmpty = [](const Pool* pool) { return pool == nullptr || pool->GetCount() == 0; };
    static_cast<void>(isEmpty);
    return ((Term<Terms>::kIsRequired &&
             isEmpty(Directory::template Find<typename Term<Terms>::Component>(store))) ||
            ...);
  }

  /// Moves to the first page that may have a match in slots [from, to), and returns its words that may.
  /// Returns 0 if there is none. `to` is a multiple of 64.
  TUMBLER_NOINLINE Mask Seek(const Store& store, std::size_t from, std::size_t to) noexcept {
    const Pool* const pools[] = {Directory::template Find<typename Term<Terms>::Component>(store)...,
                                 Directory::template Find<Excluded>(store)..., nullptr};
    std::size_t pageCount = Smaller((to + kPageSlots - 1) / kPageSlots, store.GetEntities().GetPageCount());
    for (std::size_t i = 0; i != kTermCount; ++i) {
      if (kIsRequired[i]) pageCount = pools[i] != nullptr ? Smaller(pageCount, pools[i]->GetPageCount()) : 0;
    }
    Mask range = BitsFrom(from / kWordSlots);
    for (std::size_t page = from / kPageSlots; page < pageCount; ++page, range = kAll) {
      Mask words = kNeedsComponent ? range : range & store.GetEntities().GetOccupiedWords(page);
      if (page == to / kPageSlots) words &= ~BitsFrom(to / kWordSlots);
      for (std::size_t i = 0; i != kCount; ++i) {
        m_pages[i] = pools[i] != nullptr ? pools[i]->FindPage(page) : nullptr;
        if (kIsRequired[i]) words = m_pages[i] != nullptr ? words & m_pages[i]->summary : 0;
      }
      m_firstSlot = page * kPageSlots;
      if (words == 0) continue;
      for (std::size_t i = 0; i != kTermCount; ++i) {
        if (m_pages[i] == nullptr) {
          m_cells[i] = nullptr;
          continue;
        }
        m_cells[i] = m_pages[i]->cells;
        // Or the loop would wait for the next page's bits before it could ask for any of its cells.
        if (const Page* next = pools[i]->FindPage(page + 1)) Prefetch(next, sizeof(Page));
      }
      return words;
    }
    return 0;
  }

  std::size_t GetFirstSlot() const { return m_firstSlot; }

  /// The matching slots of one of this page's words.
  TUMBLER_INLINE Mask Match(const Store& store, std::size_t word) const {
    const Mask start =
        kNeedsComponent ? kAll : store.GetEntities().GetWord(m_firstSlot / kWordSlots + word).alive;
    return Narrow(start, word, std::make_index_sequence<kCount>());
  }

  /// The loop's argument for the term at `Index`.
  template <std::size_t Index, class T>
  TUMBLER_INLINE typename Term<T>::Argument Fetch(std::size_t offset) const {
    return Term<T>::Fetch(m_pages[Index], m_cells[Index], offset);
  }

 private:
  static constexpr std::size_t kTermCount = sizeof...(Terms);
  static constexpr std::size_t kCount = kTermCount + sizeof...(Excluded);
  static constexpr bool kIsRequired[kCount + 1] = {Term<Terms>::kIsRequired...};
  static constexpr bool kNeedsComponent = (Term<Terms>::kIsRequired || ...);

  template <std::size_t... Indices>
  TUMBLER_INLINE Mask Narrow(Mask mask, [[maybe_unused]] std::size_t word,
                             std::index_sequence<Indices...>) const {
    return (mask & ... & Allowed<Indices>(word));
  }

  template <std::size_t Index>
  TUMBLER_INLINE Mask Allowed([[maybe_unused]] std::size_t word) const {
    if constexpr (Index >= kTermCount) {
      return m_pages[Index] != nullptr ? ~m_pages[Index]->words[word] : kAll;
    } else if constexpr (kIsRequired[Index]) {
      return m_pages[Index]->words[word];
    } else {
      return kAll;
    }
  }

  Page* m_pages[kCount == 0 ? 1 : kCount] = {};
  std::byte* m_cells[kTermCount == 0 ? 1 : kTermCount] = {};
  std::size_t m_firstSlot = 0;
};

}  // namespace tumbler::detail
