#include "tumbler_trials.hpp"

namespace bench {
namespace {

using Mover = tumbler::Archetype<Position, Velocity>;

struct ArchetypeApi {
  using World =
      tumbler::ArchetypeWorld<Mover, tumbler::Archetype<Position, Sprite>, Mover::With<Sprite, Health>,
                              Mover::With<Thrust, Life>, Mover::With<Thrust, Health, Damage, Sprite>>;

  template <class... Ts>
  [[gnu::always_inline]] static tumbler::EntityID Spawn(World& world, Ts... components) {
    return world.Add<tumbler::Archetype<Ts...>>(components...);
  }
  static auto SpawnMany(World& world, std::size_t count, Position p, Velocity v) {
    return world.AddMany<Mover>(count, p, v);
  }
  static void Destroy(World& world, tumbler::EntityID entity) { world.Remove(entity); }
  static void Move(World& world) {
    world.Run<Mover>(
        [](auto& entity) { Integrate(entity.template Get<Position>(), entity.template Get<Velocity>()); });
  }
};

}  // namespace

void EnterArchetypeWorld(Suite& suite) { ours::Enter<ArchetypeApi>(suite, "archetype-world"); }

}  // namespace bench
