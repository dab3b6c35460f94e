#include "fixture.hpp"

namespace tumbler::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

bool IsInk(Pixel pixel) { return pixel.x > 100; }

TEST_F(Render, PointAtHalfTheFieldOfViewLandsOnTheTopEdge) {
  Get<Camera>(camera) = {.isActive = true};
  engine.SetSize({200, 100});
  Transform& card = Get<Transform>(AddCube({}, kRed)) = {.scale = {1, 1, 1e-3f}};
  // A metre is 7 pixels there. First its top is at 35 degrees, and then its bottom.
  card.position = {0, 10 * Tan(35) - 0.5f, -10};
  Draw();
  EXPECT_EQ(Find(kRed).min.y, 0);
  EXPECT_NEAR(Find(kRed).GetSize().y, 7, 1);
  card.position.y += 1;
  Draw();
  EXPECT_EQ(FindLit().count, 0);
}

TEST_F(Render, NearAndFarPlanesClip) {
  AddCube({0, 0, -2}, kRed);
  AddCube({0, 0, -900}, kBlue, 100);
  Get<Camera>(camera).nearPlane = 3;
  Draw();
  EXPECT_TRUE(IsNear(At(), kBlue));
  Get<Camera>(camera).farPlane = 800;
  Draw();
  EXPECT_EQ(FindLit().count, 0);
}

TEST_F(Render, OneCameraDrawsEachViewportAndASmallOneLiesOnTop) {
  const auto addCamera = [&](float x, glm::vec4 viewport, Pixel color) {
    AddCube({x, 0, -2}, color);
    return world.Spawn(Transform{{x, 0, 0}}, Camera{.isActive = true, .viewport = viewport});
  };
  Get<Camera>(camera).isActive = false;
  const EntityID inset = addCamera(300, {0.4f, 0, 0.2f, 0.2f}, kBlue);
  const EntityID left = addCamera(0, {0, 0, 0.5f, 1}, kRed);
  addCamera(100, {0.5f, 0, 0.5f, 1}, kGreen);
  addCamera(200, {0, 0, 0.5f, 1}, kRed + kBlue);
  Draw();
  EXPECT_TRUE(IsNear(At(32), kRed));
  EXPECT_TRUE(IsNear(At(96), kGreen));
  EXPECT_TRUE(IsNear(At(kMiddle, 13), kBlue));
  ASSERT_EQ(render.GetViews().size(), 3U);
  EXPECT_EQ(render.GetViews().back().entity, inset);
  EXPECT_TRUE(render.GetViews()[1].Contains({96, 64}));
  EXPECT_EQ(render.GetViews()[1].GetRay({96, 64}).direction, glm::vec3(0, 0, -1));

  world.AddComponent<ActiveComponent>(left, false);
  Draw();
  EXPECT_TRUE(IsNear(At(32), kRed + kBlue));
}

TEST_F(Render, ViewDrawsOnlyWhatSharesABitWithItsMask) {
  const EntityID solid = AddCube({0, 0, -3}, kRed);
  const EntityID glass = AddCube({2, 0, -3}, kBlue);
  GetMaterial(glass).blend = Material::Blend::Blend;
  const EntityID text = world.Spawn(Transform{{-2, 0, -3}}, Text3DComponent{"WWW"});
  for (const EntityID entity : {solid, glass, text}) world.AddComponent<VisibilityMaskComponent>(entity, 2U);
  auto& mask = world.AddComponent<CameraDrawMaskComponent>(camera, 3U);
  Draw();
  EXPECT_GT(Find(kRed).count, 0);
  EXPECT_GT(Find(kBlue).count, 0);
  EXPECT_LT(FindLit().min.x, 20);
  mask.drawMask = 1;
  Draw();
  EXPECT_EQ(FindLit().count, 0);
}

TEST_F(Render, CameraThatCannotBeUsedIsReportedByName) {
  world.AddComponent<NameComponent>(camera, "Eye");
  Get<Camera>(camera).nearPlane = 0;
  Draw();
  Draw();
  EXPECT_THAT(std::exchange(reports, {}), ElementsAre(HasSubstr("\"Eye\": its Camera's nearPlane")));
}

TEST_F(Render, WorldWithNoCameraOrLightIsFramedAndLitAtAnySize) {
  for (const EntityID entity : {camera, sun}) world.DestroyEntity(entity);
  const EntityID model = Add("cube", {}, {.albedo = {0.8f, 0, 0, 1}});
  const std::uint64_t entities = world.GetEntityCount();
  for (const float size : {0.001f, 1.0f, 5000.0f}) {
    Get<Transform>(model) = {.position = glm::vec3(3 * size), .scale = glm::vec3(size)};
    render.GetOrbitCamera() = {};
    Draw();
    EXPECT_GT(GetLight(kMiddle - 10), 0.2f) << size;
    EXPECT_GT(FindLit().GetSize().x, kSide * 2 / 3);
    EXPECT_GT(std::min(FindLit().min.x, FindLit().min.y), 0);
    EXPECT_LT(std::max(FindLit().max.x, FindLit().max.y), kSide - 1);
  }
  EXPECT_EQ(world.GetEntityCount(), entities);

  const Patch framed = FindLit();
  render.GetOrbitCamera().Zoom(-5);
  Draw();
  const Patch far = FindLit();
  EXPECT_NEAR(far.GetSize().x, framed.GetSize().x / 2.0, 3);
  render.GetOrbitCamera().Pan({0.25f, 0});
  Draw();
  EXPECT_NEAR(FindLit().min.x, far.min.x + 32, 3);
}

TEST_F(Render, ForcedOrbitCameraFollowsItsTarget) {
  const EntityID target = AddCube({50, 0, 0}, kRed);
  AddCube({}, kBlue);
  render.ForceOrbitCamera(true, target);
  Draw();
  EXPECT_TRUE(IsNear(At(), kRed, 60));
  Get<Transform>(target).position.y = 20;
  Draw();
  EXPECT_EQ(render.GetOrbitCamera().target, glm::vec3(50, 20, 0));
}

TEST_F(Render, MeasuredTextMatchesItsPixelsOnScreenAndInTheWorld) {
  const auto drawOnScreen = [&](const char* text) {
    const TextLayout layout = engine.GetFonts().Layout(text, {.size = 24});
    engine.GetOverlay().AddText(layout, glm::vec2(10, 40), glm::vec4(1));
    Draw();
    EXPECT_NEAR(Find(IsInk).GetSize().x, layout.size.x, 3) << text;
    return Find(IsInk);
  };
  const Patch wide = drawOnScreen("WWW");
  EXPECT_NEAR(FindLit().GetSize().x, engine.GetFonts().Measure("WWW", {.size = 24}).x, 2);
  EXPECT_LT(drawOnScreen("é").min.y, drawOnScreen("e").min.y - 3);

  world.Spawn(Transform{{0, 0, -2}}, Text3DComponent{.text = "WWW", .size = 0.75f});
  Draw();
  EXPECT_NEAR(Find(IsInk).GetSize().x, wide.GetSize().x, 2);
  EXPECT_NEAR(Find(IsInk).min.x + Find(IsInk).max.x, kSide - 1, 2);
}

TEST_F(Render, WorldTextFollowsItsFieldsAndHidesBehindMeshes) {
  const EntityID label = world.Spawn(
      Transform{{0, 0, -2}}, Text3DComponent{.text = "WW WW", .color = {0.5f, 0, 0, 1}, .size = 0.4f});
  Draw();
  const Patch line = Find(IsInk);
  EXPECT_GT(Find(kRed).count, 20);
  auto& text = Get<Text3DComponent>(label);
  text.alignment = TextAlignment::Left;
  text.maxWidth = 1;
  Draw();
  EXPECT_NEAR(Find(IsInk).min.x, kMiddle, 1);
  EXPECT_GT(Find(IsInk).GetSize().y, 2 * line.GetSize().y);

  Get<Transform>(label).rotation.y = 90;
  Draw();
  EXPECT_EQ(FindLit().count, 0);
  text.faceCamera = true;
  text.font = PathToUtf8(folder.GetPath() / "gone.ttf");
  Draw();
  EXPECT_GT(Find(IsInk).count, 100);
  EXPECT_THAT(std::exchange(reports, {}), ElementsAre(HasSubstr("gone.ttf")));
  AddWall({.albedo = {0, 0, 0.5f, 1}, .unlit = true}, 1);
  Draw();
  EXPECT_EQ(Find(IsInk).count, 0);
}

TEST_F(Render, EachDebugViewDrawsItsOwnShapes) {
  const Transform ahead{{0, 0, -4}};
  world.Spawn(ahead,
              ColliderComponent{.shapeType = ColliderComponent::ShapeType::Capsule, .dimensions = {1, 3, 1}});
  world.Spawn(ahead,
              TriggerVolumeComponent{.shape = TriggerVolumeComponent::Shape::AABB, .extents = {2, 1, 0}});
  world.Spawn(ahead, SplineComponent{{{-3, 0, 0}, {0, 2, 0}, {3, 0, 0}}});
  const auto measure = [&](const DebugView& debug) {
    render.GetDebugView() = debug;
    Draw();
    return glm::vec2(FindLit().GetSize());
  };
  EXPECT_EQ(measure({}), glm::vec2(0));
  EXPECT_LE(glm::distance(measure({.colliders = true}), {17, 49}), 2);
  EXPECT_LE(glm::distance(measure({.triggers = true}), {65, 33}), 2);
  EXPECT_LE(glm::distance(measure({.splines = true}), {99, 35}), 3);
  world.Spawn(ahead, NavLinkComponent{.endOffset = {1, 2, 0}});
  EXPECT_LE(glm::distance(measure({.navigation = true}), {17, 33}), 2);
  measure({.frameTimes = true});
  EXPECT_GT(Find([](Pixel pixel) { return pixel.z > 128; }).count, 100) << "its caption";
}

TEST_F(Render, RealModelIsDrawnWithItsOwnTexture) {
  for (const EntityID entity : {camera, sun}) world.DestroyEntity(entity);
  game.LoadScene("/usr/share/assimp/models/glTF2/BoxTextured-glTF-Binary/BoxTextured.glb");
  Draw();
  EXPECT_GT(Find([](Pixel pixel) { return pixel.z > pixel.x + 40; }).count, 300);
  EXPECT_GT(Find([](Pixel pixel) { return pixel.y > pixel.z + 30; }).count, 300);
}

}  // namespace
}  // namespace tumbler::test
