#include "fixture.hpp"

namespace tumbler::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST_F(Render, NearCubeHidesAFarOneInEitherOrderUntilItIsHidden) {
  for (const bool isNearFirst : {true, false}) {
    const EntityID first = isNearFirst ? AddCube({0, 0, -3}, kRed) : AddCube({0, 0, -6}, kBlue);
    const EntityID second = isNearFirst ? AddCube({0, 0, -6}, kBlue) : AddCube({0, 0, -3}, kRed);
    Draw();
    EXPECT_TRUE(IsNear(At(), kRed));
    Get<MeshRenderer>(isNearFirst ? first : second).visible = false;
    Draw();
    EXPECT_TRUE(IsNear(At(), kBlue));
    world.DestroyEntity(first);
    world.DestroyEntity(second);
    Draw();
    EXPECT_EQ(FindLit().count, 0);
  }
}

TEST_F(Render, ParkedOrNonFiniteEntityIsUnseenUntilItIsBack) {
  const EntityID cube = AddCube({0, 0, -3}, kRed);
  world.AddComponent<ActiveComponent>(cube, false);
  Draw();
  EXPECT_EQ(FindLit().count, 0);
  Get<ActiveComponent>(cube).isActive = true;
  Get<Transform>(cube).position.x = NAN;
  Draw();
  EXPECT_EQ(FindLit().count, 0);
  Get<Transform>(cube).position.x = 0;
  Draw();
  EXPECT_TRUE(IsNear(At(), kRed));
}

TEST_F(Render, EdgesAreAntiAliased) {
  Get<Transform>(AddCube({0, 0, -2}, kRed)).rotation.z = 10;
  Draw();
  EXPECT_GT(Find([](Pixel pixel) { return pixel.x > 40 && pixel.x < 170; }).count, 80);
}

TEST_F(Render, MirroredMeshStillShowsItsOutside) {
  Get<LightComponent>(sun).intensity = 0.5f;
  const EntityID cube = Add("cube", {{0, 0, -2}});
  Draw();
  const Image plain = picture;
  Get<Transform>(cube).scale.x = -1;
  Draw();
  EXPECT_GT(GetLight(), 0.4f);
  EXPECT_TRUE(IsNear(At(50, 50), GetTexel(plain, 50 * kSide + 50)));
}

TEST_F(Render, ManyCubesTakeOneCallAPassAndAreCulledAndUploadedOnlyWhenTheyMove) {
  Get<LightComponent>(sun).intensity = 1;
  const MeshRenderer renderer{game.GetAssets().LoadMesh("cube"), AddMaterial({})};
  std::vector<EntityID> cubes;
  for (int i = 0; i < 10'000; ++i) {
    const glm::vec3 place(i % 10 - 5, i / 10 % 10 - 5, i < 1000 ? -20 : 20);
    cubes.push_back(world.Spawn(Transform{.position = place, .scale = glm::vec3(0.1f)}, renderer));
  }
  Draw();
  EXPECT_EQ(engine.GetStats().uploadedInstances, cubes.size());
  EXPECT_EQ(engine.CountTriangles(), 12U * 1000);

  Get<Transform>(camera).rotation.y = 180;
  Draw();
  EXPECT_EQ(engine.CountTriangles(), 12U * 9000);
  EXPECT_EQ(engine.GetStats().uploadedInstances, 0U);
  for (const FrameStats::Pass& pass : engine.GetStats().passes) EXPECT_EQ(pass.drawCalls, 1U) << pass.name;

  // Long enough for the Transforms not to be read at all, where the system tells of writes.
  for (int frame = 0; frame < 10; ++frame) Draw();
  Get<Transform>(cubes[77]).position.z = 20;
  Draw();
  EXPECT_EQ(engine.GetStats().uploadedInstances, 1U);
  EXPECT_EQ(engine.CountTriangles(), 12U * 9001);
}

TEST_F(Render, TrianglesFallWithDistanceWhileTheOutlineHolds) {
  const EntityID ball = Add("sphere", {}, {.albedo = {0.5f, 0, 0, 1}, .unlit = true});
  auto& group = world.AddComponent(ball, LODGroupComponent{.crossFadeDuration = 0});
  std::vector<std::size_t> triangles;
  std::vector<int> areas;
  const auto drawAt = [&](float distance) {
    Get<Transform>(ball) = {.position = {0, 0, -distance}, .scale = glm::vec3(distance)};
    Draw();
    triangles.push_back(engine.CountTriangles());
    areas.push_back(FindLit().count);
  };
  for (const float distance : {5.0f, 15.0f, 30.0f, 80.0f}) drawAt(distance);
  EXPECT_LT(triangles[1], triangles[0] / 2);
  EXPECT_LT(triangles[2], triangles[1] * 2 / 3);
  EXPECT_EQ(triangles[3], triangles[2]) << "there are three levels";
  EXPECT_NEAR(areas[2], areas[0], 0.08 * areas[0]);

  group.lodCount = 2;
  drawAt(30);
  EXPECT_EQ(triangles.back(), triangles[1]);
  group.autoGenerate = false;
  drawAt(30);
  EXPECT_EQ(triangles.back(), triangles[0]);
  group.meshes = {"cube"};
  drawAt(30);
  EXPECT_EQ(triangles.back(), 12U);
  world.RemoveComponent<LODGroupComponent>(ball);
  drawAt(30);
  EXPECT_EQ(triangles.back(), triangles[0]);
}

TEST_F(Render, LevelsCrossFadeWithoutHoles) {
  const EntityID shape = Add("sphere", {{0, 0, -2}}, {.albedo = {0.5f, 0, 0, 1}, .unlit = true});
  world.AddComponent(shape, LODGroupComponent{.crossFadeDuration = 0.4f, .meshes = {"cube"}});
  Draw();
  const int ball = Find(kRed).count;
  Get<LODGroupComponent>(shape).distances = {1};
  Draw(0.2);
  const int half = Find(kRed).count;
  for (int x = kMiddle - 10; x < kMiddle + 10; ++x) EXPECT_TRUE(IsNear(At(x), kRed));
  Draw(0.25);
  EXPECT_NEAR(half, (ball + Find(kRed).count) / 2.0, 40);
  EXPECT_EQ(engine.CountTriangles(), 12U);

  Get<LODGroupComponent>(shape).distances = {10};
  Get<MeshRenderer>(shape).meshIndex = game.GetAssets().LoadMesh("plane");
  Draw();
  EXPECT_EQ(engine.CountTriangles(), 512U) << "another mesh does not fade in";
}

TEST_F(Render, MotionIsSmoothedBetweenTicksButAJumpIsNot) {
  const EntityID cube = AddCube({0, 0, -8}, kRed, 0.5f);
  float stride = 1;
  game.GetSystems().AddSystem("Move",
                              [&](Transform& pose, const MeshRenderer&) { pose.position.x += stride; });
  const auto drawAndMeasure = [&](double ticks) {
    Draw(ticks * game.GetStep());
    return (FindLit().min.x + FindLit().max.x + 1) / 2.0 / 8 - 8;
  };
  EXPECT_NEAR(drawAndMeasure(0), 0.0, 0.1);
  EXPECT_NEAR(drawAndMeasure(1.25), 0.25, 0.1);
  EXPECT_NEAR(drawAndMeasure(0.5), 0.75, 0.1);
  EXPECT_NEAR(drawAndMeasure(2.75), 3.5, 0.1);
  stride = -7;
  EXPECT_NEAR(drawAndMeasure(1), -3.0, 0.1);
  stride = 0;
  Get<Transform>(cube).position.x = 1;
  EXPECT_NEAR(drawAndMeasure(0), 1.0, 0.1);
}

TEST_F(Render, RestoreShowsTheEarlierWorld) {
  const EntityID red = AddCube({0, 0, -3}, kRed);
  const Snapshot earlier = game.TakeSnapshot();
  Draw(0.1);
  world.DestroyEntity(red);
  AddCube({0, 0, -3}, kBlue);
  Draw(0.1);
  EXPECT_TRUE(IsNear(At(), kBlue));
  game.Restore(earlier);
  Draw();
  EXPECT_TRUE(IsNear(At(), kRed));
}

TEST_F(Render, DrawingNeverChangesTheStateHash) {
  Game unseen;
  const Snapshot blank = unseen.TakeSnapshot();
  game.Restore(blank);
  for (Game* each : {&game, &unseen}) each->LoadScene(TUMBLER_SOURCE_DIR "/examples/arena/arena.json");
  world.GetResource<Lighting>().shadowMapSize = unseen.GetWorld().GetResource<Lighting>().shadowMapSize = 256;
  render.GetDebugView() = {true, true, true, true, true};
  const RollbackCheck check(game.GetState());
  for (int frame = 0; frame < 4; ++frame) {
    Draw(0.09);
    while (unseen.GetTickCount() < game.GetTickCount()) unseen.Tick();
    EXPECT_EQ(game.GetStateHash(), unseen.GetStateHash());
  }
}

TEST_F(Render, ClothIsDrawnWhereItsVerticesAreFromBothSides) {
  const EntityID cloth = Add("plane", {{0, 0, -2}, {-90, 0, 0}}, {.albedo = {0.5f, 0, 0, 1}, .unlit = true});
  world.AddComponent<SoftBodyComponent>(cloth);
  Draw();
  EXPECT_EQ(Find(kRed).GetSize(), glm::ivec2(32, 32));
  const int top = Find(kRed).min.y;
  for (int tick = 0; tick < 25; ++tick) game.Tick();
  Draw();
  EXPECT_GT(Find(kRed).count, 900);
  EXPECT_GT(Find(kRed).min.y, top + 15);
  world.RemoveComponent<SoftBodyComponent>(cloth);
  Draw();
  EXPECT_EQ(FindLit().count, 0);
}

TEST_F(Render, MissingOrBrokenMeshIsALoudCubeAndReportedOnce) {
  folder.Write("broken.glb", "glTF");
  for (const std::string name : {"broken.glb", "gone.glb"}) {
    const std::string scene = R"({"entities": [{"components": {"Transform": {"position": [0, 0, -2]},
                                  "MeshRenderer": {"mesh": ")" +
                              name + R"("}}}]})";
    const std::vector<EntityID> loaded = game.LoadScene(folder.Write("scene.json", scene));
    Draw();
    Draw();
    EXPECT_TRUE(ShowsPlaceholder());
    EXPECT_THAT(std::exchange(reports, {}), ElementsAre(HasSubstr(name)));
    world.DestroyEntity(loaded[0]);
  }
}

TEST_F(Render, SystemWorksInABareManagerWithABareWorld) {
  World bare;
  bare.Spawn(MeshRenderer{.meshIndex = 0});
  SystemManager systems;
  systems.AddSystem<RenderSystem>(&engine);
  systems.UpdateAll(bare, 0.01f);
  EXPECT_EQ(engine.CountTriangles(), 12U);
  EXPECT_EQ(bare.GetEntityCount(), 1U);
}

TEST_F(Render, MeshChangesAreQueuedOnceWhetherPatchedOrWritten) {
  const std::vector<EntityID> all = world.SpawnMany(1000, MeshRenderer{});
  MaterialChangeReactiveSystem system;
  system.Update(world, 0);
  EXPECT_EQ(system.GetChanges().size(), 1000U);
  world.Patch<MeshRenderer>(all[1], [](MeshRenderer&) {});
  Get<MeshRenderer>(all[2]).materialIndex = 3;
  world.DestroyEntity(all[3]);
  const EntityID heir = world.Spawn(MeshRenderer{});
  system.Update(world, 0);
  using enum Change::Kind;
  EXPECT_THAT(system.GetChanges(), ElementsAre(Change{all[1], Patched}, Change{all[2], Patched},
                                               Change{all[3], Removed}, Change{heir, Added}));
  system.Update(world, 0);
  EXPECT_TRUE(system.GetChanges().empty());
}

}  // namespace
}  // namespace tumbler::test
