// Each tick the volumes go into a grid, every entity looks itself up in it, and each trigger compares who is
// in it now with who was. Only `inside` and `spent` carry over between ticks.

#include <tumbler/scene/trigger.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <iterator>
#include <span>
#include <utility>

#include <glm/geometric.hpp>
#include <glm/vector_relational.hpp>

#include <tumbler/scene/active.hpp>
#include <tumbler/scene/labels.hpp>
#include <tumbler/scene/transform.hpp>

#include "finite.hpp"
#include "volume_grid.hpp"

namespace tumbler {
namespace {

using Box = detail::VolumeGrid::Box;
using Candidate = detail::VolumeGrid::Candidate;
using Shape = TriggerVolumeComponent::Shape;

constexpr std::size_t kVisitorsABatch = 128;

/// False if the volume is empty, which a negative size, or anything not finite, makes it.
bool FindBox(const TriggerVolumeComponent& trigger, const Transform& pose, Box& box) {
  const glm::vec3 extents = trigger.shape == Shape::Sphere ? glm::vec3(trigger.radius) : trigger.extents;
  box = {pose.position, extents};
  return detail::IsFinite(pose.position) && detail::IsFinite(extents) &&
         glm::all(glm::greaterThanEqual(extents, glm::vec3(0.0f)));
}

bool Holds(Shape shape, const Box& box, const glm::dvec3& point) {
  const glm::dvec3 offset = point - box.center;
  if (shape == Shape::Sphere) return glm::dot(offset, offset) <= box.extents.x * box.extents.x;
  return glm::all(glm::lessThanEqual(glm::abs(offset), box.extents));
}

bool Notices(const std::string* targetTag, const TagComponent* label) {
  return targetTag == nullptr || (label != nullptr && label->tag == *targetTag);
}

void SortIfNeeded(std::span<EntityID> entities) {
  if (!std::is_sorted(entities.begin(), entities.end())) std::sort(entities.begin(), entities.end());
}

/// Calls `visit` on each of `these` that is not among `others`, in order. Both are sorted.
template <class Visit>
void ForEachMissing(std::span<const EntityID> these, std::span<const EntityID> others, Visit visit) {
  auto other = others.begin();
  for (const EntityID entity : these) {
    while (other != others.end() && *other < entity) ++other;
    if (other == others.end() || *other != entity) visit(entity);
  }
}

}  // namespace

struct ProximityTriggerSystem::Scratch {
  struct Volume {
    EntityID entity;
    TriggerVolumeComponent* trigger;
  };

  /// What a search needs of a box's trigger, so that it need not fetch the component.
  struct Owner {
    EntityID entity;
    const std::string* targetTag;  ///< Null if it notices everything.
    std::uint32_t volume;
    Shape shape;
  };

  struct Visitor {
    EntityID entity;
    const TagComponent* label;
  };

  void CollectVolumes(World& world);
  void FindOccupants(World& world);
  /// Adds so many of the batch to the occupants of the volumes that they are in.
  void PlaceVisitors(std::size_t count);
  void Report(World& world, const Volume& volume, std::vector<EntityID>& now);

  std::vector<Volume> volumes;                       ///< Every active trigger, in slot order.
  std::vector<std::vector<EntityID>> occupants;      ///< Of each volume. Never shrunk, to keep their memory.
  std::vector<Box> boxes;                            ///< Of the volumes that can hold something.
  std::vector<Owner> owners;                         ///< Of each box.
  std::array<Visitor, kVisitorsABatch> visitors{};   ///< A batch, in slot order.
  std::array<glm::dvec3, kVisitorsABatch> places{};  ///< Of each visitor.
  std::vector<EntityID> next;
  detail::VolumeGrid grid;
};

void ProximityTriggerSystem::Scratch::CollectVolumes(World& world) {
  volumes.clear();
  boxes.clear();
  owners.clear();
  world.GetEntitiesWith<TriggerVolumeComponent, Optional<const Transform>, Optional<const ActiveComponent>>()
      .each([&](EntityID entity, TriggerVolumeComponent& trigger, const Transform* pose,
                const ActiveComponent* active) {
        if (!IsActive(active) || (trigger.spent && trigger.inside.empty())) return;
        if (Box box{}; FindBox(trigger, pose != nullptr ? *pose : Transform{}, box)) {
          boxes.push_back(box);
          owners.push_back({entity, trigger.targetTag.empty() ? nullptr : &trigger.targetTag,
                            static_cast<std::uint32_t>(volumes.size()), trigger.shape});
        }
        volumes.push_back({entity, &trigger});
      });
}

void ProximityTriggerSystem::Scratch::FindOccupants(World& world) {
  if (occupants.size() < volumes.size()) occupants.resize(volumes.size());
  for (std::size_t i = 0; i < volumes.size(); ++i) occupants[i].clear();
  grid.Build(boxes);

  std::size_t count = 0;
  world.GetEntitiesWith<const Transform, Optional<const TagComponent>, Optional<const ActiveComponent>>()
      .each([&](EntityID entity, const Transform& pose, const TagComponent* label,
                const ActiveComponent* active) {
        if (!IsActive(active)) return;
        visitors[count] = {entity, label};
        places[count] = pose.position;
        if (++count == kVisitorsABatch) PlaceVisitors(std::exchange(count, 0));
      });
  PlaceVisitors(count);
}

void ProximityTriggerSystem::Scratch::PlaceVisitors(std::size_t count) {
  grid.FindCandidates({places.data(), count}, [this](std::span<Candidate> candidates) {
    // With no branch to guess wrongly, which would hold up the loads after it.
    std::size_t held = 0;
    for (const Candidate candidate : candidates) {
      candidates[held] = candidate;
      held += Holds(owners[candidate.box].shape, boxes[candidate.box], places[candidate.point]) ? 1 : 0;
    }
    for (const auto [point, box] : candidates.first(held)) {
      const auto& [entity, label] = visitors[point];
      const Owner& owner = owners[box];
      if (owner.entity == entity || !Notices(owner.targetTag, label)) continue;
      std::vector<EntityID>& found = occupants[owner.volume];
      if (found.empty() || found.back() != entity) found.push_back(entity);
    }
  });
}

void ProximityTriggerSystem::Scratch::Report(World& world, const Volume& volume, std::vector<EntityID>& now) {
  TriggerVolumeComponent& trigger = *volume.trigger;
  if (now == trigger.inside) return;
  SortIfNeeded(now);
  SortIfNeeded(trigger.inside);  // Loading a scene gives its entities new ids.

  next.clear();
  std::set_intersection(trigger.inside.begin(), trigger.inside.end(), now.begin(), now.end(),
                        std::back_inserter(next));
  ForEachMissing(trigger.inside, now, [&](EntityID entity) {
    if (!IsActive(world.TryGetComponent<ActiveComponent>(entity))) {
      next.push_back(entity);
    } else {
      world.Send(TriggerEvent{TriggerEvent::Type::Exit, volume.entity, entity, trigger.onExitEvent});
    }
  });
  ForEachMissing(now, trigger.inside, [&](EntityID entity) {
    if (trigger.spent) return;
    trigger.spent = trigger.oneShot;
    next.push_back(entity);
    world.Send(TriggerEvent{TriggerEvent::Type::Enter, volume.entity, entity, trigger.onEnterEvent});
  });
  SortIfNeeded(next);
  trigger.inside.reserve(next.empty() ? 0 : std::bit_ceil(next.size()));
  trigger.inside = next;
}

ProximityTriggerSystem::ProximityTriggerSystem() : m_scratch(std::make_unique<Scratch>()) {}

ProximityTriggerSystem::~ProximityTriggerSystem() = default;

void ProximityTriggerSystem::Update(World& world, float /*deltaTime*/) {
  Scratch& scratch = *m_scratch;
  scratch.CollectVolumes(world);
  if (scratch.volumes.empty()) return;
  scratch.FindOccupants(world);
  for (std::size_t i = 0; i < scratch.volumes.size(); ++i) {
    scratch.Report(world, scratch.volumes[i], scratch.occupants[i]);
  }
}

}  // namespace tumbler
