// Move drives the buggy, and the camera swings in behind it as it goes.

class Buggy {
  Entity camera;
  Entity dust;
  vec3 home;

  void Start() { home = self.Transform.position; }

  void Update(float dt) {
    // Two keys together give a diagonal of length 1, which should still be full throttle and full lock.
    const vec2 move = Axis2D("Move", 0) * 1.42;
    auto buggy = self.VehicleComponent;
    const bool isSlowing = Held("Brake", 0) || move.y * buggy.speed < -0.5 || (move.y == 0 && Abs(buggy.speed) < 1);
    buggy.throttle = isSlowing ? 0 : Clamp(move.y, -1, 1);
    buggy.brake = isSlowing ? 1 : 0;
    buggy.steering = Clamp(move.x, -1, 1) / (1 + Abs(buggy.speed) / 15);
    dust.ParticleEmitterComponent.emissionRate = 3 * Max(Abs(buggy.speed) - 2, 0);

    const vec3 ahead = self.Transform.forward;
    const float turn = Atan2(-ahead.x, -ahead.z) - camera.Transform.rotation.y;
    camera.Transform.rotation.y += (turn - 360 * Round(turn / 360)) * Clamp(0.25 * buggy.speed, 0, 3) * dt;

    if (!Pressed("Return", 0)) return;
    self.Transform.position = home;
    self.Transform.rotation = vec3(0, camera.Transform.rotation.y, 0);
    self.RigidBodyComponent.linearVelocity = vec3(0, 0, 0);
    self.RigidBodyComponent.angularVelocity = vec3(0, 0, 0);
  }
}
