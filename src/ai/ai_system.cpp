#include <tumbler/ai/ai_system.hpp>

#include "minds.hpp"

namespace tumbler {
namespace {

void CheckTree(const std::string& name, const BehaviorNode& node) {
  if (const std::string fault = detail::ai::FindFault(node); !fault.empty())
    detail::Fail({"AISystem::AddTree: \"", name, "\": ", fault});
  for (const BehaviorNode& child : node.children) CheckTree(name, child);
}

}  // namespace

detail::ai::AIHooks& detail::ai::GetHooks(World& world) {
  auto* hooks = world.TryGetResource<AIHooks>();
  return hooks != nullptr ? *hooks : world.SetResource<AIHooks>();
}

void AISystem::AddTree(World& world, const std::string& name, BehaviorNode root) {
  if (name.empty()) throw Error("AISystem::AddTree: a tree needs a name");
  CheckTree(name, root);
  auto* trees = world.TryGetResource<BehaviorTrees>();
  if (trees == nullptr) trees = &world.SetResource<BehaviorTrees>();
  trees->byName[name] = std::move(root);
}

void AISystem::AddAction(World& world, const std::string& name,
                         std::function<BehaviorStatus(BehaviorContext&)> action) {
  if (!action) detail::Fail({"AISystem::AddAction: \"", name, "\" is an empty function"});
  detail::ai::GetHooks(world).actions[name] =
      std::make_shared<detail::ai::AIHooks::Action>(std::move(action));
}

void AISystem::AddCondition(World& world, const std::string& name,
                            std::function<bool(const BehaviorContext&)> condition) {
  if (!condition) detail::Fail({"AISystem::AddCondition: \"", name, "\" is an empty function"});
  detail::ai::GetHooks(world).conditions[name] =
      std::make_shared<detail::ai::AIHooks::Action>([test = std::move(condition)](BehaviorContext& context) {
        return test(context) ? BehaviorStatus::Success : BehaviorStatus::Failure;
      });
}

BlackboardComponent& AISystem::GetBlackboard(World& world, EntityID agent) {
  auto& board = detail::GetOrAdd<BlackboardComponent>(world, agent);
  detail::ai::FollowOrigin(world, agent, board);
  return board;
}

std::vector<EntityError> AISystem::CheckTrees(const World& world) {
  detail::ai::TreeLibrary trees;
  trees.Refresh(world);
  detail::ErrorLog errors("AI", detail::ErrorLog::Repeat::Never);
  world.GetEntitiesWith<AIComponent>().each([&](EntityID entity, const AIComponent& agent) {
    const std::string& failure = trees.Get(agent.behaviorTreeName).failure;
    if (!failure.empty()) errors.Add(world, entity, failure);
  });
  return errors.End(world);
}

std::vector<EntityError> AISystem::GetErrors(const World& world) {
  const auto* hooks = world.TryGetResource<detail::ai::AIHooks>();
  return hooks != nullptr ? hooks->errors : std::vector<EntityError>();
}

void AISystem::SetErrorHandler(World& world, ErrorHandler handler) {
  detail::ai::GetHooks(world).errorHandler = std::move(handler);
}

}  // namespace tumbler
