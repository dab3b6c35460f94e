#include "fixture.hpp"

namespace tumbler::test {
namespace {

using Mode = RagdollComponent::Mode;

class Ragdoll : public AnimationTest {
 public:
  Ragdoll() { world.Spawn(Transform{{0, -0.5f, 0}}, ColliderComponent{.dimensions = {100, 1, 100}}); }

  RagdollComponent& AddFigure(RagdollComponent ragdoll, const char* model = kGuard, const char* clip = "Idle",
                              const Transform& pose = {}) {
    Add({.currentAnimation = clip}, model, pose);
    return world.AddComponent(figure, std::move(ragdoll));
  }

  /// The furthest that a limb is from where its joint holds it.
  float GetWidestGap() {
    float widest = 0;
    world.GetEntitiesWith<PhysicsJointComponent, Transform>().each(
        [&](const PhysicsJointComponent& joint, const Transform& pose) {
          const glm::vec3 socket = world.GetComponent<Transform>(joint.other)
                                       .TransformPoint(joint.rest.value_or(JointRest{}).otherPosition);
          widest = std::max(widest, glm::distance(socket, pose.position));
        });
    return widest;
  }

  std::size_t CountLimbs() { return world.GetEntitiesWith<RagdollLimb>().Count(); }
};

TEST_F(Ragdoll, AStandingFigureLiesOnTheFloorWithinThreeSecondsAndHoldsTogether) {
  RagdollComponent& ragdoll = AddFigure({});
  Tick(10);
  EXPECT_EQ(CountLimbs(), 0U);
  EXPECT_GT(At("Head").y, 1.4f);
  const float thigh = glm::distance(At("Thigh.L"), At("Shin.L"));
  ragdoll.mode = Mode::Physics;
  for (int tick = 0; tick < 180; ++tick) {
    Tick();
    ASSERT_LT(GetWidestGap(), 0.02f) << tick;
  }
  EXPECT_GE(CountLimbs(), 11U);
  for (const char* bone : {"Head", "Chest", "Hips", "Hand.L", "Foot.R"})
    EXPECT_THAT(At(bone).y, testing::AllOf(testing::Gt(0), testing::Lt(0.35f))) << bone;
  EXPECT_NEAR(glm::distance(At("Thigh.L"), At("Shin.L")), thigh, 0.02f);
}

TEST_F(Ragdoll, BlendsInAndOutAtItsOwnRates) {
  RagdollComponent& ragdoll = AddFigure({.mode = Mode::Physics, .blendInTime = 1, .blendOutTime = 2});
  Tick(30);
  EXPECT_NEAR(ragdoll.weight, 0.5f, 0.04f);
  Tick(60);
  ragdoll.mode = Mode::Animated;
  Tick(30);
  EXPECT_NEAR(ragdoll.weight, 0.75f, 0.02f);
}

TEST_F(Ragdoll, TheCreatureFallsOverWithNoBonesListed) {
  RagdollComponent& ragdoll = AddFigure({}, TUMBLER_CREATURE, "Wuson_Walk");
  Tick(10);
  const float standing = At("Spine_Front03").y;
  ragdoll.mode = Mode::Physics;
  ragdoll.impulses.push_back({"Spine_Front03", {150, 0, 0}});
  Tick(180);
  EXPECT_THAT(At("Spine_Front03").y, testing::AllOf(testing::Gt(0), testing::Lt(0.6f * standing)));
  EXPECT_LT(GetWidestGap(), 0.02f);
  ragdoll.mode = Mode::Animated;
  Tick(40);
  EXPECT_NEAR(Get<Transform>().position.y, 0, 0.03f) << "though its lower legs are no limbs";
}

TEST_F(Ragdoll, PassesThroughWhatWearsItAndWhatItWears) {
  const EntityID wearer = world.Spawn(Transform{{0, 0.9f, 0}}, RigidBodyComponent{.fixedRotation = true},
                                      ColliderComponent{.dimensions = {0.6f, 1.8f, 0.6f}});
  RagdollComponent& ragdoll = AddFigure({.mode = Mode::Blended});
  Attach(world, figure, wearer);
  Tick(60);
  ragdoll.mode = Mode::Physics;
  Tick(180);
  EXPECT_LT(At("Head").y, 0.35f);
  EXPECT_TRUE(IsNear(world.GetComponent<Transform>(wearer).position, {0, 0.9f, 0}, 0.03f));
  EXPECT_TRUE(IsNear(Get<Transform>().position, {}, 0.03f));

  AddFigure({.mode = Mode::Physics}, kGuard, "Idle", {{10, 0, 0}});
  Attach(world,
         world.Spawn(Transform{}, BoneAttachment{"Head"}, ColliderComponent{.dimensions = glm::vec3(0.3f)}),
         figure);
  Tick(180);
  EXPECT_TRUE(IsNear(At("Hips"), {10, 0, 0}, 1.2f));
  EXPECT_LT(At("Head").y, 0.35f);
}

TEST_F(Ragdoll, ALimpOneGoesWhereItIsPut) {
  RagdollComponent& ragdoll = AddFigure({.mode = Mode::Physics});
  Tick(120);
  Get<Transform>().position = {20, 0, 0};
  Tick(2);
  EXPECT_TRUE(IsNear(At("Hips"), {20, 0, 0}, 0.4f));
  Get<Transform>().position = {-20, 0, 0};
  ragdoll.mode = Mode::Animated;
  Tick();
  EXPECT_TRUE(IsNear(At("Hips"), {-20, 0, 0}, 0.4f));
}

TEST_F(Ragdoll, AnObserverMayTakeItAway) {
  world.OnAdd<LimpComponent>(
      [](World& own, EntityID entity) { own.RemoveComponent<RagdollComponent>(entity); });
  AddFigure({.mode = Mode::Physics});
  Tick(5);
  EXPECT_EQ(CountLimbs(), 0U);
}

TEST_F(Ragdoll, BlendsInAndOutInItsTimesAndGetsUpWhereItLies) {
  RagdollComponent& ragdoll = AddFigure({.mode = Mode::Physics, .impulses = {{"Chest", {250, 0, 0}}}});
  world.AddComponent<CharacterControllerComponent>(figure);
  Tick(10);
  EXPECT_NEAR(ragdoll.weight, 0.5f, 0.001f);
  EXPECT_FALSE(world.HasComponent<CharacterControllerComponent>(figure));
  Tick(170);
  const glm::vec3 hips = At("Hips");
  EXPECT_GT(hips.x, 1);
  EXPECT_TRUE(IsNear(Get<Transform>().position, {hips.x, 0, hips.z}, 0.05f));

  ragdoll.mode = Mode::Animated;
  for (int tick = 1; tick <= 40; ++tick) {
    const glm::vec3 head = At("Head");
    Tick();
    ASSERT_TRUE(IsNear(At("Head"), head, 0.15f)) << tick;
    if (tick == 15) {
      EXPECT_NEAR(ragdoll.weight, 0.5f, 0.001f);
    }
  }
  EXPECT_EQ(CountLimbs(), 0U);
  EXPECT_GT(At("Head").y, 1.4f);
  EXPECT_TRUE(IsNear(Get<Transform>().position, {hips.x, 0, hips.z}, 0.1f));
  EXPECT_EQ(Get<CharacterControllerComponent>().groundState,
            CharacterControllerComponent::GroundState::OnGround);
}

TEST_F(Ragdoll, KeepsTheSpeedThatItHadAndSharesOutItsMass) {
  RagdollComponent& ragdoll = AddFigure({.mass = 50}, kGuard, "Idle", {{0, 50, 0}});
  game.GetSystems().AddSystem("Run", [](Transform& pose, const RagdollComponent&, Without<LimpComponent>) {
    pose.position.x += 0.1f;
  });
  Tick(5);
  ragdoll.mode = Mode::Physics;
  ragdoll.impulses.push_back({"", {0, 0, 100}});
  Tick(3);
  glm::vec3 momentum(0.0f);
  world.GetEntitiesWith<RigidBodyComponent>().each(
      [&](const RigidBodyComponent& body) { momentum += body.mass * body.linearVelocity; });
  EXPECT_NEAR(momentum.x, 50 * 6, 5);
  EXPECT_NEAR(momentum.z, 100, 5);
}

TEST_F(Ragdoll, BlendedFlinchesByItsWeightAndRecoversByItsStiffness) {
  const auto flinch = [this](float weight, float stiffness) {
    RagdollComponent& ragdoll =
        AddFigure({.mode = Mode::Blended, .blendWeight = weight, .stiffness = stiffness});
    world.AddComponent<CharacterControllerComponent>(figure);
    Get<AnimationController>().isPlaying = false;
    Tick();
    const glm::vec3 head = At("Head");
    Tick(60);
    EXPECT_TRUE(IsNear(At("Head"), head, 0.01f));
    ragdoll.impulses.push_back({"Head", {0, 0, 40}});
    float furthest = 0;
    for (int tick = 0; tick < 150; ++tick) {
      Tick();
      furthest = std::max(furthest, At("Head").z - head.z);
    }
    EXPECT_TRUE(IsNear(At("Head"), head, 0.01f));
    world.DestroyEntity(figure);
    return furthest;
  };
  const float full = flinch(1, 12);
  EXPECT_GT(full, 0.03f);
  EXPECT_NEAR(flinch(0.5f, 12) / full, 0.5f, 0.1f);
  EXPECT_GT(flinch(1, 5) / full, 1.5f);
  EXPECT_EQ(CountLimbs(), 0U);
}

TEST_F(Ragdoll, OnlyThePhysicalBonesGoLimp) {
  AddFigure({.mode = Mode::Physics,
             .bones = {{"Shoulder"}, {.bone = "Elbow", .swingLimit = 180}},
             .physicalBones = {"Elbow"}},
            "arm", "Lean", {{0, 2, 0}});
  Tick(1000);  // Until it has stopped swinging.
  EXPECT_NEAR(Bone("Shoulder").rotation.z, 30, 0.01f);
  EXPECT_TRUE(IsNear(At("Wrist"), At("Elbow") - glm::vec3(0, 1, 0), 0.05f));
  EXPECT_EQ(Get<Transform>().position, glm::vec3(0, 2, 0));
}

TEST_F(Ragdoll, LimitsAreMeasuredFromTheRestPose) {
  RagdollComponent::Bone elbow{.bone = "Elbow", .swingLimit = 60};
  const auto sag = [&](float tilt) {
    AddFigure({.mode = Mode::Physics, .bones = {{"Shoulder"}, elbow}, .physicalBones = {"Elbow"}}, "arm",
              "Lean", {{0, 5, 0}, {0, 0, tilt}});
    Tick(200);
    const float bend = GetBend() - Bone("Shoulder").rotation.z;
    world.DestroyEntity(figure);
    return bend;
  };
  EXPECT_NEAR(sag(0), 60, 2);
  elbow = {.bone = "Elbow", .minLimit = -10, .maxLimit = 100, .hingeAxis = {0, 0, 1}};
  EXPECT_NEAR(sag(0), 100, 2);
  EXPECT_NEAR(sag(-120), -10, 2);
}

TEST_F(Ragdoll, ListedSizesAreUsedAtTheEntitysScaleAndOnItsLayers) {
  RagdollComponent& ragdoll =
      AddFigure({.mode = Mode::Physics, .bones = {{"Shoulder", 0.25f, 3}}, .layer = 4, .layerMask = 1}, "arm",
                "", {{0, 1, 0}, {0, 0, 80}, glm::vec3(2)});
  Tick(200);
  EXPECT_NEAR(At("Elbow").y, 0.5f, 0.03f);
  const auto& collider = world.GetComponent<ColliderComponent>(ragdoll.limbs.at(0));
  EXPECT_EQ(collider.dimensions.y, 6);
  EXPECT_EQ(collider.layer, 4U);
  EXPECT_EQ(collider.layerMask, 1U);
}

TEST_F(Ragdoll, LeavesNothingBehindAndSurvivesLosingALimb) {
  RagdollComponent& ragdoll = AddFigure({.mode = Mode::Physics});
  world.AddComponent<CharacterControllerComponent>(figure);
  Tick(10);
  const std::size_t count = CountLimbs();
  world.DestroyEntity(ragdoll.limbs.back());
  game.GetPhysics().SetErrorHandler([](const EntityError&) {});
  Tick(10);
  EXPECT_EQ(CountLimbs(), count);

  world.AddComponent(figure, ActiveComponent{false});
  Tick();
  const glm::vec3 parked = world.GetComponent<Transform>(ragdoll.limbs[0]).position;
  Tick(10);
  EXPECT_EQ(world.GetComponent<Transform>(ragdoll.limbs[0]).position, parked);

  world.RemoveComponent<RagdollComponent>(figure);
  Tick();
  EXPECT_EQ(CountLimbs(), 0U);
  EXPECT_TRUE(world.HasComponent<CharacterControllerComponent>(figure));
}

TEST_F(Ragdoll, GoesOnThroughAnOriginShift) {
  AddFigure({.mode = Mode::Blended, .blendWeight = 1});
  Get<AnimationController>().isPlaying = false;
  Tick(30);
  const glm::vec3 hand = At("Hand.L");
  ShiftOrigin(world, {0.5f, 0, 0});
  Tick(2);
  EXPECT_TRUE(IsNear(At("Hand.L"), hand - glm::vec3(0.5f, 0, 0), 0.005f));
}

TEST_F(Ragdoll, ARewindToBeforeOrDuringTheFallRepeatsIt) {
  RagdollComponent& ragdoll = AddFigure({}, kGuard, "Run");
  world.AddComponent<CharacterControllerComponent>(figure).moveInput = {0, 0, -1};
  Tick(10);
  ragdoll.mode = Mode::Physics;
  for (const int wait : {0, 1, 1, 20}) {
    Tick(wait);
    const Snapshot snapshot = game.TakeSnapshot();
    const glm::vec3 head = At("Head");
    Tick(60);
    const std::uint64_t hash = game.GetStateHash();
    game.Restore(snapshot);
    EXPECT_EQ(At("Head"), head);
    Tick(60);
    EXPECT_EQ(game.GetStateHash(), hash);
    game.Restore(snapshot);
  }
}

TEST_F(Ragdoll, AnUnknownBoneIsReportedOnceAndTheAnimationGoesOn) {
  AddFigure({.mode = Mode::Physics, .bones = {{"Sholder"}}}, "arm", "Swing");
  Tick(20);
  EXPECT_THAT(
      TakeErrors(),
      testing::ElementsAre("entity \"Figure\": there is no bone \"Sholder\"; did you mean \"Shoulder\"?"));
  EXPECT_NEAR(GetBend(), 30, 0.01f);
  EXPECT_EQ(CheckAnimations(world).size(), 1U);
}

}  // namespace
}  // namespace tumbler::test
