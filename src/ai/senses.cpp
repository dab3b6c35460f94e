#include <algorithm>

#include <tumbler/ai/cover.hpp>
#include <tumbler/scene/labels.hpp>

#include "ground.hpp"
#include "minds.hpp"
#include "posts.hpp"
#include "scene/shared/parts.hpp"

namespace tumbler::detail::ai {
namespace {

constexpr std::size_t kMostRaysPerLook = 4;
/// The present target counts as this much nearer, so that an agent does not waver between two.
constexpr float kLoyalty = 0.5f;
constexpr float kQuarryCellMetres = 12.0f;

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

const Senses::TagList* Senses::FindList(const std::string& tag) const {
  const std::span<const TagList> listed(m_tags.data(), m_tagCount);
  const auto found = std::ranges::find(listed, tag, &TagList::tag);
  return found != listed.end() ? &*found : nullptr;
}

void Senses::ListQuarries(const World& world, const std::string& tag) {
  if (m_tagCount == m_tags.size()) m_tags.emplace_back();
  TagList& list = m_tags[m_tagCount++];
  list.tag = tag;
  m_unsorted.clear();
  for (const auto [entity, label] : world.GetEntitiesWith<TagComponent>().each()) {
    if (label.tag != tag || !IsInPlay(world, entity)) continue;
    if (const std::optional<Stance> stance = FindStance(world, entity))
      m_unsorted.push_back({entity, *stance});
  }
  list.quarries.Fill(m_unsorted, kQuarryCellMetres,
                     [](const Quarry& quarry) { return Flat(quarry.stance.feet); });
}

void Senses::Look(const World& world, std::span<const Mind> minds, std::span<const TurnQueue::Claim> turns,
                  IExecutor* executor) {
  constexpr std::size_t kFewestLooksAPart = 32;
  m_tagCount = 0;
  for (const TurnQueue::Claim& turn : turns) {
    const std::string& tag = minds[turn.index].agent->targetTag;
    if (FindList(tag) == nullptr) ListQuarries(world, tag);
  }
  const Parts parts(executor, turns.size(), kFewestLooksAPart);
  m_eyes.resize(std::max(m_eyes.size(), parts.GetCount()));
  parts.Run([&](std::size_t part, std::size_t begin, std::size_t end) {
    for (const TurnQueue::Claim& turn : turns.subspan(begin, end - begin))
      m_eyes[part].Look(world, minds[turn.index], FindList(minds[turn.index].agent->targetTag)->quarries);
  });
}

void Senses::Eyes::Look(const World& world, const Mind& mind, const GroundGrid<Quarry>& quarries) {
  const AIComponent& agent = *mind.agent;
  BlackboardComponent& board = *mind.board;
  mind.state->ticksSinceLook = 0;
  board.seesTarget = false;
  const std::optional<Stance> own = quarries.IsEmpty() ? std::nullopt : FindStance(world, mind.entity);
  if (!own) return;

  const bool seesAllRound = agent.config.fieldOfView >= 360.0f;
  const glm::vec2 forward =
      seesAllRound ? glm::vec2(0.0f) : Flat(Yawed({0.0f, 0.0f, -1.0f}, mind.pose->rotation.y));
  const float edgeOfView = seesAllRound ? -1.0f : Cos(0.5f * agent.config.fieldOfView);
  const float radius = agent.detectionRadius;
  const auto consider = [&](const Quarry& quarry) {
    const glm::vec3 offset = quarry.stance.feet - own->feet;
    const float distance = glm::length(offset);
    if (distance > radius || quarry.entity == mind.entity ||
        !(seesAllRound || glm::dot(Flat(offset), forward) >= edgeOfView * glm::length(Flat(offset))))
      return;
    ranking.push_back({quarry.entity == board.target ? kLoyalty * distance : distance, &quarry});
  };
  const float reach = 1.001f * radius;  // Distances are rounded.
  ranking.clear();
  quarries.ForEachIn(quarries.GetCell(Flat(own->feet) - reach), quarries.GetCell(Flat(own->feet) + reach),
                     consider);
  const std::size_t rays = std::min(ranking.size(), kMostRaysPerLook);
  std::partial_sort(ranking.begin(), ranking.begin() + static_cast<std::ptrdiff_t>(rays), ranking.end());
  // The last ray takes turns among the rest, or a few hidden ones would mask all others.
  if (ranking.size() > rays) {
    const auto rest = ranking.begin() + static_cast<std::ptrdiff_t>(rays - 1);
    auto chosen = std::ranges::find(rest, ranking.end(), board.targetAge == 0.0f ? board.target : EntityID{},
                                    [](const Sighting& entry) { return entry.quarry->entity; });
    if (chosen == ranking.end()) {
      chosen = rest + mind.state->random.RangeInt(0, static_cast<int>(ranking.end() - rest) - 1);
      std::nth_element(rest, chosen, ranking.end());
    }
    std::iter_swap(rest, chosen);
  }

  sight.SetLayerMask(agent.config.sightMask);
  for (std::size_t i = 0; i < rays; ++i) {
    const auto& [entity, stance] = *ranking[i].quarry;
    if (sight.IsBlocked(world, FindViewpoint(world, mind, *own, stance.feet), stance.GetMiddle(), entity))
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
