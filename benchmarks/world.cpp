#include "tumbler_trials.hpp"

namespace bench {

void EnterWorld(Suite& suite) {
  ours::Enter<ours::WorldApi<tumbler::World>>(suite, "world");
  suite.Time<ours::AddRemove<tumbler::World>>("add-remove", "world");
  suite.Weigh("large-bytes", "world", [](const Population& population) {
    auto world = std::make_shared<tumbler::World>();
    const std::vector<tumbler::EntityID> ids = world->SpawnMany(population.size);
    for (std::size_t i = 0; i < population.size / 100; ++i)
      world->AddComponent<Large>(ids[population.shuffled[i]]);
    return world;
  });
}

}  // namespace bench
