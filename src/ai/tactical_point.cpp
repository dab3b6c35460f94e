#include <tumbler/ai/tactical_point.hpp>

#include <algorithm>

#include <tumbler/scene/active.hpp>

#include "bodies.hpp"
#include "ground.hpp"
#include "posts.hpp"

namespace tumbler {
namespace detail::ai {
namespace {

using PointKind = TacticalPointComponent::Type;

/// From 0 to 1.
float RateAgainstThreat(const World& world, PointKind kind, const glm::vec3& point, const glm::vec3& agent,
                        const glm::vec3& threat, Sight& sight) {
  const float towards = glm::dot(Heading(Flat(point - agent)), Heading(Flat(threat - agent)));
  const auto isHidden = [&](float height) {
    return sight.IsBlocked(world, threat, Above(point, height)) ? 1.0f : 0.0f;
  };
  switch (kind) {
    case PointKind::Cover:
      return isHidden(kCrouchingEyes);
    case PointKind::Vantage:
      return 1.0f - isHidden(kStandingEyes);
    case PointKind::Ambush:
      return isHidden(kCrouchingEyes) * (0.75f + 0.25f * towards);
    case PointKind::Flank:
      return std::abs(glm::dot(Heading(Flat(point - threat)), RightOf(Heading(Flat(agent - threat)))));
    case PointKind::Retreat:
      return 0.5f - 0.5f * towards;
    case PointKind::Rally:
      break;
  }
  return 0.5f;
}

bool IsFreeFor(const World& world, const TacticalPointComponent& point, EntityID agent) {
  return point.occupant == agent || !IsLiving(world, point.occupant);
}

std::vector<RankedPoint> RankPoints(const World& world, EntityID agent, const TacticalQuery& query) {
  RequireRange(query.searchRadius, 0.0f, kFarthest, "TacticalQuery::searchRadius");
  RequireRange(query.minQuality, 0.0f, 1.0f, "TacticalQuery::minQuality");
  if (query.threat) CheckPoint(*query.threat, "TacticalQuery::threat");
  std::vector<RankedPoint> ranked;
  const std::optional<Stance> stance = FindStance(world, agent);
  if (!stance) return ranked;
  Sight sight;
  for (const auto [entity, point, pose] : world.GetEntitiesWith<TacticalPointComponent, Transform>().each()) {
    const float distance = glm::distance(pose.position, stance->feet);
    if (!(distance <= query.searchRadius && point.qualityScore >= query.minQuality &&
          point.qualityScore <= 1.0f) ||
        point.type != query.type.value_or(point.type) || !IsUsable(pose.position) ||
        !IsActive(world, entity) || !IsFreeFor(world, point, agent))
      continue;
    const float nearness = distance > 0.0f ? 1.0f - distance / query.searchRadius : 1.0f;
    const float merit =
        query.threat ? RateAgainstThreat(world, point.type, pose.position, stance->feet, *query.threat, sight)
                     : 0.5f;
    ranked.push_back({entity, 0.5f * point.qualityScore + 0.25f * (nearness + merit)});
  }
  std::ranges::sort(ranked, {},
                    [](const RankedPoint& entry) { return std::pair(-entry.score, entry.point); });
  return ranked;
}

}  // namespace

void TendTacticalPoints(World& world, ErrorLog& errors) {
  world.GetEntitiesWith<TacticalPointComponent>().each([&](EntityID entity, TacticalPointComponent& point) {
    if (point.occupant && !IsLiving(world, point.occupant)) point.occupant = {};
    errors.Try(world, entity, [&] { RequireRange(point.qualityScore, 0.0f, 1.0f, "qualityScore"); });
  });
}

}  // namespace detail::ai

std::vector<RankedPoint> TacticalPointSystem::Rank(const World& world, EntityID agent,
                                                   const TacticalQuery& query) {
  return detail::ai::RankPoints(world, agent, query);
}

EntityID TacticalPointSystem::Find(const World& world, EntityID agent, const TacticalQuery& query) {
  const std::vector<RankedPoint> ranked = Rank(world, agent, query);
  for (std::size_t i = 0; i < std::min(ranked.size(), detail::ai::kMostPostsTried); ++i) {
    if (Navigation::IsReachable(world, detail::ai::FindStance(world, agent)->feet,
                                world.GetComponent<Transform>(ranked[i].point).position))
      return ranked[i].point;
  }
  return {};
}

bool TacticalPointSystem::Reserve(World& world, EntityID agent, EntityID point) {
  auto* wanted = world.TryGetComponent<TacticalPointComponent>(point);
  if (wanted == nullptr || !detail::ai::IsLiving(world, agent) ||
      !detail::ai::IsFreeFor(world, *wanted, agent))
    return false;
  Release(world, agent);
  wanted->occupant = agent;
  return true;
}

void TacticalPointSystem::Release(World& world, EntityID agent) {
  world.GetEntitiesWith<TacticalPointComponent>().each([agent](TacticalPointComponent& point) {
    if (point.occupant == agent) point.occupant = {};
  });
}

}  // namespace tumbler
