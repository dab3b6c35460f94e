#pragma once

namespace tumbler {

/// What a follower or a tween does on reaching its end.
enum class LoopMode {
  Once,      ///< Stops there.
  Loop,      ///< Starts again from the beginning.
  PingPong,  ///< Turns back, and again at the beginning.
};

}  // namespace tumbler
