#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <vector>

#include <tumbler/assets/asset_library.hpp>
#include <tumbler/ecs.hpp>
#include <tumbler/input/local_input.hpp>
#include <tumbler/jobs.hpp>
#include <tumbler/physics/physics_system.hpp>
#include <tumbler/reflect/schema.hpp>
#include <tumbler/scene/hierarchy.hpp>
#include <tumbler/script/script_system.hpp>
#include <tumbler/state/replay_system.hpp>

namespace tumbler {

class ModSystem;
class RewindSystem;

/// A Level with every simulation module wired in, a Schema that describes them, and a thread pool.
class Game : public Level {
 public:
  Game() : Game(kDefaultStep) {}
  /// `step` is the length of a tick in seconds.
  explicit Game(double step);
  ~Game() override;

  /// Describe your own components here before loading a scene that uses them.
  Schema& GetSchema() { return m_schema; }
  [[nodiscard]] const Schema& GetSchema() const { return m_schema; }

  /// Adds a scene file or a glTF model to the world, with what the loaded mods add to it, and returns the
  /// entities. Bad input throws Error with "file:line: what is wrong" and leaves the world unchanged.
  std::vector<EntityID> LoadScene(const std::filesystem::path& path);

  /// As tumbler::ReloadScripts. New code starts a new timeline, so it ends any recording or replay.
  ScriptReload ReloadScripts();

  // SimulationState says more of these.

  void Save(const std::filesystem::path& path, const Metadata& metadata = {}) const {
    m_state.Save(path, metadata);
  }
  LoadReport Load(const std::filesystem::path& path);
  [[nodiscard]] Snapshot TakeSnapshot() const { return m_state.TakeSnapshot(); }
  void Restore(const Snapshot& snapshot);
  [[nodiscard]] std::uint64_t GetStateHash() const { return m_state.GetHash(); }

  SimulationState& GetState() { return m_state; }
  [[nodiscard]] const SimulationState& GetState() const { return m_state; }
  ReplaySystem& GetReplays() { return m_replays; }
  /// Runs time backwards while the action of the world's RewindSettings is held.
  RewindSystem& GetRewind() { return *m_rewind; }
  /// Load mods before any scene, save or replay.
  ModSystem& GetMods() { return *m_mods; }
  /// Where devices, menus and bots put their input.
  LocalInput& GetLocalInput();
  AssetLibrary& GetAssets() { return m_assets; }
  PhysicsSystem& GetPhysics() { return m_physics; }
  [[nodiscard]] const PhysicsSystem& GetPhysics() const { return m_physics; }

  /// Threads in all, the caller's included; 0 means one a core, which is the default. The count never changes
  /// a result. It replaces the JobSystem, so do not call it from a job or a parallel system.
  void SetThreadCount(std::size_t threads);
  [[nodiscard]] std::size_t GetThreadCount() const { return m_jobs->GetThreadCount(); }
  JobSystem& GetJobs() { return *m_jobs; }

 protected:
  /// Runs the hierarchy once more, so that children end the tick in place whatever moved their parents.
  void FinishTick() override;

 private:
  /// The world may have been replaced since the constructor ran.
  void EquipWorld();

  Schema m_schema;
  AssetLibrary m_assets;
  PhysicsSystem m_physics;
  SimulationState m_state{*this, m_schema};
  ReplaySystem m_replays{m_state};
  std::unique_ptr<RewindSystem> m_rewind;
  std::unique_ptr<ModSystem> m_mods;
  std::unique_ptr<JobSystem> m_jobs;
  HierarchySystem m_closingHierarchy;
};

}  // namespace tumbler
