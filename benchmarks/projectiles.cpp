// One update of a volley of ballistic shots among boxes, beside the same rays cast directly on Jolt.

#include <tumbler/gameplay/health.hpp>
#include <tumbler/gameplay/projectile.hpp>
#include <tumbler/physics/update_system.hpp>

#include "harness.hpp"
#include "physics_scene.hpp"

namespace bench {
namespace {

using namespace tumbler;

glm::vec3 ToVector(const std::array<float, 3>& values) { return {values[0], values[1], values[2]}; }

/// The time includes the damage, the events and destroying the shots that hit.
struct Shots : Trial {
  explicit Shots(const Population& population) : shots(MakeVolley(population.size)) {
    world.Spawn(Transform{{0, -0.5f, 0}}, ColliderComponent{.dimensions = {kFloorSize, 1, kFloorSize}});
    for (std::size_t i = 0; i < kVolleyCubes; ++i) {
      world.Spawn(Transform{ToVector(PlaceOfCube(Layout::Stacked, i))}, ColliderComponent{},
                  HealthComponent{1e6f, 1e6f});
    }
    stepper.Prepare(world);
    stepper.Update(world, kVolleyStep);
  }

  void Reset() override {
    for (const EntityID entity : world.GetEntitiesWith<ProjectileComponent>()) world.DestroyEntity(entity);
    for (const VolleyShot& shot : shots) {
      Transform pose{ToVector(shot.origin)};
      pose.SetForward(ToVector(shot.direction));
      world.Spawn(pose, ProjectileComponent{
                            .owner = owner, .direction = ToVector(shot.direction), .speed = kVolleySpeed});
    }
    world.ExpireEvents();
  }

  std::size_t Run() override {
    projectiles.Update(world, kVolleyStep);
    return shots.size();
  }

  std::uint64_t Checksum() override {
    return shots.size() - world.GetEntitiesWith<ProjectileComponent>().Count();
  }

  std::vector<std::pair<std::string, std::size_t>> GetCounts() override { return {{"hits", Checksum()}}; }

  std::vector<VolleyShot> shots;
  World world;
  EntityID owner = world.CreateEntity();
  PhysicsSystem physics;
  PhysicsUpdateSystem stepper{&physics};
  ProjectileSystem projectiles;
};

}  // namespace

void EnterProjectiles(Suite& suite) { suite.Time<Shots>("projectiles", "world"); }

}  // namespace bench
