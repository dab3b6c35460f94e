// Throws a hero who steps on it straight up.
class SpringPad {
  float speed = 9;  // Metres a second.

  void Update(float dt) {
    array<Entity> heroes = FindWith("PlayerComponent");
    for (uint i = 0; i < heroes.length(); ++i) {
      auto legs = heroes[i].CharacterControllerComponent;
      const bool isOn = Length(heroes[i].Transform.position - self.Transform.position) < 0.7;
      if (!isOn || legs.velocity.y > 0) continue;
      legs.velocity = vec3(0, speed, 0);
      PlaySound(self, "../art/swing.wav");
    }
  }
}
