#include "fixture.hpp"
#include "support/throws_error.hpp"

namespace tumbler::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using Joint = PhysicsJointComponent;

class BadInput : public PhysicsTest {
 public:
  /// Spoils a sound body, which must then be reported once while its neighbour falls on.
  template <class Spoil>
  void ExpectRefused(const std::string& cause, Spoil spoil) {
    world.Clear();
    const EntityID bad = AddBody({});
    const EntityID good = AddBody({9, 0, 0}, kUndamped);
    world.AddComponent<NameComponent>(bad, "Bad");
    Tick();
    spoil(bad);
    Tick(3);
    EXPECT_THAT(TakeErrors(), ElementsAre(AllOf(testing::StartsWith("entity \"Bad\": "), HasSubstr(cause))));
    EXPECT_THAT(physics.GetErrors(), ElementsAre(testing::Field(&EntityError::entity, bad)));
    EXPECT_NEAR(Body(good).linearVelocity.y, -9.81 * 4 / 60, 1e-4) << cause;
  }

  void ExpectMeshRefused(const std::string& cause, Shape shape, Mesh mesh) {
    const int index =
        game.GetAssets().AddMesh("mesh " + std::to_string(game.GetTickCount()), std::move(mesh));
    ExpectRefused(cause, [&](EntityID bad) {
      Body(bad).type = BodyType::Static;
      Get<ColliderComponent>(bad) = {.shapeType = shape, .meshIndex = index};
    });
  }
};

TEST_F(BadInput, MassesSizesAndNumbersThatAreNotFinite) {
  ExpectRefused("mass must be from 1e-06 to 1e+09, not 0", [&](EntityID bad) { Body(bad).mass = 0; });
  ExpectRefused("mass must be", [&](EntityID bad) { Body(bad).mass = -1; });
  ExpectRefused("mass is not finite", [&](EntityID bad) { Body(bad).mass = kNaN; });
  ExpectRefused("size must be", [&](EntityID bad) { Get<ColliderComponent>(bad).dimensions.y = -1; });
  ExpectRefused("size must be", [&](EntityID bad) { Pose(bad).scale.z = 0; });
  ExpectRefused("offset is not finite", [&](EntityID bad) { Get<ColliderComponent>(bad).offset.x = kNaN; });
  ExpectRefused("layer must be", [&](EntityID bad) { Get<ColliderComponent>(bad).layer = 32; });
  ExpectRefused("position is not finite", [&](EntityID bad) { At(bad).x = kNaN; });
  ExpectRefused("rotation is not finite", [&](EntityID bad) { Pose(bad).rotation.x = 1 / At(bad).x; });
  ExpectRefused("linearVelocity is not finite", [&](EntityID bad) { Body(bad).linearVelocity.x = kNaN; });
  ExpectRefused("impulse must be", [&](EntityID bad) { Body(bad).impulse.x = 1e30f; });
}

TEST_F(BadInput, Meshes) {
  ExpectRefused("dynamic body cannot have a Mesh collider", [&](EntityID bad) {
    Get<ColliderComponent>(bad) = {.shapeType = Shape::Mesh, .meshIndex = game.GetAssets().LoadMesh("cube")};
  });
  ExpectRefused("has no mesh",
                [&](EntityID bad) { Get<ColliderComponent>(bad).shapeType = Shape::ConvexHull; });
  ExpectRefused("no mesh has the index 99", [&](EntityID bad) {
    Get<ColliderComponent>(bad) = {.shapeType = Shape::ConvexHull, .meshIndex = 99};
  });
  ExpectRefused("its part, entity \"Leg\": the collider's size", [&](EntityID bad) {
    Attach(world, world.Spawn(NameComponent{"Leg"}, ColliderComponent{.dimensions = {0, 1, 1}}), bad);
  });
  const Mesh line{{{0, 0, 0}, {1, 0, 0}, {2, 0, 0}}, {0, 1, 2}};
  ExpectMeshRefused("mesh is empty", Shape::Mesh, {});
  ExpectMeshRefused("mesh is empty", Shape::ConvexHull, {});
  ExpectMeshRefused("degenerate", Shape::Mesh, line);
  ExpectMeshRefused("degenerate", Shape::ConvexHull, line);
  ExpectMeshRefused("degenerate", Shape::ConvexHull, MakePlane());
}

TEST_F(BadInput, Joints) {
  ExpectRefused("which is dead", [&](EntityID bad) {
    const EntityID other = AddBody({0, 5, 0});
    world.AddComponent(bad, Joint{.other = other});
    physics.Sync(world);
    world.DestroyEntity(other);
  });
  ExpectRefused("which has no 3D body",
                [&](EntityID bad) { world.AddComponent(bad, Joint{.other = world.CreateEntity()}); });
  ExpectRefused("same body", [&](EntityID bad) { world.AddComponent(bad, Joint{.other = bad}); });
  ExpectRefused("axis is zero", [&](EntityID bad) { world.AddComponent(bad, Joint{.axis = {0, 0, 0}}); });
  ExpectRefused("minLimit", [&](EntityID bad) {
    world.AddComponent(bad, Joint{.hasLimits = true, .minLimit = 5, .maxLimit = 9});
  });
}

TEST_F(BadInput, OtherComponents) {
  const auto expectRefused = [&](const std::string& cause, auto component) {
    ExpectRefused(cause, [&](EntityID bad) { world.AddComponent(bad, component); });
  };
  expectRefused("height must be", CharacterControllerComponent{.height = 0.1f});
  expectRefused("moveInput is not finite", CharacterControllerComponent{.moveInput = {kNaN, 0, 0}});
  expectRefused("wheelCount must be even", VehicleComponent{.wheelCount = 5});
  expectRefused("throttle is not finite", VehicleComponent{.throttle = kNaN});
  expectRefused("pins vertex 289", SoftBodyComponent{.pinnedVertices = {289}});
  expectRefused("constant force is not finite", ConstantForceComponent{.force = {kNaN, 0, 0}});
  expectRefused("extents must be", ForceRegionComponent{.extents = {-1, 1, 1}});
  expectRefused("waterDensity", BuoyancyVolumeComponent{.waterDensity = -1});
  expectRefused("probeRadius", SpringArmComponent{.probeRadius = 0});
  const auto polygon = Collider2D::ShapeType::Polygon;
  expectRefused("polygon's points", Collider2D{.shapeType = polygon});
  expectRefused("crosses itself",
                Collider2D{.shapeType = polygon, .points = {{0, 0}, {1, 1}, {1, 0}, {0, 2}}});
  expectRefused("no area", Collider2D{.shapeType = polygon, .points = {{0, 0}, {1, 1}, {2, 2}}});
}

TEST_F(BadInput, MendedBodyCarriesOn) {
  const EntityID body = AddBody({}, {.mass = 0, .linearVelocity = {6, 0, 0}});
  Tick(5);
  EXPECT_EQ(At(body), glm::vec3(0));
  EXPECT_THAT(TakeErrors(), ElementsAre(HasSubstr(body.ToString())));
  Body(body).mass = 1;
  Tick();
  EXPECT_NEAR(At(body).x, 0.1, 1e-3);
  EXPECT_THAT(physics.GetErrors(), testing::IsEmpty());
}

TEST_F(BadInput, BodyPastTheLimitWaitsForRoom) {
  physics.SetLimits({.maxBodies = 2});
  const EntityID first = AddBody({});
  AddBody({2, 0, 0});
  const EntityID third = AddBody({4, 0, 0});
  Tick(3);
  EXPECT_THAT(TakeErrors(), ElementsAre(AllOf(HasSubstr(third.ToString()), HasSubstr("maxBodies"))));
  EXPECT_LT(At(first).y, 0);
  EXPECT_EQ(At(third).y, 0);
  world.DestroyEntity(first);
  Tick();
  EXPECT_LT(At(third).y, 0);
  EXPECT_THAT([&] { physics.SetLimits({}); }, ThrowsError("before there are any bodies"));
}

TEST_F(BadInput, TooManyContactsNameTheMostCrowdedBody) {
  physics.SetLimits({.maxContacts = 8});
  AddFloor();
  const EntityID tray = AddBody({0, 0.5f, 0}, {}, {.dimensions = {40, 1, 1}});
  for (int i = 0; i < 12; ++i) AddBody({2.0f * static_cast<float>(i) - 12, 1.49f, 0});
  const EntityID apart = AddBody({0, 50, 0});
  Tick(3);
  EXPECT_THAT(TakeErrors(), ElementsAre(AllOf(HasSubstr(tray.ToString()), HasSubstr("maxContacts"))));
  EXPECT_LT(At(apart).y, 50);
}

TEST_F(BadInput, SceneIsRefusedAtItsLine) {
  EXPECT_THAT(
      [&] {
        Load(
            "{\"entities\": [\n{\"name\": \"Crate\", \"components\": {\"RigidBodyComponent\": {\"mass\": "
            "0}}}]}");
      },
      ThrowsError(":2:", "\"Crate\"", "mass must be above 0"));
  EXPECT_THAT([&] { PhysicsUpdateSystem(nullptr); }, ThrowsError("null"));
  EXPECT_THAT([&] { PhysicsUpdateSystem(&physics, 0); }, ThrowsError("timestep"));
}

TEST_F(BadInput, SolidChildOfADynamicTrigger) {
  ExpectRefused("put that trigger on a child", [&](EntityID bad) {
    world.RemoveComponent<RigidBodyComponent>(bad);
    Attach(world, bad, AddBody({}, {}, {.isTrigger = true}));
  });
}

}  // namespace
}  // namespace tumbler::test
