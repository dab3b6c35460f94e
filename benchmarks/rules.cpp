// Whole ticks of a small game in which a signal is sent at every tick, and no rule is waiting for it.

#include <tumbler/game.hpp>

#include "harness.hpp"

namespace bench {
namespace {

using namespace tumbler;

template <bool HasRules>
struct Untriggered : Trial {
  explicit Untriggered(const Population& population) {
    game.SetThreadCount(1);
    World& world = game.GetWorld();
    hero = world.Spawn(Transform(), PlayerComponent(), HealthComponent());
    for (std::size_t i = 0; HasRules && i < population.size; ++i) {
      const std::string name = std::to_string(i);
      const std::array<RuleTrigger, 4> kinds = {triggers::OnSignal{name}, triggers::Enter{name},
                                                triggers::Died{name}, triggers::Timer{1e9f}};
      Define(world, name, Rule{kinds[i % kinds.size()], {.actions = {actions::Add{"fired"}}}});
    }
  }

  std::size_t Run() override {
    constexpr std::size_t kTicks = 1000;
    for (std::size_t tick = 0; tick < kTicks; ++tick) {
      game.GetWorld().Send(Signal{"5000 and a half", hero});
      game.Tick();
    }
    return kTicks;
  }

  std::uint64_t Checksum() override {
    return game.GetTickCount() + static_cast<std::uint64_t>(GetVariable(game.GetWorld(), "fired"));
  }

  Game game;
  EntityID hero;
};

}  // namespace

void EnterRules(Suite& suite) {
  suite.Time<Untriggered<true>>("rules-idle", "world");
  suite.Time<Untriggered<false>>("rules-idle", "no-rules");
}

}  // namespace bench
