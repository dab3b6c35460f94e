#include <tumbler/ai/cover.hpp>

#include <algorithm>
#include <tuple>

#include <tumbler/scene/active.hpp>

#include "bodies.hpp"
#include "ground.hpp"
#include "navigator.hpp"
#include "posts.hpp"

namespace tumbler {
namespace detail::ai {
namespace {

using CoverHeight = CoverPointComponent::Height;

constexpr std::uint32_t kMostOccupants = 64;
/// The cosine of the widest angle off the wall's normal from which it still shelters.
constexpr float kLeastFacing = 0.3f;
/// How far past the end of its cover one leans.
constexpr float kLean = 0.6f;
constexpr float kAtCover = 0.75f;

void CheckCover(const CoverPointComponent& cover, const Transform& pose) {
  RequireRange(cover.width, 0.0f, 1000.0f, "width");
  RequireRange(static_cast<float>(cover.maxOccupants), 0.0f, kMostOccupants, "maxOccupants");
  CheckPoint(cover.coverNormal, "coverNormal");
  if (Flat(cover.coverNormal) == glm::vec2(0.0f)) Fail({"coverNormal must have a level part"});
  CheckPoint(pose.position, "its position");
  RequireRange(pose.rotation.y, -kMost, kMost, "its rotation");
}

/// A cover point as one agent would use it.
struct CoverSeat {
  const CoverPointComponent* cover;
  glm::vec3 centre;
  glm::vec2 normal;
  std::uint32_t index;

  [[nodiscard]] glm::vec3 GetRight() const { return Raised(RightOf(-normal)); }
  [[nodiscard]] glm::vec3 GetPlace() const {
    const float share = (static_cast<float>(index) + 0.5f) / static_cast<float>(cover->maxOccupants);
    return centre + (share - 0.5f) * cover->width * GetRight();
  }
  [[nodiscard]] bool CanFireOver() const { return cover->canFireOver && cover->height == CoverHeight::Low; }
};

/// The agent's own seat, or else the first that is free.
std::optional<CoverSeat> FindSeat(const World& world, EntityID agent, EntityID point) {
  const auto* cover = world.TryGetComponent<CoverPointComponent>(point);
  const auto* pose = world.TryGetComponent<Transform>(point);
  if (cover == nullptr || pose == nullptr || !IsActive(world, point) || cover->maxOccupants > kMostOccupants)
    return std::nullopt;
  const std::vector<EntityID>& occupants = cover->occupants;
  auto seat = std::ranges::find(occupants, agent);
  if (seat == occupants.end())
    seat = std::ranges::find_if(occupants, [&world](EntityID other) { return !IsLiving(world, other); });
  const CoverSeat found{cover, pose->position, Heading(Flat(Yawed(cover->coverNormal, pose->rotation.y))),
                        static_cast<std::uint32_t>(seat - occupants.begin())};
  return found.index < cover->maxOccupants && IsUsable(found.GetPlace()) ? std::optional(found)
                                                                         : std::nullopt;
}

EntityID FindCover(const World& world, EntityID agent, const CoverQuery& query) {
  CheckPoint(query.threat, "CoverQuery::threat");
  RequireRange(query.searchRadius, 0.0f, kFarthest, "CoverQuery::searchRadius");
  const std::optional<Stance> stance = FindStance(world, agent);
  if (!stance) return {};
  std::vector<std::pair<float, EntityID>> candidates;
  for (const auto [entity, cover, pose] : world.GetEntitiesWith<CoverPointComponent, Transform>().each()) {
    const float distance = glm::distance(pose.position, stance->feet);
    if (!(distance <= query.searchRadius)) continue;
    const std::optional<CoverSeat> seat = FindSeat(world, agent, entity);
    if (seat && glm::dot(seat->normal, Heading(Flat(pose.position - query.threat))) >= kLeastFacing &&
        (!query.mustAllowFire || seat->CanFireOver() || cover.canLeanLeft || cover.canLeanRight))
      candidates.emplace_back(distance, entity);
  }
  std::ranges::sort(candidates);
  candidates.resize(std::min(candidates.size(), kMostPostsTried));

  Sight sight;
  for (const auto& [distance, entity] : candidates) {
    const CoverSeat seat = *FindSeat(world, agent, entity);
    const float eyes = seat.cover->height == CoverHeight::Low ? kCrouchingEyes : kStandingEyes;
    if ((!Sight::IsPossible(world) || sight.IsBlocked(world, query.threat, Above(seat.GetPlace(), eyes))) &&
        Navigation::IsReachable(world, stance->feet, seat.GetPlace()))
      return entity;
  }
  return {};
}

struct DerivedCover {
  Transform pose;
  CoverPointComponent cover;
  bool isPlaced = false;
};

/// Looks out from the borders of the mesh for walls that stop a ray.
std::vector<DerivedCover> FindWalls(const World& world, EntityID region, const NavMesh& mesh,
                                    const NavRegionComponent& settings) {
  constexpr float kShortestWall = 0.6f;
  const float reach = settings.agentRadius + 3.0f * settings.cellSize;
  std::vector<DerivedCover> found;
  Sight sight;
  mesh.ForEachEdge([&](const glm::vec3& from, const glm::vec3& to, bool isBorder) {
    const float length = FlatDistance(from, to);
    if (!isBorder || length < kShortestWall) return;
    const glm::vec2 outward = -RightOf(Heading(Flat(to - from)));
    const auto isWalled = [&](const glm::vec3& feet, float height) {
      const glm::vec3 eyes = Above(feet, height);
      return sight.FindWall(world, eyes, eyes + Raised(reach * outward)).has_value();
    };
    const int count = std::max(static_cast<int>(length / settings.coverSpacing), 1);
    for (int i = 0; i < count; ++i) {
      const glm::vec3 feet = glm::mix(from, to, (static_cast<float>(i) + 0.5f) / static_cast<float>(count));
      if (!isWalled(feet, kCrouchingEyes)) continue;
      CoverPointComponent cover{.region = region};
      cover.height = isWalled(feet, kStandingEyes) ? CoverHeight::High : CoverHeight::Low;
      const glm::vec3 aside = Raised((0.5f * cover.width + kLean) * RightOf(outward));
      const auto canLean = [&](const glm::vec3& beside) {
        return !isWalled(beside, kStandingEyes) &&
               !sight.FindWall(world, Above(feet, kStandingEyes), Above(beside, kStandingEyes));
      };
      cover.canLeanLeft = cover.height == CoverHeight::High && canLean(feet - aside);
      cover.canLeanRight = cover.height == CoverHeight::High && canLean(feet + aside);
      found.push_back({{feet, {0.0f, YawOf(outward), 0.0f}}, cover});
    }
  });
  return found;
}

/// A point that is still where it was keeps its entity, and so its occupants.
void DeriveCover(World& world, EntityID region, const NavRegionComponent& settings) {
  constexpr float kSamePlace = 0.1f;
  const NavMesh* mesh = GetNavigator(world).FindMesh(region);
  std::vector<DerivedCover> wanted;
  if (mesh != nullptr && settings.coverSpacing > 0.0f) wanted = FindWalls(world, region, *mesh, settings);
  const auto getX = [](const DerivedCover& derived) { return derived.pose.position.x; };
  std::ranges::sort(wanted, {}, [](const DerivedCover& derived) {
    const glm::vec3& at = derived.pose.position;
    return std::tuple(at.x, at.y, at.z, derived.pose.rotation.y);
  });

  for (const auto [entity, cover, pose] : world.GetEntitiesWith<CoverPointComponent, Transform>().each()) {
    if (cover.region != region) continue;
    const glm::vec3 place = pose.position;
    const auto last = std::ranges::upper_bound(wanted, place.x + kSamePlace, {}, getX);
    const auto same =
        std::find_if(std::ranges::lower_bound(wanted.begin(), last, place.x - kSamePlace, {}, getX), last,
                     [&place](const DerivedCover& derived) {
                       return !derived.isPlaced && glm::distance(derived.pose.position, place) <= kSamePlace;
                     });
    if (same == last) {
      world.DestroyEntity(entity);
      continue;
    }
    same->isPlaced = true;
    same->cover.occupants = std::move(cover.occupants);
    cover = std::move(same->cover);
    pose = same->pose;
  }
  for (const DerivedCover& derived : wanted) {
    if (!derived.isPlaced) world.Spawn(derived.pose, derived.cover);
  }
}

}  // namespace

void TendCover(World& world, ErrorLog& errors) {
  for (const auto [region, bake] : world.GetEntitiesWith<NavBakeComponent>().each()) {
    if (IsActive(world, region) && std::exchange(bake.isCoverStale, false))
      DeriveCover(world, region, NavRegionComponent(bake.settings));
  }
  world.GetEntitiesWith<CoverPointComponent, const Transform>().each(
      [&](EntityID entity, CoverPointComponent& cover, const Transform& pose) {
        if (cover.region && !world.HasComponent<NavRegionComponent>(cover.region)) {
          world.DestroyEntity(entity);
          return;
        }
        for (EntityID& occupant : cover.occupants) {
          if (occupant && !IsLiving(world, occupant)) occupant = {};
        }
        errors.Try(world, entity, [&] { CheckCover(cover, pose); });
      });
}

bool IsAtCover(const World& world, EntityID agent, const glm::vec3& feet, EntityID point) {
  const std::optional<CoverSeat> seat = FindSeat(world, agent, point);
  return seat && seat->index < seat->cover->occupants.size() &&
         seat->cover->occupants[seat->index] == agent && FlatDistance(seat->GetPlace(), feet) <= kAtCover;
}

}  // namespace detail::ai

EntityID CoverSystem::Find(const World& world, EntityID agent, const CoverQuery& query) {
  return detail::ai::FindCover(world, agent, query);
}

bool CoverSystem::Reserve(World& world, EntityID agent, EntityID point) {
  const auto seat = detail::ai::FindSeat(world, agent, point);
  if (!seat || !detail::ai::IsLiving(world, agent)) return false;
  Release(world, agent);
  std::vector<EntityID>& occupants = world.GetComponent<CoverPointComponent>(point).occupants;
  if (seat->index == occupants.size()) occupants.emplace_back();
  occupants[seat->index] = agent;
  return true;
}

void CoverSystem::Release(World& world, EntityID agent) {
  world.GetEntitiesWith<CoverPointComponent>().each(
      [agent](CoverPointComponent& cover) { std::ranges::replace(cover.occupants, agent, EntityID{}); });
}

std::optional<glm::vec3> CoverSystem::GetPlace(const World& world, EntityID agent, EntityID point) {
  const auto seat = detail::ai::FindSeat(world, agent, point);
  return seat ? std::optional(seat->GetPlace()) : std::nullopt;
}

std::optional<glm::vec3> CoverSystem::GetFiringPosition(const World& world, EntityID agent, EntityID point,
                                                        const glm::vec3& aim) {
  using detail::ai::Above;
  using detail::ai::kStandingEyes;
  const auto seat = detail::ai::FindSeat(world, agent, point);
  if (!seat) return std::nullopt;
  if (seat->CanFireOver()) return Above(seat->GetPlace(), kStandingEyes);
  const CoverPointComponent& cover = *seat->cover;
  if (!cover.canLeanLeft && !cover.canLeanRight) return std::nullopt;
  const bool leansRight =
      cover.canLeanRight && (!cover.canLeanLeft || glm::dot(aim - seat->centre, seat->GetRight()) >= 0.0f);
  const float aside = (leansRight ? 1.0f : -1.0f) * (0.5f * cover.width + detail::ai::kLean);
  return Above(seat->centre + aside * seat->GetRight(), kStandingEyes);
}

}  // namespace tumbler
