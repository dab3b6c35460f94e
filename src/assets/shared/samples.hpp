#pragma once

#include <cstdint>

namespace tumbler::detail {

/// Clips to full scale, which is 1. What is not finite becomes silence.
[[nodiscard]] std::int16_t QuantizeSample(float sample);

}  // namespace tumbler::detail
