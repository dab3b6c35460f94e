#include <cstdio>
#include <tumbler/ecs.hpp>

int main() {
  tumbler::World world;
  world.SpawnMany(6, 7);
  int sum = 0;
  world.GetEntitiesWith<int>().each([&](int value) { sum += value; });
  std::printf("sum %d\n", sum);
}
