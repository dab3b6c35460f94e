#pragma once

// What differs between compilers, and the shape of slot space.

#include <bit>
#include <cstddef>
#include <cstdint>

#if defined(__GNUC__) || defined(__clang__)
#define TUMBLER_INLINE [[gnu::always_inline]] inline
#define TUMBLER_NOINLINE [[gnu::noinline]]
#define TUMBLER_COLD [[gnu::noinline, gnu::cold]]
#define TUMBLER_PURE [[gnu::pure]]
#else
#define TUMBLER_INLINE __forceinline
#define TUMBLER_NOINLINE __declspec(noinline)
#define TUMBLER_COLD __declspec(noinline)
#define TUMBLER_PURE
#endif

// At -O2 gcc vectorises no loop that needs a test for overlapping arrays. Before version 12 the attribute
// that allows it also dropped other options, -ffp-contract among them.
#if defined(__GNUC__) && !defined(__clang__) && __GNUC__ >= 12 && defined(__OPTIMIZE__) && \
    !defined(__OPTIMIZE_SIZE__)
#define TUMBLER_VECTORISE [[gnu::noinline, gnu::optimize("vect-cost-model=dynamic")]]
#else
#define TUMBLER_VECTORISE
#endif

#if defined(_WIN32) || defined(__CYGWIN__)
#define TUMBLER_ONE_PER_BINARY
#else
#define TUMBLER_ONE_PER_BINARY [[gnu::visibility("hidden")]]
#endif

namespace tumbler::detail {

/// One bit for each slot of a word, or for each word of a page.
using Mask = std::uint64_t;

inline constexpr Mask kAll = ~Mask{0};
inline constexpr std::size_t kWordSlots = 64;
inline constexpr std::size_t kPageWords = 64;
inline constexpr std::size_t kPageSlots = kWordSlots * kPageWords;
inline constexpr std::size_t kCacheLine = 64;

constexpr Mask Bit(std::size_t index) { return Mask{1} << (index % 64); }
constexpr Mask BitsFrom(std::size_t index) { return kAll << (index % 64); }
/// The lowest `count` bits, for a count from 1 to 64.
constexpr Mask LowBits(std::size_t count) { return kAll >> (64 - count); }
constexpr std::size_t LowestBit(Mask mask) { return static_cast<unsigned>(std::countr_zero(mask)); }
constexpr std::size_t CountBits(Mask mask) { return static_cast<unsigned>(std::popcount(mask)); }

constexpr std::size_t RoundUp(std::size_t value, std::size_t step) {
  return (value + step - 1) / step * step;
}
constexpr std::size_t Smaller(std::size_t a, std::size_t b) { return a < b ? a : b; }
constexpr std::size_t Larger(std::size_t a, std::size_t b) { return a < b ? b : a; }

TUMBLER_INLINE void Prefetch([[maybe_unused]] const void* first, [[maybe_unused]] std::size_t bytes) {
#if defined(__GNUC__) || defined(__clang__)
  for (std::size_t i = 0; i < bytes; i += kCacheLine) __builtin_prefetch(static_cast<const char*>(first) + i);
#endif
}

/// Spreads every input bit over the result, so that sums of results rarely collide.
constexpr std::uint64_t Scramble(std::uint64_t value) {
  value = (value + 1) * 0x9E3779B97F4A7C15;
  value = (value ^ (value >> 32)) * 0xD6E8FEB86659FD93;
  return value ^ (value >> 32);
}

}  // namespace tumbler::detail
