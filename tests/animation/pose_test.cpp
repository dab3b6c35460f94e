// What follows from a pose, and what bends it: root motion, IK, attachments, threads and rewinding.

#include "fixture.hpp"
#include "support/determinism.hpp"

namespace tumbler::test {
namespace {

using RootMotion = AnimationTest;
using IK = AnimationTest;
using Followers = AnimationTest;
using Creature = AnimationTest;

TEST_F(RootMotion, MovesTheEntityAlongItsOwnAxesAndLeavesThePoseInPlace) {
  Add({.currentAnimation = "Stride", .rootMotionBone = "Shoulder"}, "arm", {{}, {0, 90, 0}, glm::vec3(2)});
  Tick(150);
  EXPECT_TRUE(IsNear(Get<Transform>().position, {-10, 0, 0}, 1e-3f));
  EXPECT_TRUE(IsNear(At("Shoulder"), {-10, 0.2f, 0}, 1e-3f));
}

TEST_F(RootMotion, FadesWithItsClip) {
  Add({.currentAnimation = "Straight",
       .blendFactor = 0.25f,
       .blendAnimation = "Stride",
       .rootMotionBone = "Shoulder"});
  Tick(120);
  EXPECT_TRUE(IsNear(Get<Transform>().position, {0, 0, -1}, 1e-3f));
}

TEST_F(RootMotion, DrivesACharacterOrABodyUpToAWall) {
  world.Spawn(Transform{{0, -0.5f, 0}}, ColliderComponent{.dimensions = {50, 1, 50}});
  world.Spawn(Transform{{0, 0, -3.5f}}, ColliderComponent{.dimensions = {50, 9, 1}});
  Add({.currentAnimation = "Stride", .rootMotionBone = "Shoulder"}, "arm", {{5, 0.5f, 0}});
  const EntityID body = figure;
  world.AddComponent(body, RigidBodyComponent{.friction = 0, .fixedRotation = true});
  world.AddComponent<ColliderComponent>(body);
  Add({.currentAnimation = "Stride", .rootMotionBone = "Shoulder"});
  world.AddComponent<CharacterControllerComponent>(figure);
  Tick(60);
  EXPECT_NEAR(Get<Transform>().position.z, -2, 0.05f);
  EXPECT_NEAR(world.GetComponent<Transform>(body).position.z, -2, 0.05f);
  Tick(120);
  EXPECT_NEAR(Get<Transform>().position.z, -2.7f, 0.05f);
  EXPECT_NEAR(world.GetComponent<Transform>(body).position.z, -2.5f, 0.05f);
}

TEST_F(RootMotion, IsNotHeldToACharactersSpeedAndStopsWithItsBone) {
  world.Spawn(Transform{{0, -0.5f, 0}}, ColliderComponent{.dimensions = {50, 1, 50}});
  AnimationController& controller =
      Add({.currentAnimation = "Stride", .playbackSpeed = 4, .rootMotionBone = "Shoulder"});
  world.AddComponent<CharacterControllerComponent>(figure);
  Tick(60);
  controller.rootMotionBone.clear();
  Tick(60);
  EXPECT_NEAR(Get<Transform>().position.z, -8, 0.05f);
}

TEST_F(RootMotion, TurnsRoundWithAModelThatFacesPlusZ) {
  AnimationController& controller = Add({.currentAnimation = "Stride",
                                         .layers = {{.currentAnimation = "Bent"}},
                                         .rootMotionBone = "Shoulder",
                                         .facesPlusZ = true});
  Tick(60);
  controller.isPlaying = false;
  controller.time = 0;
  Tick();
  EXPECT_TRUE(IsNear(At("Wrist"), {1, 1, 2}, 1e-3f));
  controller.ik = {{.type = IKGoal::Type::LookAt, .bone = "Wrist", .position = {1, 1, -50}}};
  Tick();
  EXPECT_TRUE(IsNear(At("Tip"), {1.5f, 1, 2}, 1e-3f)) << "it was looking that way already";
}

TEST_F(Followers, AJointWinsItsNameOverAMesh) {
  Model model = MakeArm();
  model.nodes.insert(model.nodes.begin(), {"Elbow"});
  for (Model::Node& node : model.nodes)
    node.parent = node.parent ? std::optional(*node.parent + 1) : std::nullopt;
  model.skins[0].joints = {1, 2, 3, 4};
  model.clips.clear();
  game.GetAssets().AddModel("twins", model);
  Add({}, "twins");
  EXPECT_EQ(At("Elbow"), glm::vec3(0, 1, 0));
}

TEST_F(IK, EndsWithinACentimetreOfAnyReachableGoalAndStretchesNoBone) {
  const Transform place{{5, 1, -2}, {10, 70, 0}, glm::vec3(1.5f)};
  AnimationController& controller = Add({}, "arm", place);
  Random random(1);
  for (int trial = 0; trial < 400; ++trial) {
    const bool isTwoBone = trial % 2 == 0;
    const glm::vec3 direction = glm::normalize(
        glm::vec3(random.Range(-1.0f, 1.0f), random.Range(-1.0f, 1.0f), random.Range(-1.0f, 1.0f)));
    // The first are in line with the straight arm.
    const glm::vec3 goal =
        place.TransformPoint((trial < 8 ? glm::vec3(0, trial < 4 ? 1 : -1, 0) : direction) *
                             random.Range(0.1f, isTwoBone ? 2.0f : 2.5f));
    const char* tip = isTwoBone ? "Wrist" : "Tip";
    controller.ik = {{isTwoBone ? IKGoal::Type::TwoBone : IKGoal::Type::Fabrik, tip, goal}};
    Tick();
    ASSERT_TRUE(IsNear(At(tip), goal, 0.01f)) << trial;
    ASSERT_TRUE(IsNear(At("Shoulder"), place.position, 1e-4f));
    ASSERT_TRUE(IsNear(Bone("Shoulder").TransformPoint({0, 1, 0}), At("Elbow"), 1e-3f));
    ASSERT_TRUE(IsNear(Bone("Elbow").TransformPoint({0, 1, 0}), At("Wrist"), 1e-3f));
  }
}

TEST_F(IK, PointsAtAGoalThatIsOutOfReach) {
  AnimationController& controller =
      Add({.currentAnimation = "Bent", .ik = {{.bone = "Wrist", .position = {0, 0, 9}}}});
  Tick();
  EXPECT_TRUE(IsNear(At("Wrist"), {0, 0, 2}, 1e-3f));
  controller.ik = {{.type = IKGoal::Type::Fabrik, .bone = "Tip", .position = {0, 1, 9}, .chainLength = 2}};
  Tick();
  EXPECT_TRUE(IsNear(At("Tip"), {0, 1, 1.5f}, 1e-3f));
}

TEST_F(IK, ThePoleAimsTheElbowAndTheHandKeepsItsTurn) {
  AnimationController& controller = Add({.currentAnimation = "Bent"});
  for (const glm::vec3 pole : {glm::vec3(0, 0, 1), {0, 0, -1}, {-1, 0, 0}}) {
    controller.ik = {{.bone = "Wrist", .position = {0, 1.2f, 0}, .pole = pole}};
    Tick();
    EXPECT_TRUE(IsNear(At("Elbow"), glm::vec3(0, 0.6f, 0) + 0.8f * pole, 1e-3f));
    EXPECT_TRUE(IsNear(At("Tip"), {-0.5f, 1.2f, 0}, 1e-3f));
  }
}

TEST_F(IK, FollowsATargetByItsWeightUntilThatDies) {
  const EntityID ball = world.Spawn(Transform{{1, 0, 0}});
  Add({.ik = {{.bone = "Wrist", .position = {0, 1, 0}, .target = ball, .weight = 0.5f}}});
  Tick();
  EXPECT_TRUE(IsNear(At("Wrist"), {0.5f, 1.5f, 0}, 1e-3f));
  world.DestroyEntity(ball);
  Tick();
  EXPECT_TRUE(IsNear(At("Wrist"), {0, 2, 0}, 1e-3f));
}

TEST_F(IK, LookAtTurnsOneBoneUpToItsLimit) {
  AnimationController& controller = Add(
      {.currentAnimation = "Bent",
       .ik = {
           {.type = IKGoal::Type::LookAt, .bone = "Wrist", .position = {-1, 1, 7}, .aimAxis = {0, 1, 0}}}});
  Tick();
  EXPECT_TRUE(IsNear(At("Tip"), {-1, 1, 0.5f}, 1e-3f));
  controller.ik[0].maxAngle = 30;
  Tick();
  EXPECT_TRUE(IsNear(At("Tip"), {-1 - 0.25f * std::sqrt(3.0f), 1, 0.25f}, 1e-3f));
}

TEST_F(IK, AChainThatIsTooLongIsReported) {
  Add({.ik = {{.bone = "Elbow"}}});
  Tick(2);
  EXPECT_THAT(TakeErrors(), testing::ElementsAre("entity \"Figure\": its IK needs 2 bones above \"Elbow\""));
}

TEST_F(Followers, AnAttachmentStaysAtItsBoneWhileTheEntityMovesLaterInTheTick) {
  Add({.currentAnimation = "Bent"});
  const EntityID torch = world.Spawn(Transform{}, BoneAttachment{"Wrist", {{0, 0.25f, 0}}});
  Attach(world, torch, figure);
  game.GetSystems().In(Phase::Late).AddSystem("Walk", [](Transform& pose, const AnimationController&) {
    pose.position.z += 1;
  });
  Tick(3);
  EXPECT_TRUE(IsNear(world.GetComponent<Transform>(torch).position, {-1.25f, 1, 3}, 1e-5f));
  Detach(world, torch);
  Tick(2);
  EXPECT_THAT(TakeErrors(), testing::ElementsAre(testing::HasSubstr("needs a parent that has a model")));
}

TEST_F(Followers, RigidNodesFollowTheirClipsAndBonesWhichHaveNoEntities) {
  Model model = MakeArm();
  model.meshes.push_back(MakeCube());
  model.nodes.insert(model.nodes.begin() + 4, {"Sword", 2, {{0, 1, 0}}, 1});
  model.nodes.push_back({"Frame", {}, {{5, 0, 0}}});
  model.nodes.push_back({"Door", 6, {}, 1});
  model.nodes.push_back({"Knob", 7, {{1, 0, 0}}});
  model.clips = {{"Open", {MakeTurns(1, {90, 90}), MakeTurns(7, {45, 135})}}};
  game.GetAssets().AddModel("room", model);
  Add({.currentAnimation = "Open"}, "room", {{0, 0, 3}});
  const auto find = [this](const char* name) {
    return world.GetComponent<Transform>(FindByName(world, name)).position;
  };
  EXPECT_TRUE(IsNear(find("Sword"), {0, 3, 3}, 1e-5f));
  Tick(30);
  EXPECT_TRUE(IsNear(find("Sword"), {-2, 1, 3}, 1e-4f));
  EXPECT_TRUE(IsNear(find("Knob"), {5, 1, 3}, 1e-4f));
  EXPECT_TRUE(FindByName(world, "Elbow").IsNull());
  EXPECT_FALSE(FindBone(world, figure, "Nose"));
}

TEST_F(Creature, HasItsJointsAndClipsAndMovesItsFeetWithoutStretching) {
  AnimationController& controller = Add({.currentAnimation = "Wuson_Walk"}, TUMBLER_CREATURE);
  EXPECT_EQ(game.GetAssets().GetModel(Get<ModelComponent>().meshIndex).skins.at(0).joints.size(), 37U);
  const float shin = glm::distance(At("HindLeg_L_03"), At("HindLeg_L_04"));
  for (const char* clip : {"Wuson_Walk", "Wuson_Run"}) {
    controller.currentAnimation = clip;
    float low = INFINITY;
    float high = -INFINITY;
    for (int tick = 0; tick < 240; ++tick) {
      Tick();
      low = std::min(low, At("HindLeg_L_04").z);
      high = std::max(high, At("HindLeg_L_04").z);
      ASSERT_NEAR(glm::distance(At("HindLeg_L_03"), At("HindLeg_L_04")), shin, 0.01f);
    }
    EXPECT_GT(high - low, 0.3f) << clip;
  }
  const glm::vec3 step = At("ForeLeg_L_01") + glm::vec3(0.1f, -0.4f, -0.2f);
  controller.isPlaying = false;
  controller.ik = {
      {.type = IKGoal::Type::Fabrik, .bone = "ForeLeg_L_05", .position = step, .chainLength = 4}};
  Tick();
  EXPECT_TRUE(IsNear(At("ForeLeg_L_05"), step, 0.01f));
}

TEST(AnimationSystem, WorksInABareManagerAndGivesTheSameOnAnyThreads) {
  const auto run = [](std::size_t threads) {
    World world;
    world.SetResource<AssetLibrary>().AddModel("arm", MakeArm());
    for (int i = 0; i < 100; ++i) {
      world.AddComponent(SpawnModel(world, "arm")[0],
                         AnimationController{.currentAnimation = "Swing",
                                             .playbackSpeed = 0.1f * static_cast<float>(i),
                                             .events = {{"Swing", 0.5f, "middle"}}});
    }
    JobSystem jobs(threads);
    SystemManager systems;
    systems.SetExecutor(&jobs);
    systems.AddSystem<AnimationUpdateSystem>();
    std::pair<std::vector<BonePose>, std::vector<EntityID>> seen;
    systems.AddSystem("Record", [&seen](EventReader<AnimationEvent> events) {
      for (const AnimationEvent& event : events) seen.second.push_back(event.entity);
    });
    for (int tick = 0; tick < 30; ++tick) systems.UpdateAll(world, 0.02f);
    world.GetEntitiesWith<PoseComponent>().each(
        [&seen](const PoseComponent& pose) { seen.first.push_back(pose.bones[2]); });
    return seen;
  };
  const auto serial = run(1);
  EXPECT_EQ(serial.first.size(), 100U);
  EXPECT_GT(serial.second.size(), 200U);
  EXPECT_TRUE(serial == run(4));
}

TEST(AnimationScenes, AreDeterministic) {
  EXPECT_TRUE(IsDeterministic(TUMBLER_SOURCE_DIR "/tests/animation/scenes/troupe.json", 240));
}

}  // namespace
}  // namespace tumbler::test
