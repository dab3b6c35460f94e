#pragma once

namespace tumbler::detail {

/// Atan2 before its result is rounded to a float, for callers that add angles up. Good to 1e-9 degrees.
[[nodiscard]] double PreciseAtan2(double y, double x);

}  // namespace tumbler::detail
