// A game with one fault for the determinism helper to find, chosen by the name of an entity in the scene.

#include <tumbler/cli.hpp>

using namespace tumbler;

int main(int argc, char** argv) {
  return Main(argc, argv, [](Game& game) {
    game.GetSystems().AddSystem("Flaws",
                                [&game, calls = 0](const NameComponent& label, Transform& pose) mutable {
                                  if (label.name == "Member") pose.position.x = static_cast<float>(++calls);
                                  if (label.name == "Threads")
                                    pose.position.x = static_cast<float>(game.GetThreadCount() / 8 != 0);
                                });
    game.GetFrameSystems().AddSystem("Frames", [](const NameComponent& label, Transform& pose, DeltaTime dt) {
      if (label.name == "Frames" && dt > 0.02f) pose.position.x += 1;
    });
  });
}
