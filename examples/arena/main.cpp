// The whole tumbler command line, with controls for the arena: Move walks the hero, or drives the buggy while
// Drive is held.
//
//   arena run examples/arena/arena.json --headless --ticks 600

#include <cstdio>

#include <tumbler/cli.hpp>
#include <tumbler/game.hpp>

using namespace tumbler;

namespace {

void SteerHero(const NameComponent& label, CharacterControllerComponent& hero, Res<const Input> input) {
  if (label.name != "Hero") return;
  const PlayerInput& player = input->Player(0);
  const glm::vec2 move = player.Held("Drive") ? glm::vec2(0) : player.Axis2D("Move");
  hero.moveInput = {move.x, 0, -move.y};
  hero.jump = player.Pressed("Jump");
}

void DriveBuggy(VehicleComponent& buggy, Res<const Input> input) {
  const PlayerInput& player = input->Player(0);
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
    game.GetSystems().AddSystem("SteerHero", SteerHero);
    game.GetSystems().AddSystem("DriveBuggy", DriveBuggy);
    game.GetFrameSystems().AddSystem("PrintCrashes", PrintCrashes);
  });
}
