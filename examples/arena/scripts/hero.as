// Look turns the camera, and Move walks the hero the way that it faces.

#include "blows.as"

const float kReach = 1.2;
const float kSwordDamage = 40;

class Hero {
  // The animated knight. It turns, and not the hero, or the camera would turn with it.
  Entity figure;
  float pace = 0;

  void Update(float dt) {
    const int player = self.PlayerComponent.player;
    auto view = self.PlayerComponent.view.Transform;
    const vec2 look = Axis2D("Look", player);
    view.rotation = vec3(Clamp(view.rotation.x + look.y, -70, 20), view.rotation.y - look.x, 0);

    const bool isAble = IsAlive(self);
    const vec2 move = isAble && !Held("Drive", player) ? Axis2D("Move", player) : vec2(0, 0);
    Transform heading;
    heading.rotation.y = view.rotation.y;
    auto legs = self.CharacterControllerComponent;
    legs.moveInput = heading.right * move.x + heading.forward * move.y;
    legs.jump = isAble && Pressed("Jump", player);

    auto controller = figure.AnimationController;
    pace = Lerp(pace, legs.moveSpeed * Length(move), 0.2);
    controller.parameters["speed"] = pace;
    controller.parameters["inCover"] = isAble ? 0 : 1;
    if (isAble && Pressed("Strike", player)) controller.parameters["attack"] = 1;
    if (Length(move) > 0) Face(Atan2(-legs.moveInput.x, -legs.moveInput.z));
    if (isAble && Held("Fire", player)) Face(view.rotation.y);
  }

  void Face(float yaw) {
    const float turn = yaw - figure.Transform.rotation.y;
    figure.Transform.rotation.y += 0.25 * (turn - 360 * Round(turn / 360));
  }

  // The sword lands when its clip says so, and rings loudly enough to bring other guards.
  void OnAnyAnimationEvent(AnimationEvent@ event) {
    if (event.entity != figure || event.name != "strike") return;
    if (world.HasClientRole()) return;  // What it hits is for the server to say.
    const vec3 ahead = figure.Transform.forward;
    Noise ring;
    ring.position = figure.Transform.position + ahead * kReach;
    ring.source = self;
    Send(ring);
    Strike(ring.position, kReach, kSwordDamage, ahead * 150, self);
  }

  void OnDamage(Damage@ blow) {
    if (blow.entity == self) figure.AnimationController.parameters["hurt"] = 1;
  }
}
