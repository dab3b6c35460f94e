// Swings between the two ends of the line that it is in the map.
class Lift {
  float period = 6;
  float time;
  vec3 home;

  void Start() { home = self.Transform.position; }

  void Update(float dt) {
    time += dt;
    const vec2 way = self.MapObjectComponent.points[1] * ((1 - Cos(360 * time / period)) / 2);
    const vec3 gap = home - self.Transform.position;
    self.RigidBody2D.linearVelocity = (vec2(gap.x, gap.y) + way) / dt;
  }
}
