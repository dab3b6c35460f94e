#include "thinker.hpp"

#include <algorithm>

#include <tumbler/ai/cover.hpp>

#include "posts.hpp"

namespace tumbler::detail::ai {
namespace {

using NodeMemory = BehaviorStateComponent::Node;

/// In `movingNode`: the tree as a whole is keeping the agent still.
constexpr std::int32_t kHolding = -2;

BehaviorStatus ToStatus(bool isTrue) { return isTrue ? BehaviorStatus::Success : BehaviorStatus::Failure; }

/// Unwinds the tree when a user's node has taken the agent's components from under it.
struct MindGone {};

}  // namespace

void Thinker::RunTree() {
  Run(0);
  if (m_agent.state != AIComponent::State::Dead) m_agent.state = m_mood.value_or(AIComponent::State::Idle);
  if (m_hasMoved) return;
  if (m_holds) {
    m_slot =
        Movement{.type = Movement::Type::Hold, .target = m_board.seesTarget ? m_board.target : EntityID{}};
    m_state.movingNode = kHolding;
  } else if (std::exchange(m_state.movingNode, BehaviorStateComponent::kNoNode) !=
             BehaviorStateComponent::kNoNode) {
    m_slot.reset();
  }
}

BehaviorStatus Thinker::Run(std::uint32_t index) {
  NodeMemory& memory = m_state.nodes[index];
  if (m_state.clock < memory.readyAt) return Failure;
  const Visit visit{index, *m_tree.nodes[index].source, memory, memory.resumesAt == m_state.ticks};
  memory.elapsed = visit.isResumed ? memory.elapsed + m_deltaTime : 0.0f;
  // A patrol alone goes on from where it was interrupted.
  if (!visit.isResumed && visit.node.type != BehaviorNode::Type::Patrol) memory.step = 0;
  const BehaviorStatus status = Dispatch(visit);
  memory.resumesAt = status == Running ? m_state.ticks + 1 : 0;
  return status;
}

BehaviorStatus Thinker::Dispatch(const Visit& visit) {
  using Type = BehaviorNode::Type;
  const BehaviorNode& node = visit.node;
  const std::uint32_t child = visit.index + 1;
  switch (node.type) {
    case Type::Selector:
      return RunSelector(visit);
    case Type::Sequence:
      return RunSequence(visit);
    case Type::Parallel:
      return RunParallel(visit);
    case Type::Invert: {
      const BehaviorStatus status = Run(child);
      return status == Running ? Running : ToStatus(status == Failure);
    }
    case Type::Succeed:
      return Run(child) == Running ? Running : Success;
    case Type::Repeat: {
      const BehaviorStatus status = Run(child);
      if (status != Success) return status;
      return node.value && static_cast<float>(++visit.memory.step) >= *node.value ? Success : Running;
    }
    case Type::Cooldown: {
      const BehaviorStatus status = Run(child);
      if (status == Success) visit.memory.readyAt = m_state.clock + *node.duration;
      return status;
    }
    case Type::Timeout:
      return HasLasted(visit, *node.duration) ? Failure : Run(child);
    case Type::Condition:
      return CallUser(visit, GetHooks(m_world).conditions, "condition");
    case Type::Action:
      return CallUser(visit, GetHooks(m_world).actions, "action");
    case Type::Chance:
      return ToStatus(m_state.random.Chance(*node.value));
    case Type::Wait:
      if (!m_mood && m_board.target) m_mood = m_agent.state;  // A pause in a fight does not end it.
      return Stand(visit, *node.duration);
    case Type::Patrol:
      return Patrol(visit);
    case Type::Wander:
      return Go(
          visit, AIComponent::State::Patrolling,
          {.type = Movement::Type::Wander, .distance = node.distance, .pause = node.duration.value_or(0.0f)});
    case Type::Investigate:
      return Investigate(visit);
    case Type::Chase:
      return Chase(visit);
    case Type::Attack:
      return Attack();
    case Type::Flee:
      return Flee(visit);
    case Type::TakeCover:
    case Type::TakePosition:
      return TakePost(visit);
    case Type::MoveTo:
      return MoveTo(visit);
    case Type::GoHome:
      return Go(visit, AIComponent::State::Patrolling,
                {.type = Movement::Type::Home, .distance = node.distance});
    case Type::SetKey:
      m_board.numbers[node.key] = *node.value;
      return Success;
    case Type::ClearKey:
      m_board.numbers.erase(node.key);
      m_board.points.erase(node.key);
      m_board.entities.erase(node.key);
      return Success;
    default:
      return ToStatus(Test(node));
  }
}

bool Thinker::Test(const BehaviorNode& node) const {
  using Type = BehaviorNode::Type;
  switch (node.type) {
    case Type::SeesTarget:
      return m_board.seesTarget;
    case Type::HasTarget:
      return !m_board.target.IsNull();
    case Type::HeardNoise:
      return m_board.noise.has_value();
    case Type::InRange:
      return IsTargetWithin(node.distance.value_or(m_agent.attackRange));
    case Type::HealthBelow: {
      const auto* health = m_world.TryGetComponent<HealthComponent>(m_mind.entity);
      return health != nullptr && health->health < *node.value * health->maxHealth;
    }
    case Type::InCover:
      return IsAtCover(m_world, m_mind.entity, m_feet, m_board.post);
    case Type::HasKey:
      return m_board.numbers.contains(node.key) || m_board.points.contains(node.key) ||
             m_board.entities.contains(node.key);
    default:
      break;
  }
  const auto found = m_board.numbers.find(node.key);
  const float number = found != m_board.numbers.end() ? found->second : 0.0f;
  if (node.type == Type::KeyEquals) return number == *node.value;
  return node.type == Type::KeyAbove ? number > *node.value : number < *node.value;
}

std::uint32_t Thinker::GetEnd(std::uint32_t index) const { return m_tree.nodes[index].end; }

BehaviorStatus Thinker::RunSelector(const Visit& visit) {
  for (std::uint32_t child = visit.index + 1; child < GetEnd(visit.index); child = GetEnd(child)) {
    if (const BehaviorStatus status = Run(child); status != Failure) return status;
  }
  return Failure;
}

BehaviorStatus Thinker::RunSequence(const Visit& visit) {
  for (std::uint32_t child = visit.index + 1; child < GetEnd(visit.index); child = GetEnd(child)) {
    if (child < visit.memory.step && !m_tree.nodes[child].isCondition) continue;
    const BehaviorStatus status = Run(child);
    if (status == Running) visit.memory.step = child;
    if (status != Success) return status;
  }
  return Success;
}

BehaviorStatus Thinker::RunParallel(const Visit& visit) {
  BehaviorStatus result = Success;
  for (std::uint32_t child = visit.index + 1; child < GetEnd(visit.index); child = GetEnd(child)) {
    const bool hasSucceeded = visit.isResumed && m_state.nodes[child].resumesAt != m_state.ticks;
    if (hasSucceeded && !m_tree.nodes[child].isCondition) continue;
    const BehaviorStatus status = Run(child);
    if (status == Failure) return Failure;
    if (status == Running) result = Running;
  }
  return result;
}

BehaviorStatus Thinker::CallUser(const Visit& visit,
                                 const std::map<std::string, std::shared_ptr<const AIHooks::Action>>& known,
                                 std::string_view kind) {
  const auto found = known.find(visit.node.name);
  if (found == known.end())
    Fail({"its behaviour tree uses the ", kind, " \"", visit.node.name, "\", which AISystem was not given"});
  const NodeMemory* const nodes = m_state.nodes.data();
  const auto checkMind = [&] {
    if (Mind::Find(m_world, m_mind.entity) != m_mind || m_state.nodes.data() != nodes) throw MindGone{};
  };
  const auto move = [&](const Movement& movement) {
    checkMind();
    return Move(visit, movement);
  };
  BehaviorContext context{m_world,     m_mind.entity,        m_board, visit.node,
                          m_deltaTime, visit.memory.elapsed, m_mood,  move};
  const std::shared_ptr<const AIHooks::Action> action = found->second;
  const BehaviorStatus status = (*action)(context);
  checkMind();
  return status;
}

void LeavePost(World& world, EntityID entity, BlackboardComponent& board) {
  const EntityID post = std::exchange(board.post, {});
  if (auto* cover = world.TryGetComponent<CoverPointComponent>(post))
    std::ranges::replace(cover->occupants, entity, EntityID{});
  auto* point = world.TryGetComponent<TacticalPointComponent>(post);
  if (point != nullptr && point->occupant == entity) point->occupant = {};
}

void Abandon(World& world, const Mind& mind) {
  if (mind.state->movingNode != BehaviorStateComponent::kNoNode) (*mind.walker)[MovementSlot::Motion].reset();
  mind.state->movingNode = BehaviorStateComponent::kNoNode;
  mind.state->nodes.clear();
  LeavePost(world, mind.entity, *mind.board);
}

void Think(World& world, const Mind& mind, const FlatTree& tree, float deltaTime,
           std::uint32_t& searchesLeft) {
  if (mind.state->treeDigest != tree.digest || mind.state->nodes.size() != tree.nodes.size()) {
    Abandon(world, mind);
    mind.state->treeDigest = tree.digest;
    mind.state->nodes.resize(tree.nodes.size());
  }
  try {
    Thinker(world, mind, tree, deltaTime, searchesLeft).RunTree();
  } catch (const MindGone&) {
    return;
  }
}

}  // namespace tumbler::detail::ai
