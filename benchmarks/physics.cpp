// Whole ticks of a Game with bodies in it, and rewinding them.

#include <tumbler/game.hpp>

#include "harness.hpp"
#include "physics_scene.hpp"

namespace bench {
namespace {

using namespace tumbler;

constexpr std::size_t kBackgroundBodies = 50'000;

struct PhysicsTrial : Trial {
  PhysicsTrial(std::size_t count, std::size_t threads) : size(count) {
    game.SetThreadCount(threads);
    world.Spawn(Transform{{0, -0.5f, 0}}, ColliderComponent{.dimensions = {kFloorSize, 1, kFloorSize}});
  }

  void AddAwake(Layout layout, std::size_t count) {
    RigidBodyComponent body{.canSleep = false};
    if (layout == Layout::Drifting) {
      body.gravityScale = body.linearDamping = body.angularDamping = 0;
      body.linearVelocity = {kDrift[0], kDrift[1], kDrift[2]};
      body.angularVelocity = glm::vec3(kSpinDegrees);
    }
    for (std::size_t i = 0; i < count; ++i) {
      const auto [x, y, z] = PlaceOfCube(layout, i);
      world.Spawn(Transform{{x, y, z}}, body, ColliderComponent{});
    }
  }

  /// On the floor, away from the awake ones. A static one is only a collider.
  void AddResting(BodyType type, std::size_t count) {
    constexpr std::size_t kRow = 256;
    for (std::size_t i = 0; i < count; ++i) {
      const std::size_t row = i / kRow;
      const Transform pose{{-3 * static_cast<float>(i % kRow + 2), 0.5f, 3 * static_cast<float>(row)}};
      type == BodyType::Static ? world.Spawn(pose, ColliderComponent{})
                               : world.Spawn(pose, RigidBodyComponent{}, ColliderComponent{});
    }
  }

  void Settle(int ticks) {
    for (int tick = 0; tick < ticks; ++tick) game.Tick();
  }

  std::size_t Run() override {
    game.Tick();
    return size;
  }

  std::uint64_t Checksum() override {
    std::uint64_t sum = 0;
    world.GetEntitiesWith<Transform, RigidBodyComponent>().each(
        [&](const Transform& pose, const RigidBodyComponent& body) {
          if (!body.canSleep) sum += DigestHeight(pose.position.y);
        });
    return sum;
  }

  Game game;
  World& world = game.GetWorld();
  std::size_t size;
};

template <Layout Kind, int Threads>
struct Awake : PhysicsTrial {
  explicit Awake(const Population& population) : PhysicsTrial(population.size, Threads) {
    AddAwake(Kind, size);
    Settle(kSettlingTicks);
  }
};

/// One cube stays awake, or Jolt would skip its step.
template <BodyType Type>
struct Resting : PhysicsTrial {
  explicit Resting(const Population& population) : PhysicsTrial(population.size, 1) {
    AddAwake(Layout::Stacked, 1);
    AddResting(Type, size);
    Settle(2 * kSettlingTicks);
  }
};

/// Reads one number from each component of the same entities.
template <BodyType Type>
struct PlainPass : PhysicsTrial {
  explicit PlainPass(const Population& population) : PhysicsTrial(population.size, 1) {
    AddAwake(Layout::Stacked, 1);
    AddResting(Type, size);
  }

  std::size_t Run() override {
    std::size_t count = 0;
    if constexpr (Type == BodyType::Static) {
      world.GetEntitiesWith<const Transform, const ColliderComponent>().each(
          [&](const Transform& pose, const ColliderComponent& collider) {
            count += pose.position.y < collider.dimensions.y ? 1 : 0;
          });
    } else {
      world.GetEntitiesWith<const Transform, const ColliderComponent, const RigidBodyComponent>().each(
          [&](const Transform& pose, const ColliderComponent& collider, const RigidBodyComponent& body) {
            count += pose.position.y < collider.dimensions.y * body.mass ? 1 : 0;
          });
    }
    return count;
  }
};

/// Takes a snapshot, and goes back to the one of the tick before.
template <std::size_t Background>
struct Rewind : PhysicsTrial {
  explicit Rewind(const Population& population) : PhysicsTrial(population.size, 1) {
    AddAwake(Layout::Stacked, size);
    AddResting(BodyType::Static, Background);
    Settle(kSettlingTicks);
    game.GetState().TakeSnapshot(earlier);
  }

  void Reset() override { game.Tick(); }

  std::size_t Run() override {
    game.GetState().TakeSnapshot(later);
    game.Restore(earlier);
    return size;
  }

  Snapshot earlier;
  Snapshot later;
};

}  // namespace

void EnterPhysics(Suite& suite) {
  suite.Time<Awake<Layout::Stacked, 1>>("physics-stacked", "world");
  suite.Time<Awake<Layout::Stacked, 2>>("physics-threaded", "world");
  suite.Time<Awake<Layout::Drifting, 1>>("physics-drifting", "world");
  suite.Time<Resting<BodyType::Static>>("physics-static", "world");
  suite.Time<PlainPass<BodyType::Static>>("physics-static", "plain-pass");
  suite.Time<Resting<BodyType::Dynamic>>("physics-sleeping", "world");
  suite.Time<PlainPass<BodyType::Dynamic>>("physics-sleeping", "plain-pass");
  suite.Time<Awake<Layout::Stacked, 1>>("physics-rewind", "tick");
  suite.Time<Rewind<0>>("physics-rewind", "world");
  suite.Time<Rewind<kBackgroundBodies>>("physics-rewind", "with-statics");
}

}  // namespace bench
