#include <tumbler/appearance/ribbon.hpp>

#include <tumbler/scene/active.hpp>
#include <tumbler/scene/transform.hpp>

#include "appearance/shared/frame_effects.hpp"

namespace tumbler {
namespace {

void AgeTrail(Trail& trail, const glm::vec3& shift, float seconds) {
  trail.head -= shift;
  for (Trail::Point& point : trail.points) point = {point.position - shift, point.age + seconds};
  const auto isSpent = [&](std::size_t index) {
    return !(trail.points[index].age < trail.renderer.lifetime);
  };
  while (trail.points.size() > 1 && isSpent(trail.points.size() - 2)) trail.points.pop_back();
  if (!trail.points.empty() && isSpent(0)) trail.points.clear();
}

void ExtendTrail(Trail& trail, const glm::vec3& position, float seconds) {
  // Poses change only at ticks, so a short frame may hold a whole tick's travel.
  constexpr float kFastest = 200.0f;
  constexpr float kLongestTick = 1.0f / 30;
  const glm::vec3 last = std::exchange(trail.head, position);
  if (position == last) return;
  if (!(glm::distance(last, position) < kFastest * std::max(seconds, kLongestTick)))
    return trail.points.clear();
  if (trail.points.empty()) trail.points.push_front({last, seconds});
  if (glm::distance(trail.points.front().position, position) < trail.renderer.minVertexDistance) return;
  trail.points.push_front({position, 0.0f});
  if (trail.points.size() > TrailRendererComponent::kMaxPoints) trail.points.pop_back();
}

}  // namespace

void TrailSystem::Update(World& world, float deltaTime) {
  const auto movers = world.GetEntitiesWith<const TrailRendererComponent, const Transform>();
  auto* trails = world.TryGetResource<Trails>();
  if (trails == nullptr && movers.IsEmpty()) return;
  if (trails == nullptr) trails = &world.SetResource<Trails>();

  const float seconds = detail::GetGameSeconds(m_level, deltaTime);
  const glm::vec3 shift = detail::TakeOriginShift(world, m_origin);
  for (auto entry = trails->byEntity.begin(); entry != trails->byEntity.end();) {
    auto& [entity, trail] = *entry;
    const bool isOrphan = !world.HasComponent<TrailRendererComponent>(entity);
    trail.isParked = !isOrphan && !IsActive(world, entity);
    AgeTrail(trail, shift, seconds);
    entry = isOrphan && trail.points.empty() ? trails->byEntity.erase(entry) : std::next(entry);
  }
  movers.each([&](EntityID entity, const TrailRendererComponent& renderer, const Transform& pose) {
    const auto [entry, isNew] = trails->byEntity.try_emplace(entity);
    Trail& trail = entry->second;
    trail.renderer = renderer;
    trail.mask = detail::GetVisibilityMask(world, entity);
    if (isNew || trail.isParked) trail.head = pose.position;
    ExtendTrail(trail, pose.position, seconds);
  });
}

}  // namespace tumbler
