#include "scene_fixture.hpp"

namespace tumbler::test {
namespace {

using LabelsTest = SceneTest;
using testing::ElementsAre;
using testing::IsEmpty;

TEST_F(LabelsTest, SearchFindsTheTaggedEntitiesThatAreLeft) {
  const std::vector<EntityID> all = world.SpawnMany(100, Transform{});
  for (const std::size_t i : {70U, 5U, 30U}) world.AddComponent<TagComponent>(all[i], "Enemy");
  world.DestroyEntity(all[30]);
  EXPECT_THAT(FindByTag(world, "Enemy"), ElementsAre(all[5], all[70]));
  EXPECT_THAT(FindByTag(world, "enemy"), IsEmpty());
}

TEST_F(LabelsTest, SearchSeesARenameAtOnce) {
  const EntityID scout = world.CreateEntity("Scout");
  EXPECT_EQ(FindByName(world, "Scout"), scout);
  world.GetComponent<NameComponent>(scout).name = "Sniper";
  EXPECT_EQ(FindByName(world, "Scout"), EntityID{});
  EXPECT_EQ(FindByName(world, "Sniper"), scout);
}

TEST_F(LabelsTest, EntityIsActiveUnlessParkedOrDead) {
  const EntityID entity = world.CreateEntity();
  EXPECT_TRUE(IsActive(world, entity));
  auto& active = world.AddComponent<ActiveComponent>(entity);
  EXPECT_TRUE(IsActive(world, entity));
  active.isActive = false;
  EXPECT_FALSE(IsActive(world, entity));
  world.DestroyEntity(entity);
  EXPECT_FALSE(IsActive(world, entity));
}

TEST_F(LabelsTest, SceneNamesTagsAndParks) {
  Load(R"({"version": 1, "entities": [{"name": "Guard", "components": {
    "TagComponent": {"tag": "Enemy"}, "ActiveComponent": {"isActive": false}}}]})");
  EXPECT_THAT(FindByTag(world, "Enemy"), ElementsAre(Find("Guard")));
  EXPECT_FALSE(IsActive(world, Find("Guard")));
}

}  // namespace
}  // namespace tumbler::test
