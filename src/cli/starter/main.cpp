#include <tumbler/cli.hpp>

using namespace tumbler;

struct Gun {
  int player = 0;
  float cooldown = 0;
};

static void Fire(EntityID entity, Gun& gun, const Transform& at, Res<const Input> input, DeltaTime dt,
                 Commands& later) {
  gun.cooldown -= dt;
  if (gun.cooldown > 0 || !input->Player(gun.player).Held("Fire")) return;
  gun.cooldown = 0.2f;
  const Transform muzzle{at.position + glm::vec3(0, 1.3f, 0), at.rotation, glm::vec3(0.2f)};
  later.Instantiate("Bullet", muzzle, ProjectileComponent{.owner = entity, .speed = 25, .impulse = 15});
}

// Main is the whole of the tumbler command line, with what is added here.
int main(int argc, char** argv) {
  return Main(argc, argv, [](Game& game) {
    // This puts Gun in scenes, saves, hashes, scripts and the inspector.
    game.GetSchema().AddComponent<Gun>("Gun").Field("player", &Gun::player).Field("cooldown", &Gun::cooldown);
    game.GetSystems().AddSystem("Fire", Fire);
  });
}
