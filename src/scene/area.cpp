#include <tumbler/scene/area.hpp>

#include <algorithm>
#include <limits>
#include <tuple>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <tumbler/reflect/file.hpp>
#include <tumbler/reflect/scene_file.hpp>
#include <tumbler/scene/active.hpp>
#include <tumbler/scene/focus.hpp>
#include <tumbler/scene/hierarchy.hpp>
#include <tumbler/scene/labels.hpp>
#include <tumbler/scene/world_origin.hpp>

#include "describe.hpp"
#include "shift.hpp"

namespace tumbler {
namespace {

constexpr int kMaxNesting = 16;

/// Destroys the members of areas that are unloaded or gone, and of the areas among those members.
void DestroyStrandedMembers(World& world) {
  for (bool again = true; again;) {
    const std::size_t before = world.GetEntityCount();
    world.GetEntitiesWith<const AreaMemberComponent>().each(
        [&](EntityID entity, const AreaMemberComponent& member) {
          const auto* area = world.TryGetComponent<AreaBoundaryComponent>(member.area);
          if (area == nullptr || !area->loaded) world.DestroyEntity(entity);
        });
    again = world.GetEntityCount() < before;
  }
}

/// An area that came from the file it names would go on loading that file for ever.
void CheckNesting(const World& world, EntityID entity, const std::string& path) {
  for (int depth = 0; const auto* member = world.TryGetComponent<AreaMemberComponent>(entity); ++depth) {
    entity = member->area;
    const auto* outer = world.TryGetComponent<AreaBoundaryComponent>(entity);
    if (outer != nullptr && outer->scenePath == path) throw Error(path + " loads itself");
    if (depth == kMaxNesting)
      throw Error("areas are nested more than " + std::to_string(kMaxNesting) + " deep");
  }
}

}  // namespace

float Bounds::GetDistance(const glm::vec3& point) const {
  return glm::length(glm::max(glm::max(min - point, point - max), 0.0f));
}

AreaStreamingSystem::AreaStreamingSystem()
    : m_ownSchema(detail::MakeSceneSchema()), m_schema(m_ownSchema.get()) {}

void AreaStreamingSystem::Update(World& world, float /*deltaTime*/) {
  Review(world);
  DestroyStrandedMembers(world);

  std::sort(m_requests.begin(), m_requests.end(), [](const Request& a, const Request& b) {
    return std::tie(b.alwaysLoaded, b.priority, a.distance, a.area) <
           std::tie(a.alwaysLoaded, a.priority, b.distance, b.area);
  });
  const auto* settings = world.TryGetResource<AreaStreaming>();
  std::uint32_t budget = (settings != nullptr ? *settings : AreaStreaming{}).maxLoadsPerTick;
  for (const Request& request : m_requests) {
    if (!request.alwaysLoaded && budget-- == 0) break;
    Load(world, request.area);
  }
}

/// Unloads the areas that are too far off, and lists those that should load.
void AreaStreamingSystem::Review(World& world) {
  m_focuses.clear();
  world.GetEntitiesWith<const FocusComponent, const Transform>().each(
      [&](EntityID entity, const FocusComponent& /*focus*/, const Transform& pose) {
        if (IsActive(world, entity)) m_focuses.push_back(pose.position);
      });

  m_requests.clear();
  world.GetEntitiesWith<AreaBoundaryComponent, Optional<const Transform>>().each(
      [&](EntityID entity, AreaBoundaryComponent& area, const Transform* pose) {
        if (!IsActive(world, entity)) return;
        const glm::vec3 anchor = pose != nullptr ? pose->position : glm::vec3(0.0f);
        float distance = std::numeric_limits<float>::infinity();
        for (const glm::vec3& focus : m_focuses)
          distance = std::min(distance, area.bounds.GetDistance(focus - anchor));

        if (!area.loaded) {
          if (area.scenePath.empty() || !(area.alwaysLoaded || distance <= area.loadRadius)) return;
          m_requests.push_back({entity, area.alwaysLoaded, area.priority, distance});
        } else if (!area.alwaysLoaded && !m_focuses.empty() &&
                   distance > std::max(area.loadRadius, area.unloadRadius)) {
          area.loaded = false;
          world.Send(AreaEvent{AreaEvent::Type::Unloaded, entity});
        }
      });
}

void AreaStreamingSystem::Load(World& world, EntityID entity) const {
  const auto* area = world.TryGetComponent<AreaBoundaryComponent>(entity);
  if (area == nullptr) return;  // It went with an outer area this tick.

  EnableHierarchy(world);
  std::vector<EntityID> members;
  try {
    CheckNesting(world, entity, area->scenePath);
    members = LoadScene(world, *m_schema, PathFromUtf8(area->scenePath));
  } catch (const Error& error) {
    throw Error(std::string(error.what()) + " (loading the area of " + NameForError(world, entity) + ")");
  }

  if (const auto* origin = world.TryGetResource<WorldOrigin>())
    detail::ShiftEntities(world, members, origin->totalOffset);
  // Observers ran during the load, and may have destroyed any of these.
  for (const EntityID member : members) {
    if (world.IsAlive(member)) world.SetComponent<AreaMemberComponent>(member, AreaMemberComponent{entity});
  }
  if (auto* survivor = world.TryGetComponent<AreaBoundaryComponent>(entity)) survivor->loaded = true;
  world.Send(AreaEvent{AreaEvent::Type::Loaded, entity});
}

}  // namespace tumbler
