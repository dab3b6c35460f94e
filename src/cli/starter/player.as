// Members are state, so saves, replays and rewinds hold them with no help.
class Player {
  float speed = 5;
  vec3 start;

  void Start() { start = self.Transform.position; }

  void Update(float dt) {
    const vec2 move = Axis2D("Move");
    auto legs = self.CharacterControllerComponent;
    legs.moveSpeed = speed;
    legs.moveInput = vec3(move.x, 0, -move.y);
    legs.jump = Pressed("Jump");
    if (self.Transform.position.y < -10) self.Transform.position = start;
  }
}
