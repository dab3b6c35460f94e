// Built with -fno-exceptions -fno-rtti. Uses each part of the library, then misuses it, which must abort.

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <tumbler/ecs.hpp>

struct Life {
  int ticks = 0;
};

int main() {
  using namespace tumbler;
  Level level;
  World& world = level.GetWorld();
  world.SetResource<int>();
  world.AddPrefab("Spark", Prefab::Of(Life{2}, NameComponent{"Spark"}));
  const EntityID spark = world.Instantiate("Spark");
  level.GetSystems().AddParallelSystem(
      "Age", [](EntityID entity, Life& life, Commands& later, EventWriter<Life> events) {
        if (--life.ticks == 0) later.DestroyEntity(entity);
        events.Send(life);
      });
  level.GetSystems().AddSystem("Count", [](EventReader<Life> events, Changes<Life> changes, Res<int> count) {
    *count += static_cast<int>(events.size() + changes.size());
  });
  level.Advance(0.1);

  Registry<Life> registry;
  registry.SpawnMany(3, Life{});
  ArchetypeWorld<Archetype<Life>> typed;
  typed.Add<Archetype<Life>>();
  typed.Run([&](auto&) { registry.CreateEntity(); });
  std::printf("counted %d, with %d entities\n", world.Clone().GetResource<int>(),
              static_cast<int>(registry.GetEntityCount()));
  std::fflush(stdout);

  std::signal(SIGABRT, [](int) { std::_Exit(0); });
  world.GetComponent<Life>(spark);
  std::puts("survived");
  return 1;
}
