#include <cstdio>

#include <tumbler/ecs.hpp>

struct Position {
  float x = 0, y = 0;
};
struct Velocity {
  float x = 0, y = 0;
};

int main() {
  tumbler::Level level;
  const tumbler::EntityID ball = level.GetWorld().Spawn(Position{}, Velocity{3, 1});

  level.GetSystems().AddSystem("Move", [](Position& p, const Velocity& v, tumbler::DeltaTime dt) {
    p.x += v.x * dt;
    p.y += v.y * dt;
  });
  for (int tick = 0; tick < 120; ++tick) level.Tick();

  const Position& p = level.GetWorld().GetComponent<Position>(ball);
  std::printf("After 2 s the ball is at (%.1f, %.1f)\n", p.x, p.y);
}
