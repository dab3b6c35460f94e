#include <entt/entt.hpp>

struct Position {
  float x;
};
struct Velocity {
  float x;
};

int main() {
  entt::registry registry;
  const entt::entity entity = registry.create();
  registry.emplace<Position>(entity, 0.0f);
  registry.emplace<Velocity>(entity, 1.0f);
  registry.view<Position, const Velocity>().each([](Position& p, const Velocity& v) { p.x += v.x; });
  const bool moved = registry.get<Position>(entity).x > 0;
  registry.destroy(entity);
  return moved ? 0 : 1;
}
