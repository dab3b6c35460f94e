#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <vector>

#include <tumbler/ecs.hpp>
#include <tumbler/jobs.hpp>
#include <tumbler/reflect/schema.hpp>
#include <tumbler/scene/hierarchy.hpp>

namespace tumbler {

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

  /// Adds a scene file to the world and returns its entities. Bad input throws Error with "file:line: what is
  /// wrong" and leaves the world unchanged.
  std::vector<EntityID> LoadScene(const std::filesystem::path& path);

  /// Threads in all, the caller's included; 0 means one a core, which is the default. The count never changes
  /// a result. It replaces the JobSystem, so do not call it from a job or a parallel system.
  void SetThreadCount(std::size_t threads);
  [[nodiscard]] std::size_t GetThreadCount() const { return m_jobs->GetThreadCount(); }
  JobSystem& GetJobs() { return *m_jobs; }

 protected:
  /// Runs the hierarchy once more, so that children end the tick in place whatever moved their parents.
  void FinishTick() override;

 private:
  Schema m_schema;
  std::unique_ptr<JobSystem> m_jobs;
  HierarchySystem m_closingHierarchy;
};

}  // namespace tumbler
