// A scene that uses only scene, assets and physics: in a Game, and in a Level that has no other module.

#include <bit>

#include <tumbler/assets/module.hpp>
#include <tumbler/game/game.hpp>
#include <tumbler/physics.hpp>
#include <tumbler/scene/module.hpp>

#include "harness.hpp"

namespace bench {
namespace {

using namespace tumbler;

constexpr int kBoxesASide = 10;
constexpr std::size_t kTicksOfBoxes = 100;

struct OneThreadGame : Game {
  OneThreadGame() { SetThreadCount(1); }
};

struct ThreeModules : Level {
  ThreeModules() {
    RegisterSceneModule(schema, GetWorld(), GetSystems());
    GetWorld().SetResource<AssetLibrary>();
    RegisterAssetsModule(schema, GetWorld());
    RegisterPhysicsModule(schema, GetWorld(), GetSystems(), freezer, physics);
  }

  Schema schema;
  FreezeSystem freezer;
  PhysicsSystem physics;
};

/// The entities that have only a Transform would show any module that walks over all of those.
template <class Host>
struct RestingBoxes : Trial {
  explicit RestingBoxes(const Population& population) {
    World& world = host.GetWorld();
    world.SpawnMany(population.size, Transform{});
    world.Spawn(Transform{{0, -0.5f, 0}}, ColliderComponent{.dimensions = {100, 1, 100}});
    for (int i = 0; i < kBoxesASide * kBoxesASide; ++i) {
      const glm::ivec3 place(i % kBoxesASide, 1, i / kBoxesASide);
      last = world.Spawn(Transform{2.0f * glm::vec3(place)}, ColliderComponent{},
                         RigidBodyComponent{.canSleep = false});
    }
    for (int tick = 0; tick < 120; ++tick) host.Tick();
  }

  std::size_t Run() override {
    for (std::size_t tick = 0; tick < kTicksOfBoxes; ++tick) host.Tick();
    return kTicksOfBoxes;
  }

  std::uint64_t Checksum() override {
    return std::bit_cast<std::uint32_t>(host.GetWorld().template GetComponent<Transform>(last).position.y);
  }

  Host host;
  EntityID last;
};

}  // namespace

void EnterUnusedModules(Suite& suite) {
  suite.Time<RestingBoxes<OneThreadGame>>("unused-modules", "world");
  suite.Time<RestingBoxes<ThreeModules>>("unused-modules", "three-modules");
}

}  // namespace bench
