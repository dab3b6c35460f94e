#include <thread>

#include "components.hpp"
#include "plugin.hpp"

namespace tumbler::test {
namespace {

struct Secret {
  int value = 0;
};

TEST(TypeIdentity, NameIsTheCompilersSpelling) {
  EXPECT_EQ(TypeOf<const Position>().name, "tumbler::test::Position");
  EXPECT_EQ(TypeOf<int>().name, "int");
}

TEST(TypeIdentity, PluginWithHiddenSymbolsAgreesWithTheProgram) {
  World world;
  const EntityID ours = world.Spawn(Shared{1});
  world.SetResource<Shared>();
  const EntityID theirs = RunPlugin(world);
  EXPECT_EQ(world.GetComponent<Shared>(ours).value, 2);
  EXPECT_EQ(world.GetComponent<Shared>(theirs).value, 10);
  EXPECT_EQ(theirs.GetSlot(), ours.GetSlot() + 1);
  EXPECT_EQ(world.GetResource<Shared>().value, 1);
  EXPECT_EQ(world.ReadEvents<Shared>(ReaderID("test")).size(), 1U);
}

TEST(TypeIdentity, SameNamedTypesInAnonymousNamespacesStayDistinct) {
  World world;
  world.SetResource<Shared>();
  const EntityID entity = RunPlugin(world);
  AddOtherFilesSecret(world, entity);
  EXPECT_FALSE(world.HasComponent<Secret>(entity));
  world.AddComponent<Secret>(entity);
  EXPECT_EQ(world.GetComponentTypes().size(), 4U);
}

TEST(TypeIdentity, SameNamedLocalTypesStayDistinct) {
  World world;
  const EntityID entity = world.CreateEntity();
  {
    struct Local {};
    world.AddComponent<Local>(entity);
  }
  struct Local {};
  EXPECT_FALSE(world.HasComponent<Local>(entity));
}

TEST(TypeIdentity, WorldsOnTwoThreadsAgreeThoughTheyMeetTypesInAnotherOrder) {
  const auto fill = [](World& world) {
    for (int i = 0; i < 5000; ++i) world.AddComponent<Frozen>(world.Spawn(Number{i}, Position{}));
  };
  World first;
  World second;
  std::thread thread([&] {
    second.OnAdd<Frozen>([](World&, EntityID) {});
    fill(second);
  });
  fill(first);
  thread.join();
  EXPECT_EQ(ToVector(first.GetEntitiesWith<Number, Frozen>()),
            ToVector(second.GetEntitiesWith<Frozen, Position>()));
}

}  // namespace
}  // namespace tumbler::test
