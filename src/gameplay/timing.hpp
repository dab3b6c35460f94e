#pragma once

namespace tumbler::detail::gameplay {

/// Whether a countdown has run out. Steps that add up to it do, although each was rounded.
[[nodiscard]] constexpr bool IsDue(double secondsLeft) { return secondsLeft <= 1e-5; }

/// Leaves exactly 0 once it is due.
constexpr void CountDown(double& secondsLeft, float deltaTime) {
  secondsLeft = IsDue(secondsLeft - deltaTime) ? 0.0 : secondsLeft - deltaTime;
}

}  // namespace tumbler::detail::gameplay
