#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <tumbler/gameplay/action.hpp>

namespace tumbler {

inline constexpr int kAnyTeam = -1;

/// A place to enter the game, facing the way the entity's Transform does.
struct SpawnPointComponent {
  std::string spawnTag{};
  int teamID = kAnyTeam;
  float spawnRadius = 1.0f;   ///< Of the level disc that arrivals land on. 2D bodies spread along X alone.
  float respawnDelay = 5.0f;  ///< Seconds for which it is skipped after each use.
  int maxConcurrent = -1;     ///< It is skipped while so many of its arrivals live; -1 for no limit.
  int priority = 0;

  // Set by each use.
  double delayLeft = 0.0;
  std::vector<EntityID> occupants{};  ///< Kept only under a limit.
};

/// Which spawn points will do.
struct SpawnFilter {
  std::string tag{};    ///< If empty, any.
  int team = kAnyTeam;  ///< A point of no team serves every team.
};

/// Has SpawnPointSystem move the entity to a spawn point as soon as one is free, and revive it if it is dead.
struct AwaitingSpawnComponent : SpawnFilter {};

/// The free point with the highest priority, or null. Of equals, the one in the lowest slot.
[[nodiscard]] EntityID FindSpawnPoint(const World& world, const SpawnFilter& filter = {});

/// Instantiates a prefab at the best point. Null if none is free. Throws Error if the prefab is unknown.
EntityID SpawnAt(World& world, std::string_view prefab, const SpawnFilter& filter = {});

/// Moves an entity to the best point and stops it. False if none is free, or the entity is gone.
bool MoveToSpawnPoint(World& world, EntityID entity, const SpawnFilter& filter = {});

/// As MoveToSpawnPoint, and revives the entity if it is dead. If no point is free it returns false, and the
/// entity waits for one. Throws Error if no point, free or not, passes the filter.
bool Respawn(World& world, EntityID entity, const SpawnFilter& filter = {});

/// Counts the points' delays down, and respawns those who wait, in slot order.
class SpawnPointSystem final : public ISystem {
 public:
  void Update(World& world, float deltaTime) override;
  [[nodiscard]] const char* GetName() const override { return "SpawnPointSystem"; }
};

namespace conditions {

struct CanSpawn : SpawnFilter {
  [[nodiscard]] bool Test(const World& world, const Scope& scope) const;
};

}  // namespace conditions

namespace actions {

/// Does nothing while the points are busy, but it is an error if none passes the filter.
struct SpawnAt {
  std::string prefab{};
  std::string tag{};
  int team = kAnyTeam;
  void Run(ActionContext& context) const;
};

struct Respawn : SpawnFilter {
  void Run(ActionContext& context) const;
};

}  // namespace actions

}  // namespace tumbler
