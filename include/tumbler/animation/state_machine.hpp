#pragma once

#include <map>
#include <string>
#include <vector>

#include <tumbler/animation/controller.hpp>

namespace tumbler {

/// A clip, or a blend of several by one parameter. With neither, it shows what is below it.
struct AnimationState {
  struct BlendPoint {
    std::string clip{};
    float at = 0.0f;  ///< The value of the parameter at which it plays alone.
  };

  std::string clip{};
  std::vector<BlendPoint> blend{};  ///< In rising order. They are kept in step, as feet need.
  std::string parameter{};
  float speed = 1.0f;
  bool loop = true;
};

struct AnimationCondition {
  enum class Test {
    Above,
    Below,
    Equals,
    Trigger,  ///< It is not 0. Taking the transition sets it to 0.
  };

  std::string parameter{};
  Test test = Test::Above;
  float value = 0.0f;
};

struct AnimationTransition {
  /// With none, any state. It leads from a state to itself only if it names that state or has a trigger.
  std::vector<std::string> from{};
  std::string to{};
  std::vector<AnimationCondition> when{};  ///< All must hold.
  float exitTime = 0.0f;                   ///< The share of the state that must have played: 1 for all of it.
  float duration = 0.2f;                   ///< Of the cross-fade, in seconds.
};

/// Each update takes the first transition that applies, if any does.
struct AnimationStateMachine {
  std::string start{};
  std::map<std::string, AnimationState> states{};
  std::vector<AnimationTransition> transitions{};
  std::vector<ClipEvent> events{};
};

/// A resource. The scene key "stateMachines" adds to it.
struct AnimationStateMachines {
  std::map<std::string, AnimationStateMachine> byName{};
};

}  // namespace tumbler
