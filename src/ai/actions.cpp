// The leaves of a behaviour tree that make an agent do something.

#include <algorithm>

#include <tumbler/ai/cover.hpp>

#include "ground.hpp"
#include "thinker.hpp"

namespace tumbler::detail::ai {
namespace {

/// Seconds for which a node that failed to walk, or found nowhere to go, fails without trying.
constexpr double kRetryDelay = 1.0;
/// One that leaves its post to chase takes no other for this long, or it would turn straight back.
constexpr double kSallySeconds = 5.0;
constexpr float kLookAboutSeconds = 2.0f;
constexpr float kNearEnough = 1.0f;

}  // namespace

bool Thinker::HasLasted(const Visit& visit, float seconds) const {
  return visit.memory.elapsed + 0.5f * m_deltaTime > seconds;
}

BehaviorStatus Thinker::Stand(const Visit& visit, float seconds) {
  if (HasLasted(visit, seconds)) return Success;
  m_holds = true;
  return Running;
}

BehaviorStatus Thinker::Rest(const Visit& visit) const {
  visit.memory.readyAt = m_state.clock + kRetryDelay;
  return Failure;
}

bool Thinker::IsMover(const Visit& visit) const {
  return visit.isResumed && m_state.movingNode == static_cast<std::int32_t>(visit.index);
}

BehaviorStatus Thinker::Move(const Visit& visit, const Movement& movement) {
  if (m_hasMoved) return Running;
  if (IsMover(visit) && !m_slot) {
    m_state.movingNode = BehaviorStateComponent::kNoNode;
    const MovementResult result = m_mind.walker->lastResult;
    return result == MovementResult::Arrived || result == MovementResult::Expired ? Success : Rest(visit);
  }
  if (!IsMover(visit) || m_slot->type != movement.type) {
    m_slot = movement;
    m_slot->pace *= visit.node.pace;
    m_state.movingNode = static_cast<std::int32_t>(visit.index);
    if (m_board.post && visit.node.type != BehaviorNode::Type::TakeCover &&
        visit.node.type != BehaviorNode::Type::TakePosition) {
      LeavePost(m_world, m_mind.entity, m_board);
      if (visit.node.type == BehaviorNode::Type::Chase) m_state.searchesAt = m_state.clock + kSallySeconds;
    }
  }
  m_slot->target = movement.target;
  m_slot->point = movement.point;
  m_hasMoved = true;
  return Running;
}

BehaviorStatus Thinker::Go(const Visit& visit, AIComponent::State mood, const Movement& movement) {
  const BehaviorStatus status = Move(visit, movement);
  if (status != Failure) m_mood = mood;
  return status;
}

BehaviorStatus Thinker::Patrol(const Visit& visit) {
  if (m_agent.waypoints.empty()) return Failure;
  const BehaviorStatus status = Go(visit, AIComponent::State::Patrolling,
                                   {.type = Movement::Type::Patrol,
                                    .distance = visit.node.distance,
                                    .pause = visit.node.duration.value_or(0.0f),
                                    .nextPoint = visit.memory.step});
  if (m_state.movingNode == static_cast<std::int32_t>(visit.index) && m_slot) {
    m_slot->points.clear();
    visit.memory.step = m_slot->nextPoint;
  }
  return status;
}

BehaviorStatus Thinker::Investigate(const Visit& visit) {
  constexpr float kGlanceDegrees = 60.0f;
  if (!m_board.noise) return Failure;
  m_mood = AIComponent::State::Alert;
  // It keeps the noise in mind for as long as it takes, and a new one sends it off again.
  if (m_board.noiseAge == 0.0f) visit.memory.step = 0;
  m_board.noiseAge = 0.0f;
  if (visit.memory.step == 0) {
    const float distance = visit.node.distance.value_or(kNearEnough);
    if (Move(visit, {.point = *m_board.noise, .distance = distance, .isBestEffort = true}) == Running)
      return Running;
    visit.memory = {.step = 1};
  }
  const float seconds = visit.node.duration.value_or(kLookAboutSeconds);
  if (Stand(visit, seconds) == Success) {
    m_board.noise.reset();
    return Success;
  }
  // To one side, to the other and back.
  const auto getGlance = [&](float time) { return kGlanceDegrees * Sin(360.0f * time / seconds); };
  if (MovementSystem::GetTopSlot(*m_mind.walker) <= MovementSlot::Motion)
    m_mind.pose->rotation.y +=
        getGlance(visit.memory.elapsed + m_deltaTime) - getGlance(visit.memory.elapsed);
  return Running;
}

bool Thinker::IsTargetWithin(float distance) const {
  return m_board.target && glm::distance(m_board.targetPosition, m_feet) <= distance;
}

BehaviorStatus Thinker::Chase(const Visit& visit) {
  if (!m_board.target) return Failure;
  if (m_board.seesTarget) {
    const float range = visit.node.distance.value_or(m_agent.attackRange);
    m_mood = AIComponent::State::Combat;
    if (IsTargetWithin(range)) return Success;
    // The movement measures on the level, so it must aim for less than the range.
    return Move(visit, {.type = Movement::Type::Chase,
                        .target = m_board.target,
                        .distance = std::min(0.5f * range, kNearEnough)});
  }
  const Movement search{.point = m_board.targetPosition, .distance = kNearEnough, .isBestEffort = true};
  if (Go(visit, AIComponent::State::Alert, search) == Running) return Running;
  m_board.target = {};
  return Failure;
}

BehaviorStatus Thinker::Attack() {
  if (!m_board.seesTarget || !IsTargetWithin(m_agent.attackRange) || !IsLiving(m_world, m_board.target))
    return Failure;
  m_mood = AIComponent::State::Combat;
  m_holds = true;
  if (m_state.clock < m_state.attacksAt) return Running;
  m_state.attacksAt = m_state.clock + m_agent.config.reactionTime;
  const bool isHit = m_state.random.Chance(m_agent.config.accuracy);
  m_world.Send(AttackEvent{m_mind.entity, m_board.target, isHit});
  if (isHit) ApplyDamage(m_world, m_board.target, m_agent.config.damage, m_mind.entity);
  return Success;
}

std::optional<glm::vec3> Thinker::FindThreat() const {
  return m_board.target ? m_board.targetPosition : m_board.noise;
}

BehaviorStatus Thinker::Flee(const Visit& visit) {
  // Once started it runs on, even if it forgets what from.
  const std::optional<glm::vec3> threat = FindThreat();
  if (!threat && !IsMover(visit)) return Failure;
  return Go(visit, AIComponent::State::Fleeing,
            {.type = Movement::Type::Flee,
             .point = threat.value_or(m_slot ? m_slot->point : m_feet),
             .distance = visit.node.distance,
             .duration = visit.node.duration});
}

bool Thinker::ReservePost(const BehaviorNode& node, std::optional<glm::vec3> threat) {
  const EntityID agent = m_mind.entity;
  const bool isCover = node.type == BehaviorNode::Type::TakeCover;
  if (threat) threat->y += kStandingEyes;
  EntityID post;
  if (isCover) {
    post = CoverSystem::Find(m_world, agent, {*threat, node.distance.value_or(CoverQuery().searchRadius)});
  } else {
    const TacticalQuery usual;
    post = TacticalPointSystem::Find(m_world, agent,
                                     {node.kind, threat, node.distance.value_or(usual.searchRadius),
                                      node.value.value_or(usual.minQuality)});
  }
  if (!post) return false;
  LeavePost(m_world, agent, m_board);
  m_board.post = post;
  return isCover ? CoverSystem::Reserve(m_world, agent, post)
                 : TacticalPointSystem::Reserve(m_world, agent, post);
}

std::optional<glm::vec3> Thinker::FindPostPlace(bool isCover) const {
  if (isCover) return CoverSystem::GetPlace(m_world, m_mind.entity, m_board.post);
  const auto* point = m_world.TryGetComponent<TacticalPointComponent>(m_board.post);
  const auto* pose = m_world.TryGetComponent<Transform>(m_board.post);
  const bool isOwn = point != nullptr && pose != nullptr && point->occupant == m_mind.entity;
  return isOwn ? std::optional(pose->position) : std::nullopt;
}

BehaviorStatus Thinker::TakePost(const Visit& visit) {
  constexpr float kAtPost = 0.25f;
  const bool isCover = visit.node.type == BehaviorNode::Type::TakeCover;
  const std::optional<glm::vec3> threat = FindThreat();
  const auto mood = m_board.target ? AIComponent::State::Combat : AIComponent::State::Alert;
  // A point that it has just chosen is not searched for again, or one agent could use up every tick's
  // budget.
  const bool isChosen =
      visit.memory.step != 0 || (m_state.clock < m_state.searchesAt && FindPostPlace(isCover));
  if (!isChosen) {
    if ((isCover && !threat) || (m_state.clock < m_state.searchesAt && !m_board.post)) return Failure;
    if (m_searchesLeft == 0) {
      m_state.ticksAwaitingSearch = 1;
      m_mood = mood;
      return Running;
    }
    --m_searchesLeft;
    if (!ReservePost(visit.node, threat)) return Rest(visit);
    m_state.searchesAt = m_state.clock + kRetryDelay;
  }
  visit.memory.step = 1;
  const std::optional<glm::vec3> place = FindPostPlace(isCover);
  BehaviorStatus status = Failure;
  if (place)
    status = FlatDistance(*place, m_feet) <= kAtPost ? Success
                                                     : Move(visit, {.point = *place, .isBestEffort = true});
  if (status == Failure) {
    LeavePost(m_world, m_mind.entity, m_board);
  } else {
    m_mood = mood;
    m_holds = true;
  }
  return status;
}

BehaviorStatus Thinker::MoveTo(const Visit& visit) {
  Movement movement{.distance = visit.node.distance};
  if (const auto point = m_board.points.find(visit.node.key); point != m_board.points.end()) {
    movement.point = point->second;
  } else {
    const auto entity = m_board.entities.find(visit.node.key);
    const auto stance = entity != m_board.entities.end() ? FindStance(m_world, entity->second) : std::nullopt;
    if (!stance) return Failure;
    movement.point = stance->feet;
    movement.distance = visit.node.distance.value_or(kNearEnough);
  }
  return Go(visit, AIComponent::State::Patrolling, movement);
}

}  // namespace tumbler::detail::ai
