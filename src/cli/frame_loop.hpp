#pragma once

#include <tumbler/ecs.hpp>

#include <cstdint>
#include <functional>
#include <optional>

namespace tumbler::detail {

// Both loops end early, between frames, when a stop is requested, and return the ticks run. With no `fps`
// there is a frame a tick.

/// Runs exactly `ticks` more ticks without waiting, in frames of the length that `fps` would give.
std::uint64_t RunFlatOut(Level& level, std::uint64_t ticks, std::optional<double> fps);

/// Keeps pace with the clock, for at most `ticks`. `startFrame` comes before each frame, and ends the run
/// with false. `advance` stands for Level::Advance.
std::uint64_t RunInRealTime(Level& level, std::optional<std::uint64_t> ticks, std::optional<double> fps,
                            const std::function<bool()>& startFrame,
                            const std::function<int(double)>& advance);

/// For work that ticks the level by itself.
void ShowProgressOf(Level& level, std::uint64_t lastTickCount, const std::function<void()>& work);

}  // namespace tumbler::detail
