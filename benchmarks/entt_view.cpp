#include "entt_trials.hpp"

namespace bench {

void EnterEnttView(Suite& suite) {
  peer::Enter<false>(suite, "entt-view");
  suite.Weigh("large-bytes", "entt-view", [](const Population& population) {
    auto registry = std::make_shared<entt::registry>();
    for (std::size_t i = 0; i < population.size; ++i) static_cast<void>(registry->create());
    for (std::size_t i = 0; i < population.size / 100; ++i)
      registry->emplace<Large>(entt::entity{population.shuffled[i]});
    return registry;
  });
}

}  // namespace bench
