// Prints raw figures, which report.py turns into ratios. Usage: tumbler_bench [FILTER [ROUNDS]]

#include <cstdio>
#include <exception>
#include <string>

#include "harness.hpp"

int main(int argc, char** argv) {
  constexpr int kDefaultRounds = 9;
  try {
    bench::Suite suite;
    bench::EnterArrays(suite);
    bench::EnterEnttView(suite);
    bench::EnterEnttGroup(suite);
    bench::EnterEnttSmallGame(suite);
    bench::EnterWorld(suite);
    bench::EnterWorldSets(suite);
    bench::EnterWorldSmallGame(suite);
    bench::EnterRegistry(suite);
    bench::EnterRegistrySets(suite);
    bench::EnterArchetypeWorld(suite);
    bench::EnterSystems(suite);
#ifndef TUMBLER_BENCH_CORE_ONLY
    bench::EnterRuntime(suite);
    bench::EnterState(suite);
    bench::EnterEnttSnapshot(suite);
    bench::EnterPhysics(suite);
    bench::EnterJolt(suite);
    bench::EnterProjectiles(suite);
    bench::EnterRender(suite);
    bench::EnterFlat(suite);
    bench::EnterNet(suite);
    bench::EnterInspect(suite);
    bench::EnterParticles(suite);
    bench::EnterAnimation(suite);
    bench::EnterAI(suite);
    bench::EnterRules(suite);
    bench::EnterScript(suite);
    bench::EnterBattle(suite);
    bench::EnterUnusedModules(suite);
#endif
    suite.Run(argc > 1 ? argv[1] : "", argc > 2 ? std::stoi(argv[2]) : kDefaultRounds);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "tumbler_bench: %s\n", error.what());
    return 1;
  }
  return 0;
}
