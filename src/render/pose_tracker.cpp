#include "pose_tracker.hpp"

#include <tumbler/appearance/mesh_renderer.hpp>
#include <tumbler/scene/active.hpp>
#include <tumbler/scene/world_origin.hpp>

#include "geometry.hpp"
#include "scene/shared/pose.hpp"
#include "state/shared/entity_at.hpp"

namespace tumbler::detail {
namespace {

/// Anything that seems faster, in metres a second, has jumped and is not smoothed.
constexpr float kFastestSmoothed = 200.0f;

ChangeFinder MakeFinder(std::initializer_list<const TypeInfo*> types) {
  std::vector<Watch> watches;
  for (const TypeInfo* type : types) watches.push_back({type, 0, Watch::Scope::Defining});
  for (const TypeInfo* type :
       {&TypeOf<Transform>(), &TypeOf<ActiveComponent>(), &TypeOf<VisibilityMaskComponent>()})
    watches.push_back({type, type->size, Watch::Scope::OfInterest});
  return {watches, ChangeFinder::Use::Presentation};
}

}  // namespace

PoseTracker::PoseTracker(std::initializer_list<const TypeInfo*> types)
    : m_types(types), m_finder(MakeFinder(types)) {}

void PoseTracker::Update(const World& world, const FrameMoment& moment, SlotSet& changed) {
  const std::uint64_t earlier = std::exchange(m_moment, moment).tickCount;
  FollowOrigin(world);
  for (const std::uint32_t slot : m_moving.GetSlots()) {
    changed.Add(slot);
    if (moment.tickCount != earlier) m_entries[slot].before = m_entries[slot].now;
  }
  if (moment.tickCount != earlier) m_moving.Clear();

  m_finder.Scan(world, m_found);
  const std::uint64_t ticks = moment.tickCount > earlier ? moment.tickCount - earlier : 0;
  for (const std::uint32_t slot : m_found.GetSlots()) {
    Read(world, slot, ticks, kFastestSmoothed * moment.step);
    changed.Add(slot);
  }
  m_found.Clear();
}

void PoseTracker::FollowOrigin(const World& world) {
  const auto* origin = world.TryGetResource<WorldOrigin>();
  const glm::dvec3 offset = origin != nullptr ? origin->totalOffset : glm::dvec3(0.0);
  m_shift = offset - std::exchange(m_origin, offset);
}

void PoseTracker::Read(const World& world, std::size_t slot, std::uint64_t ticks, float longestStep) {
  Entry& entry = m_entries[slot];
  const EntityID entity = FindEntityAt(world, slot);
  const Transform pose = GetPoseOrOrigin(world, entity);
  const bool isDrawn = IsActive(world, entity) && IsFinite(pose.position) && IsFinite(pose.rotation) &&
                       IsFinite(pose.scale) && std::ranges::any_of(m_types, [&](const TypeInfo* type) {
                         return world.TryGetComponent(entity, *type) != nullptr;
                       });
  const bool isSame = std::exchange(entry.entity, isDrawn ? entity : EntityID{}) == entity;
  if (!isDrawn) return;
  const auto* mask = world.TryGetComponent<VisibilityMaskComponent>(entity);
  entry.mask = mask != nullptr ? mask->mask : VisibilityMaskComponent{}.mask;
  if (isSame && pose == entry.seen) return;

  BonePose last = entry.now;
  last.position -= m_shift;
  entry.now = {pose.position,
               isSame && pose.rotation == entry.seen.rotation ? last.rotation : pose.GetQuaternion(),
               pose.scale};
  entry.seen = pose;
  entry.before = entry.now;
  const auto count = static_cast<float>(ticks);
  if (!isSame || !(glm::distance(last.position, pose.position) < longestStep * count)) return;
  // Where several ticks have run since the last frame, the motion is taken to have been even.
  entry.before = ticks == 1 ? last : Mix(last, entry.now, 1.0f - 1.0f / count);
  m_moving.Add(slot);
}

BonePose PoseTracker::GetPose(const Entry& entry) const {
  return m_moment.alpha < 1.0f ? Mix(entry.before, entry.now, m_moment.alpha) : entry.now;
}

}  // namespace tumbler::detail
