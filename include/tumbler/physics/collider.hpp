#pragma once

#include <cstdint>
#include <type_traits>
#include <vector>

#include <glm/vec3.hpp>

#include <tumbler/ecs.hpp>

namespace tumbler {

inline constexpr std::uint32_t kAllLayers = 0xFFFFFFFF;

/// A shape. It belongs to the RigidBodyComponent of the entity or its nearest ancestor that has one, and is
/// static if none has. A trigger never joins an ancestor's body, but goes where its Transform does.
struct ColliderComponent {
  enum class ShapeType {
    Box,
    Sphere,
    Capsule,     ///< Along Y.
    Mesh,        ///< Triangles, solid from the front. Not for a dynamic body.
    ConvexHull,  ///< Wrapped round a mesh.
  };

  ShapeType shapeType = ShapeType::Box;
  /// The full size, times the entity's scale. A sphere or capsule takes x as its diameter; a mesh is scaled.
  glm::vec3 dimensions{1.0f};
  glm::vec3 offset{0.0f};        ///< In the entity's own coordinates.
  bool isTrigger = false;        ///< Blocks nothing, and sends OverlapEvents.
  bool reportsContacts = false;  ///< Sends ContactEvents.
  /// From 0 to 31. Two bodies meet if each has the other's layer among the bits of its `layerMask`. A body
  /// with several colliders takes both from its own, or else from the one with the lowest id.
  std::uint32_t layer = 0;
  std::uint32_t layerMask = kAllLayers;
  int meshIndex = -1;  ///< With -1, the mesh of the entity's MeshRenderer or ModelComponent.
};

template <>
struct StoredInPage<ColliderComponent> : std::true_type {};

/// Lets the entity's body pass through those that these entities have or are parts of, whatever their layers.
struct CollisionIgnoreComponent {
  std::vector<EntityID> entities{};
};

/// A one-way filter for gameplay hits, such as queries that name a source. It has no effect on solid contact.
struct CollisionMaskComponent {
  std::uint32_t fromMask = kAllLayers;
  std::uint32_t intoMask = kAllLayers;
};

/// Whether `from`'s fromMask shares a bit with `into`'s intoMask. An entity with no mask has all bits.
[[nodiscard]] inline bool CanHit(const World& world, EntityID from, EntityID into) {
  const auto* source = world.TryGetComponent<CollisionMaskComponent>(from);
  const auto* target = world.TryGetComponent<CollisionMaskComponent>(into);
  return ((source != nullptr ? source->fromMask : kAllLayers) &
          (target != nullptr ? target->intoMask : kAllLayers)) != 0;
}

}  // namespace tumbler
