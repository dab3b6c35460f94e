#pragma once

namespace tumbler {

/// Marks a camera, listener or outermost widget that is for a player at another machine, and so is not used
/// here. It is transient, and a NetworkClient keeps it up to date.
struct ForOtherPlayer {};

}  // namespace tumbler
