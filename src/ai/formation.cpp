#include <tumbler/ai/formation.hpp>

#include <algorithm>

#include "bodies.hpp"
#include "ground.hpp"
#include "walkers.hpp"

namespace tumbler {
namespace {

EntityID GetLeader(EntityID entity, const FormationComponent& formation) {
  return formation.leader ? formation.leader : entity;
}

/// Calls `visit` with each member that takes a place, and the offset of that place.
template <class Visit>
void ForEachInRanks(const World& world, EntityID entity, const FormationComponent& formation, Visit visit) {
  const auto isInRanks = [&](EntityID member) {
    return member != GetLeader(entity, formation) && detail::ai::IsInPlay(world, member);
  };
  const auto count = static_cast<std::size_t>(std::ranges::count_if(formation.members, isInRanks));
  std::size_t index = 0;
  for (const EntityID member : formation.members) {
    if (isInRanks(member)) visit(member, FormationSystem::GetOffset(formation, index++, count));
  }
}

}  // namespace

glm::vec3 FormationSystem::GetOffset(const FormationComponent& formation, std::size_t index,
                                     std::size_t count) {
  const float spacing = formation.spacing;
  const std::size_t pair = index / 2 + 1;
  const float out = static_cast<float>(pair) * spacing;
  const float side = index % 2 == 0 ? 1.0f : -1.0f;
  switch (formation.shape) {
    case FormationComponent::Shape::Line:
      return {side * out, 0.0f, 0.0f};
    case FormationComponent::Shape::Wedge:
      return {side * out, 0.0f, out};
    case FormationComponent::Shape::Column:
      return {0.0f, 0.0f, static_cast<float>(index + 1) * spacing};
    case FormationComponent::Shape::Circle: {
      // Wide enough that neighbours, like each and the leader, are at least the spacing apart.
      const float step = 360.0f / static_cast<float>(std::max<std::size_t>(count, 1));
      const float radius = step < 60.0f ? 0.5f * spacing / Sin(0.5f * step) : spacing;
      return detail::ai::Yawed({0.0f, 0.0f, radius}, static_cast<float>(index) * step);
    }
    case FormationComponent::Shape::Spread:
      break;
  }
  constexpr float kFiles[] = {0.0f, 2.0f, -2.0f};
  const std::size_t rank = index / 3;
  return {(kFiles[index % 3] + static_cast<float>(rank % 2)) * spacing, 0.0f,
          2.0f * static_cast<float>(rank + 1) * spacing};
}

std::optional<glm::vec3> FormationSystem::GetPlace(const World& world, EntityID formation, EntityID member) {
  const auto* ranks = world.TryGetComponent<FormationComponent>(formation);
  if (ranks == nullptr) return std::nullopt;
  const EntityID leader = GetLeader(formation, *ranks);
  const std::optional<detail::ai::Stance> stance = detail::ai::FindStance(world, leader);
  std::optional<glm::vec3> place;
  ForEachInRanks(world, formation, *ranks, [&](EntityID other, const glm::vec3& offset) {
    if (stance && other == member)
      place = stance->feet + detail::ai::Yawed(offset, world.GetComponent<Transform>(leader).rotation.y);
  });
  return place;
}

void detail::ai::MarshalFormations(World& world, float deltaTime, ErrorLog& errors) {
  for (const EntityID entity : world.GetEntitiesWith<FormationComponent>()) {
    errors.Try(world, entity, [&] {
      // By index and afresh each time, since an observer may change the formation.
      for (std::size_t i = 0; i < world.GetComponent<FormationComponent>(entity).members.size(); ++i) {
        const EntityID member = world.GetComponent<FormationComponent>(entity).members[i];
        if (world.IsAlive(member)) GetOrAdd<MovementComponent>(world, member);
      }
      const auto& formation = world.GetComponent<FormationComponent>(entity);
      CheckEnum(formation.shape, FormationComponent::Shape::Spread, "shape");
      RequireRange(formation.spacing, 0.0f, 1000.0f, "spacing");
      RequireRange(formation.catchUpPace, 0.0f, kFastestPace, "catchUpPace");
      const EntityID leader = GetLeader(entity, formation);
      if (!IsInPlay(world, entity) || !IsInPlay(world, leader)) return;
      if (!world.HasComponent<Transform>(leader)) Fail({"its leader has no Transform"});
      ForEachInRanks(world, entity, formation, [&](EntityID member, const glm::vec3& offset) {
        // It lapses unless renewed, so that one who leaves the list, or whose formation goes, stops.
        world.GetComponent<MovementComponent>(member)[MovementSlot::Default] =
            Movement{.type = Movement::Type::Follow,
                     .target = leader,
                     .offset = offset,
                     .duration = deltaTime,
                     .pace = formation.catchUpPace};
      });
    });
  }
}

}  // namespace tumbler
