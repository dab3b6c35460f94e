#pragma once

namespace tumbler::detail {

/// The pitch that is played: within the limits, and 1 for what is not a number.
[[nodiscard]] float LimitSoundPitch(float pitch);

}  // namespace tumbler::detail
