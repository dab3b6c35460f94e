#include "fixture.hpp"
#include "support/arm_model.hpp"

namespace tumbler::test {
namespace {

/// The arm stands 2 m from the camera, with its elbow in the middle of the picture: 32 pixels to a metre.
class Skinning : public Render {
 public:
  Skinning() { game.GetAssets().AddModel("arm", MakeArm()); }

  AnimationController& AddArm(AnimationController controller, const Transform& pose = {{0, -1, -2}},
                              const Material& material = {.albedo = {0.5f, 0, 0, 1}, .unlit = true}) {
    const std::vector<EntityID> entities = SpawnModel(world, "arm", pose);
    Get<MeshRenderer>(entities.at(1)).materialIndex = AddMaterial(material);
    return world.AddComponent(entities[0], std::move(controller));
  }

  /// Ticks twice, so that the last two poses are alike.
  void Settle() {
    Draw(1.001 / 60);
    Draw(1.0 / 60);
  }
};

TEST_F(Skinning, AnEvenBlendMovesTheSkinBy45Degrees) {
  AnimationController& controller = AddArm({.currentAnimation = "Straight", .blendAnimation = "Bent"});
  Draw();
  EXPECT_TRUE(IsNear(At(kMiddle, kMiddle - 28), kRed)) << "it is drawn at rest before it is posed";
  controller.blendFactor = 0.5f;
  Settle();
  EXPECT_TRUE(IsNear(At(kMiddle - 20, kMiddle - 20), kRed));
  EXPECT_TRUE(IsNear(At(kMiddle, kMiddle - 28), kBlack));
  EXPECT_TRUE(IsNear(At(kMiddle - 28, kMiddle), kBlack));
  EXPECT_TRUE(IsNear(At(kMiddle, kMiddle + 28), kRed));
}

TEST_F(Skinning, AMorphTargetWidensTheSkinBeforeItIsBent) {
  AnimationController& controller = AddArm({.currentAnimation = "Bent"});
  const auto measure = [this] {
    Settle();
    int count = 0;
    for (int y = 0; y < kSide; ++y) count += At(kMiddle - 24, y) != kBlack ? 1 : 0;
    return count;
  };
  EXPECT_NEAR(measure(), 7, 1);
  controller.morphWeights["Fat"] = 1;
  EXPECT_NEAR(measure(), 20, 2);
}

TEST_F(Skinning, TurnsNormalsAndCastsTheShadowOfThePose) {
  Get<LightComponent>(sun).intensity = 1;
  Get<Transform>(sun).rotation = {-45, 0, 0};
  Get<LightComponent>(sun).castShadows = true;
  const EntityID wall = AddWall({}, 3);
  AnimationController& controller = AddArm({.currentAnimation = "Straight"}, {{0, -1, -2}}, {});
  Settle();
  // The bent forearm's shadow falls a metre lower on the wall, where a metre is 21 pixels.
  const float lit = GetLight(kMiddle - 15, kMiddle + 21);
  controller.currentAnimation = "Bent";
  controller.fadeDuration = 0;
  Settle();
  EXPECT_GT(lit, 0.1f);
  EXPECT_LT(GetLight(kMiddle - 15, kMiddle + 21), 0.1f * lit);

  // The end of the forearm, which faced up, is turned to face a level sun.
  world.DestroyEntity(wall);
  Get<Transform>(sun).rotation = {};
  controller.ik = {{.type = IKGoal::Type::LookAt, .bone = "Elbow", .aimAxis = {0, 1, 0}}};
  Settle();
  EXPECT_GT(GetLight(), lit);
}

TEST_F(Skinning, IsCulledByWhereThePoseIs) {
  for (const Material::Blend blend : {Material::Blend::Opaque, Material::Blend::Blend}) {
    // At rest it is behind the camera, and its clip carries it 2 m forward.
    AddArm({.currentAnimation = "Stride", .isPlaying = false, .loop = false, .time = 1}, {{0, -1, 1}},
           {.albedo = {0.5f, 0, 0, 1}, .blend = blend, .unlit = true});
    Settle();
    EXPECT_TRUE(IsNear(At(), kRed));
    for (const EntityID entity : world.GetEntitiesWith<ModelComponent>()) world.DestroyEntity(entity);
    Draw();
    EXPECT_TRUE(IsNear(At(), kBlack));
  }
}

TEST_F(Skinning, IsSmoothedBetweenTicksWithoutChangingTheState) {
  AddArm({.currentAnimation = "Swing", .playbackSpeed = 60, .loop = false, .time = -1}).isPlaying = false;
  Settle();
  world.GetEntitiesWith<AnimationController>().each(
      [](AnimationController& controller) { controller.isPlaying = true; });
  Draw(1.0 / 60);
  const std::uint64_t hash = game.GetStateHash();
  Draw(0.5 / 60);
  EXPECT_TRUE(IsNear(At(kMiddle - 20, kMiddle - 20), kRed));
  EXPECT_EQ(game.GetStateHash(), hash);
}

TEST_F(Skinning, ManyPosesOfOneMeshTakeOneDrawCall) {
  for (int i = 0; i < 50; ++i)
    AddArm({.currentAnimation = "Swing", .time = 0.02f * static_cast<float>(i)},
           {{0.2f * static_cast<float>(i) - 5, 0, -8}});
  world.GetEntitiesWith<MeshRenderer>().each([](MeshRenderer& renderer) { renderer.materialIndex = -1; });
  Get<LightComponent>(sun).intensity = 1;
  Settle();
  EXPECT_GT(FindLit().GetSize().x, 80);
  EXPECT_EQ(std::ranges::max(engine.GetStats().passes, {}, &FrameStats::Pass::drawCalls).drawCalls, 1U);
}

TEST_F(Skinning, TheCreatureWalks) {
  Get<LightComponent>(sun).intensity = 3;
  const EntityID creature = SpawnModel(world, TUMBLER_CREATURE, {{0, -0.7f, -2.2f}, {0, 90, 0}})[0];
  Draw();
  const int area = FindLit().count;
  world.AddComponent(creature, AnimationController{.currentAnimation = "Wuson_Run"});
  for (int frame = 0; frame < 4; ++frame) {
    const Image before = picture;
    Draw(0.2);
    EXPECT_NEAR(FindLit().count, area, 0.2 * area);
    EXPECT_NE(picture.levels, before.levels);
  }
}

}  // namespace
}  // namespace tumbler::test
