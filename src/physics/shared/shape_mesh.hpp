#pragma once

#include <tumbler/appearance/mesh_renderer.hpp>
#include <tumbler/ecs/world.hpp>

namespace tumbler::detail {

/// The mesh of a collider or cloth: its own, or the one that the entity is drawn with, or -1.
inline int FindShapeMesh(const World& world, EntityID entity, int own) {
  const auto* renderer = world.TryGetComponent<MeshRenderer>(entity);
  const auto* model = world.TryGetComponent<ModelComponent>(entity);
  if (own >= 0) return own;
  if (renderer != nullptr && renderer->meshIndex >= 0) return renderer->meshIndex;
  return model != nullptr ? model->meshIndex : -1;
}

}  // namespace tumbler::detail
