#include "local_player.hpp"

#include <tumbler/appearance/camera.hpp>
#include <tumbler/appearance/camera_2d.hpp>
#include <tumbler/appearance/other_player.hpp>
#include <tumbler/appearance/sound.hpp>
#include <tumbler/appearance/widgets.hpp>
#include <tumbler/net/components.hpp>
#include <tumbler/scene/hierarchy.hpp>

namespace tumbler::detail::net {
namespace {

/// Who owns the entity, or else the nearest of its ancestors that has an owner.
int FindOwner(const World& world, EntityID entity) {
  for (std::size_t left = world.GetEntityCount(); left > 0 && entity; --left) {
    const auto* identity = world.TryGetComponent<NetworkIdentity>(entity);
    if (identity != nullptr && identity->ownerId >= 0) return identity->ownerId;
    const auto* parent = world.TryGetComponent<Parent>(entity);
    entity = parent != nullptr ? parent->entity : EntityID{};
  }
  return -1;
}

}  // namespace

void MarkLocalPlayer(World& world, int player) {
  world.GetEntitiesWith<NetworkIdentity>().each(
      [player](NetworkIdentity& identity) { identity.isLocalPlayer = identity.ownerId == player; });
  const auto mark = [&](EntityID entity, EntityID subject) {
    const int owner = FindOwner(world, subject ? subject : entity);
    owner >= 0 && owner != player ? void(world.SetComponent<ForOtherPlayer>(entity))
                                  : void(world.RemoveComponent<ForOtherPlayer>(entity));
  };
  for (const EntityID entity : world.GetEntitiesWith<Camera>()) mark(entity, {});
  for (const EntityID entity : world.GetEntitiesWith<AudioListenerComponent>()) mark(entity, {});
  for (const auto [entity, camera] : world.GetEntitiesWith<const Camera2D>().each())
    mark(entity, camera.followTarget);
  // Only a screen is one player's own. Any other widget, such as a name over a head, is for all to see.
  for (const auto [entity, screen, widget] : world.GetEntitiesWith<const UIScreen, const UIWidget>().each())
    mark(entity, widget.source);
}

}  // namespace tumbler::detail::net
