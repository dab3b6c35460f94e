#include "landscape.hpp"

namespace tumbler::test {
namespace {

class Water : public Landscape {
 public:
  /// The height that is drawn at a point. Water with no reflection hides what is under it, so a thin post
  /// there is seen down to it.
  float MeasureAt(glm::vec2 point) {
    constexpr float kDistance = 4;
    constexpr float kPitch = 30;
    auto& eye = Get<Transform>(camera) = {.rotation = {-kPitch, 0, 0}};
    eye.position = glm::vec3(point.x, 0, point.y) - kDistance * eye.GetForward();
    Get<Camera>(camera).fov = 20;
    const EntityID post = Add("plane", {{point.x, 0, point.y}, {90, 0, 0}, {0.03f, 1, 4}},
                              {.albedo = {0.5f, 0, 0, 1}, .unlit = true});
    Draw();
    world.DestroyEntity(post);
    const PointerRay ray = render.GetViews()[0].GetRay({kMiddle, Find(IsRed).max.y + 1});
    return ray.origin.y + ray.direction.y * (point.y - ray.origin.z) / ray.direction.z;
  }
  void MakeOpaque() { water = {.deepColor = {0, 0, 0.5f}, .clarity = 0.001f, .reflection = 0, .foam = 0}; }

  EntityID sea = world.Spawn(Transform{}, WaterPlaneComponent{.waveHeight = 0});
  WaterPlaneComponent& water = Get<WaterPlaneComponent>(sea);
};

TEST_F(Water, ARedPostIsMirrored) {
  Get<SkyboxComponent>(sky).color = {};
  Get<Transform>(camera).position.y = 1;
  Add("cube", {.position = {0, 1.5f, -8.5f}, .scale = {1, 3, 1}}, {.albedo = {0.5f, 0, 0, 1}, .unlit = true});
  Draw();
  // Its foot is 8 pixels below the horizon, and it is 24 high.
  EXPECT_TRUE(IsRed(At(kMiddle, kMiddle + 14)));
  EXPECT_EQ(At(kMiddle + 8, kMiddle + 14), kBlack);
  EXPECT_NEAR(FindLit().max.y, kMiddle + 8 + 24, 2);
  const float natural = GetLight(kMiddle, kMiddle + 14);
  water.reflection = 1;
  Draw();
  EXPECT_TRUE(IsNear(At(kMiddle, kMiddle + 14), kRed));
  EXPECT_LT(natural, 0.3f);
  water.reflection = 0;
  Draw();
  EXPECT_EQ(At(kMiddle, kMiddle + 14), kBlack);
}

TEST_F(Water, DoublingTheWaveHeightDoublesTheSwell) {
  MakeOpaque();
  const auto measureSwell = [this](float height) {
    water.waveHeight = height;
    std::vector<float> heights;
    for (water.time = 0; water.time < 8; water.time += 0.4) heights.push_back(MeasureAt({0, 0}));
    return std::ranges::max(heights) - std::ranges::min(heights);
  };
  const float low = measureSwell(0.4f);
  EXPECT_GT(low, 0.2f);
  EXPECT_NEAR(measureSwell(0.8f) / low, 2, 0.1f);
}

TEST_F(Water, ABodyFloatsAtTheHeightThatIsDrawn) {
  MakeOpaque();
  water.waveHeight = 1;
  water.waveSpeed = 0;
  for (const glm::vec2 point : {glm::vec2(1, 2), glm::vec2(-4.5f, 7), glm::vec2(30, -21)}) {
    // It is half as dense as water, and kept from sliding off the wave.
    const EntityID ball =
        world.Spawn(Transform{}, RigidBodyComponent{.mass = 2.094f, .linearDamping = 3},
                    ColliderComponent{ColliderComponent::ShapeType::Sphere, glm::vec3(0.2f)});
    Get<Transform>(ball).position = {point.x, 0, point.y};
    for (int tick = 0; tick < 240; ++tick) game.Tick();
    const glm::vec3 position = Get<Transform>(ball).position;
    const float drawn = MeasureAt({position.x, position.z});
    EXPECT_NEAR(position.y, drawn, 0.03f);
    EXPECT_NEAR(GetWaterHeight(world, position).value_or(9), drawn, 0.02f);
  }
}

TEST_F(Water, TheBedIsTintedAndThenHiddenAsItDeepens) {
  LookDown(5);
  water = {.shallowColor = {0, 1, 0}, .deepColor = {0, 0, 0.5f}, .waveHeight = 0, .reflection = 0};
  const EntityID bed = Add("plane", {.scale = glm::vec3(200)}, {.albedo = {0.5f, 0.5f, 0, 1}, .unlit = true});
  const auto seeAt = [&](float depth) {
    Get<Transform>(bed).position.y = -depth;
    Draw();
    return At();
  };
  EXPECT_TRUE(IsNear(seeAt(0.01f), kRed + kGreen, 12));
  const Pixel shallow = seeAt(1.5f);
  EXPECT_GT(shallow.y, shallow.x + 50);
  EXPECT_TRUE(IsNear(seeAt(40), kBlue, 8));
}

TEST_F(Water, WavesBendWhatIsUnderThemAndFoamAtTheShore) {
  LookDown(5);
  water = {.shallowColor = glm::vec3(1),
           .clarity = 1000,
           .waveHeight = 1,
           .reflection = 0,
           .refraction = 0,
           .foam = 0};
  Get<SkyboxComponent>(sky).color = {};
  const EntityID bar = Add("plane", {.position = {0, -3, 0}, .scale = {1, 1, 100}},
                           {.albedo = {0.5f, 0, 0, 1}, .unlit = true});
  Draw();
  EXPECT_EQ(Find(IsRed).GetSize().x, 8);
  water.refraction = 1;
  Draw();
  EXPECT_GT(Find(IsRed).GetSize().x, 12);

  Get<SkyboxComponent>(sky).color = glm::vec3(1);
  Get<Transform>(bar) = {.rotation = {0, 0, 8}, .scale = glm::vec3(100)};
  const auto countWhite = [this](float foam) {
    water.foam = foam;
    Draw();
    return Find([](Pixel pixel) { return pixel.y > 150; }).count;
  };
  EXPECT_EQ(countWhite(0), 0);
  EXPECT_GT(countWhite(1), 500);
}

TEST_F(Water, UnderItTheViewIsMurky) {
  Get<Transform>(camera).position.y = -5;
  AddCube({-1, -5, -2}, kRed);
  AddCube({10, -5, -30}, kRed, 6);
  Draw();
  EXPECT_GT(At(32).x, 150);
  EXPECT_LT(At(85).x, At(85).z);
}

TEST_F(Water, ItIsDrawnWithOneSampleAPixelToo) {
  GraphicsEngine plain({.size = {32, 32}, .samples = 1, .validates = true});
  RenderSystem other(&plain);
  LookDown(5);
  water.reflection = 0;
  water.deepColor = {0, 0, 0.5f};
  AddCube({0, -1, 0}, kRed, 1.9f);
  other.Update(world, 0);
  picture = plain.ReadPixels();
  EXPECT_TRUE(IsRed(At(16, 16)));
  EXPECT_TRUE(IsBlue(At(2, 2)));
}

}  // namespace
}  // namespace tumbler::test
