// Something for gdb to look at.

#include <tumbler/ecs.hpp>

struct Health {
  int points = 0;
};
struct Inventory {
  int gold = 0;
  char notes[100] = {};
};

extern "C" [[gnu::noinline]] int Stop(const tumbler::World& world, const tumbler::Registry<Health>& registry,
                                      tumbler::EntityID hero, tumbler::EntityID nobody) {
  return world.IsAlive(hero) && !registry.IsAlive(nobody) ? 0 : 1;
}

int main() {
  tumbler::World world;
  world.SpawnMany(5000, Health{1}, Inventory{});
  const tumbler::EntityID hero = world.Spawn(Health{80}, Inventory{12});
  world.SetResource<Health>(3);
  world.Send(Health{});
  tumbler::Registry<Health> registry;
  registry.SpawnMany(2, Health{});
  return Stop(world, registry, hero, {});
}
