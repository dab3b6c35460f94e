#include "fingerprint.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <utility>

#include <tumbler/ecs/detail/config.hpp>

#include "state/shared/processor.hpp"

#ifdef TUMBLER_ASKS_PROCESSOR
#include <immintrin.h>
#endif

namespace tumbler::detail {

#ifdef TUMBLER_ASKS_PROCESSOR
namespace {

constexpr std::size_t kPrefetchAhead = 2048;
constexpr std::size_t kWideStride = 256;

__m128i MakeRoundKey() { return _mm_set_epi64x(0x243F6A8885A308D3, 0x13198A2E03707344); }

/// In pairs, so that the rounds do not all wait for one another.
template <std::size_t Count>
[[gnu::target("aes")]] TUMBLER_INLINE __m128i MergeLanes(__m128i (&lanes)[Count]) {
  const __m128i key = MakeRoundKey();
#pragma GCC unroll 3
  for (std::size_t half = Count / 2; half != 0; half /= 2) {
#pragma GCC unroll 4
    for (std::size_t i = 0; i < half; ++i)
      lanes[i] = _mm_aesenc_si128(_mm_aesenc_si128(lanes[i], key), lanes[i + half]);
  }
  return lanes[0];
}

[[gnu::target("aes")]] TUMBLER_INLINE std::uint64_t FinishFold(__m128i hash) {
  for (int round = 0; round < 3; ++round) hash = _mm_aesenc_si128(hash, MakeRoundKey());
  return static_cast<std::uint64_t>(_mm_cvtsi128_si64(hash));
}

/// xxHash runs at under half the speed of the caches. Here each 16 bytes are the key of one round of AES, in
/// one of eight lanes. A round can be undone, so a change within one block always shows in its lane. At
/// worst, a change to the lane's next block at the same time hides it once in 2^32; a second round costs too
/// much.
[[gnu::target("aes")]] std::uint64_t FoldWithAes(const std::byte* bytes, std::size_t size,
                                                 const std::byte* coming) {
  constexpr std::size_t kLanes = 8;
  const auto* blocks = reinterpret_cast<const __m128i*>(bytes);
  const __m128i key = MakeRoundKey();
  __m128i lanes[kLanes] = {};
  std::size_t left = size / sizeof(__m128i);
  for (; left >= kLanes; left -= kLanes) {
    Prefetch(std::exchange(coming, coming + sizeof(lanes)), sizeof(lanes));
#pragma GCC unroll 8
    for (__m128i& lane : lanes) lane = _mm_aesenc_si128(lane, _mm_loadu_si128(blocks++));
  }
  __m128i hash = MergeLanes(lanes);
  for (; left != 0; --left) hash = _mm_aesenc_si128(_mm_aesenc_si128(hash, key), _mm_loadu_si128(blocks++));
  return FinishFold(hash);
}

/// The same in sixteen lanes, four to a register, for a multiple of kWideStride bytes.
TUMBLER_WIDE std::uint64_t FoldWithWideAes(const std::byte* bytes, std::size_t size,
                                           const std::byte* coming) {
  __m512i lanes[kWideStride / sizeof(__m512i)] = {};
  for (std::size_t at = 0; at < size; at += kWideStride) {
    Prefetch(coming + at, kWideStride);
#pragma GCC unroll 4
    for (__m512i& four : lanes)
      four = _mm512_aesenc_epi128(four, _mm512_loadu_si512(std::exchange(bytes, bytes + sizeof(four))));
  }
  const __m512i keys = _mm512_maskz_broadcast_i32x4(0xFFFF, MakeRoundKey());
  for (const auto& [into, from] : {std::pair(0, 2), std::pair(1, 3), std::pair(0, 1)})
    lanes[into] = _mm512_aesenc_epi128(_mm512_aesenc_epi128(lanes[into], keys), lanes[from]);
  __m128i last[4];
  _mm512_storeu_si512(last, lanes[0]);
  return FinishFold(MergeLanes(last));
}

/// For values of 16 bytes or more, each in a lane of its own. Two rounds a block spread every bit over the
/// lane.
[[gnu::target("aes")]] std::uint64_t UpdateWithAes(const std::byte* values, std::size_t size, Mask which,
                                                   std::uint64_t* hashes) {
  const __m128i key = MakeRoundKey();
  const auto load = [](const std::byte* at) { return _mm_loadu_si128(reinterpret_cast<const __m128i*>(at)); };
  constexpr std::size_t kLanes = 4;
  const std::size_t last = size - sizeof(__m128i);
  Mask changed = 0;
  while (which != 0) {
    // The last one is repeated if there are too few.
    std::size_t indices[kLanes];
    __m128i lanes[kLanes];
#pragma GCC unroll 4
    for (std::size_t i = 0; i < kLanes; ++i) {
      indices[i] = i == 0 || which != 0 ? LowestBit(which) : indices[i - 1];
      which &= which - 1;
      lanes[i] = load(values + indices[i] * size + last);
      Prefetch(values + indices[i] * size + kPrefetchAhead, size);
    }
    for (std::size_t at = 0; at < last; at += sizeof(__m128i)) {
#pragma GCC unroll 4
      for (std::size_t i = 0; i < kLanes; ++i)
        lanes[i] = _mm_aesenc_si128(_mm_aesenc_si128(lanes[i], key), load(values + indices[i] * size + at));
    }
#pragma GCC unroll 4
    for (std::size_t i = 0; i < kLanes; ++i) {
      const __m128i hash = _mm_aesenc_si128(_mm_aesenc_si128(lanes[i], key), key);
      const auto print = static_cast<std::uint64_t>(_mm_cvtsi128_si64(hash));
      changed |= Mask{std::exchange(hashes[indices[i]], print) != print} << indices[i];
    }
  }
  return changed;
}

}  // namespace
#endif

std::uint64_t Fingerprint(const std::byte* bytes, std::size_t size,
                          [[maybe_unused]] const std::byte* coming) {
#ifdef TUMBLER_ASKS_PROCESSOR
  if (size % kWideStride == 0 && HasWideVectors()) return FoldWithWideAes(bytes, size, coming);
  if (__builtin_cpu_supports("aes")) return FoldWithAes(bytes, size, coming);
#endif
  return XXH3_64bits(bytes, size);
}

std::uint64_t UpdateFingerprints(const std::byte* values, std::size_t size, std::uint64_t which,
                                 std::uint64_t* hashes) {
#ifdef TUMBLER_ASKS_PROCESSOR
  if (size >= sizeof(__m128i) && __builtin_cpu_supports("aes"))
    return UpdateWithAes(values, size, which, hashes);
#endif
  Mask changed = 0;
  for (; which != 0; which &= which - 1) {
    const std::size_t index = LowestBit(which);
    const std::uint64_t print = XXH3_64bits(values + index * size, size);
    changed |= Mask{std::exchange(hashes[index], print) != print} << index;
  }
  return changed;
}

}  // namespace tumbler::detail
