#include "minds.hpp"

#include <tumbler/scene/active.hpp>

#include "look_ahead.hpp"
#include "walkers.hpp"

namespace tumbler::detail::ai {
namespace {

using AgentState = AIComponent::State;

void CheckAgent(const Mind& mind) {
  const AIComponent& agent = *mind.agent;
  RequireRange(agent.detectionRadius, 0.0f, kFarthest, "detectionRadius");
  RequireRange(agent.attackRange, 0.0f, kFarthest, "attackRange");
  RequireRange(agent.moveSpeed, 0.0f, kFastest, "moveSpeed");
  RequireRange(agent.config.reactionTime, 0.0f, kMost, "reactionTime");
  RequireRange(agent.config.accuracy, 0.0f, 1.0f, "accuracy");
  RequireRange(agent.config.damage, 0.0f, kMost, "damage");
  RequireRange(agent.config.fieldOfView, 0.0f, 360.0f, "fieldOfView");
  RequireRange(agent.config.hearingRange, 0.0f, kFarthest, "hearingRange");
  RequireRange(agent.config.memoryDuration, 0.0f, kMost, "memoryDuration");
  CheckPoint(mind.pose->position, "its position");
}

auto ViewMinds(World& world) {
  return world.GetEntitiesWith<AIComponent, BlackboardComponent, BehaviorStateComponent, MovementComponent,
                               Transform>();
}

void Equip(World& world, EntityID entity) {
  if (!world.HasComponent<Transform>(entity)) Fail({"an agent needs a Transform"});
  GetOrAdd<BlackboardComponent>(world, entity);
  GetOrAdd<MovementComponent>(world, entity);
  if (!world.HasComponent<BehaviorStateComponent>(entity))
    world.AddComponent(entity, BehaviorStateComponent{.random = ForkRandom(world, entity, 0)});
}

void ReportState(World& world, const Mind& mind) {
  AgentState& reported = mind.state->reportedState;
  if (reported == mind.agent->state) return;
  world.Send(AIStateChanged{mind.entity, reported, mind.agent->state});
  reported = mind.agent->state;
}

/// Keeps the agent's state in step with its health, and returns whether it lives.
bool SettleLife(World& world, const Mind& mind) {
  AgentState& state = mind.agent->state;
  const bool isSlain = IsDead(world.TryGetComponent<HealthComponent>(mind.entity));
  if (isSlain) state = AgentState::Dead;
  if (std::exchange(mind.state->hasDiedOfWounds, isSlain) && !isSlain) state = AgentState::Idle;
  if (state != AgentState::Dead) return true;
  if (mind.state->reportedState != AgentState::Dead) {
    Abandon(world, mind);
    mind.board->target = {};
    mind.board->seesTarget = false;
    mind.board->noise.reset();
    ReportState(world, mind);
  }
  return false;
}

/// It reads no component, since a user's node may have removed any.
TUMBLER_INLINE void ExpectMind(const std::vector<Mind>& minds, std::size_t index) {
  if (index < minds.size())
    ExpectObjects(minds[index].agent, minds[index].board, minds[index].state, minds[index].walker);
}

/// For an agent that cannot be run.
void StandDown(World& world, const Mind& mind) {
  Abandon(world, mind);
  if (mind.agent->state != AgentState::Dead) mind.agent->state = AgentState::Idle;
}

}  // namespace

std::optional<Mind> Mind::Find(World& world, EntityID entity) {
  const Mind mind{entity,
                  world.TryGetComponent<AIComponent>(entity),
                  world.TryGetComponent<BlackboardComponent>(entity),
                  world.TryGetComponent<BehaviorStateComponent>(entity),
                  world.TryGetComponent<MovementComponent>(entity),
                  world.TryGetComponent<Transform>(entity)};
  const bool isWhole = mind.agent != nullptr && mind.board != nullptr && mind.state != nullptr &&
                       mind.walker != nullptr && mind.pose != nullptr;
  return isWhole ? std::optional(mind) : std::nullopt;
}

void FollowOrigin(World& world, EntityID entity, BlackboardComponent& board) {
  const std::optional<glm::dvec3> shift = TakeShift(world, entity, board.origin);
  if (!shift) return;
  ShiftPoint(board.targetPosition, *shift);
  if (board.noise) ShiftPoint(*board.noise, *shift);
  for (auto& [key, point] : board.points) ShiftPoint(point, *shift);
  if (auto* agent = world.TryGetComponent<AIComponent>(entity)) {
    for (glm::vec3& point : agent->waypoints) ShiftPoint(point, *shift);
  }
}

void Minds::Update(World& world, float deltaTime, const AISettings& settings, std::span<const Noise> noises,
                   std::span<const Damage> blows, ErrorLog& errors, IExecutor* executor) {
  // First, since observers run here and may change anything.
  if (ViewMinds(world).Count() != world.GetEntitiesWith<AIComponent>().Count()) {
    for (const EntityID entity : world.GetEntitiesWith<AIComponent>()) {
      if (!Mind::Find(world, entity)) errors.Try(world, entity, [&] { Equip(world, entity); });
    }
  }
  // What is left of one that is an agent no longer.
  for (const EntityID entity : world.GetEntitiesWith<BehaviorStateComponent>().Without<AIComponent>()) {
    auto* walker = world.TryGetComponent<MovementComponent>(entity);
    if (walker != nullptr &&
        world.GetComponent<BehaviorStateComponent>(entity).movingNode != BehaviorStateComponent::kNoNode)
      (*walker)[MovementSlot::Motion].reset();
    if (auto* board = world.TryGetComponent<BlackboardComponent>(entity)) LeavePost(world, entity, *board);
    world.RemoveComponent<BehaviorStateComponent>(entity);
  }

  m_everyone.clear();
  m_minds.clear();
  m_lookers.Clear();
  m_searchers.Clear();
  ViewMinds(world).each(
      [this](EntityID entity, auto&... components) { m_everyone.push_back({entity, &components...}); });
  for (std::size_t i = 0; i < m_everyone.size(); ++i) {
    ExpectMind(m_everyone, i + 4);
    const Mind& mind = m_everyone[i];
    const EntityID entity = mind.entity;
    FollowOrigin(world, entity, *mind.board);
    FollowOrigin(world, entity, *mind.walker);
    if (!SettleLife(world, mind) || !IsActive(world, entity)) continue;
    if (!errors.Try(world, entity, [&] { CheckAgent(mind); })) {
      StandDown(world, mind);
      ReportState(world, mind);
      continue;
    }
    ++mind.state->ticks;
    mind.state->clock += deltaTime;
    Senses::Remember(world, mind, deltaTime);
    Senses::Listen(mind, noises);
    m_lookers.Add(m_minds.size(), entity, ++mind.state->ticksSinceLook);
    if (mind.state->ticksAwaitingSearch != 0)
      m_searchers.Add(m_minds.size(), entity, mind.state->ticksAwaitingSearch);
    m_minds.push_back(mind);
  }
  if (m_minds.empty()) return;

  for (const Damage& blow : blows) Senses::Feel(world, blow);
  m_senses.Look(world, m_minds, m_lookers.Grant(settings.maxLooksPerTick), executor);

  m_trees.Refresh(world);
  std::uint32_t searchesLeft = settings.maxSearchesPerTick;
  m_ownSearches.assign(m_minds.size(), 0);
  for (const TurnQueue::Claim& claim : m_searchers.Grant(searchesLeft)) {
    m_ownSearches[claim.index] = 1;
    --searchesLeft;
  }
  for (std::size_t i = 0; i < m_minds.size(); ++i) {
    const Mind& listed = m_minds[i];
    ExpectMind(m_minds, i + 2);
    if (const auto next = i + 1 < m_minds.size() ? Mind::Find(world, m_minds[i + 1].entity) : std::nullopt) {
      ExpectList(next->state->nodes);
    }
    // An earlier agent may have killed it, and a user's node may have done anything.
    std::optional<Mind> mind = Mind::Find(world, listed.entity);
    if (!mind || !SettleLife(world, *mind)) continue;
    const FlatTree& tree = m_trees.Get(mind->agent->behaviorTreeName);
    if (!tree.failure.empty()) errors.Add(world, listed.entity, tree.failure);
    const std::uint32_t waited = std::exchange(mind->state->ticksAwaitingSearch, 0);
    const bool hasRun = tree.failure.empty() && errors.Try(world, listed.entity, [&] {
      Think(world, *mind, tree, deltaTime, m_ownSearches[i] != 0 ? m_ownSearches[i] : searchesLeft);
    });
    mind = Mind::Find(world, listed.entity);
    if (mind && mind->state->ticksAwaitingSearch != 0) mind->state->ticksAwaitingSearch += waited;
    if (mind && !hasRun) StandDown(world, *mind);
    if (mind && SettleLife(world, *mind)) ReportState(world, *mind);
  }
}

}  // namespace tumbler::detail::ai
