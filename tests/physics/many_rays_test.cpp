// After many short rays, the next step builds a grid that answers them in place of Jolt's trees.
// Whether there is one is no part of the state, so no answer may depend on it.

#include <tumbler/scene/random.hpp>
#include <tumbler/scene/world_origin.hpp>

#include "fixture.hpp"

namespace tumbler::test {
namespace {

class ManyRays : public PhysicsTest {
 public:
  using Answers = std::vector<std::vector<QueryHit>>;

  /// For each ray: its hit in a batch, its hit alone, and all its hits.
  Answers Ask() {
    Answers answers(rays.size());
    physics.CastRays(world, rays);
    for (std::size_t i = 0; i < rays.size(); ++i) {
      physics.CastRayAll(world, rays[i].ray, answers[i], rays[i].filter);
      for (const auto& hit : {rays[i].hit, physics.CastRay(world, rays[i].ray, rays[i].filter)})
        answers[i].push_back(hit.value_or(QueryHit{}));
    }
    return answers;
  }

  Answers AskGrid() {
    Tick();
    Ask();
    Tick();
    return Ask();
  }

  Answers AskTrees() {
    physics.Sync(world);
    return Ask();
  }

  void ExpectSameAnswers(int fewestHits) {
    const Answers found = AskGrid();
    const Answers wanted = AskTrees();
    for (std::size_t i = 0; i < rays.size(); ++i) ASSERT_EQ(found[i], wanted[i]) << "ray " << i;
    for (const auto& [ray, filter, hit] : rays) ASSERT_EQ(hit, physics.CastRay(world, ray, filter));
    EXPECT_GE(std::ranges::count_if(rays, [](const RayQuery& query) { return query.hit.has_value(); }),
              fewestHits);
  }

  /// In groups, so that a batch shares searches.
  void AimAround(glm::vec3 middle, glm::vec3 reach, PhysicsSpace space) {
    for (int group = 0; group < 100; ++group) {
      const glm::vec3 place = middle + reach * dice.InsideSphere();
      for (int i = 0; i < 8; ++i) {
        rays.push_back({{place + dice.InsideSphere(), dice.InsideSphere(),
                         dice.Range(0.1f, group % 4 == 0 ? 50.0f : 6.0f)},
                        {.space = space, .includeTriggers = group % 2 == 0}});
      }
    }
  }

  float ChooseSize(int number) {
    return dice.Range(0.2f, number % 100 == 0 ? 200.0f : number % 10 == 0 ? 30.0f : 4.0f);
  }

  Random dice{7};
  std::vector<RayQuery> rays;
};

TEST_F(ManyRays, FindTheSameAmongBodiesOfAllSizesNearAndFar) {
  for (const glm::vec3 middle : {glm::vec3(0.0f), glm::vec3(-256, 0, 512), glm::vec3(90'000, 0, -90'000)}) {
    for (int i = 0; i < 400; ++i) {
      const EntityID wall = AddWall(middle + glm::vec3(90, 4, 90) * dice.InsideSphere(),
                                    {ChooseSize(i), 1, ChooseSize(i)}, 20.0f * dice.InsideSphere());
      Get<ColliderComponent>(wall).isTrigger = i % 7 == 0;
    }
    AimAround(middle, {90, 4, 90}, PhysicsSpace::ThreeD);
  }
  ExpectSameAnswers(500);
}

TEST_F(ManyRays, FindTheSameInAPlane) {
  for (int i = 0; i < 400; ++i) {
    world.Spawn(Transform{glm::vec3(90, 90, 0) * dice.InsideSphere()},
                Collider2D{.dimensions = {ChooseSize(i), 1}, .isTrigger = i % 7 == 0});
  }
  AimAround({}, {90, 90, 0}, PhysicsSpace::TwoD);
  ExpectSameAnswers(200);
}

TEST_F(ManyRays, FindTheSameInAHeapTooDenseToList) {
  for (int i = 0; i < 900; ++i) AddWall((i < 600 ? 3.0f : 30.0f) * dice.InsideSphere(), glm::vec3(0.3f));
  AimAround({}, glm::vec3(6.0f), PhysicsSpace::ThreeD);
  ExpectSameAnswers(50);
}

TEST_F(ManyRays, FindTheSameWhereTheyGrazeAFaceOrJustReachOne) {
  for (int i = 0; i < 200; ++i) {
    const glm::vec3 size(dice.Range(1.0f, 3.0f));
    const glm::vec3 place = glm::vec3(10 * (i % 20), 0, 10 * (i / 20)) + dice.InsideSphere();
    AddWall(place, size);
    const glm::vec3 low = place - 0.5f * size;
    const float top = place.y + 0.5f * size.y;
    for (const float toward : {-9.0f, top, 9.0f}) {
      rays.push_back({{{low.x - 1, std::nextafter(top, toward), place.z}, {1, 0, 0}, 2}});
      rays.push_back({{{low.x - 1, place.y, place.z}, {1, 0, 0}, std::nextafter(1.0f, toward)}});
    }
  }
  ExpectSameAnswers(300);
}

TEST_F(ManyRays, SeeBodiesWhereAStepARestoreOrAShiftHasPutThem) {
  TurnOffGravity();
  for (int i = 0; i < 400; ++i)
    AddBody(30.0f * dice.InsideSphere(), {.linearVelocity = 20.0f * dice.InsideSphere()},
            {.dimensions = glm::vec3(3.0f)});
  AimAround({}, glm::vec3(30.0f), PhysicsSpace::ThreeD);
  const Answers first = AskGrid();
  Snapshot start;
  game.GetState().TakeSnapshot(start);
  const WorldOrigin origin{.totalOffset = {8, 0, 0}};
  world.SetResource(origin);
  const Answers shifted = Ask();
  EXPECT_NE(shifted, first);
  game.Restore(start);
  world.SetResource(origin);
  EXPECT_EQ(Ask(), shifted);

  game.Restore(start);
  Tick(18);
  const Answers later = AskGrid();
  EXPECT_NE(later, first);
  game.Restore(start);
  EXPECT_EQ(Ask(), first);
  Tick(20);
  EXPECT_EQ(AskTrees(), later);
}

TEST_F(ManyRays, MissBodiesThatHaveGoneAndHitThoseThatSyncBringsIn) {
  std::vector<EntityID> walls(400);
  for (EntityID& wall : walls) wall = AddWall(30.0f * dice.InsideSphere(), glm::vec3(3.0f));
  AimAround({}, glm::vec3(30.0f), PhysicsSpace::ThreeD);
  AskGrid();
  for (std::size_t i = 0; i < walls.size(); i += 3) world.DestroyEntity(walls[i]);
  ExpectSameAnswers(50);

  AskGrid();
  const EntityID far = AddWall({100, 0, 0}, glm::vec3(1.0f));
  physics.Sync(world);
  EXPECT_EQ(physics.CastRay(world, {{98, 0, 0}, {1, 0, 0}, 5}).value_or(QueryHit{}).entity, far);
}

}  // namespace
}  // namespace tumbler::test
