#include "minds.hpp"

#include <tumbler/physics/collider.hpp>
#include <tumbler/scene/active.hpp>

#include "look_ahead.hpp"
#include "scene/shared/parts.hpp"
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
TUMBLER_INLINE void ExpectMind(const Mind& mind) {
  ExpectObjects(mind.agent, mind.board, mind.state, &(*mind.walker)[MovementSlot::Motion],
                &mind.walker->origin);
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

void Minds::List(World& world) {
  m_everyone.clear();
  ViewMinds(world).each(
      [this](EntityID entity, auto&... components) { m_everyone.push_back({{entity, &components...}}); });
  for (std::size_t i = 0; i < m_everyone.size(); ++i) {
    // Agents are each other's targets, so this brings in most of what they will ask about, in order.
    if (i + 8 < m_everyone.size()) {
      const Mind& coming = m_everyone[i + 8].mind;
      ExpectObjects(coming.agent, coming.state, coming.pose);
      if (const auto* health = world.TryGetComponent<HealthComponent>(coming.entity)) ExpectObjects(health);
      if (const auto* shape = world.TryGetComponent<ColliderComponent>(coming.entity)) ExpectObjects(shape);
    }
    const Mind& mind = m_everyone[i].mind;
    if (SettleLife(world, mind) && IsActive(world, mind.entity)) m_everyone[i].stage = Listed::Stage::InPlay;
  }
}

void Minds::Wake(World& world, Listed& listed, float deltaTime, std::span<const Noise> noises) {
  const Mind& mind = listed.mind;
  FollowOrigin(world, mind.entity, *mind.board);
  FollowOrigin(world, mind.entity, *mind.walker);
  if (listed.stage != Listed::Stage::InPlay) return;
  try {
    CheckAgent(mind);
  } catch (const Error&) {
    listed.stage = Listed::Stage::Faulty;
    return;
  }
  ++mind.state->ticks;
  mind.state->clock += deltaTime;
  Senses::Remember(world, mind, deltaTime);
  Senses::Listen(mind, noises);
  listed.ticksSinceLook = ++mind.state->ticksSinceLook;
  listed.ticksAwaitingSearch = mind.state->ticksAwaitingSearch;
}

void Minds::QueueUp(World& world, ErrorLog& errors) {
  m_minds.clear();
  m_lookers.Clear();
  m_searchers.Clear();
  for (const Listed& listed : m_everyone) {
    const Mind& mind = listed.mind;
    if (listed.stage == Listed::Stage::Faulty) {
      errors.Try(world, mind.entity, [&] { CheckAgent(mind); });
      StandDown(world, mind);
      ReportState(world, mind);
    } else if (listed.stage == Listed::Stage::InPlay) {
      m_lookers.Add(m_minds.size(), mind.entity, listed.ticksSinceLook);
      if (listed.ticksAwaitingSearch != 0)
        m_searchers.Add(m_minds.size(), mind.entity, listed.ticksAwaitingSearch);
      m_minds.push_back(mind);
    }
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

  List(world);
  constexpr std::size_t kFewestMindsAPart = 128;
  Parts(executor, m_everyone.size(), kFewestMindsAPart).ForEach([&](std::size_t i) {
    if (i + 4 < m_everyone.size()) ExpectMind(m_everyone[i + 4].mind);
    Wake(world, m_everyone[i], deltaTime, noises);
  });
  QueueUp(world, errors);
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
    if (i + 4 < m_minds.size()) ExpectMind(m_minds[i + 4]);
    if (const auto* next = i + 2 < m_minds.size()
                               ? world.TryGetComponent<BehaviorStateComponent>(m_minds[i + 2].entity)
                               : nullptr) {
      ExpectList(next->nodes);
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
