// Runs, jumps, and keeps the score. Nothing here knows about rewinding: the members go back with the rest.
class Hero {
  float runSpeed = 7;
  float jumpSpeed = 15;
  float waterLevel = -13.8;

  int coins;
  int allCoins;
  float seconds;
  bool isDown;
  bool hasWon;

  vec3 start;
  vec3 checkpoint;
  float pace;       // Along the ground, which may itself be moving.
  float footing;    // A jump is allowed a moment after leaving a ledge,
  float jumpWish;   // and may be asked for a moment before landing.
  bool isRising;

  void Start() {
    start = checkpoint = self.Transform.position;
    allCoins = FindByTag("Coin").length();
  }

  void Update(float dt) {
    if (isDown) {
      if (Pressed("Jump")) StandAt(checkpoint);
      return;
    }
    if (!hasWon) seconds += dt;
    const float run = hasWon ? 0.0f : Axis("Run");
    pace += Clamp(run * runSpeed - pace, -70 * dt, 70 * dt);
    jumpWish = Pressed("Jump") && !hasWon ? 0.1f : jumpWish - dt;

    vec2 velocity = vec2(pace, self.RigidBody2D.linearVelocity.y);
    if (velocity.y <= 0) isRising = false;
    const RayHit ground = FindGround();
    const bool isStanding = ground.isHit && !isRising;
    footing = isStanding ? 0.1f : footing - dt;
    if (isStanding) {
      velocity = vec2(ground.normal.y, -ground.normal.x) * pace;
      // Cancels the step's gravity, which would slide it down a slope, and presses it into the ground instead.
      velocity += vec2(0, 9.81 * self.RigidBody2D.gravityScale * dt) - vec2(ground.normal.x, ground.normal.y) * 2;
      if (ground.entity.HasRigidBody2D()) velocity += ground.entity.RigidBody2D.linearVelocity;
      if (ground.entity.name == "Bridge") Call(ground.entity, "Tread");
    }
    if (jumpWish > 0 && footing > 0) {
      velocity.y = jumpSpeed;
      jumpWish = footing = 0;
      isRising = true;
      PlaySound(self, "../art/jump.wav");
    } else if (isRising && !Held("Jump")) {
      velocity.y *= 0.8;
    }
    self.RigidBody2D.linearVelocity = velocity;

    if (run != 0) self.SpriteRenderer.flipX = run < 0;
    self.SpriteAnimator.clip = footing <= 0 ? "leap" : run != 0 ? "run" : "stand";
    if (self.Transform.position.y < waterLevel) FallDown();
  }

  void OnCollision(Entity other) {
    if (isDown || hasWon) return;
    if (other.tag == "Coin") {
      ++coins;
      SetActive(other, false);
      PlaySound(self, "../art/coin.wav");
    } else if (other.tag == "Slime" && footing <= 0 && self.RigidBody2D.linearVelocity.y < 0) {
      SetActive(other, false);
      self.RigidBody2D.linearVelocity.y = jumpSpeed;
      isRising = true;
      PlaySound(self, "../art/stomp.wav");
    } else if (other.tag == "Slime" || other.tag == "Spikes") {
      FallDown();
    } else if (other.tag == "Checkpoint" && other.SpriteAnimator.clip != "raised") {
      checkpoint = other.Transform.position;
      other.SpriteAnimator.clip = "raised";
      PlaySound(self, "../art/flag.wav");
    } else if (other.tag == "Goal") {
      hasWon = true;
      PlaySound(self, "../art/flag.wav");
    }
  }

  void OnAnySignal(Signal@ signal) {
    if (signal.name != "again") return;
    array<Entity> things = FindWith("TagComponent", "SpriteAnimator");
    for (uint i = 0; i < things.length(); ++i) {
      SetActive(things[i], true);
      if (things[i].tag == "Checkpoint") things[i].SpriteAnimator.clip = "lowered";
    }
    coins = 0;
    seconds = 0;
    hasWon = false;
    checkpoint = start;
    StandAt(start);
  }

  // Under its middle, or else under either heel.
  RayHit FindGround() {
    const vec3 middle = self.Transform.position;
    RayHit hit = CastRay2D(middle, vec3(0, -1, 0), footing > 0 ? 0.75 : 0.55);
    if (!hit.isHit) hit = CastRay2D(middle + vec3(0.2, 0, 0), vec3(0, -1, 0), 0.55);
    if (!hit.isHit) hit = CastRay2D(middle - vec3(0.2, 0, 0), vec3(0, -1, 0), 0.55);
    return hit;
  }

  void FallDown() {
    isDown = true;
    self.RigidBody2D.type = BodyType::Kinematic;
    self.RigidBody2D.linearVelocity = vec2();
    self.SpriteAnimator.clip = "hurt";
    FindByName("Camera").Camera2D.shake = 0.3;
    PlaySound(self, "../art/hurt.wav");
  }

  void StandAt(vec3 place) {
    isDown = false;
    pace = 0;
    self.Transform.position = place;
    self.RigidBody2D.type = BodyType::Dynamic;
  }
}
