// Physics and rewinding with no Game and no Level: a tower is shot down, wound back and shot down again.

#include <cstdio>

#include <tumbler/assets.hpp>
#include <tumbler/physics.hpp>
#include <tumbler/physics/native.hpp>
#include <tumbler/scene.hpp>
#include <tumbler/state.hpp>

using namespace tumbler;

int main() {
  World world;
  PhysicsSystem physics;
  SystemManager systems;
  systems.AddSystem<PhysicsUpdateSystem>(&physics);

  // Snapshots would do with an empty Schema. Hashes and saves go by the descriptions.
  Schema schema;
  DescribeSceneModule(schema);
  RegisterAssetsModule(schema, world);
  DescribePhysicsModule(schema, world);
  SimulationState state(world, schema);
  state.GetFreezeSystem().Register(physics.MakeSubsystem(world));

  JPH::PhysicsSystem& jolt = NativePhysics::GetSystem(physics);
  JPH::PhysicsSettings settings = jolt.GetPhysicsSettings();
  settings.mNumVelocitySteps = 16;  // Steadier stacks.
  jolt.SetPhysicsSettings(settings);

  world.Spawn(Transform{.position = {0, -0.5f, 0}}, ColliderComponent{.dimensions = {50, 1, 50}});
  EntityID top;
  for (int level = 0; level < 6; ++level)
    top = world.Spawn(Transform{.position = {0, 0.5f + static_cast<float>(level), 0}}, RigidBodyComponent{},
                      ColliderComponent{});

  const auto run = [&](int frames) {
    for (int frame = 0; frame < frames; ++frame) systems.UpdateAll(world, 1.0f / 60);
  };
  const auto shoot = [&] {
    world.Spawn(Transform{.position = {-8, 2, 0.2f}},
                RigidBodyComponent{.mass = 5, .linearVelocity = {25, 0, 0}},
                ColliderComponent{.shapeType = ColliderComponent::ShapeType::Sphere});
    run(240);
    return state.GetHash();
  };
  const auto report = [&](const char* when) {
    const JPH::Body* body = NativePhysics::GetBody(physics, top);
    std::printf("%s: %u bodies, and the top crate is at %.1f m\n", when, jolt.GetNumBodies(),
                body->GetPosition().GetY());
  };

  run(20);
  const Snapshot standing = state.TakeSnapshot();
  const std::uint64_t first = shoot();
  report("Shot");
  state.Restore(standing);
  report("Rewound");
  const bool isSame = shoot() == first;
  std::puts(isSame ? "It fell the same way, bit for bit" : "It fell another way");
  return isSame ? 0 : 1;
}
