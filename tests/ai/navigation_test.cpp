#include <tumbler/physics/rigid_body.hpp>

#include "fixture.hpp"
#include "support/throws_error.hpp"

namespace tumbler::test {
namespace {

using Status = NavPath::Status;
using Shape = ColliderComponent::ShapeType;

constexpr glm::vec3 kNorth{0, 0, -8};
constexpr glm::vec3 kSouth{0, 0, 8};

class Navigating : public AITest {
 public:
  NavPath Path(glm::vec3 from = kSouth, glm::vec3 to = kNorth) {
    return Navigation::FindPath(world, from, to);
  }
  bool Reaches(glm::vec3 from = kSouth, glm::vec3 to = kNorth) {
    const bool isReachable = Navigation::IsReachable(world, from, to);
    EXPECT_EQ(isReachable, Path(from, to).status == Status::Complete);
    return isReachable;
  }

  /// Across the yard at z = 0, with gaps between each second pair of `ends`.
  void AddFence(std::vector<float> ends) {
    ends.insert(ends.begin(), -21);
    ends.push_back(21);
    for (std::size_t i = 0; i < ends.size(); i += 2)
      AddWall({0.5f * (ends[i] + ends[i + 1]), 1.5f, 0}, {ends[i + 1] - ends[i], 3, 0.5f});
  }

  /// Where the path passes z = 0.
  float FindCrossing() {
    const NavPath path = Path();
    for (std::size_t i = 1; i < path.corners.size(); ++i) {
      const glm::vec3 a = path.corners[i - 1].position;
      const glm::vec3 b = path.corners[i].position;
      if (a.z > 0 && b.z <= 0) return glm::mix(a.x, b.x, a.z / (a.z - b.z));
    }
    return kNaN;
  }

  /// From the floor at z = 0 up to a platform 3 m high. Returns a point on that.
  glm::vec3 AddRamp(float x, float degrees) {
    const float run = 3 / std::tan(glm::radians(degrees));
    const Transform ramp{{x, 1.5f, -0.5f * run}, {degrees, 0, 0}};
    AddWall(ramp.TransformPoint({0, -0.1f, 0}), {3, 0.2f, std::hypot(run, 3.0f)}, ramp.rotation);
    AddWall({x, 1.5f, -run - 2}, {4, 3, 4});
    return {x, 3, -run - 2};
  }

  void AddIslands() {
    AddWall({0, -0.5f, 11}, {40, 1, 18});
    AddWall({0, -0.5f, -11}, {40, 1, 18});
    AddRegion();
  }
};

TEST_F(Navigating, PathsUseADoorButNeverASlit) {
  AddYard();
  AddFence({-0.2f, 0.2f, 9, 11});
  Tick();
  EXPECT_EQ(Path().status, Status::Complete);
  EXPECT_NEAR(FindCrossing(), 10, 0.75f);
  EXPECT_NEAR(Path().GetLength(), 2 * std::hypot(9.3f, 8.0f), 1);
  EXPECT_FALSE(Navigation::IsClear(world, kSouth, kNorth));
  EXPECT_TRUE(Navigation::IsClear(world, {10, 0, 8}, {10, 0, -8}));
}

TEST_F(Navigating, MaxSlopeDecidesWhichRampsAreWalked) {
  const EntityID region = AddYard();
  const glm::vec3 gentle = AddRamp(-10, 30);
  const glm::vec3 limit = AddRamp(0, 44);
  const glm::vec3 steep = AddRamp(10, 60);
  Tick();
  EXPECT_TRUE(Reaches(kSouth, gentle));
  EXPECT_TRUE(Reaches(kSouth, limit));
  EXPECT_FALSE(Reaches(kSouth, steep));
  EXPECT_TRUE(IsNear(*Navigation::FindNearestPoint(world, steep), steep, 0.06f));
  Get<NavRegionComponent>(region).maxSlope = 20;
  Tick();
  EXPECT_FALSE(Reaches(kSouth, gentle));
}

TEST_F(Navigating, OpenFloorGivesAStraightPathOnTheGround) {
  AddYard();
  Tick();
  const NavPath path = Path({-18, 0, -11}, {17, 0, 16});
  ASSERT_EQ(path.corners.size(), 2U);
  EXPECT_TRUE(IsNear(path.corners[1].position, {17, 0, 16}, 0.002f));
}

TEST_F(Navigating, SizeOfTheAgentAndOfTheCellsDecideWhatItFitsThrough) {
  const EntityID entity = AddYard();
  AddFence({-0.5f, 0.5f});
  AddWall({0, 2.5f, 0}, {2, 1, 0.5f});
  AddWall({0, 0.15f, -12}, {40, 0.3f, 16});
  const auto reachesWith = [&](NavRegionComponent region) {
    region.extents = {10, 5, 10};
    Get<NavRegionComponent>(entity) = region;
    Tick();
    return Reaches();
  };
  EXPECT_TRUE(reachesWith({.cellSize = 0.1f}));
  EXPECT_FALSE(reachesWith({.cellSize = 0.5f}));
  EXPECT_FALSE(reachesWith({.agentRadius = 0.6f, .cellSize = 0.1f}));
  EXPECT_FALSE(reachesWith({.agentHeight = 2.2f, .cellSize = 0.1f}));
  EXPECT_FALSE(reachesWith({.maxClimb = 0.2f, .cellSize = 0.1f}));
  EXPECT_FALSE(Navigation::FindNearestPoint(world, {15, 0, 5})) << "outside the extents";
}

TEST_F(Navigating, EveryStaticShapeIsWalkedRoundAndNothingElse) {
  AddYard();
  const int cube = game.GetAssets().LoadMesh("cube");
  const int sphere = game.GetAssets().LoadMesh("sphere");
  const EntityID thing = AddWall({0, 1, 0}, glm::vec3(6));
  const auto isInTheWay = [&] {
    Tick();
    return !Navigation::IsClear(world, kSouth, kNorth);
  };
  for (const Shape shape : {Shape::Box, Shape::Sphere, Shape::Capsule, Shape::Mesh, Shape::ConvexHull}) {
    Get<ColliderComponent>(thing).shapeType = shape;
    Get<ColliderComponent>(thing).meshIndex = shape == Shape::Mesh ? cube : sphere;
    EXPECT_TRUE(isInTheWay());
    EXPECT_NEAR(std::abs(FindCrossing()), 3.5f, 0.5f) << static_cast<int>(shape);
    EXPECT_EQ(Navigation::FindNearestPoint(world, {0, 0, 0}).has_value(), shape == Shape::Mesh)
        << "only a mesh is hollow";
  }

  Get<ColliderComponent>(thing).offset.x = 10;
  EXPECT_FALSE(isInTheWay());
  Get<ColliderComponent>(thing) = {.dimensions = glm::vec3(2), .isTrigger = true};
  EXPECT_FALSE(isInTheWay());
  Get<ColliderComponent>(thing).isTrigger = false;
  world.AddComponent(thing, RigidBodyComponent{.type = BodyType::Kinematic});
  EXPECT_FALSE(isInTheWay());
  Get<RigidBodyComponent>(thing).type = BodyType::Static;
  EXPECT_TRUE(isInTheWay());
  world.AddComponent(thing, ActiveComponent{false});
  EXPECT_FALSE(isInTheWay());
  Attach(world, AddWall({0, 1, 0}, glm::vec3(2)), world.Spawn(Transform{}, AIComponent{}));
  EXPECT_FALSE(isInTheWay());
}

TEST_F(Navigating, OnlyTheTilesThatChangedAreBakedAgain) {
  AddYard();
  Tick(5);
  EXPECT_EQ(Navigation::CountBakedTiles(world), 9U);
  const EntityID crate = AddWall({0, 1, 0}, {2, 2, 2});
  Tick(5);
  EXPECT_EQ(Navigation::CountBakedTiles(world), 10U);
  world.DestroyEntity(crate);
  Tick();
  EXPECT_EQ(Navigation::CountBakedTiles(world), 10U) << "the earlier tile was kept";
  EXPECT_TRUE(Navigation::IsClear(world, kSouth, kNorth));
}

TEST_F(Navigating, WithoutAutoRebuildChangesWaitForBake) {
  Get<NavRegionComponent>(AddYard()).autoRebuild = false;
  Tick();
  AddFence({});
  Tick();
  EXPECT_TRUE(Reaches());
  const Snapshot stale = game.TakeSnapshot();
  Navigation::Bake(world);
  EXPECT_FALSE(Reaches());
  game.Restore(stale);
  EXPECT_TRUE(Reaches());
}

TEST_F(Navigating, ObstacleInACorridorForcesADetourUntilItMoves) {
  AddYard();
  AddFence({-1, 1, 9, 11});
  Load(R"({"entities": [{"name": "Cart", "components": {"Transform": {},
                                                        "NavObstacleComponent": {"size": [3, 1, 0.1]}}}]})");
  const EntityID cart = Named("Cart");
  const auto getCrossing = [&] {
    Tick();
    return FindCrossing();
  };
  EXPECT_NEAR(getCrossing(), 10, 1);
  At(cart).x = -8;
  EXPECT_NEAR(getCrossing(), 0, 0.01f);

  Get<NavObstacleComponent>(cart).carveOnMove = false;
  At(cart).x = 0;
  EXPECT_NEAR(getCrossing(), 0, 0.01f);
  Navigation::Bake(world);
  EXPECT_NEAR(getCrossing(), 10, 1);
}

TEST_F(Navigating, ObstacleHasItsShapeAndYaw) {
  AddYard();
  const EntityID cart = world.Spawn(Transform{}, NavObstacleComponent{.size = {8, 1, 1}});
  const auto isClear = [&](glm::vec3 from, glm::vec3 to) {
    Tick();
    return Navigation::IsClear(world, from, to);
  };
  EXPECT_FALSE(isClear({3, 0, 8}, {3, 0, -8}));
  Get<Transform>(cart).rotation.y = 90;
  EXPECT_TRUE(isClear({3, 0, 8}, {3, 0, -8}));
  Get<NavObstacleComponent>(cart).size = {8, 1, 8};
  EXPECT_FALSE(isClear({7, 0, 0}, {0, 0, 7}));
  Get<NavObstacleComponent>(cart).shape = NavObstacleComponent::Shape::Cylinder;
  EXPECT_TRUE(isClear({7, 0, 0}, {0, 0, 7}));
  EXPECT_FALSE(isClear({3, 0, 8}, {3, 0, -8}));
}

TEST_F(Navigating, OneWayLinkGivesAPathOverAGapAndNoneBack) {
  AddIslands();
  Load(R"({"entities": [{"name": "Leap", "components": {"Transform": {"position": [5, 0, 3]},
    "NavLinkComponent": {"endOffset": [0, 0, -6], "type": "Jump", "bidirectional": false}}}]})");
  Tick();
  const NavPath path = Path();
  EXPECT_EQ(path.status, Status::Complete);
  ASSERT_EQ(path.corners.size(), 4U);
  EXPECT_EQ(path.corners[2].link, NavLinkComponent::Type::Jump);
  EXPECT_TRUE(IsNear(path.corners[2].position, {5, 0, -3}, 0.06f));
  EXPECT_FALSE(Reaches(kNorth, kSouth));
  EXPECT_NEAR(Path(kNorth, kSouth).corners.back().position.z, -2.2f, 0.4f) << "as near as it gets";
  Get<NavLinkComponent>(Named("Leap")).bidirectional = true;
  EXPECT_TRUE(Reaches(kNorth, kSouth));
}

TEST_F(Navigating, CheapestWayIsTakenByCostAndByTheRealWalk) {
  AddIslands();
  const EntityID nearer = world.Spawn(Transform{{2, 0, 3}}, NavLinkComponent{{0, 0, -6}});
  world.Spawn(Transform{{-6, 0, 3}}, NavLinkComponent{{0, 0, -6}});
  Tick();
  EXPECT_NEAR(FindCrossing(), 2, 0.01f);
  Get<NavLinkComponent>(nearer).cost = 3;
  EXPECT_NEAR(FindCrossing(), -6, 0.01f);
  Get<NavLinkComponent>(nearer).cost = 1;
  AddWall({1, 1, 8}, {0.4f, 2, 12});
  Tick();
  EXPECT_NEAR(FindCrossing(), -6, 0.01f);
}

TEST_F(Navigating, TeleportsJoinFarRegionsAndShortenWalks) {
  using Type = NavLinkComponent::Type;
  AddYard();
  AddWall({500, 49.5f, 0}, {10, 1, 10});
  At(AddRegion({.extents = {5, 2, 5}})) = {500, 50, 0};
  world.Spawn(Transform{{0, 0, 10}}, NavLinkComponent{{500, 50, -10}, Type::Teleport});
  world.Spawn(Transform{{0, 0, -10}}, NavLinkComponent{{501, 50, 10}, Type::Teleport});
  Tick();
  EXPECT_TRUE(Reaches(kSouth, {503, 50, 3}));
  EXPECT_EQ(std::ranges::count(Path().corners, Type::Teleport, &NavPath::Corner::link), 2);
}

TEST_F(Navigating, PathTooLongForOneSearchGoesOnFromItsEnd) {
  AddWall({0, -0.5f, 0}, {660, 1, 6});
  AddRegion({.extents = {330, 1, 3}});
  for (int wall = -160; wall < 160; ++wall)
    AddWall(glm::vec3(2 * wall, 1, wall % 2 == 0 ? 2 : -2), {0.4f, 2, 6});
  Tick();
  const NavPath first = Path({-325, 0, 0}, {325, 0, 0});
  ASSERT_EQ(first.status, Status::Truncated);
  EXPECT_EQ(Path(first.corners.back().position, {325, 0, 0}).status, Status::Complete);
}

TEST_F(Navigating, StoreysAreToldApart) {
  AddYard();
  AddWall({0, 4, 0}, {20, 0.2f, 20});
  Tick();
  EXPECT_TRUE(Reaches());
  EXPECT_FALSE(Reaches(kSouth, {0, 4.1f, -8}));
  EXPECT_FALSE(Navigation::IsClear(world, kSouth, {0, 4.1f, -8}));
  EXPECT_EQ(Path({0, 8, 0}, kNorth).status, Status::OffMesh);
  EXPECT_TRUE(IsNear(Path(kSouth, {300, 0, 8}).corners.back().position, {19.7f, 0, 8}, 0.4f));
}

TEST_F(Navigating, BordersHaveThePolygonOnTheirRight) {
  AddYard();
  Tick();
  float length = 0;
  Navigation::ForEachEdge(world, [&](const glm::vec3& from, const glm::vec3& to, bool isBorder) {
    if (!isBorder) return;
    length += glm::distance(from, to);
    EXPECT_GT(glm::dot(glm::cross(to - from, glm::vec3(0, 1, 0)), -from), 0);
  });
  EXPECT_NEAR(length, 4 * 39.4f, 2);
}

TEST_F(Navigating, WorldWithNoRegionIsOpenGround) {
  EXPECT_EQ(Path().GetLength(), 16);
  EXPECT_TRUE(Reaches());
  EXPECT_THAT([&] { Path(kSouth, glm::vec3(kNaN)); }, ThrowsError("the goal of a path is not finite"));
}

TEST_F(Navigating, BadFieldsAreEachReportedOnce) {
  AddYard();
  world.Spawn(NameComponent{"Vast"}, NavRegionComponent{.extents = glm::vec3(9000)});
  world.Spawn(NameComponent{"Cart"}, Transform{}, NavObstacleComponent{.size = glm::vec3(kNaN)});
  world.Spawn(NameComponent{"Leap"}, Transform{}, NavLinkComponent{.cost = -1});
  Tick(10);
  EXPECT_THAT(TakeErrors(), testing::UnorderedElementsAre(HasSubstr(R"("Vast": it would have more than)"),
                                                          R"(entity "Cart": size is not finite)",
                                                          HasSubstr(R"("Leap": cost must be from 0)")));
  EXPECT_TRUE(Reaches());
  EXPECT_THAT([&] { Navigation::Bake(world); }, ThrowsError("entity \""));
  EXPECT_THAT([&] { Load(R"({"entities": [{"components": {"NavRegionComponent": {"agentRadius": 50}}}]})"); },
              ThrowsError(":1:", "agentRadius"));
}

TEST_F(Navigating, PathToALedgeEndsRightBelowIt) {
  AddYard();
  AddWall({0, 1.5f, -10}, {20, 3, 10});
  Navigation::Bake(world);
  const NavPath path = Navigation::FindPath(world, {0, 0, 5}, {0, 3, -10});
  EXPECT_EQ(path.status, NavPath::Status::Unreachable);
  EXPECT_TRUE(IsNear(path.corners.back().position, {0, 0, -4.5f}, 0.4f));
}

TEST_F(Navigating, HundredsOfLinksAreSearchedAndOneOffTheMeshIsReported) {
  AddYard();
  AddWall({0, 1.5f, -15}, {40, 3, 10});
  Random random;
  for (int i = 0; i < 300; ++i) {
    world.Spawn(Transform{{random.Range(-15, 15), 0, random.Range(-5, 15)}},
                NavLinkComponent{.endOffset = {2, 0, 2}, .type = NavLinkComponent::Type::Teleport});
  }
  world.Spawn(NameComponent{"Ladder"}, Transform{{0, 0, -9}}, NavLinkComponent{.endOffset = {0, 9, -2}});
  Tick(2);
  EXPECT_THAT(TakeErrors(), ElementsAre("entity \"Ladder\": the end of its link is off the navigation mesh"));
  EXPECT_EQ(Navigation::FindPath(world, {0, 0, 5}, {0, 3, -15}).status, NavPath::Status::Unreachable);
  Get<NavLinkComponent>(Named("Ladder")).endOffset.y = 3;
  EXPECT_EQ(Navigation::FindPath(world, {0, 0, 15}, {0, 3, -15}).status, NavPath::Status::Complete);
}

}  // namespace
}  // namespace tumbler::test
