// The command line, with a player who holds D from a second after they join, for a second.

#include <tumbler/cli.hpp>

int main(int argc, char** argv) {
  return tumbler::Main(argc, argv, [](tumbler::Game& game) {
    game.GetFrameSystems().AddSystem("Walk", [&game, first = std::uint64_t{0}]() mutable {
      if (first == 0) first = game.GetTickCount();
      const std::uint64_t ticks = game.GetTickCount() - first;
      game.GetLocalInput().SetControl(tumbler::Control::D, ticks > 60 && ticks <= 120 ? 1.0f : 0.0f);
    });
  });
}
