// The physics scenes written directly against Jolt, with the settings that Tumbler's defaults come to.

#include <Jolt/Jolt.h>
// Jolt's other headers need that one first.
#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemThreadPool.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/BroadPhase/ObjectVsBroadPhaseLayerFilterTable.h>
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/ObjectLayerPairFilterTable.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

#include <optional>

#include "harness.hpp"
#include "physics_scene.hpp"

namespace bench {
namespace {

constexpr JPH::ObjectLayer kStatic = 0;
constexpr JPH::ObjectLayer kMoving = 1;

struct Started {
  Started() {
    if (JPH::Factory::sInstance != nullptr) return;
    JPH::RegisterDefaultAllocator();
    JPH::Factory::sInstance = new JPH::Factory();
    JPH::RegisterTypes();
  }
};

struct Floored : Trial {
  Floored() {
    pairs.EnableCollision(kMoving, kStatic);
    pairs.EnableCollision(kMoving, kMoving);
    for (const JPH::ObjectLayer layer : {kStatic, kMoving})
      trees.MapObjectToBroadPhaseLayer(layer, JPH::BroadPhaseLayer(static_cast<JPH::uint8>(layer)));
    system.Init(8192, 0, 32768, 16384, trees, treeFilter.emplace(trees, 2, pairs, 2), pairs);

    JPH::BodyCreationSettings floor(new JPH::BoxShape({kFloorSize / 2, 0.5f, kFloorSize / 2}), {0, -0.5f, 0},
                                    JPH::Quat::sIdentity(), JPH::EMotionType::Static, kStatic);
    floor.mFriction = 0.5f;
    system.GetBodyInterface().CreateAndAddBody(floor, JPH::EActivation::DontActivate);
  }

  Started started;
  JPH::ObjectLayerPairFilterTable pairs{2};
  JPH::BroadPhaseLayerInterfaceTable trees{2, 2};
  std::optional<JPH::ObjectVsBroadPhaseLayerFilterTable> treeFilter;
  JPH::PhysicsSystem system;
};

template <Layout Kind, int Threads>
struct Direct : Floored {
  explicit Direct(const Population& population) {
    JPH::BodyCreationSettings cube(new JPH::BoxShape(JPH::Vec3::sReplicate(0.5f)), JPH::Vec3::sZero(),
                                   JPH::Quat::sIdentity(), JPH::EMotionType::Dynamic, kMoving);
    cube.mAllowSleeping = false;
    cube.mMotionQuality = JPH::EMotionQuality::LinearCast;
    cube.mFriction = 0.5f;
    cube.mRestitution = cube.mLinearDamping = cube.mAngularDamping = 0.1f;
    if (Kind == Layout::Drifting) {
      cube.mGravityFactor = cube.mLinearDamping = cube.mAngularDamping = 0;
      cube.mLinearVelocity = {kDrift[0], kDrift[1], kDrift[2]};
      cube.mAngularVelocity = JPH::Vec3::sReplicate(JPH::DegreesToRadians(kSpinDegrees));
    }
    for (std::size_t i = 0; i < population.size; ++i) {
      const auto [x, y, z] = PlaceOfCube(Kind, i);
      cube.mPosition = {x, y, z};
      cubes.push_back(system.GetBodyInterface().CreateAndAddBody(cube, JPH::EActivation::Activate));
    }
    system.OptimizeBroadPhase();
    for (int tick = 0; tick < kSettlingTicks; ++tick) Step();
  }

  void Step() { system.Update(1.0f / 60, 1, &scratch, &jobs); }

  std::size_t Run() override {
    Step();
    return cubes.size();
  }

  std::uint64_t Checksum() override {
    std::uint64_t sum = 0;
    for (const JPH::BodyID& id : cubes) sum += DigestHeight(system.GetBodyInterface().GetPosition(id).GetY());
    return sum;
  }

  JPH::TempAllocatorImpl scratch{32 << 20};
  JPH::JobSystemThreadPool jobs{JPH::cMaxPhysicsJobs, JPH::cMaxPhysicsBarriers, Threads - 1};
  std::vector<JPH::BodyID> cubes;
};

/// The rays of a volley's update, worked out beforehand. It takes no locks, and only counts the hits.
struct DirectRays : Floored {
  explicit DirectRays(const Population& population) {
    JPH::BodyCreationSettings cube(new JPH::BoxShape(JPH::Vec3::sReplicate(0.5f)), JPH::Vec3::sZero(),
                                   JPH::Quat::sIdentity(), JPH::EMotionType::Static, kStatic);
    for (std::size_t i = 0; i < kVolleyCubes; ++i) {
      const auto [x, y, z] = PlaceOfCube(Layout::Stacked, i);
      cube.mPosition = {x, y, z};
      system.GetBodyInterface().CreateAndAddBody(cube, JPH::EActivation::DontActivate);
    }
    system.OptimizeBroadPhase();
    for (const auto& [from, way] : MakeVolley(population.size)) {
      const JPH::Vec3 velocity = kVolleySpeed * JPH::Vec3(way[0], way[1], way[2]);
      rays.emplace_back(JPH::RVec3(from[0], from[1], from[2]),
                        kVolleyStep * (velocity + 0.5f * kVolleyStep * system.GetGravity()));
    }
  }

  std::size_t Run() override {
    hits = 0;
    for (const JPH::RRayCast& ray : rays) {
      JPH::RayCastResult hit;
      if (system.GetNarrowPhaseQueryNoLock().CastRay(ray, hit)) ++hits;
    }
    return rays.size();
  }

  std::uint64_t Checksum() override { return hits; }

  std::vector<JPH::RRayCast> rays;
  std::uint64_t hits = 0;
};

/// The bodies of a battle alone: crates that never sleep, and half as many kinematic capsules that walk among
/// them. Times are for a step, whatever the size.
template <std::size_t Divisor>
struct DirectBattle : Floored {
  explicit DirectBattle(const Population& population) {
    const std::size_t agents = population.size / Divisor;
    const float half = 0.5f * std::sqrt(64.0f * static_cast<float>(agents));
    std::mt19937 bits(3);
    std::uniform_real_distribution<float> across(-half, half);
    const auto add = [&](JPH::BodyCreationSettings& settings, float height) {
      settings.mAllowSleeping = false;
      settings.mPosition = {across(bits), height, across(bits)};
      return system.GetBodyInterface().CreateAndAddBody(settings, JPH::EActivation::Activate);
    };
    JPH::BodyCreationSettings capsule(new JPH::CapsuleShape(0.6f, 0.3f), JPH::Vec3::sZero(),
                                      JPH::Quat::sIdentity(), JPH::EMotionType::Kinematic, kMoving);
    for (std::size_t i = 0; i < agents; ++i) {
      capsule.mLinearVelocity = 3.5f * JPH::Vec3{across(bits), 0, across(bits)}.Normalized();
      walkers.push_back(add(capsule, 0.9f));
    }
    JPH::BodyCreationSettings crate(new JPH::BoxShape(JPH::Vec3::sReplicate(0.5f)), JPH::Vec3::sZero(),
                                    JPH::Quat::sIdentity(), JPH::EMotionType::Dynamic, kMoving);
    crate.mFriction = 0.5f;
    for (std::size_t i = 0; i < 2 * agents; ++i) add(crate, 0.5f);
    for (int tick = 0; tick < 10 * kSettlingTicks; ++tick) Step();
  }

  void Step() {
    constexpr int kStepsEachWay = 120;
    system.Update(1.0f / 60, 1, &scratch, &jobs);
    if (++steps % kStepsEachWay != 0) return;
    JPH::BodyInterface& bodies = system.GetBodyInterface();
    for (const JPH::BodyID& id : walkers) bodies.SetLinearVelocity(id, -bodies.GetLinearVelocity(id));
  }

  std::size_t Run() override {
    for (std::size_t step = 0; step < kBattleTicksARun * Divisor; ++step) Step();
    return kBattleTicksARun * Divisor;
  }

  std::uint64_t Checksum() override { return 0; }

  JPH::TempAllocatorImpl scratch{32 << 20};
  JPH::JobSystemThreadPool jobs{JPH::cMaxPhysicsJobs, JPH::cMaxPhysicsBarriers, 0};
  std::vector<JPH::BodyID> walkers;
  int steps = 0;
};

}  // namespace

void EnterJolt(Suite& suite) {
  suite.Time<Direct<Layout::Stacked, 1>>("physics-stacked", "jolt");
  suite.Time<Direct<Layout::Stacked, 2>>("physics-threaded", "jolt");
  suite.Time<Direct<Layout::Drifting, 1>>("physics-drifting", "jolt");
  suite.Time<DirectRays>("projectiles", "jolt");
  suite.Time<DirectBattle<1>>("battle", "jolt");
  suite.Time<DirectBattle<10>>("battle", "jolt-tenth-size");
}

}  // namespace bench
