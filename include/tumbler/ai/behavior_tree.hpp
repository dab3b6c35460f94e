#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include <tumbler/ai/agent.hpp>
#include <tumbler/ai/tactical_point.hpp>
#include <tumbler/scene/random.hpp>

namespace tumbler {

enum class BehaviorStatus { Success, Failure, Running };

/// A behaviour tree, as plain data. It is run from the root at every tick.
struct BehaviorNode {
  enum class Type {
    // With any number of children.
    Selector,  ///< The first child that does not fail, so an earlier one interrupts a later.
    Sequence,  ///< Each child in turn. It resumes the running one, after testing the conditions before it.
    Parallel,  ///< All at once, until one fails or all have succeeded.

    // With one child.
    Invert,
    Succeed,   ///< Turns failure into success.
    Repeat,    ///< `value` times, or for ever, at most once a tick. It stops at a failure.
    Cooldown,  ///< Fails for `duration` after the child has succeeded.
    Timeout,   ///< Fails once the child has run for `duration`.

    Subtree,  ///< The tree called `name`.

    // Conditions.
    SeesTarget,
    HasTarget,  ///< Seen or remembered.
    HeardNoise,
    InRange,      ///< The target was last seen within `distance`, or attackRange.
    HealthBelow,  ///< A share `value` of maxHealth.
    InCover,      ///< At the cover point that it has reserved.
    HasKey,       ///< Any of the blackboard's maps has `key`.
    KeyAbove,     ///< The number `key`, or 0 if there is none, against `value`.
    KeyBelow,
    KeyEquals,
    Condition,  ///< Your own, called `name`.

    // Actions. Those that walk do so at `pace`.
    Chance,        ///< Succeeds with probability `value`. A running Sequence does not roll again.
    Wait,          ///< Stands for `duration`.
    Patrol,        ///< Round the agent's waypoints for ever, standing `duration` at each.
    Wander,        ///< Within `distance` of home for ever, standing `duration` between walks.
    Investigate,   ///< Walks to the noise, looks about for `duration`, and forgets it.
    Chase,         ///< Until it sees the target within `distance`, or attackRange. Fails if it loses it.
    Attack,        ///< Once, as soon as reactionTime allows. Fails unless it sees the target in range.
    Flee,          ///< From the target, or else the noise, until `distance` away or for `duration`.
    TakeCover,     ///< Reserves cover within `distance` from that threat, and walks there.
    TakePosition,  ///< The same for a tactical point of `kind`, with a quality of `value` or more.
    MoveTo,        ///< To within `distance` of the blackboard's point or entity `key`.
    GoHome,
    SetKey,  ///< Sets the number `key` to `value`.
    ClearKey,
    Action,  ///< Your own, called `name`.
  };

  Type type = Type::Selector;
  std::string name{};
  std::string key{};
  std::optional<float> value{};
  std::optional<float> distance{};
  std::optional<float> duration{};
  float pace = 1.0f;  ///< A multiple of the agent's moveSpeed.
  std::optional<TacticalPointComponent::Type> kind{};
  std::vector<BehaviorNode> children{};

  friend bool operator==(const BehaviorNode&, const BehaviorNode&) = default;
};

/// A resource. The scene key "behaviorTrees" and AISystem::AddTree add to it.
struct BehaviorTrees {
  std::map<std::string, BehaviorNode> byName{};
};

/// An agent's private copy of all that changes in its tree. Only AIUpdateSystem should write it.
struct BehaviorStateComponent {
  static constexpr std::int32_t kNoNode = -1;

  struct Node {
    std::uint64_t resumesAt = 0;  ///< The value of `ticks` at which it counts as still running.
    double readyAt = 0.0;         ///< It fails until `clock` gets here.
    float elapsed = 0.0f;
    std::uint32_t step = 0;  ///< A child, a waypoint, a count or a stage.
  };

  std::uint64_t treeDigest = 0;  ///< Of the tree that `nodes` are for. With another, they start afresh.
  std::vector<Node> nodes{};
  std::uint64_t ticks = 0;  ///< For which it has been alive and active.
  double clock = 0.0;       ///< The same in seconds.
  double attacksAt = 0.0;
  double searchesAt = 0.0;            ///< Until then it keeps to the cover or tactical point that it has.
  std::int32_t movingNode = kNoNode;  ///< Whose movement is in the slot Motion.
  std::uint32_t ticksSinceLook = 0;
  std::uint32_t ticksAwaitingSearch = 0;
  AIComponent::State reportedState = AIComponent::State::Idle;
  bool hasDiedOfWounds = false;
  Random random{};
};

}  // namespace tumbler
