// The whole tumbler command line, with controls for the arena. Each camera belongs to a player and hangs from
// that player's hero. Look turns it, and Move walks the hero, or drives the buggy while Drive is held.
//
//   arena run examples/arena/arena.json

#include <cmath>
#include <cstdio>

#include <tumbler/cli.hpp>
#include <tumbler/game.hpp>

#include "combat.hpp"

using namespace tumbler;

namespace {

/// A camera on the right half of the screen is the second player's.
int GetPlayer(const Camera& camera) { return camera.viewport.x > 0 ? 1 : 0; }

/// The figure turns, and not the hero, or the camera would turn with it.
void PoseFigure(World& world, EntityID hero, const glm::vec3& velocity, bool strikes) {
  for (auto [entity, controller, pose, parent] :
       world.GetEntitiesWith<AnimationController, Transform, const Parent>().each()) {
    if (parent.entity != hero) continue;
    float& speed = controller.parameters["speed"];
    speed = glm::mix(speed, glm::length(velocity), 0.2f);
    if (strikes) controller.parameters["attack"] = 1;
    if (velocity == glm::vec3(0)) continue;
    const float turn = Atan2(-velocity.x, -velocity.z) - pose.rotation.y;
    pose.rotation.y += 0.25f * (turn - 360 * std::round(turn / 360));
  }
}

void SteerHeroes(World& world, Res<const Input> input) {
  for (auto [entity, camera, view, parent] :
       world.GetEntitiesWith<const Camera, Transform, const Parent>().each()) {
    auto* hero = world.TryGetComponent<CharacterControllerComponent>(parent.entity);
    if (hero == nullptr) continue;
    const PlayerInput& player = input->Player(GetPlayer(camera));
    const glm::vec2 look = player.Axis2D("Look");
    view.rotation = {glm::clamp(view.rotation.x + look.y, -70.0f, 20.0f), view.rotation.y - look.x, 0};

    const glm::vec2 move = player.Held("Drive") ? glm::vec2(0) : player.Axis2D("Move");
    const Transform heading{.rotation = {0, view.rotation.y, 0}};
    hero->moveInput = move.x * heading.GetRight() + move.y * heading.GetForward();
    hero->jump = player.Pressed("Jump");
    PoseFigure(world, parent.entity, hero->moveSpeed * hero->moveInput, player.Pressed("Strike"));
  }
}

void DriveBuggy(VehicleComponent& buggy, Res<const Input> input) {
  const PlayerInput& player = input->Player(input->Player(1).Held("Drive") ? 1 : 0);
  const glm::vec2 move = player.Held("Drive") ? player.Axis2D("Move") : glm::vec2(0);
  const bool isSlowing = move.y * buggy.speed < -0.5f;
  buggy.throttle = isSlowing ? 0 : move.y;
  buggy.brake = isSlowing || !player.Held("Drive") ? 1 : 0;
  buggy.steering = move.x;
}

void PrintCrashes(EventReader<ContactEvent> contacts) {
  for (const ContactEvent& contact : contacts) {
    if (contact.type == TouchPhase::Enter && contact.speed > 2)
      std::printf("Crash, at %.0f m/s\n", contact.speed);
  }
}

}  // namespace

int main(int argc, char** argv) {
  return Main(argc, argv, [](Game& game) {
    game.GetSystems().AddSystem("SteerHeroes", SteerHeroes);
    game.GetSystems().AddSystem("DriveBuggy", DriveBuggy);
    AddCombat(game.GetSystems());
    game.GetFrameSystems().AddSystem("PrintCrashes", PrintCrashes);
  });
}
