#include <tumbler/ecs.hpp>

struct Position {
  float x;
};
struct Velocity {
  float x;
};

int main() {
  tumbler::World world;
  const tumbler::EntityID entity = world.Spawn(Position{0});
  world.AddComponent<Velocity>(entity, 1.0f);
  world.GetEntitiesWith<Position, const Velocity>().each([](Position& p, const Velocity& v) { p.x += v.x; });
  const bool moved = world.GetComponent<Position>(entity).x > 0;
  world.DestroyEntity(entity);
  return moved ? 0 : 1;
}
