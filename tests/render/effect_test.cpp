#include "fixture.hpp"

namespace tumbler::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr glm::vec4 kHalfRed{0.5f, 0, 0, 1};
constexpr glm::vec4 kHalfGreen{0, 0.5f, 0, 1};
constexpr glm::vec4 kHalfBlue{0, 0, 0.5f, 1};
const Material kUnlitBlack{.albedo = {0, 0, 0, 1}, .unlit = true};

/// Fog of 0.5 red before a black wall, so that a pixel's light is half its share of fog.
class Fogged : public Render {
 public:
  float GetShareAt(float distance) {
    world.DestroyEntity(m_wall);
    m_wall = AddWall(kUnlitBlack, distance);
    Draw();
    return 2 * GetLight();
  }

  Fog& fog = world.SetResource(Fog{.color = kHalfRed});

 private:
  EntityID m_wall;
};

TEST_F(Fogged, EachModeThickensWithDistanceByItsLaw) {
  EXPECT_NEAR(GetShareAt(100), 0.63f, 0.02f);
  fog.mode = Fog::Mode::ExponentialSquared;
  EXPECT_NEAR(GetShareAt(50), 0.22f, 0.02f);
  fog.mode = Fog::Mode::Linear;
  EXPECT_EQ(GetShareAt(19), 0);
  EXPECT_NEAR(GetShareAt(110), 0.5f, 0.02f);
  EXPECT_NEAR(GetShareAt(210), 1, 0.02f);
}

TEST_F(Fogged, HeightFogThinsAboveItsBaseThroughOriginShifts) {
  fog = {.mode = Fog::Mode::Height, .color = kHalfRed, .baseHeight = -10, .heightFalloff = 0.1f};
  EXPECT_NEAR(GetShareAt(100), 1 - std::exp(-std::exp(-1.0f)), 0.02f);
  EXPECT_GT(GetLight(kMiddle, kMiddle + 8), GetLight(kMiddle, kMiddle - 8) + 0.1f);
  const Image before = picture;
  ShiftOrigin(world, {0, 32, 0});
  Draw();
  EXPECT_TRUE(IsNear(At(), GetTexel(before, kMiddle * kSide + kMiddle)));
}

TEST_F(Fogged, VolumetricFogIsDarkerInAShadow) {
  fog = {.mode = Fog::Mode::Volumetric, .color = kHalfRed, .density = 0.03f, .heightFalloff = 0};
  Get<LightComponent>(sun).intensity = 1;
  Get<Transform>(sun).rotation.x = -90;
  Add("cube", {.position = {-20, 30, -20}, .scale = {40, 1, 60}}, kUnlitBlack);
  GetShareAt(20);
  EXPECT_LT(GetLight(kMiddle - 30), 0.5f * GetLight(kMiddle + 30));
  fog.mode = Fog::Mode::Height;
  Draw();
  EXPECT_NEAR(GetLight(kMiddle - 30), GetLight(kMiddle + 29), 0.01f);
}

TEST_F(Fogged, TheSkyIsSeenThroughItsThicknessAndCanTintIt) {
  Get<Transform>(camera).rotation.x = 90;
  Draw();
  EXPECT_NEAR(2 * GetLight(), 1 - std::exp(-0.5f), 0.02f);
  fog.thickness = 0;
  Draw();
  EXPECT_EQ(At(), kBlack);

  Get<Transform>(camera).rotation.x = 0;
  Get<SkyboxComponent>(sky).color = kHalfBlue;
  fog.skyTint = 1;
  GetShareAt(900);
  EXPECT_TRUE(IsNear(At(), kBlue));
}

TEST_F(Fogged, ItHidesWhatGlowsWithoutGlowingItself) {
  fog.color = {};
  world.Spawn(Transform{{0, 0, -100}}, BillboardComponent{.size = {40, 40},
                                                          .color = kHalfRed,
                                                          .fadeStart = 500,
                                                          .fadeEnd = 600,
                                                          .blend = EffectBlend::Additive});
  EXPECT_NEAR(GetShareAt(200), 0.37f, 0.02f);
}

TEST_F(Render, SightLinesThatMissAFogVolumeAreUnaffectedByIt) {
  AddWall({.albedo = kHalfBlue, .unlit = true}, 50);
  const EntityID box = world.Spawn(Transform{{0, 0, -20}}, FogVolumeComponent{.color = kHalfRed});
  Draw();
  EXPECT_NEAR(2 * GetLight(), 1 - std::exp(-0.5f), 0.02f);
  EXPECT_EQ(Find([](Pixel pixel) { return pixel.x != 0; }).GetSize(), glm::ivec2(42));
  EXPECT_TRUE(IsNear(At(30), kBlue, 0));

  Get<FogVolumeComponent>(box).falloff = 1;
  Draw();
  EXPECT_NEAR(2 * GetLight(), 1 - std::exp(-0.25f), 0.02f);

  Get<FogVolumeComponent>(box).falloff = 0;
  AddWall(kUnlitBlack, 17);
  Draw();
  EXPECT_NEAR(2 * GetLight(), 1 - std::exp(-0.1f), 0.02f) << "only the part before the wall counts";
}

class Decals : public Render {
 public:
  EntityID Mark(DecalComponent decal, const glm::vec3& position = {0, 0, -2}) {
    if (decal.texturePath.empty()) decal.texturePath = m_square;
    return world.Spawn(Transform{position}, std::move(decal));
  }

 private:
  std::string m_square = WritePng("square.png", Fill(glm::ivec4(255)));
};

TEST_F(Decals, AMarkWrapsACornerUnstretched) {
  // The camera faces the cube's edge, and the mark is put on the face to its left, a quarter metre from it.
  const Transform pose{{0, 0, -2 - std::sqrt(2.0f)}, {0, -45, 0}, glm::vec3(2)};
  Add("cube", pose, kUnlitBlack);
  const EntityID mark = Mark({.size = {1, 1, 2}, .color = kHalfRed}, pose.TransformPoint({0.375f, 0, 0.5f}));
  Get<Transform>(mark).rotation = pose.rotation;
  Draw();
  const auto toPixels = [](float metres) {
    return 64 * metres / std::sqrt(2.0f) / (2 + metres / std::sqrt(2.0f));
  };
  EXPECT_NEAR(Find(kRed).min.x, kMiddle - toPixels(0.75f), 1.5);
  EXPECT_NEAR(Find(kRed).max.x, kMiddle + toPixels(0.25f), 1.5);
}

TEST_F(Decals, AMarkIsHalfFadedAt29SecondsAndGoneAt30) {
  AddWall(kUnlitBlack);
  const EntityID mark = Mark({.color = kHalfRed});
  Draw();
  EXPECT_EQ(Find(kRed).GetSize(), glm::ivec2(32));
  for (int tick = 0; tick < 29 * 60; ++tick) game.Tick();
  Draw();
  EXPECT_NEAR(GetLight(), 0.25f, 0.01f);
  for (int tick = 0; tick < 61; ++tick) game.Tick();
  Draw();
  EXPECT_EQ(At(), kBlack);
  EXPECT_FALSE(world.IsAlive(mark));
}

TEST_F(Decals, APictureIsUprightAndStaysWithinItsBox) {
  AddWall(kUnlitBlack);
  const std::string quarters =
      WritePng("quarters.png", Paint(64, 64, [](std::uint32_t x, std::uint32_t y) {
                 return x >= 32 ? glm::ivec4(0) : glm::ivec4(y < 32 ? kRed : kGreen, 255);
               }));
  const EntityID mark = Mark({.texturePath = quarters});
  Draw();
  EXPECT_TRUE(IsNear(At(56, 56), kRed));
  EXPECT_TRUE(IsNear(At(56, 72), kGreen));
  EXPECT_EQ(At(72, 56), kBlack);
  Get<Transform>(mark).position.z = -1.4f;
  Draw();
  EXPECT_EQ(FindLit().count, 0);
}

TEST_F(Decals, SortOrderAndThenAgeSayWhichIsOnTop) {
  AddWall(kUnlitBlack);
  Mark({.color = kHalfGreen});
  const EntityID older = Mark({.color = kHalfRed, .age = 1});
  Draw();
  EXPECT_TRUE(IsNear(At(), kGreen));
  Get<DecalComponent>(older).sortOrder = 1;
  Draw();
  EXPECT_TRUE(IsNear(At(), kRed));
}

TEST_F(Decals, OnlyOneThatReceivesNoLightingShowsInTheDark) {
  AddWall({});
  const EntityID mark = Mark({.color = kHalfRed});
  Draw();
  EXPECT_EQ(At(), kBlack);
  Get<DecalComponent>(mark).receiveLighting = false;
  Draw();
  EXPECT_TRUE(IsNear(At(), kRed));
}

TEST_F(Decals, AFullPoolOfThemWithManyPicturesIsAllDrawn) {
  AddWall(kUnlitBlack);
  std::vector<std::string> pictures;
  for (const char* name : {"a.png", "b.png", "c.png", "d.png", "e.png"})
    pictures.push_back(WritePng(name, Fill({kRed, 255})));
  for (std::size_t i = 0; i < 512; ++i) {
    const glm::vec2 place = (glm::vec2(i % 32, i / 32) - 15.5f) / 8.0f;
    Mark({.texturePath = pictures[i % 5], .size = glm::vec3(1.0f / 16)}, {place, -2});
  }
  Draw();
  EXPECT_EQ(Find(kRed).count, 512 * 4);
}

TEST_F(Render, AProjectileLeavesAMarkAndSparksThatEnd) {
  world.AddComponent<ColliderComponent>(
      Add("cube", {.position = {0, 0, -2.5f}, .scale = {9, 9, 1}}, {.albedo = kHalfBlue, .unlit = true}));
  world.Spawn(Transform{}, ProjectileComponent{.gravityScale = 0}, ProjectileImpactComponent{});
  const auto countSparks = [this] { return Find([](Pixel pixel) { return pixel.x > 120; }).count; };
  Draw(0.1);
  EXPECT_GT(countSparks(), 20);
  for (int frame = 0; frame < 4; ++frame) Draw(0.2);
  EXPECT_EQ(countSparks(), 0);
  EXPECT_LT(At().z, 100);
  EXPECT_TRUE(IsNear(At(kMiddle + 6), kBlue));
}

TEST_F(Render, ARateOf100WithALifetimeOf2SettlesAt200DrawnAtAnyFrameRate) {
  for (const int rate : {7, 30, 144}) {
    const EntityID emitter =
        world.Spawn(Transform{{0, -1, -3}}, ParticleEmitterComponent{.emissionRate = 100, .lifetime = 2});
    render.SetEnabled(false);
    for (int frame = 0; frame < 3 * rate; ++frame) game.Advance(1.0 / rate);
    render.SetEnabled(true);
    Draw();
    EXPECT_NEAR(static_cast<double>(engine.GetStats().drawnParticles), 200, 2) << rate;
    EXPECT_NEAR(FindLit().GetSize().y, 2 * 64 / 3.0, 3);
    world.AddComponent(emitter, ActiveComponent{false});
  }
}

/// One particle with a plain picture, two metres ahead, which lasts a second.
class OneParticle : public Render {
 public:
  EntityID entity =
      world.Spawn(Transform{{0, 0, -2}},
                  ParticleEmitterComponent{.emissionRate = 0,
                                           .bursts = {{1}},
                                           .velocity = {},
                                           .texturePath = WritePng("white.png", Fill(glm::ivec4(255))),
                                           .startSize = 1,
                                           .endSize = 1,
                                           .startColor = kHalfRed,
                                           .endColor = kHalfRed});
  ParticleEmitterComponent& emitter = Get<ParticleEmitterComponent>(entity);
};

TEST_F(OneParticle, ItsSizeAndColourGoFromStartToEnd) {
  emitter.endSize = 3;
  emitter.endColor = kHalfGreen;
  Draw(0.25);
  Draw(0.25);
  EXPECT_TRUE(IsNear(At(), {137, 137, 0}));
  EXPECT_EQ(FindLit().GetSize(), glm::ivec2(64));
}

TEST_F(OneParticle, ItFadesInAndAddsToOrCoversWhatIsBehind) {
  AddWall({.albedo = kHalfBlue, .unlit = true}, 9);
  emitter.fadeIn = 0.2f;
  Draw(0.1);
  EXPECT_NEAR(GetLight(), 0.25f, 0.01f);
  Draw(0.1);
  EXPECT_TRUE(IsNear(At(), kRed));
  emitter.blend = EffectBlend::Additive;
  Draw();
  EXPECT_TRUE(IsNear(At(), kRed + kBlue));
}

TEST_F(OneParticle, ItFadesWhereItMeetsASurface) {
  AddWall(kUnlitBlack, 2.25f);
  Draw(0.1);
  EXPECT_NEAR(GetLight(), 0.25f, 0.01f);
}

TEST_F(OneParticle, ItCanSpinStretchAndBeLit) {
  emitter.spin = 90;
  Draw(0.1);
  const Patch turned = FindLit();
  Draw(0.25);
  EXPECT_NE(FindLit().GetSize(), turned.GetSize());

  emitter.stretch = 1;
  emitter.gravity = {4, 0, 0};
  Get<Transform>(camera).position.x = 0.125f;  // Where it will be, so that it is seen square on.
  Draw();
  Draw(0.25);
  EXPECT_NEAR(FindLit().GetSize().x, 64, 1);
  EXPECT_NEAR(FindLit().GetSize().y, 32, 1);

  emitter.receiveLighting = true;
  Draw();
  EXPECT_EQ(FindLit().count, 0);
  Get<LightComponent>(sun).intensity = 2;
  Draw();
  EXPECT_TRUE(IsNear(At(), kRed));
}

TEST_F(OneParticle, WindCarriesIt) {
  world.Spawn(WindZoneComponent{.mainStrength = 4, .turbulence = 0});
  Draw(0.25);
  EXPECT_NEAR(FindLit().min.x, kMiddle + 16, 1);
}

TEST_F(OneParticle, InLocalSpaceItMovesWithItsEmitter) {
  emitter.space = ParticleEmitterComponent::Space::Local;
  Draw(0.1);
  Get<Transform>(entity).position.x = 1;
  Draw();
  EXPECT_NEAR(FindLit().min.x, kMiddle + 16, 1);
}

TEST_F(OneParticle, ANearerOneIsDrawnOverAFurther) {
  emitter.velocity = {0, 0, 1};
  emitter.bursts = {{1}, {1, 0.4f}};
  emitter.endColor = kHalfGreen;
  Draw(0.25);
  Draw(0.25);
  EXPECT_TRUE(IsNear(At(), {137, 137, 0}));
}

TEST_F(Render, ABillboardKeepsItsWidthRoundAnOrbitAndIsInvisibleAt100Metres) {
  const EntityID board = world.Spawn(Transform{}, BillboardComponent{.color = kHalfRed});
  const auto viewFrom = [&](glm::vec3 rotation, float distance) {
    auto& pose = Get<Transform>(camera) = {.rotation = rotation};
    pose.position = -distance * pose.GetForward();
    Draw();
    return FindLit().GetSize();
  };
  for (const auto axis : {BillboardComponent::LockAxis::None, BillboardComponent::LockAxis::YAxisUp}) {
    Get<BillboardComponent>(board).lockAxis = axis;
    for (const float yaw : {0.0f, 50.0f, 90.0f, 200.0f}) EXPECT_NEAR(viewFrom({0, yaw, 0}, 2).x, 32, 1);
  }
  EXPECT_NEAR(viewFrom({-60, 0, 0}, 2).y, 17, 2);
  Get<BillboardComponent>(board).lockAxis = BillboardComponent::LockAxis::Flat;
  EXPECT_EQ(viewFrom({}, 2).y, 0);
  EXPECT_NEAR(viewFrom({-90, 0, 0}, 2).y, 32, 1);

  Get<BillboardComponent>(board) = {.size = {20, 20}, .color = kHalfRed};
  viewFrom({}, 75);
  EXPECT_NEAR(GetLight(), 0.25f, 0.01f);
  EXPECT_EQ(viewFrom({}, 100).x, 0);
}

TEST_F(Render, BillboardsAreSortedWithBlendedMeshesAndShareADrawCall) {
  Add("cube", {{0, 0, -3}}, {.albedo = kHalfGreen, .blend = Material::Blend::Blend, .unlit = true});
  const EntityID near = world.Spawn(Transform{{0, 0, -2}}, BillboardComponent{.color = kHalfRed});
  for (int i = 0; i < 100; ++i)
    world.Spawn(Transform{{0, 0, -5 - 0.1 * i}}, BillboardComponent{.color = kHalfBlue});
  Draw();
  EXPECT_TRUE(IsNear(At(), kRed));
  world.AddComponent(near, VisibilityMaskComponent{0});
  Draw();
  EXPECT_TRUE(IsNear(At(), kGreen));
  EXPECT_EQ(std::ranges::find(engine.GetStats().passes, "Transparent", &FrameStats::Pass::name)->drawCalls,
            2U);
}

TEST_F(Render, ALineRunsThroughItsPointsFromOneWidthAndColourToTheOther) {
  const EntityID entity =
      world.Spawn(Transform{{0, 0, -2}},
                  LineRendererComponent{
                      {{-1, 0, 0}, {0, 0, 0}, {0, 0, 0}, {1, 0, 0}}, 0.25f, 0.75f, kHalfRed, kHalfGreen});
  Draw();
  EXPECT_EQ(FindLit().GetSize(), glm::ivec2(64, 24));
  EXPECT_TRUE(IsNear(At(), {136, 138, 0}, 3));
  EXPECT_EQ(At(34, kMiddle + 6), kBlack);

  auto& line = Get<LineRendererComponent>(entity) = {
      {{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}}, 0.25f, 0.25f, kHalfRed, kHalfRed};
  Draw();
  EXPECT_EQ(At(32), kBlack);
  line.loop = true;
  Draw();
  EXPECT_TRUE(IsNear(At(32), kRed));
  EXPECT_EQ(At(), kBlack);
  EXPECT_NEAR(Find(kRed).count, 72 * 72 - 56 * 56, 300) << "its corners are whole";
}

TEST_F(Render, AtFiveMetresASecondATrailIsTenLongAndGoneTwoSecondsAfterStopping) {
  const EntityID mover = world.Spawn(
      Transform{{-8, 0, -8}},
      TrailRendererComponent{.startWidth = 1, .endWidth = 1, .startColor = kHalfRed, .endColor = kHalfRed});
  game.GetSystems().AddSystem("Move", [&](DeltaTime step) { Get<Transform>(mover).position.x += 5 * step; });
  const auto wait = [this](int frames) {
    render.SetEnabled(false);
    for (int frame = 0; frame < frames; ++frame) game.Advance(0.01);
    render.SetEnabled(true);
    Draw();
  };
  wait(300);
  EXPECT_NEAR(Find(kRed).GetSize().x, 80, 2);
  EXPECT_NEAR(Find(kRed).max.x, kMiddle + 7 * 8, 2);
  game.GetSystems().RemoveSystem("Move");
  wait(100);
  EXPECT_NEAR(Find(kRed).GetSize().x, 40, 2);
  wait(101);
  EXPECT_EQ(FindLit().count, 0);
}

TEST_F(Render, AnEffectWhosePictureIsMissingShowsChecksAndIsReportedOnce) {
  AddWall(kUnlitBlack, 2.1f);
  const Transform pose{{0, 0, -2}};
  const auto check = [this](EntityID entity) {
    Draw(0.1);
    Draw();
    EXPECT_TRUE(ShowsPlaceholder());
    EXPECT_THAT(std::exchange(reports, {}), ElementsAre(HasSubstr("no such file")));
    world.AddComponent(entity, ActiveComponent{false});
  };
  check(world.Spawn(pose, DecalComponent{.texturePath = "lost-decal.png"}));
  check(world.Spawn(pose, BillboardComponent{.texturePath = "lost-board.png"}));
  check(world.Spawn(
      pose, ParticleEmitterComponent{.bursts = {{1}}, .texturePath = "lost-spark.png", .startSize = 1}));
}

TEST_F(Render, SaturationZeroGivesGreyInsideAVolumeAndFullColourThreeMetresOutside) {
  Get<SkyboxComponent>(sky).color = kHalfRed;
  world.Spawn(Transform{}, PostProcessVolumeComponent{.saturation = 0.0f});
  Draw();
  EXPECT_EQ(At(), Pixel(At().x));
  EXPECT_GT(At().x, 50);
  Get<Transform>(camera).position.x = 6;
  Draw();
  EXPECT_GT(At().x, At().y + 20);
  EXPECT_GT(At().y, 20);
  Get<Transform>(camera).position.x = 8;
  Draw();
  EXPECT_TRUE(IsNear(At(), kRed, 0));
}

TEST_F(Render, EachImageSettingChangesThePicture) {
  Get<SkyboxComponent>(sky).color = glm::vec3(0.36f);
  auto& volume = Get<PostProcessVolumeComponent>(world.Spawn(PostProcessVolumeComponent{}));
  const auto show = [&](const PostProcessVolumeComponent& settings) {
    volume = settings;
    Draw();
    return GetLight();
  };
  EXPECT_NEAR(show({.exposure = 2.0f}), 0.72f, 0.01f);
  EXPECT_NEAR(show({.contrast = 2.0f}), 0.72f, 0.01f);
  EXPECT_NEAR(show({.tint = glm::vec3(0.5f)}), 0.18f, 0.01f);
  EXPECT_NEAR(show({.vignette = 0.5f}), 0.36f, 0.01f);
  EXPECT_NEAR(GetLight(0, 0), 0.18f, 0.01f);
  AddWall(kUnlitBlack, 10);
  EXPECT_NEAR(show({.fogDensity = 0.1f, .fogColor = kHalfRed}), 0.5f * 0.63f, 0.01f);
}

TEST_F(Render, BloomSpreadsOnlyWhatIsAboveItsThreshold) {
  Add("cube", {{0, 0, -4}}, {.albedo = {3, 3, 3, 1}, .unlit = true});
  auto& volume = Get<PostProcessVolumeComponent>(world.Spawn(PostProcessVolumeComponent{.bloom = 0.5f}));
  Draw();
  EXPECT_GT(At(kMiddle + 14).x, At(kMiddle + 30).x);
  EXPECT_GT(At(kMiddle + 30).x, 10);
  volume.bloomThreshold = 4.0f;
  Draw();
  EXPECT_EQ(At(kMiddle + 14), kBlack);
}

TEST_F(Render, DrawingEffectsLeavesTheHashAlone) {
  const auto fill = [](World& target) {
    target.Spawn(Transform{{0, 0, -3}}, ParticleEmitterComponent{.spread = 90}, TrailRendererComponent{},
                 TerrainComponent{.resolution = 17}, WaterPlaneComponent{},
                 FoliageVolumeComponent{.species = {{0}}},
                 WeatherComponent{.type = WeatherComponent::Type::Storm});
  };
  fill(world);
  const Snapshot start = game.TakeSnapshot();
  for (int frame = 0; frame < 3; ++frame) Draw(0.1);
  const std::uint64_t drawn = game.GetStateHash();
  game.Restore(start);
  world.SetResource<ParticleSystem>();
  for (int tick = 0; tick < 18; ++tick) game.Tick();
  EXPECT_EQ(game.GetStateHash(), drawn);
}

}  // namespace
}  // namespace tumbler::test
