#include "debug_shapes.hpp"

#include <glm/ext/matrix_transform.hpp>

#include <tumbler/ai/movement.hpp>
#include <tumbler/appearance/mesh_renderer.hpp>
#include <tumbler/appearance/tilemap.hpp>
#include <tumbler/physics/body_2d.hpp>
#include <tumbler/physics/character.hpp>
#include <tumbler/scene/active.hpp>
#include <tumbler/scene/spline.hpp>
#include <tumbler/scene/trigger.hpp>

#include "appearance/shared/tile_survey.hpp"
#include "scene/shared/pose.hpp"

namespace tumbler::detail {
namespace {

constexpr glm::vec4 kColliderColor{0.0f, 1.0f, 0.0f, 1.0f};
constexpr glm::vec4 kTriggerColor{1.0f, 1.0f, 0.0f, 1.0f};
constexpr glm::vec4 kSplineColor{0.0f, 1.0f, 1.0f, 1.0f};
constexpr glm::vec4 kNavBorderColor{0.1f, 0.4f, 1.0f, 1.0f};
constexpr glm::vec4 kNavSeamColor{0.1f, 0.4f, 1.0f, 0.2f};
constexpr glm::vec4 kNavLinkColor{1.0f, 0.0f, 1.0f, 1.0f};
constexpr glm::vec4 kPathColor{1.0f, 0.3f, 0.0f, 1.0f};

template <class T, class Draw>
void ForEachActive(const World& world, Draw draw) {
  for (const EntityID entity : world.GetEntitiesWith<T>()) {
    if (IsActive(world, entity)) draw(entity, world.GetComponent<T>(entity), GetPoseOrOrigin(world, entity));
  }
}

/// The pose's position and rotation, moved to a point in its own coordinates.
glm::mat4 Place(const Transform& pose, const glm::vec3& offset) {
  return Transform{pose.TransformPoint(offset), pose.rotation}.GetWorldMatrix();
}

void AddEdges(const World& world, const AssetLibrary& library, EntityID entity, int index,
              const glm::mat4& placement, const glm::vec4& color, DebugLines& lines) {
  if (const auto* renderer = world.TryGetComponent<MeshRenderer>(entity); index < 0 && renderer != nullptr)
    index = renderer->meshIndex;
  if (const auto* model = world.TryGetComponent<ModelComponent>(entity); index < 0 && model != nullptr)
    index = model->meshIndex;
  try {
    const Mesh& mesh = library.GetMesh(index);
    const auto getPoint = [&](std::size_t i) {
      return placement * glm::vec4(mesh.positions[mesh.indices[i]], 1.0f);
    };
    for (std::size_t i = 0; i < mesh.indices.size(); ++i)
      lines.AddLine(getPoint(i), getPoint(i % 3 == 2 ? i - 2 : i + 1), color);
  } catch (const Error&) {
    return;  // Physics reports it.
  }
}

void AddColliders(const World& world, const AssetLibrary& library, const DebugView& debug,
                  DebugLines& lines) {
  using Shape = ColliderComponent::ShapeType;
  ForEachActive<ColliderComponent>(
      world, [&](EntityID entity, const ColliderComponent& collider, const Transform& pose) {
        if (!(collider.isTrigger ? debug.triggers : debug.colliders)) return;
        const glm::vec4& color = collider.isTrigger ? kTriggerColor : kColliderColor;
        const glm::mat4 placement = Place(pose, collider.offset);
        const glm::vec3 scale = collider.dimensions * pose.scale;
        const glm::vec3 size = glm::abs(scale);
        if (collider.shapeType == Shape::Box) return lines.AddBox(placement, 0.5f * size, color);
        if (collider.shapeType == Shape::Sphere) return lines.AddSphere(placement, 0.5f * size.x, color);
        if (collider.shapeType == Shape::Capsule)
          return lines.AddCapsule(placement, 0.5f * size.x, size.y, color);
        AddEdges(world, library, entity, collider.meshIndex, glm::scale(placement, scale), color, lines);
      });
}

void AddPlanarColliders(const World& world, const DebugView& debug, DebugLines& lines) {
  using Shape = Collider2D::ShapeType;
  ForEachActive<Collider2D>(world, [&](EntityID, const Collider2D& collider, Transform pose) {
    if (!(collider.isTrigger ? debug.triggers : debug.colliders)) return;
    const glm::vec4& color = collider.isTrigger ? kTriggerColor : kColliderColor;
    pose.rotation = {0.0f, 0.0f, pose.rotation.z};
    const glm::mat4 placement = Place(pose, {collider.offset, 0.0f});
    const glm::vec2 scale = collider.dimensions * glm::vec2(pose.scale);
    const glm::vec2 size = glm::abs(scale);
    if (collider.shapeType == Shape::Box) return lines.AddBox(placement, {0.5f * size, 0.0f}, color);
    if (collider.shapeType < Shape::Polygon)
      return lines.AddOutline(placement, 0.5f * size.x, collider.shapeType == Shape::Capsule ? size.y : 0.0f,
                              color);
    const std::size_t count = collider.points.size();
    const auto getPoint = [&](std::size_t i) {
      return placement * glm::vec4(scale * collider.points[i % count], 0.0f, 1.0f);
    };
    for (std::size_t i = collider.shapeType == Shape::Edge ? 1 : 0; i < count; ++i)
      lines.AddLine(getPoint(i + count - 1), getPoint(i), color);
  });
}

void AddTileOutlines(const World& world, DebugLines& lines) {
  ForEachActive<TilemapComponent>(world, [&](EntityID, const TilemapComponent& map, const Transform& pose) {
    try {
      for (const auto& [from, to] : TraceSolidTiles(map).outline)
        lines.AddLine(pose.TransformPoint({from, 0.0f}), pose.TransformPoint({to, 0.0f}), kColliderColor);
    } catch (const Error&) {
      return;  // Physics reports it.
    }
  });
}

void AddCharacters(const World& world, DebugLines& lines) {
  using Character = CharacterControllerComponent;
  ForEachActive<Character>(world, [&](EntityID, const Character& character, const Transform& pose) {
    lines.AddCapsule(Place({pose.position}, {0.0f, 0.5f * character.height, 0.0f}), character.radius,
                     character.height, kColliderColor);
  });
}

void AddTriggerVolumes(const World& world, DebugLines& lines) {
  using Trigger = TriggerVolumeComponent;
  ForEachActive<Trigger>(world, [&](EntityID, const Trigger& trigger, const Transform& pose) {
    const glm::mat4 placement = Place({pose.position}, glm::vec3(0.0f));
    trigger.shape == Trigger::Shape::Sphere ? lines.AddSphere(placement, trigger.radius, kTriggerColor)
                                            : lines.AddBox(placement, trigger.extents, kTriggerColor);
  });
}

void AddSplines(const World& world, DebugLines& lines) {
  constexpr std::size_t kStepsPerPoint = 16;
  ForEachActive<SplineComponent>(world, [&](EntityID, const SplineComponent& spline, const Transform& pose) {
    const SplinePath path(spline);
    const std::size_t steps = kStepsPerPoint * spline.points.size();
    const auto getPoint = [&](std::size_t step) {
      return pose.TransformPoint(
          path.GetSample(path.GetLength() * static_cast<double>(step) / static_cast<double>(steps)).position);
    };
    for (std::size_t step = 0; step < steps; ++step)
      lines.AddLine(getPoint(step), getPoint(step + 1), kSplineColor);
    for (const glm::vec3& point : spline.points)
      lines.AddBox(Place(pose, point), glm::vec3(0.05f), kSplineColor);
  });
}

}  // namespace

void AddNavigationShapes(const World& world, DebugLines& lines) {
  Navigation::ForEachEdge(world, [&lines](const glm::vec3& from, const glm::vec3& to, bool isBorder) {
    lines.AddLine(from, to, isBorder ? kNavBorderColor : kNavSeamColor);
  });
  ForEachActive<NavLinkComponent>(world, [&](EntityID, const NavLinkComponent& link, const Transform& pose) {
    lines.AddLine(pose.position, pose.TransformPoint(link.endOffset), kNavLinkColor);
  });
  ForEachActive<MovementComponent>(world,
                                   [&](EntityID, const MovementComponent& walker, const Transform& pose) {
                                     const std::vector<NavPath::Corner>& corners = walker.route.path.corners;
                                     glm::vec3 from = pose.position;
                                     for (std::size_t i = walker.route.nextCorner; i < corners.size(); ++i) {
                                       lines.AddLine(from, corners[i].position, kPathColor);
                                       from = corners[i].position;
                                     }
                                   });
}

void AddDebugShapes(const World& world, const AssetLibrary& library, const DebugView& debug,
                    DebugLines& lines) {
  if (debug.navigation) AddNavigationShapes(world, lines);
  if (debug.colliders || debug.triggers) {
    AddColliders(world, library, debug, lines);
    AddPlanarColliders(world, debug, lines);
  }
  if (debug.colliders) AddCharacters(world, lines);
  if (debug.colliders) AddTileOutlines(world, lines);
  if (debug.triggers) AddTriggerVolumes(world, lines);
  if (debug.splines) AddSplines(world, lines);
}

}  // namespace tumbler::detail
