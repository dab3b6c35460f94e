#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace bench {

/// One contender's go at one workload.
class Trial {
 public:
  virtual ~Trial() = default;

  /// Not timed: puts back what Run uses up.
  virtual void Reset() {}
  /// Timed. Returns how many entities, matches or ticks it handled.
  virtual std::size_t Run() = 0;
  /// Must agree between the contenders after the same number of runs.
  virtual std::uint64_t Checksum() = 0;
  /// Figures besides the time, each printed as if it were a contender's.
  virtual std::vector<std::pair<std::string, std::size_t>> GetCounts() { return {}; }
};

/// The same random choices for every contender.
struct Population {
  explicit Population(std::size_t entities);

  std::size_t size;
  std::vector<std::uint32_t> shuffled;  ///< The numbers below `size`.
  std::vector<std::uint8_t> dice;       ///< Eight random bits an entity.
};

/// What the contenders have entered.
class Suite {
 public:
  using TrialFactory = std::function<std::unique_ptr<Trial>(const Population&)>;
  /// Builds a world and returns it, so that its memory can be measured.
  using WorldFactory = std::function<std::shared_ptr<void>(const Population&)>;

  template <class T>
  void Time(std::string workload, std::string contender) {
    m_timed.push_back({std::move(workload), std::move(contender),
                       [](const Population& population) { return std::make_unique<T>(population); }});
  }
  void Weigh(std::string workload, std::string contender, WorldFactory build);

  /// Prints a line for each figure: workload, size, contender and value, with tabs between. Runs only the
  /// workloads whose name has `filter` in it. Throws if checksums differ.
  void Run(std::string_view filter, int rounds) const;

 private:
  template <class Factory>
  struct Entry {
    std::string workload;
    std::string contender;
    Factory factory;
  };

  void RunTimed(const std::string& workload, std::size_t size, int rounds) const;

  std::vector<Entry<TrialFactory>> m_timed;
  std::vector<Entry<WorldFactory>> m_weighed;
};

// One contender to a file: in a large one gcc runs out of inlining budget, which halves EnTT's speed.
void EnterArrays(Suite& suite);
void EnterEnttView(Suite& suite);
void EnterEnttGroup(Suite& suite);
void EnterEnttSmallGame(Suite& suite);
void EnterWorld(Suite& suite);
void EnterWorldSets(Suite& suite);
void EnterWorldSmallGame(Suite& suite);
void EnterRegistry(Suite& suite);
void EnterRegistrySets(Suite& suite);
void EnterArchetypeWorld(Suite& suite);
void EnterSystems(Suite& suite);
void EnterRuntime(Suite& suite);
void EnterState(Suite& suite);
void EnterEnttSnapshot(Suite& suite);
void EnterPhysics(Suite& suite);
void EnterJolt(Suite& suite);
void EnterProjectiles(Suite& suite);
void EnterRender(Suite& suite);
void EnterFlat(Suite& suite);
void EnterParticles(Suite& suite);
void EnterAnimation(Suite& suite);
void EnterAI(Suite& suite);
void EnterRules(Suite& suite);
void EnterScript(Suite& suite);
void EnterNet(Suite& suite);
void EnterInspect(Suite& suite);
void EnterBattle(Suite& suite);
void EnterUnusedModules(Suite& suite);

}  // namespace bench
