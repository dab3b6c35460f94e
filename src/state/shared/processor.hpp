#pragma once

#if defined(__x86_64__) && defined(__GNUC__)

#define TUMBLER_ASKS_PROCESSOR
/// Marks a function that may be called only if HasWideVectors.
#define TUMBLER_WIDE [[gnu::target("aes,vaes,avx512f,avx512vl,avx512dq")]]

namespace tumbler::detail {

/// AVX-512, of the kind that has AES too. The older processors without that slow their clocks to run it.
[[nodiscard]] inline bool HasWideVectors() {
  return __builtin_cpu_supports("aes") && __builtin_cpu_supports("vaes") &&
         __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq");
}

}  // namespace tumbler::detail

#endif
