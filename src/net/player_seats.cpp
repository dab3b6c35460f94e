#include <tumbler/gameplay/player.hpp>
#include <tumbler/input/command.hpp>
#include <tumbler/net/components.hpp>
#include <tumbler/net/module.hpp>

#include "scene/shared/lineage.hpp"

namespace tumbler {
namespace {

/// Whatever is attached to the player's own, and is no one's, becomes theirs too. False if they own nothing.
bool ClaimFamilies(World& world, int player) {
  bool ownsAny = false;
  for (const auto [root, owned] : world.GetEntitiesWith<const NetworkIdentity>().each()) {
    if (owned.ownerId != player) continue;
    ownsAny = true;
    for (const EntityID entity : detail::ListFamily(world, root)) {
      auto* identity = world.TryGetComponent<NetworkIdentity>(entity);
      if (identity != nullptr && identity->ownerId < 0) identity->ownerId = player;
    }
  }
  return ownsAny;
}

EntityID SpawnPlayerPrefab(World& world, const NetworkSettings& settings, int player) {
  const Prefab* prefab = world.FindPrefab(settings.playerPrefab);
  if (prefab == nullptr || settings.spawnPoints.empty()) return world.Instantiate(settings.playerPrefab);
  Transform pose;
  for (const Prefab::Component& component : prefab->GetComponents(0)) {
    if (const auto* own = component.value.TryGet<Transform>()) pose = *own;
  }
  pose.position = settings.spawnPoints[static_cast<std::size_t>(player) % settings.spawnPoints.size()];
  return world.Instantiate(settings.playerPrefab, pose);
}

void SeatPlayer(World& world, int player) {
  const auto* settings = world.TryGetResource<NetworkSettings>();
  if (ClaimFamilies(world, player) || settings == nullptr || settings->playerPrefab.empty()) return;
  const EntityID root = SpawnPlayerPrefab(world, *settings, player);
  world.SetComponent(root, JoinedPlayerComponent{player});
  if (!world.HasComponent<NetworkIdentity>(root)) world.AddComponent<NetworkIdentity>(root);
  for (const EntityID entity : detail::ListFamily(world, root)) {
    if (auto* identity = world.TryGetComponent<NetworkIdentity>(entity)) identity->ownerId = player;
    if (auto* acting = world.TryGetComponent<PlayerComponent>(entity)) acting->player = player;
  }
}

void UnseatPlayer(World& world, int player) {
  world.GetEntitiesWith<JoinedPlayerComponent>().each(
      [&](EntityID entity, const JoinedPlayerComponent& joined) {
        if (joined.player == player) world.DestroyEntity(entity);
      });
}

}  // namespace

void PlayerSeatSystem::Prepare(World& world) { world.Subscribe<PlayerCommand<SeatChange>>(m_reader); }

void PlayerSeatSystem::Update(World& world, float /*deltaTime*/) {
  for (const auto& [player, change] : world.ReadEvents<PlayerCommand<SeatChange>>(m_reader)) {
    if (change.kind == SeatChange::Kind::Joined) SeatPlayer(world, player);
    if (change.kind == SeatChange::Kind::Left) UnseatPlayer(world, player);
  }
}

}  // namespace tumbler
