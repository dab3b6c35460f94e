// Move steers the buggy while a player holds Drive. It flattens whatever it meets at speed.

#include "blows.as"

class Buggy {
  void Update(float dt) {
    Entity driver = self;
    vec2 move;
    array<Entity> heroes = FindWith("PlayerComponent");
    for (uint i = 0; i < heroes.length(); ++i) {
      if (!Held("Drive", heroes[i].PlayerComponent.player)) continue;
      driver = heroes[i];
      move = Axis2D("Move", driver.PlayerComponent.player);
    }

    auto buggy = self.VehicleComponent;
    const bool isSlowing = move.y * buggy.speed < -0.5;
    buggy.throttle = isSlowing ? 0 : Clamp(move.y, -1, 1);
    buggy.brake = isSlowing || driver == self ? 1 : 0;
    buggy.steering = Clamp(move.x, -1, 1);

    if (Abs(buggy.speed) < 4) return;
    const vec3 velocity = self.Transform.forward * buggy.speed;
    Strike(self.Transform.position + Normalize(velocity) * 1.8, 1.5, 1000, velocity * 60, driver);
  }
}
