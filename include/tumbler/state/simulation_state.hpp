#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <tumbler/ecs/level.hpp>
#include <tumbler/reflect/schema.hpp>
#include <tumbler/state/archive.hpp>
#include <tumbler/state/difference.hpp>
#include <tumbler/state/freeze_system.hpp>
#include <tumbler/state/migrations.hpp>
#include <tumbler/state/snapshot.hpp>

namespace tumbler {

/// What a load found out.
struct LoadReport {
  ArchiveHeader header;
  /// What was dropped or is different now, a sentence each, for the player or the log.
  std::vector<std::string> notices;
};

/// Something outside the state that its files depend on, such as the mods in use.
struct SaveRequirement {
  std::string key;  ///< Under which a save's metadata holds it.
  /// What a file written now needs. An empty text is left out.
  std::function<std::string()> describe;
  /// Is given what a file needs, perhaps nothing, before any of it is decoded. It throws Error to refuse the
  /// file, or may add notices.
  std::function<void(std::string_view needed, std::vector<std::string>& notices)> check;
};

/// Everything that a simulation's future depends on: entities and their next ids, components, resources,
/// pending events and their readers, prefabs, registered subsystems and, with a Level, its tick and which
/// tick systems are enabled. Snapshots, hashes and saves cover that, and leave out the types that the Schema
/// marks transient.
///
/// Use it between ticks, on the world's thread; from a system, go through Level::Defer. What it is given must
/// outlive it.
class SimulationState {
 public:
  SimulationState(World& world, const Schema& schema);
  SimulationState(Level& level, const Schema& schema);
  SimulationState(const SimulationState&) = delete;
  SimulationState& operator=(const SimulationState&) = delete;
  ~SimulationState();

  [[nodiscard]] World& GetWorld() const { return *m_world; }
  /// Null for a bare World.
  [[nodiscard]] Level* GetLevel() const { return m_level; }
  [[nodiscard]] const Schema& GetSchema() const { return *m_schema; }
  FreezeSystem& GetFreezeSystem() { return m_freeze; }
  [[nodiscard]] const FreezeSystem& GetFreezeSystem() const { return m_freeze; }
  Migrations& GetMigrations() { return m_migrations; }
  [[nodiscard]] const Migrations& GetMigrations() const { return m_migrations; }

  /// Change it with every release that simulates differently. Files from another still open, unverified.
  void SetGameVersion(std::string version) { m_gameVersion = std::move(version); }
  /// Tumbler's own number for how it simulates, and then the game's version.
  [[nodiscard]] std::string GetSimulationVersion() const;

  /// The folder of the game's assets. With it, a save finds them even if the game is now installed elsewhere.
  void SetAssetRoot(const std::filesystem::path& folder);
  [[nodiscard]] const std::filesystem::path& GetAssetRoot() const { return m_assetRoot; }

  void AddRequirement(SaveRequirement requirement) { m_requirements.push_back(std::move(requirement)); }

  /// The most bytes that a file may have, packed, unpacked or as values in memory.
  void SetSizeLimit(std::uint64_t bytes) { m_sizeLimit = bytes; }
  [[nodiscard]] std::uint64_t GetSizeLimit() const { return m_sizeLimit; }

  // Snapshots copy with C++'s own copying, so they need no Schema entries.

  /// Throws Error, naming the type, if something cannot be copied and is not transient. A resource that has
  /// no Schema entry either is taken for a service, and left alone.
  [[nodiscard]] Snapshot TakeSnapshot() const;
  /// Reuses the memory of `snapshot`.
  void TakeSnapshot(Snapshot& snapshot) const;

  /// Puts the state back in place: a reference to a component that exists on both sides stays good. Fires no
  /// observers. The snapshot may come from another world. If a copy throws, the world is left sound but only
  /// partly restored.
  void Restore(const Snapshot& snapshot);

  // The rest goes by the Schema.

  /// Equal for equal states in every process, build type and folder. Blind to prefabs, and to the types of
  /// FindUndescribedTypes.
  [[nodiscard]] std::uint64_t GetHash() const;

  /// The first difference, among what the hash covers, of the present state from `expected`.
  [[nodiscard]] std::optional<Difference> FindDifference(const Snapshot& expected) const;

  /// Up to `most` of the entities, components and fields in which `actual` differs from `expected`, and then
  /// the resources. Each field gives only its first difference.
  [[nodiscard]] std::vector<Difference> ListDifferences(const Snapshot& expected, const Snapshot& actual,
                                                        std::size_t most) const;

  /// The C++ names of the types that hold state now but have no Schema entry and are not marked transient.
  [[nodiscard]] std::vector<std::string> FindUndescribedTypes() const;

  /// Writes a save, through WriteFile. Throws Error, naming them, if there are undescribed types.
  void Save(const std::filesystem::path& path, const Metadata& metadata = {}) const;

  /// Replaces the state with a save's. OnRemove observers hear of the old components, and OnAdd observers of
  /// the new ones once all are in place; whatever they do to simulated state is then undone. A bad file
  /// throws Error with "path: cause" and changes nothing.
  LoadReport Load(const std::filesystem::path& path);

  /// Save and Load without a file. `folder` stands for the file's, in finding assets.
  [[nodiscard]] std::string SaveToBytes(const Metadata& metadata = {},
                                        const std::filesystem::path& folder = {}) const;
  LoadReport LoadFromBytes(std::string_view bytes, const std::filesystem::path& folder = {});

  // The steps of those, for other formats that hold states, such as replays.

  /// A save of the present state, not yet packed.
  [[nodiscard]] Archive Encode(const Metadata& metadata = {}, const std::filesystem::path& folder = {}) const;
  /// Checks everything and changes nothing.
  [[nodiscard]] Snapshot Decode(const Archive& save, const std::filesystem::path& folder,
                                std::vector<std::string>& notices) const;
  /// As Restore, but with the observer calls of Load, so that presentation is built anew. If an observer or a
  /// subsystem throws, the previous state is put back in the same way.
  void JumpTo(const Snapshot& snapshot);
  /// As JumpTo, and as the start of a new timeline: it ends any recording or replay.
  void Adopt(const Snapshot& snapshot);

 private:
  struct Scratch;

  void RequireNoTick(std::string_view operation) const;
  void RequireRestorable(std::string_view operation, const Snapshot& snapshot) const;
  void Replace(const Snapshot& snapshot);

  World* m_world;
  Level* m_level = nullptr;
  const Schema* m_schema;
  FreezeSystem m_freeze;
  Migrations m_migrations;
  std::vector<SaveRequirement> m_requirements;
  std::string m_gameVersion;
  std::filesystem::path m_assetRoot;
  std::uint64_t m_sizeLimit = kDefaultSizeLimit;
  std::unique_ptr<Scratch> m_scratch;
};

/// Sixteen hexadecimal digits.
[[nodiscard]] std::string HashToString(std::uint64_t hash);

}  // namespace tumbler
