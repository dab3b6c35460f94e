#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "tumbler/ecs/detail/slab.hpp"

namespace tumbler::detail {

/// One pool's part of 4,096 neighbouring slots. In memory this header is followed by a cell for each slot:
/// the component, its index in the slab, or for a tag nothing. Cells whose bit is clear are never touched, so
/// the operating system need not back them.
struct alignas(kCacheLine) Page {
  Mask summary = 0;  ///< Which words are not zero.
  const Slab* slab = nullptr;
  Mask words[kPageWords] = {};  ///< Which slots have the component.

  bool Has(std::size_t slot) const {
    return (words[slot / kWordSlots % kPageWords] >> (slot % kWordSlots) & 1) != 0;
  }

  static constexpr std::size_t CellsOffset(std::size_t alignment) { return RoundUp(sizeof(Page), alignment); }

  template <class Cell>
  Cell* Cells() {
    return reinterpret_cast<Cell*>(reinterpret_cast<std::byte*>(this) + CellsOffset(alignof(Cell)));
  }

  /// `offset` counts slots from the start of the page.
  template <class T>
  TUMBLER_INLINE T* At(std::size_t offset) {
    constexpr Storage kStorage = kStorageOf<std::remove_const_t<T>>;
    if constexpr (kStorage == Storage::Page) {
      return Cells<T>() + offset;
    } else if constexpr (kStorage == Storage::Slab) {
      return slab->At<T>(Cells<std::uint32_t>()[offset]);
    } else {
      return Cells<T>();
    }
  }
};

}  // namespace tumbler::detail
