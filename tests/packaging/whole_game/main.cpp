#include <tumbler/cli.hpp>

struct Counter {
  int ticks = 0;
};

int main(int argc, char** argv) {
  return tumbler::Main(argc, argv, [](tumbler::Game& game) {
    game.GetSchema().AddComponent<Counter>("Counter").Field("ticks", &Counter::ticks);
    game.GetSystems().AddParallelSystem("Count", [](Counter& counter) { ++counter.ticks; });
  });
}
