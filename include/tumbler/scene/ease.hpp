#pragma once

namespace tumbler {

/// The shape of a change over time. `In` curves start gently, `Out` curves end gently.
enum class Ease {
  Linear,
  QuadIn,
  QuadOut,
  QuadInOut,
  CubicIn,
  CubicOut,
  CubicInOut,
  ElasticIn,
  ElasticOut,
  ElasticInOut,
  BounceIn,
  BounceOut,
  BounceInOut,
};

/// How much of a change is made at `progress` through it: exactly 0 up to 0, and exactly 1 from 1 on.
/// The elastic curves overshoot in between.
[[nodiscard]] float ApplyEase(Ease ease, float progress);

}  // namespace tumbler
