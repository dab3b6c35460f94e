#include <numbers>

#include "scene_fixture.hpp"

namespace tumbler::test {
namespace {

using Type = SplineComponent::Type;

TEST(SplinePath, ClosedSquareIsItsPerimeter) {
  const SplinePath path({.points = {{0, 0, 0}, {2, 0, 0}, {2, 0, 2}, {0, 0, 2}}, .closed = true});
  EXPECT_NEAR(path.GetLength(), 8.0, 1e-12);
  EXPECT_TRUE(Near(path.GetSample(7.5).position, {0, 0, 0.5f}));
  EXPECT_EQ(path.GetSample(7.5).direction, glm::vec3(0, 0, -1));
}

TEST(SplinePath, BezierHasTheLengthOfItsParabola) {
  // y = x^2 from 0 to 1, as a cubic and as a short last span.
  const double expected = std::sqrt(5.0) / 2 + std::asinh(2.0) / 4;
  const SplinePath cubic({{{0, 0, 0}, {1 / 3.f, 0, 0}, {2 / 3.f, 1 / 3.f, 0}, {1, 1, 0}}, Type::CubicBezier});
  const SplinePath quadratic({{{0, 0, 0}, {0.5f, 0, 0}, {1, 1, 0}}, Type::CubicBezier});
  EXPECT_NEAR(cubic.GetLength(), expected, 1e-6);
  EXPECT_NEAR(quadratic.GetLength(), expected, 1e-6);
  const glm::vec3 point = cubic.GetSample(0.7).position;
  EXPECT_NEAR(point.y, point.x * point.x, 1e-6);
}

TEST(SplinePath, CatmullRomThroughPointsOnACircleIsThatCircle) {
  SplineComponent circle{.type = Type::CatmullRom, .closed = true};
  for (int i = 0; i < 24; ++i) {
    const auto [sine, cosine] = SinCos(15.0f * static_cast<float>(i));
    circle.points.emplace_back(10 * cosine, 0, 10 * sine);
  }
  const SplinePath path(circle);
  EXPECT_NEAR(path.GetLength(), 20 * std::numbers::pi, 0.01);
  EXPECT_TRUE(Near(path.GetSample(path.GetLength() / 4).position, {0, 0, 10}));
  EXPECT_TRUE(Near(path.GetSample(0).direction, {0, 0, 1}));
}

TEST(SplinePath, HandlesOnTheirPointsStillGiveEvenSpeedAndADirection) {
  const SplinePath path({{{0, 0, 0}, {0, 0, 0}, {8, 0, 0}, {8, 0, 0}}, Type::CubicBezier});
  for (const float distance : {0.0f, 0.001f, 0.05f, 3.0f, 7.999f, 8.0f}) {
    EXPECT_TRUE(Near(path.GetSample(distance).position, {distance, 0, 0}));
    EXPECT_TRUE(Near(path.GetSample(distance).direction, {1, 0, 0}));
  }
}

TEST(SplinePath, EmptySingleAndRepeatedPointsAreHarmless) {
  for (const Type type : {Type::Linear, Type::CatmullRom, Type::CubicBezier}) {
    for (const bool closed : {false, true}) {
      for (const std::size_t count : {0U, 1U, 2U, 5U}) {
        const SplinePath path({std::vector<glm::vec3>(count, {1, 2, 3}), type, closed});
        EXPECT_EQ(path.GetLength(), 0.0);
        EXPECT_EQ(path.GetSample(1).position, count == 0 ? glm::vec3(0) : glm::vec3(1, 2, 3));
      }
    }
    const SplinePath stutter({{{0, 0, 0}, {0, 0, 0}, {1, 0, 0}, {1, 0, 0}, {3, 0, 0}}, type});
    EXPECT_TRUE(Near(stutter.GetSample(2).position, {2, 0, 0}));
  }
}

struct FollowerTest : SceneTest {
  FollowerTest() { systems.AddSystem<SplineFollowerSystem>(); }

  SplineFollowerComponent& Follower() { return world.GetComponent<SplineFollowerComponent>(car); }
  SplineComponent& Spline() { return world.GetComponent<SplineComponent>(road); }
  glm::vec3 Forward() { return world.GetComponent<Transform>(car).GetForward(); }

  EntityID road = world.Spawn(SplineComponent{.points = {{0, 0, 0}, {10, 0, 0}}});
  EntityID car = world.Spawn(Transform{}, SplineFollowerComponent{.splineEntity = road, .speed = 2});
};

TEST_F(FollowerTest, CoversTwoMetresOfArcEverySecondOverUnevenPoints) {
  for (const Type type : {Type::Linear, Type::CatmullRom, Type::CubicBezier}) {
    Spline() = {{{0, 0, 0}, {0.3f, 0, 0}, {1, 0, 0.2f}, {15, 2, 4}, {16, 2, 5}, {18, 0, 20}, {30, 0, 22}},
                type};
    Follower().distance = 0;
    Position(car) = {0, 0, 0};
    for (int second = 0; second < 15; ++second) {
      float arc = 0;
      for (int tick = 0; tick < 60; ++tick) {
        const glm::vec3 before = Position(car);
        Step();
        arc += glm::distance(Position(car), before);
      }
      ASSERT_NEAR(arc, 2.0f, 0.02f) << "type " << static_cast<int>(type) << ", second " << second;
    }
  }
}

TEST_F(FollowerTest, FacesAlongThePathOnlyIfAsked) {
  Follower().orientToPath = false;
  Step();
  EXPECT_EQ(Forward(), glm::vec3(0, 0, -1));
  Follower().orientToPath = true;
  Step();
  EXPECT_EQ(Forward(), glm::vec3(1, 0, 0));
  EXPECT_STREQ(SplineFollowerSystem().GetName(), "SplineFollowerSystem");
}

TEST_F(FollowerTest, OnceStopsAtTheEnd) {
  Step(7, 1.0f);
  EXPECT_EQ(Position(car), glm::vec3(10, 0, 0));
  EXPECT_EQ(Follower().distance, 10.0f);
}

TEST_F(FollowerTest, LoopCarriesTheOvershootRound) {
  Follower().loopMode = LoopMode::Loop;
  Step(1, 16.5f);
  EXPECT_TRUE(Near(Position(car), {3, 0, 0}));
}

TEST_F(FollowerTest, PingPongTurnsAtEachEnd) {
  Follower().loopMode = LoopMode::PingPong;
  Step(7, 1.0f);
  EXPECT_TRUE(Near(Position(car), {6, 0, 0}));
  EXPECT_EQ(Forward(), glm::vec3(-1, 0, 0));
  Step(4, 1.0f);
  EXPECT_TRUE(Near(Position(car), {2, 0, 0}));
  EXPECT_EQ(Forward(), glm::vec3(1, 0, 0));
}

TEST_F(FollowerTest, NegativeSpeedTravelsBackwards) {
  Follower() = {.splineEntity = road, .speed = -2, .loopMode = LoopMode::Loop};
  Step(1, 1.0f);
  EXPECT_TRUE(Near(Position(car), {8, 0, 0}));
  EXPECT_EQ(Forward(), glm::vec3(-1, 0, 0));
  Follower().loopMode = LoopMode::Once;
  Step(9, 1.0f);
  EXPECT_EQ(Position(car), glm::vec3(0, 0, 0));
}

TEST_F(FollowerTest, CrawlFarAlongALongPathIsNotLostToRounding) {
  Spline().points[1].x = 20'000;
  Follower() = {.splineEntity = road, .speed = 0.01f, .distance = 10'000};
  Step(6000);
  EXPECT_NEAR(Position(car).x, 10'001.0f, 0.002f);
}

TEST_F(FollowerTest, EditedPointsTakeEffectOnTheNextTick) {
  Step(1, 1.0f);
  Spline().points[1] = {0, 0, 10};
  Step(1, 1.0f);
  EXPECT_TRUE(Near(Position(car), {0, 0, 4}));
}

TEST_F(FollowerTest, SplinesTransformCarriesThePathAndSpeedStaysInMetres) {
  Step(1, 1.0f);
  world.AddComponent<Transform>(road, Transform{{0, 5, 0}, {0, 90, 0}, {3, 3, 3}});
  Step(9, 1.0f);
  EXPECT_TRUE(Near(Position(car), {0, 5, -20}));
  EXPECT_TRUE(Near(Forward(), {0, 0, -1}));
}

TEST_F(FollowerTest, OneSystemServesAWorldAndItsDifferingClone) {
  World copy = world.Clone();
  copy.GetComponent<SplineComponent>(road).points[1] = {0, 10, 0};
  for (int tick = 0; tick < 2; ++tick) {
    systems.UpdateAll(world, 1.0f);
    systems.UpdateAll(copy, 1.0f);
  }
  EXPECT_TRUE(Near(Position(car), {4, 0, 0}));
  EXPECT_TRUE(Near(copy.GetComponent<Transform>(car).position, {0, 4, 0}));
}

TEST_F(FollowerTest, WaitsWhereItIsWhileItsSplineIsEmptyOrDead) {
  Step(1, 1.0f);
  Spline().points.clear();
  Step();
  EXPECT_TRUE(Near(Position(car), {2, 0, 0}));
  world.DestroyEntity(road);
  world.Spawn(SplineComponent{.points = {{0, 9, 0}, {9, 9, 0}}});  // Takes the dead one's slot.
  Step();
  EXPECT_TRUE(Near(Position(car), {2, 0, 0}));
}

TEST_F(FollowerTest, SitsOnASplineOfOnePoint) {
  Spline().points = {{1, 2, 3}};
  for (const LoopMode mode : {LoopMode::Once, LoopMode::Loop, LoopMode::PingPong}) {
    Follower().loopMode = mode;
    Step();
    EXPECT_EQ(world.GetComponent<Transform>(car), At(1, 2, 3));
    EXPECT_EQ(Follower().distance, 0.0f);
  }
}

TEST_F(FollowerTest, ParkedFollowerIsStillAndThenResumes) {
  Step(60);
  auto& active = world.AddComponent<ActiveComponent>(car, false);
  Step(60);
  EXPECT_TRUE(Near(Position(car), {2, 0, 0}));
  active.isActive = true;
  Step(60);
  EXPECT_TRUE(Near(Position(car), {4, 0, 0}));
}

using FollowerSceneTest = SceneTest;

TEST_F(FollowerSceneTest, SceneSetsAFollowerGoingEvenWithNoTransform) {
  Load(R"({"version": 1, "entities": [
    {"name": "Car", "components": {
      "SplineFollowerComponent": {"splineEntity": "Road", "speed": 2, "loopMode": "pingpong"}}},
    {"name": "Road", "components": {
      "SplineComponent": {"type": "CatmullRom", "points": [[0, 0, 0], [0, 0, 1], [0, 0, 5]]}}}]})");
  Step(180);
  EXPECT_TRUE(Near(Position("Car"), {0, 0, 4}));
}

}  // namespace
}  // namespace tumbler::test
