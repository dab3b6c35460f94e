#include <algorithm>

#include <tumbler/ai/cover.hpp>
#include <tumbler/scene/labels.hpp>

#include "ground.hpp"
#include "minds.hpp"
#include "posts.hpp"

namespace tumbler::detail::ai {
namespace {

constexpr std::size_t kMostRaysPerLook = 4;
/// The present target counts as this much nearer, so that an agent does not waver between two.
constexpr float kLoyalty = 0.5f;

void NoteNoise(BlackboardComponent& board, const glm::vec3& position) {
  board.noise = position;
  board.noiseAge = 0.0f;
}

/// From cover, it looks from where it would fire, or else from where it hides.
glm::vec3 FindViewpoint(const World& world, const Mind& mind, const Stance& own, const glm::vec3& aim) {
  const EntityID post = mind.board->post;
  if (!post || !IsAtCover(world, mind.entity, own.feet, post)) return own.GetEyes();
  if (const auto eyes = CoverSystem::GetFiringPosition(world, mind.entity, post, aim)) return *eyes;
  const bool isLow = world.GetComponent<CoverPointComponent>(post).height == CoverPointComponent::Height::Low;
  return isLow ? Above(own.feet, kCrouchingEyes) : own.GetEyes();
}

}  // namespace

void Senses::Remember(const World& world, const Mind& mind, float deltaTime) {
  BlackboardComponent& board = *mind.board;
  const float memory = mind.agent->config.memoryDuration;
  if (board.noise) {
    board.noiseAge += deltaTime;
    if (!(board.noiseAge <= memory) || !IsUsable(*board.noise)) board.noise.reset();
  }
  if (!board.target) {
    board.seesTarget = false;
    return;
  }
  const std::optional<Stance> stance = FindStance(world, board.target);
  if (stance && board.seesTarget) board.targetPosition = stance->feet;
  board.targetAge = board.seesTarget ? 0.0f : board.targetAge + deltaTime;
  if (!stance || !IsInPlay(world, board.target) || !(board.targetAge <= memory) ||
      !IsUsable(board.targetPosition)) {
    board.target = {};
    board.seesTarget = false;
  }
}

void Senses::Listen(const Mind& mind, std::span<const Noise> noises) {
  // Of several, the one that is furthest within earshot.
  float clearest = 0.0f;
  for (const Noise& noise : noises) {
    const float margin =
        mind.agent->config.hearingRange * noise.loudness - glm::distance(noise.position, mind.pose->position);
    if (noise.source == mind.entity || !(margin > clearest)) continue;
    clearest = margin;
    NoteNoise(*mind.board, noise.position);
  }
}

void Senses::Feel(World& world, const Damage& damage) {
  if (!Mind::Find(world, damage.entity) || damage.source == damage.entity || !IsInPlay(world, damage.entity))
    return;
  if (const std::optional<Stance> source = FindStance(world, damage.source))
    NoteNoise(AISystem::GetBlackboard(world, damage.entity), source->feet);
}

const std::vector<Senses::Quarry>& Senses::ListQuarries(const World& world, const std::string& tag) {
  for (std::size_t i = 0; i < m_tagCount; ++i) {
    if (m_tags[i].tag == tag) return m_tags[i].quarries;
  }
  if (m_tagCount == m_tags.size()) m_tags.emplace_back();
  TagList& list = m_tags[m_tagCount++];
  list.tag = tag;
  list.quarries.clear();
  for (const auto [entity, label] : world.GetEntitiesWith<TagComponent>().each()) {
    if (label.tag != tag || !IsInPlay(world, entity)) continue;
    if (const std::optional<Stance> stance = FindStance(world, entity))
      list.quarries.push_back({entity, *stance});
  }
  return list.quarries;
}

void Senses::Look(const World& world, const Mind& mind) {
  const AIComponent& agent = *mind.agent;
  BlackboardComponent& board = *mind.board;
  mind.state->ticksSinceLook = 0;
  board.seesTarget = false;
  const std::vector<Quarry>& quarries = ListQuarries(world, agent.targetTag);
  const std::optional<Stance> own = quarries.empty() ? std::nullopt : FindStance(world, mind.entity);
  if (!own) return;

  const bool seesAllRound = agent.config.fieldOfView >= 360.0f;
  const glm::vec2 forward = Flat(Yawed({0.0f, 0.0f, -1.0f}, mind.pose->rotation.y));
  const float edgeOfView = Cos(0.5f * agent.config.fieldOfView);
  m_ranking.clear();
  for (std::size_t i = 0; i < quarries.size(); ++i) {
    const glm::vec3 offset = quarries[i].stance.feet - own->feet;
    const float distance = glm::length(offset);
    if (distance > agent.detectionRadius || quarries[i].entity == mind.entity ||
        !(seesAllRound || glm::dot(Flat(offset), forward) >= edgeOfView * glm::length(Flat(offset))))
      continue;
    m_ranking.emplace_back(quarries[i].entity == board.target ? kLoyalty * distance : distance, i);
  }
  const std::size_t rays = std::min(m_ranking.size(), kMostRaysPerLook);
  std::ranges::partial_sort(m_ranking, m_ranking.begin() + static_cast<std::ptrdiff_t>(rays));
  // The last ray takes turns among the rest, or a few hidden ones would mask all others.
  if (m_ranking.size() > rays) {
    const auto rest = m_ranking.begin() + static_cast<std::ptrdiff_t>(rays - 1);
    auto chosen =
        std::ranges::find(rest, m_ranking.end(), board.targetAge == 0.0f ? board.target : EntityID{},
                          [&](const auto& entry) { return quarries[entry.second].entity; });
    if (chosen == m_ranking.end()) {
      chosen = rest + mind.state->random.RangeInt(0, static_cast<int>(m_ranking.end() - rest) - 1);
      std::nth_element(rest, chosen, m_ranking.end());
    }
    std::iter_swap(rest, chosen);
  }

  m_sight.SetLayerMask(agent.config.sightMask);
  for (std::size_t i = 0; i < rays; ++i) {
    const auto& [entity, stance] = quarries[m_ranking[i].second];
    if (m_sight.IsBlocked(world, FindViewpoint(world, mind, *own, stance.feet), stance.GetMiddle(), entity))
      continue;
    if (board.target != entity || board.targetAge > 0.0f)
      mind.state->attacksAt = mind.state->clock + agent.config.reactionTime;
    board.target = entity;
    board.seesTarget = true;
    board.targetPosition = stance.feet;
    board.targetAge = 0.0f;
    return;
  }
}

}  // namespace tumbler::detail::ai
