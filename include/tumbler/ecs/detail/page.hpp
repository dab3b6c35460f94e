#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "tumbler/ecs/detail/slab.hpp"

namespace tumbler::detail {

/// One pool's part of 4,096 neighbouring slots.
struct alignas(kCacheLine) Page {
  /// One for each slot: the component, its index in the slab, or for a tag nothing. Cells whose bit is clear
  /// are never touched, so the operating system need not back them.
  std::byte* cells = nullptr;
  const Slab* slab = nullptr;
  Mask summary = 0;             ///< Which words are not zero.
  Mask words[kPageWords] = {};  ///< Which slots have the component.

  bool Has(std::size_t slot) const {
    return (words[slot / kWordSlots % kPageWords] >> (slot % kWordSlots) & 1) != 0;
  }

  /// `offset` counts slots from the start of the page.
  template <class T>
  TUMBLER_INLINE T* At(std::size_t offset) const {
    return At<T>(cells, offset);
  }

  /// For a loop, which keeps `cells` in a register.
  template <class T>
  TUMBLER_INLINE T* At(std::byte* ownCells, [[maybe_unused]] std::size_t offset) const {
    constexpr Storage kStorage = kStorageOf<std::remove_const_t<T>>;
    if constexpr (kStorage == Storage::Page) {
      return reinterpret_cast<T*>(ownCells) + offset;
    } else if constexpr (kStorage == Storage::Slab) {
      return slab->At<T>(reinterpret_cast<std::uint32_t*>(ownCells)[offset]);
    } else {
      return reinterpret_cast<T*>(ownCells);
    }
  }
};

}  // namespace tumbler::detail
