// Crawls until it meets a wall, a slope or a drop, and turns round.
class Slime {
  float speed = -1.5;

  void Update() {
    const vec3 ahead = vec3(speed < 0 ? -1 : 1, 0, 0);
    const vec3 belly = self.Transform.position - vec3(0, 0.4, 0);
    const RayHit wall = CastRay2D(belly, ahead, 0.5);
    const bool isBlocked = wall.isHit && wall.entity.HasTilemapComponent();
    if (isBlocked || !CastRay2D(belly + ahead * 0.5, vec3(0, -1, 0), 0.5).isHit) speed = -speed;
    self.RigidBody2D.linearVelocity = vec2(speed, 0);
    self.SpriteRenderer.flipX = speed < 0;
  }
}
