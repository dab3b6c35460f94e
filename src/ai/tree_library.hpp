#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include <tumbler/ai/ai_system.hpp>

#include "checks.hpp"

namespace tumbler::detail::ai {

/// A tree with its subtrees put in, as a list in which each node comes before its children.
struct FlatTree {
  struct Node {
    const BehaviorNode* source;
    std::uint32_t end;  ///< The index after its last descendant, and so that of its next sibling.
    bool isCondition;   ///< It only tests, and so do all its descendants.
  };

  std::vector<Node> nodes;
  std::uint64_t digest = 0;  ///< Of its name and shape.
  std::string failure;       ///< Why it cannot be run, if it cannot.
};

/// A cache of the world's BehaviorTrees. It works from a copy, which a running node cannot change.
class TreeLibrary {
 public:
  TreeLibrary();

  void Refresh(const World& world);
  /// The default tree for an empty name. Good until the next Refresh.
  [[nodiscard]] const FlatTree& Get(const std::string& name);

 private:
  const BehaviorNode& Find(const std::string& name) const;
  void Append(const BehaviorNode& node, std::vector<std::string>& open, int depth, FlatTree& tree) const;

  BehaviorNode m_default;
  BehaviorTrees m_trees;
  std::map<std::string, FlatTree> m_flattened;
};

/// What is wrong with the node itself, leaving its children aside, or nothing.
[[nodiscard]] std::string FindFault(const BehaviorNode& node);

/// The transient resource that holds what the program has told AISystem.
struct AIHooks {
  using Action = std::function<BehaviorStatus(BehaviorContext&)>;

  // Shared, so that a node that replaces itself outlives the call.
  std::map<std::string, std::shared_ptr<const Action>> actions;
  std::map<std::string, std::shared_ptr<const Action>> conditions;
  ErrorHandler errorHandler;
  std::vector<EntityError> errors;
};

[[nodiscard]] AIHooks& GetHooks(World& world);

}  // namespace tumbler::detail::ai
