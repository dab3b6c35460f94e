#pragma once

#include <cstddef>
#include <cstdint>

namespace tumbler::detail {

/// A 64-bit hash at nearly the speed of reading, of a multiple of 16 bytes. It differs between processors, so
/// it is only for comparing with another from the same process. It prefetches as many bytes at `coming`.
[[nodiscard]] std::uint64_t Fingerprint(const std::byte* bytes, std::size_t size, const std::byte* coming);

/// The same for small values, each `size` bytes, of which `values` holds up to 64. Sets the hashes of those
/// that have a bit in `which`, and returns the bits of those that were different.
std::uint64_t UpdateFingerprints(const std::byte* values, std::size_t size, std::uint64_t which,
                                 std::uint64_t* hashes);

}  // namespace tumbler::detail
