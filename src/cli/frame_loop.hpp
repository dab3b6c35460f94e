#pragma once

#include <tumbler/ecs.hpp>

#include <cstdint>
#include <optional>

namespace tumbler::detail {

// Both loops end early, between frames, when a stop is requested. With no `fps` there is a frame a tick.

/// Runs exactly `ticks` more ticks without waiting, in frames of the length that `fps` would give.
void RunFlatOut(Level& level, std::uint64_t ticks, std::optional<double> fps);

/// Keeps pace with the clock.
void RunInRealTime(Level& level, std::optional<double> fps);

}  // namespace tumbler::detail
