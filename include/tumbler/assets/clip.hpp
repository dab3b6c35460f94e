#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace tumbler {

/// The keys of one property of one of a model's nodes. Before the first and after the last, it holds still.
struct AnimationChannel {
  enum class Property { Position, Rotation, Scale, MorphWeights };
  enum class Interpolation { Step, Linear, Cubic };

  std::size_t node = 0;
  Property property = Property::Position;
  Interpolation interpolation = Interpolation::Linear;
  std::vector<float> times{};  ///< Seconds, in order.
  /// A value for each key: x, y and z, then w for a rotation; or a weight for each morph target. A cubic key
  /// has three such: the slope in, the value and the slope out.
  std::vector<float> values{};
};

struct AnimationClip {
  std::string name{};  ///< Its number in the file, if it has none there.
  std::vector<AnimationChannel> channels{};

  /// The time of its last key.
  [[nodiscard]] float GetDuration() const;
};

}  // namespace tumbler
