#include "fixture.hpp"
#include "support/determinism.hpp"
#include "support/throws_error.hpp"

namespace tumbler::test {
namespace {

using Rewinding = PhysicsTest;

class EachScene : public testing::TestWithParam<const char*> {};

TEST_P(EachScene, IsDeterministic) {
  EXPECT_TRUE(
      IsDeterministic(std::string(TUMBLER_SOURCE_DIR "/tests/physics/scenes/") + GetParam() + ".json", 150));
}

INSTANTIATE_TEST_SUITE_P(Physics, EachScene,
                         testing::Values("bodies", "joints", "characters", "vehicles", "cloth", "planar",
                                         "terrain", "tiles", "waves", "weather"),
                         [](const auto& param) { return param.param; });

TEST(Determinism, ArenaExample) {
  EXPECT_TRUE(IsDeterministic(TUMBLER_SOURCE_DIR "/examples/arena/arena.json", 240));
}

/// Does one thing that a game might, chosen by the world's own Random.
void Meddle(World& world) {
  auto& random = world.GetResource<Random>();
  const auto roll = [&random](int sides) { return random.RangeInt(0, sides - 1); };
  const auto somewhere = [&random] {
    return glm::vec3{random.Range(-4, 4), random.Range(1, 3), random.Range(-4, 4)};
  };
  std::vector<EntityID> all;
  for (const EntityID entity : world.GetEntitiesWith<Transform>().Without<NameComponent>())
    all.push_back(entity);
  const auto pick = [&] {
    return all.empty() ? world.Spawn(Transform{})
                       : all[static_cast<std::size_t>(roll(static_cast<int>(all.size())))];
  };
  const EntityID entity = pick();
  const EntityID other = pick();
  const Transform pose{somewhere(), {0, random.Range(0, 90), 0}};
  auto* body = world.TryGetComponent<RigidBodyComponent>(entity);
  const ColliderComponent collider{.shapeType = static_cast<Shape>(roll(5)),
                                   .isTrigger = roll(8) == 0,
                                   .reportsContacts = roll(2) == 0,
                                   .meshIndex = world.GetResource<AssetLibrary>().LoadMesh("cube")};

  switch (const int choice = roll(all.size() < 40 ? 24 : 17)) {
    case 0:
    case 1:
    case 2:
      world.DestroyEntity(entity);
      break;
    case 3:
      world.GetComponent<Transform>(entity) = pose;
      break;
    case 4:
      world.GetComponent<Transform>(entity).position.x += 0.05f;
      break;
    case 5:
      world.SetComponent(entity, collider);
      break;
    case 6:
      world.SetComponent(entity, ActiveComponent{roll(2) == 0});
      break;
    case 7:
      world.SetComponent(entity, RigidBodyComponent{.type = static_cast<BodyType>(roll(3))});
      break;
    case 8:
      world.RemoveComponent<RigidBodyComponent>(entity);
      break;
    case 9:
      if (body != nullptr) body->impulse += somewhere();
      break;
    case 10:
      if (body != nullptr) body->mass = static_cast<float>(roll(4));
      break;
    case 11:
    case 12:
      world.SetComponent(entity,
                         PhysicsJointComponent{.type = static_cast<PhysicsJointComponent::Type>(roll(6)),
                                               .other = roll(3) == 0 ? EntityID{} : other,
                                               .breakForce = 200});
      break;
    case 13:
      if (entity != other && !world.HasComponent<Children>(entity)) Attach(world, entity, other);
      break;
    case 14:
      Detach(world, entity);
      break;
    case 15:
      ShiftOrigin(world, -glm::vec3(world.GetResource<WorldOrigin>().totalOffset) + glm::vec3(roll(2), 0, 0));
      break;
    case 16:
      world.GetResource<PhysicsSettings>().gravity.y = roll(4) == 0 ? -5.0f : -9.81f;
      break;
    case 17:
      world.Spawn(pose, CharacterControllerComponent{.moveInput = 0.1f * somewhere()});
      break;
    case 18:
      world.Spawn(
          pose, RigidBody2D{},
          Collider2D{.shapeType = static_cast<Collider2D::ShapeType>(roll(3)), .reportsContacts = true});
      break;
    default:
      if (choice == 19 && roll(2) == 0) {
        world.Spawn(pose,
                    VehicleComponent{.type = static_cast<VehicleComponent::Type>(roll(3)), .throttle = 0.2f});
      } else if (choice == 19) {
        world.Spawn(pose, SoftBodyComponent{.pinnedVertices = std::vector<std::uint32_t>(
                                                static_cast<std::size_t>(roll(2)))});
      } else {
        world.Spawn(pose, RigidBodyComponent{}, collider);
      }
  }
}

void SetUpChaos(Game& game, int seed, std::size_t threads) {
  game.SetThreadCount(threads);
  game.GetPhysics().SetErrorHandler([](const EntityError&) {});
  LoadSceneText(game.GetWorld(), game.GetSchema(),
                R"({
    "resources": {"Random": {"seed": )" +
                    std::to_string(seed) + R"(}, "WorldOrigin": {}, "PhysicsSettings": {}},
    "entities": [{"name": "Floor", "components": {"Transform": {"position": [0, -0.5, 0]},
      "ColliderComponent": {"dimensions": [60, 1, 60]}, "Collider2D": {"dimensions": [60, 1]}}}]})");
}

class Chaos : public testing::TestWithParam<int> {};

TEST_P(Chaos, RollbackCrossesAnyCreationRemovalOrChange) {
  Game game;
  SetUpChaos(game, GetParam(), 2);
  game.GetSystems().AddSystem("Meddle", Meddle);
  const RollbackCheck check(game.GetState());
  for (int tick = 0; tick < 400; ++tick) game.Tick();
  EXPECT_GT(game.GetPhysics().GetBodyCount(), 10U);
}

/// Here the writes are made between ticks, so each save and snapshot holds some that physics has yet to see.
TEST_P(Chaos, SavesAndSnapshotsCarryOnAsTheOriginalDoes) {
  const auto play = [](Game& game, int ticks) {
    for (int tick = 0; tick < ticks; ++tick) {
      game.Tick();
      Meddle(game.GetWorld());
    }
  };
  Game original;
  Game loaded;
  SetUpChaos(original, GetParam(), 1);
  SetUpChaos(loaded, 0, 2);
  for (int round = 0; round < 12; ++round) {
    const Snapshot before = original.TakeSnapshot();
    const std::uint64_t hash = original.GetStateHash();
    loaded.GetState().LoadFromBytes(original.GetState().SaveToBytes());
    ASSERT_EQ(loaded.GetStateHash(), hash);
    play(original, 40);
    const Snapshot after = original.TakeSnapshot();
    original.Restore(before);
    ASSERT_EQ(original.GetStateHash(), hash);
    for (Game* game : {&original, &loaded}) {
      play(*game, 40);
      const std::optional<Difference> difference = game->GetState().FindDifference(after);
      ASSERT_FALSE(difference) << difference->ToString();
    }
    play(loaded, 7);
  }
}

INSTANTIATE_TEST_SUITE_P(Seeds, Chaos, testing::Range(1, 5));

TEST_F(Rewinding, ManyBodiesComeOutAlikeOnAnyNumberOfThreads) {
  AddFloor();
  for (int i = 0; i < 1200; ++i) {
    const glm::ivec3 cell(i % 20, i / 400, i / 20 % 20);
    AddBody(glm::vec3(cell) * 1.01f + glm::vec3(0.3f * static_cast<float>(cell.y), 0.6f, 0), {},
            {.reportsContacts = i % 7 == 0});
  }
  const Snapshot start = game.TakeSnapshot();
  Tick(25);
  const std::uint64_t expected = game.GetStateHash();
  for (const std::size_t threads : {2U, 8U}) {
    game.SetThreadCount(threads);
    game.Restore(start);
    Tick(25);
    EXPECT_EQ(game.GetStateHash(), expected) << threads;
  }
}

TEST(Determinism, FlockThatIsSeldomWrittenComesOutAsOneThatIsAlwaysRewound) {
  Game straight;
  Game rewound;
  for (Game* game : {&straight, &rewound}) {
    game->GetWorld().SetResource(PhysicsSettings{glm::vec3(0.0f)});
    for (int i = 0; i < 300; ++i) {
      game->GetWorld().Spawn(Transform{{3 * i, 0, 0}}, ColliderComponent{},
                             RigidBodyComponent{.linearVelocity = {0, 1, 0}, .angularVelocity = {20, i, 0}});
    }
    game->GetSystems().AddSystem("Meddle", [](World& world) {
      if (world.GetRunningTick() % 37 != 0) return;
      std::vector<EntityID> flock;
      for (const EntityID bird : world.GetEntitiesWith<RigidBodyComponent>()) flock.push_back(bird);
      const auto pick = [&] { return flock[world.GetResource<Random>().NextBits() % flock.size()]; };
      world.GetComponent<Transform>(pick()).rotation.y = 10;
      world.GetComponent<RigidBodyComponent>(pick()).gravityScale += 1;
      world.GetComponent<RigidBodyComponent>(pick()).linearVelocity.x = 9;
      if (world.GetRunningTick() % 2 == 0) world.DestroyEntity(pick());
    });
  }
  const RollbackCheck check(rewound.GetState());
  for (int tick = 0; tick < 190; ++tick) {
    straight.Tick();
    rewound.Tick();
    ASSERT_EQ(straight.GetStateHash(), rewound.GetStateHash()) << "tick " << tick;
  }
}

TEST_F(Rewinding, QueriesSeeTheRestoredBodiesAtOnce) {
  const EntityID wall = AddWall({3, 0, 0}, {1, 1, 1});
  Tick();
  const Snapshot snapshot = game.TakeSnapshot();
  world.DestroyEntity(wall);
  Tick();
  game.Restore(snapshot);
  EXPECT_EQ(physics.CastRay(world, {{}, {1, 0, 0}}).value().entity, wall);
}

TEST_F(Rewinding, SaveFromAnotherVersionIsRebuiltFromItsComponents) {
  game.LoadScene(TUMBLER_SOURCE_DIR "/examples/arena/arena.json");
  Tick(60);
  Game later;
  later.GetState().SetGameVersion("next");
  EXPECT_THAT(later.GetState().LoadFromBytes(game.GetState().SaveToBytes()).notices,
              testing::Contains(testing::HasSubstr("rebuilt")));
  for (int tick = 0; tick < 10; ++tick, Tick()) later.Tick();
  EXPECT_EQ(later.GetPhysics().GetBodyCount(), physics.GetBodyCount());
  for (const auto [entity, pose] : world.GetEntitiesWith<const Transform>().each())
    EXPECT_TRUE(IsNear(later.GetWorld().GetComponent<Transform>(entity).position, pose.position, 0.1f))
        << entity;
}

TEST_F(Rewinding, SaveWhoseMeshHasBeenEditedTakesTheNewMesh) {
  world.Spawn(ColliderComponent{.shapeType = Shape::Mesh,
                                .meshIndex = game.GetAssets().AddMesh("hill", MakePlane(3, 3))});
  Tick();
  Game later;
  later.GetAssets().AddMesh("hill", MakeCube());
  later.GetState().LoadFromBytes(game.GetState().SaveToBytes());
  later.Tick();
  EXPECT_NEAR(later.GetPhysics().CastRay(later.GetWorld(), {{0, 2, 0}, {0, -1, 0}}).value().distance, 1.5,
              1e-3);
}

TEST_F(Rewinding, BlockThatIsCutShortOrTooLargeIsRefused) {
  game.LoadScene(TUMBLER_SOURCE_DIR "/tests/physics/scenes/joints.json");
  Tick(5);
  std::vector<FrozenBlock> blocks;
  const FreezeSystem& freeze = game.GetState().GetFreezeSystem();
  freeze.Freeze(blocks);
  for (std::size_t size = 0; size < blocks[0].bytes.size(); size += 13) {
    const FrozenBlock cut{blocks[0].tag, blocks[0].version, blocks[0].bytes.substr(0, size)};
    EXPECT_THAT([&] { freeze.Thaw({&cut, 1}); }, ThrowsError("Physics"));
    freeze.Thaw(blocks);
  }

  Game small;
  small.GetPhysics().SetLimits({.maxBodies = 2});
  const std::uint64_t hash = small.GetStateHash();
  EXPECT_THAT([&] { small.GetState().LoadFromBytes(game.GetState().SaveToBytes()); },
              ThrowsError("maxBodies"));
  EXPECT_EQ(small.GetStateHash(), hash);
}

}  // namespace
}  // namespace tumbler::test
