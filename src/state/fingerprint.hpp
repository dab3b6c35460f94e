#pragma once

#include <cstddef>
#include <cstdint>

namespace tumbler::detail {

/// A 64-bit hash at nearly the speed of reading, of a multiple of 16 bytes. It differs between processors, so
/// it is only for comparing with another from the same process.
[[nodiscard]] std::uint64_t Fingerprint(const std::byte* bytes, std::size_t size);

}  // namespace tumbler::detail
