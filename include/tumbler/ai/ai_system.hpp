#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <tumbler/ai/behavior_tree.hpp>
#include <tumbler/ai/movement.hpp>
#include <tumbler/ecs.hpp>
#include <tumbler/scene/entity_error.hpp>

namespace tumbler {

/// What a node of your own is given. Keep its state on the blackboard or in components, where it rewinds.
struct BehaviorContext {
  World& world;
  EntityID agent;
  BlackboardComponent& blackboard;
  const BehaviorNode& node;  ///< For its `key`, `value` and so on.
  float deltaTime;
  float elapsed;  ///< Seconds for which the node has been running; 0 when it starts.
  std::optional<AIComponent::State>& state;  ///< What the agent will be in after this tick; Idle if null.
  /// Starts a movement, or reports on the one that this node started. It stops at the first tick with no
  /// call.
  FunctionRef<BehaviorStatus(const Movement&)> move;
};

/// A world's behaviour trees, the nodes that you add to them, and its agents' blackboards.
class AISystem {
 public:
  AISystem() = delete;

  /// Replaces any tree of that name. Trees are state, so they are saved and rewound. Throws Error if a node
  /// has the wrong children or fields.
  static void AddTree(World& world, const std::string& name, BehaviorNode root);

  // These are code and not state, so add them in every process. They may change the world in any way, and an
  // Error that they throw is reported as the agent's.
  static void AddAction(World& world, const std::string& name,
                        std::function<BehaviorStatus(BehaviorContext&)> action);
  static void AddCondition(World& world, const std::string& name,
                           std::function<bool(const BehaviorContext&)> condition);

  /// Adds one if need be, and brings its positions up to the world's present origin.
  static BlackboardComponent& GetBlackboard(World& world, EntityID agent);

  /// The agents whose trees are unknown, contain themselves or are too large, without running any.
  [[nodiscard]] static std::vector<EntityError> CheckTrees(const World& world);
  /// What was wrong during the last update.
  [[nodiscard]] static std::vector<EntityError> GetErrors(const World& world);
  /// Called once for each error of each entity, in place of printing it to stderr. It is no part of the
  /// simulation.
  static void SetErrorHandler(World& world, ErrorHandler handler);
};

}  // namespace tumbler
