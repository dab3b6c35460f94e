class Walker {
  int jumps;

  void Update() {
    const int player = self.PlayerComponent.player;
    const vec2 move = Axis2D("Move", player);
    self.CharacterControllerComponent.moveInput = vec3(move.x, 0, -move.y);
    self.CharacterControllerComponent.jump = Pressed("Jump", player);
    if (!Pressed("Jump", player)) return;
    ++jumps;
    Speak(self, "Hop");
  }
}
