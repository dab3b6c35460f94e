#pragma once

#include <functional>

#include <tumbler/input/input.hpp>

namespace tumbler::detail {

/// A transient resource by which a network session stands between the devices and each tick's Input.
struct InputRouter {
  Input local{};  ///< What the devices gave in the latest new tick.
  /// Turns the previous tick's Input into this one's. False gives a repeated tick what it had before.
  std::function<bool(const Input& local, Input& input)> route{};
};

}  // namespace tumbler::detail
