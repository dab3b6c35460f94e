#include "tree_library.hpp"

#include <algorithm>

#include "digest.hpp"
#include "goals.hpp"

namespace tumbler::detail::ai {
namespace {

using NodeType = BehaviorNode::Type;

/// Subtrees that each use the next twice would otherwise grow without bound.
constexpr std::size_t kMostNodes = 4096;
constexpr int kDeepestNode = 60;

bool IsAnyOf(NodeType type, std::initializer_list<NodeType> types) {
  return std::ranges::find(types, type) != types.end();
}

void CheckNode(const BehaviorNode& node) {
  using enum BehaviorNode::Type;
  const NodeType type = node.type;
  CheckEnum(type, Action, "type");
  if (type <= Parallel && node.children.empty()) Fail({"a node of this type needs children"});
  if (type > Parallel && type <= Timeout && node.children.size() != 1)
    Fail({"a node of this type takes exactly one child"});
  if (type > Timeout && !node.children.empty()) Fail({"a node of this type takes no children"});

  if (node.name.empty() && IsAnyOf(type, {Subtree, Condition, Action}))
    Fail({"a node of this type needs a name"});
  if (node.key.empty() && IsAnyOf(type, {HasKey, KeyAbove, KeyBelow, KeyEquals, MoveTo, SetKey, ClearKey}))
    Fail({"a node of this type needs a key"});
  if (!node.value && IsAnyOf(type, {HealthBelow, KeyAbove, KeyBelow, KeyEquals, Chance, SetKey}))
    Fail({"a node of this type needs a value"});
  if (!node.duration && IsAnyOf(type, {Cooldown, Timeout, Wait}))
    Fail({"a node of this type needs a duration"});

  const auto allow = [type](bool isGiven, const char* field, std::initializer_list<NodeType> types) {
    if (isGiven && type != Action && type != Condition && !IsAnyOf(type, types))
      Fail({"a node of this type takes no ", field});
  };
  allow(!node.key.empty(), "key", {HasKey, KeyAbove, KeyBelow, KeyEquals, MoveTo, SetKey, ClearKey});
  allow(node.value.has_value(), "value",
        {Repeat, HealthBelow, KeyAbove, KeyBelow, KeyEquals, Chance, SetKey, TakePosition});
  allow(node.distance.has_value(), "distance",
        {InRange, Patrol, Wander, Investigate, Chase, Flee, TakeCover, TakePosition, MoveTo, GoHome});
  allow(node.duration.has_value(), "duration", {Cooldown, Timeout, Wait, Patrol, Wander, Investigate, Flee});
  allow(node.kind.has_value(), "kind", {TakePosition});

  const bool isShare = IsAnyOf(type, {HealthBelow, Chance, TakePosition});
  const float leastValue = type == Repeat ? 1.0f : isShare ? 0.0f : -kMost;
  RequireRange(node.value.value_or(1.0f), leastValue, isShare ? 1.0f : kMost, "value");
  RequireRange(node.distance.value_or(0.0f), 0.0f, kFarthest, "distance");
  RequireRange(node.duration.value_or(0.0f), 0.0f, kMost, "duration");
  RequireRange(node.pace, 0.0f, kFastestPace, "pace");
}

}  // namespace

std::string FindFault(const BehaviorNode& node) {
  try {
    CheckNode(node);
    return {};
  } catch (const Error& error) {
    return error.what();
  }
}

TreeLibrary::TreeLibrary() {
  for (const NodeType type : {NodeType::Attack, NodeType::Chase, NodeType::Investigate, NodeType::Patrol})
    m_default.children.push_back({type});
}

void TreeLibrary::Refresh(const World& world) {
  const auto* trees = world.TryGetResource<BehaviorTrees>();
  if (trees != nullptr ? trees->byName == m_trees.byName : m_trees.byName.empty()) return;
  m_flattened.clear();
  m_trees = trees != nullptr ? *trees : BehaviorTrees{};
}

const BehaviorNode& TreeLibrary::Find(const std::string& name) const {
  if (name.empty()) return m_default;
  const auto found = m_trees.byName.find(name);
  if (found == m_trees.byName.end())
    Fail({"there is no behaviour tree \"", name, R"("; add it to "behaviorTrees", or by AISystem::AddTree)"});
  return found->second;
}

/// `open` is the names of the trees that this node lies in.
void TreeLibrary::Append(const BehaviorNode& node, std::vector<std::string>& open, int depth,
                         FlatTree& tree) const {
  if (const std::string fault = FindFault(node); !fault.empty())
    Fail({"behaviour tree \"", open.back(), "\": ", fault});
  if (tree.nodes.size() == kMostNodes || depth == kDeepestNode)
    Fail({"behaviour tree \"", open.front(), "\" has more than ", std::to_string(kMostNodes), " nodes or ",
          std::to_string(kDeepestNode), " levels"});
  if (node.type == NodeType::Subtree) {
    std::string cycle;
    for (auto name = std::ranges::find(open, node.name); name != open.end(); ++name)
      cycle.append(*name).append(" -> ");
    if (!cycle.empty()) Fail({"behaviour tree \"", node.name, "\" contains itself: ", cycle, node.name});
    open.push_back(node.name);
    Append(Find(node.name), open, depth + 1, tree);
    open.pop_back();
    return;
  }

  const std::size_t index = tree.nodes.size();
  bool isCondition = node.type <= NodeType::Invert ||
                     (node.type >= NodeType::SeesTarget && node.type <= NodeType::Condition);
  tree.nodes.push_back({&node, 0, false});
  for (const BehaviorNode& child : node.children) {
    const std::size_t first = tree.nodes.size();
    Append(child, open, depth + 1, tree);
    isCondition = isCondition && tree.nodes[first].isCondition;
  }
  tree.nodes[index] = {&node, static_cast<std::uint32_t>(tree.nodes.size()), isCondition};
}

const FlatTree& TreeLibrary::Get(const std::string& name) {
  if (const auto known = m_flattened.find(name); known != m_flattened.end()) return known->second;
  FlatTree tree;
  try {
    std::vector<std::string> open = {name};
    Append(Find(name), open, 0, tree);
  } catch (const Error& error) {
    tree.failure = error.what();
  }
  Digest digest;
  digest.Add(name);
  for (const FlatTree::Node& node : tree.nodes)
    digest.Add(static_cast<std::uint64_t>(node.source->type)).Add(std::uint64_t{node.end});
  tree.digest = digest.Get();
  return m_flattened[name] = std::move(tree);
}

}  // namespace tumbler::detail::ai
