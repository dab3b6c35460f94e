#include "harness.hpp"

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <limits>
#include <numeric>
#include <random>
#include <stdexcept>

#include "components.hpp"
#include "heap.hpp"

namespace bench {
namespace {

struct Workload {
  std::string_view name;
  std::vector<std::size_t> sizes;
  std::size_t entitiesPerRound;  ///< A quick run is repeated until it has covered this many.
};

const std::vector<Workload>& GetWorkloads() {
  const std::vector<std::size_t> both = {100'000, 1'000'000};
  const std::vector<std::size_t> tenfold = {10'000, 100'000};
  static const std::vector<Workload> workloads = {
      {"bytes", both, 0},
      {"large-bytes", {1'000'000}, 0},
      {"game-resident", {kGameEntities}, 0},
      {"spawn", both, 300'000},
      {"spawn-many", both, 300'000},
      {"destroy", both, 300'000},
      {"add-remove", both, 300'000},
      {"get", both, 1'000'000},
      {"loop", both, 4'000'000},
      {"loop-range-for", both, 4'000'000},
      {"sets-spawned", both, 2'000'000},
      {"sets-piecemeal", both, 2'000'000},
      {"seven-systems", both, 1'000'000},
      {"game-loop", {kGameEntities}, 400'000},
      {"changes", {1'000'000}, 4'000'000},
      {"parallel", {100'000}, 500'000},
      {"idle-systems", {100}, 1'000},
      {"state-take", {1'000'000}, 4'000'000},
      {"state-restore", {1'000'000}, 4'000'000},
      {"state-hash", {1'000'000}, 4'000'000},
      {"state-save", {1'000'000}, 0},
      {"state-load", {1'000'000}, 0},
      {"scene-load", tenfold, 0},
      {"scene-hierarchy", tenfold, 300'000},
      {"scene-followers", tenfold, 300'000},
      {"scene-triggers", tenfold, 300'000},
      {"scene-tweens", tenfold, 300'000},
      {"physics-stacked", {5'000}, 25'000},
      {"physics-threaded", {5'000}, 25'000},
      {"physics-drifting", {5'000}, 50'000},
      {"physics-static", {50'000}, 1'000'000},
      {"physics-sleeping", {50'000}, 1'000'000},
      {"physics-rewind", {5'000}, 15'000},
      {"projectiles", {10'000}, 100'000},
      {"ai-crowd", {1'000}, 20'000},
      {"ai-growth", {10'000}, 40'000},
      {"script-update", {10'000}, 200'000},
      {"rules-idle", {10'000}, 100'000},
      {"animation-posing", {1'000}, 10'000},
      {"render-still", {100'000}, 200'000},
      {"particles-calm", {1'000'000}, 8'000'000},
      {"particles-windy", {1'000'000}, 8'000'000},
      {"landscape-plants", {100'000}, 0},
      {"landscape-terrain", {513}, 0},
      {"flat-sprites", {100'000}, 0},
      {"flat-tiles", {4000}, 80'000},
      {"net-bandwidth", {400}, 0},
      {"net-clients", {200}, 2000},
      {"inspector-idle", {1}, 1},
      {"battle", {1'000}, 3'000},
      {"unused-modules", {10'000}, 50'000},
  };
  return workloads;
}

void Print(std::string_view workload, std::size_t size, const std::string& contender, double value) {
  std::printf("%s\t%zu\t%s\t%.6g\n", std::string(workload).c_str(), size, contender.c_str(), value);
  std::fflush(stdout);
}

double TimeOnce(Trial& trial) {
  trial.Reset();
  const auto start = std::chrono::steady_clock::now();
  const std::size_t handled = trial.Run();
  const std::chrono::duration<double, std::nano> time = std::chrono::steady_clock::now() - start;
  return time.count() / static_cast<double>(handled);
}

}  // namespace

Population::Population(std::size_t entities) : size(entities), shuffled(entities), dice(entities) {
  std::mt19937 random(1);
  std::iota(shuffled.begin(), shuffled.end(), 0U);
  std::shuffle(shuffled.begin(), shuffled.end(), random);
  for (std::uint8_t& bits : dice) bits = static_cast<std::uint8_t>(random());
}

void Suite::Weigh(std::string workload, std::string contender, WorldFactory build) {
  m_weighed.push_back({std::move(workload), std::move(contender), std::move(build)});
}

void Suite::Run(std::string_view filter, int rounds) const {
  for (const Workload& workload : GetWorkloads()) {
    if (workload.name.find(filter) == std::string_view::npos) continue;
    for (const std::size_t size : workload.sizes) {
      for (const auto& entry : m_weighed) {
        if (entry.workload != workload.name) continue;
        RunApart([&] {
          const Population population(size);
          const auto measure = workload.name.ends_with("resident") ? GetResidentBytes : GetAllocatedBytes;
          const std::size_t before = measure();
          const std::shared_ptr<void> world = entry.factory(population);
          Print(workload.name, size, entry.contender,
                static_cast<double>(measure() - before) / static_cast<double>(size));
        });
      }
      // Apart too, so that no workload inherits another's fragmented heap.
      RunApart([&] { RunTimed(std::string(workload.name), size, rounds); });
    }
  }
}

void Suite::RunTimed(const std::string& workload, std::size_t size, int rounds) const {
  struct Contender {
    const std::string* name;
    std::unique_ptr<Trial> trial;
    double best = std::numeric_limits<double>::infinity();
  };

  KeepHeapWarm();
  const Population population(size);
  std::vector<Contender> contenders;
  for (const auto& entry : m_timed) {
    if (entry.workload == workload) contenders.push_back({&entry.contender, entry.factory(population)});
  }

  const auto& all = GetWorkloads();
  const std::size_t repeats =
      std::max<std::size_t>(1, std::ranges::find(all, workload, &Workload::name)->entitiesPerRound / size);
  for (int round = 0; round < rounds; ++round) {
    for (Contender& contender : contenders) {
      for (std::size_t i = 0; i < repeats; ++i)
        contender.best = std::min(contender.best, TimeOnce(*contender.trial));
    }
  }

  for (const Contender& contender : contenders) {
    if (contender.trial->Checksum() != contenders[0].trial->Checksum()) {
      throw std::runtime_error(workload + ": " + *contender.name + " and " + *contenders[0].name +
                               " disagree");
    }
    Print(workload, size, *contender.name, contender.best);
    for (const auto& [name, count] : contender.trial->GetCounts())
      Print(workload, size, name, static_cast<double>(count));
  }
}

}  // namespace bench
