#include <set>
#include <sstream>
#include <unordered_set>

#include "components.hpp"
#include "invariants.hpp"

namespace tumbler::test {
namespace {

TEST(EntityID, IsNullByDefaultAndNeverAlive) {
  World world;
  world.CreateEntity();
  EXPECT_TRUE(EntityID().IsNull());
  EXPECT_FALSE(world.IsAlive(EntityID()));
  EXPECT_FALSE(world.DestroyEntity(EntityID()));
}

TEST(EntityID, ComparesOrdersHashesAndPrints) {
  const EntityID a(3, 1);
  const EntityID b(3, 3);
  const EntityID c(4, 1);
  EXPECT_TRUE(a < b && b < c && a != b);
  EXPECT_EQ((std::unordered_set{a, b, c, a}).size(), 3U);
  std::ostringstream text;
  text << b << ' ' << EntityID();
  EXPECT_EQ(text.str(), "3v3 null");
}

TEST(Entities, NameIsOptional) {
  World world;
  EXPECT_EQ(world.GetComponent<NameComponent>(world.CreateEntity("Scout")).name, "Scout");
  EXPECT_FALSE(world.HasComponent<NameComponent>(world.CreateEntity()));
  EXPECT_EQ(world.GetEntityCount(), 2U);
}

TEST(Entities, OldHandleDoesNotSeeTheSlotsNextOccupant) {
  World world;
  const EntityID old = world.Spawn(Number{1});
  EXPECT_TRUE(world.DestroyEntity(old));
  const EntityID next = world.Spawn(Number{2});
  ASSERT_EQ(next.GetSlot(), old.GetSlot());
  EXPECT_FALSE(world.IsAlive(old));
  EXPECT_FALSE(world.DestroyEntity(old));
  EXPECT_FALSE(world.RemoveComponent<Number>(old));
  EXPECT_EQ(world.TryGetComponent<Number>(old), nullptr);
  EXPECT_EQ(world.GetComponent<Number>(next).value, 2);
}

TEST(Entities, MadeUpHandleToAFreeSlotIsNotAlive) {
  World world;
  world.CreateEntity();
  const EntityID gone = world.CreateEntity();
  world.DestroyEntity(gone);
  const EntityID madeUp(gone.GetSlot(), gone.GetGeneration() + 1);
  EXPECT_FALSE(world.IsAlive(madeUp));
  EXPECT_FALSE(world.IsAlive(EntityID(0xFFFFFFFF, 1)));
  EXPECT_THAT([&] { world.AddComponent<Number>(madeUp); }, ThrowsError("not alive"));
}

TEST(Entities, SlotWhoseGenerationRunsOutIsRetired) {
  World world;
  const std::uint32_t nearlySpent = detail::EntityAllocator::kRetired - 4;
  StoreOf(world).GetEntities().SetGenerations(&nearlySpent, 1);
  std::vector<std::uint32_t> slots;
  std::vector<EntityID> dead;
  for (int i = 0; i < 4; ++i) {
    const EntityID entity = world.CreateEntity();
    slots.push_back(entity.GetSlot());
    for (const EntityID old : dead) EXPECT_FALSE(world.IsAlive(old));
    world.DestroyEntity(entity);
    dead.push_back(entity);
    world.Compact();
  }
  EXPECT_EQ(slots, (std::vector<std::uint32_t>{0, 0, 1, 1}));
}

TEST(Entities, RunOfRetiredSlotsIsPassedOver) {
  World world;
  const std::vector<std::uint32_t> spent(64, detail::EntityAllocator::kRetired);
  StoreOf(world).GetEntities().SetGenerations(spent.data(), spent.size());
  EXPECT_EQ(world.Spawn(Number{}).GetSlot(), 64U);
}

TEST(Entities, ClearKeepsOldHandlesDead) {
  World world;
  const std::vector<EntityID> old = world.SpawnMany(5000, Number{});
  world.Clear();
  EXPECT_EQ(world.GetEntityCount(), 0U);
  world.SpawnMany(5000, Number{});
  for (const EntityID entity : old) ASSERT_FALSE(world.IsAlive(entity));
}

TEST(Placement, EntitiesOfOneSetShareWordsWhateverTheArgumentOrder) {
  World world;
  std::set<std::uint32_t> movers;
  std::set<std::uint32_t> props;
  for (int i = 0; i < 512; ++i) {
    movers.insert(world.Spawn(Position{}, Velocity{}).GetSlot() / 64);
    props.insert(world.Spawn(Position{}).GetSlot() / 64);
    movers.insert(world.Spawn(Velocity{}, Position{}).GetSlot() / 64);
  }
  EXPECT_EQ(movers.size(), 1024U / 64);
  EXPECT_EQ(props.size(), 512U / 64);
}

TEST(Placement, FreedSlotsAreReusedLowestFirstByTheSameSet) {
  World world;
  const std::vector<EntityID> ids = world.SpawnMany(20000, Number{});
  for (const std::size_t i : {19000U, 7U, 5000U}) world.DestroyEntity(ids[i]);
  EXPECT_GE(world.Spawn(Position{}).GetSlot(), 20000U);
  for (const std::uint32_t slot : {7U, 5000U, 19000U, 20000U})
    EXPECT_EQ(world.Spawn(Number{}).GetSlot(), slot);
}

TEST(Placement, WhollyFreeRunsGoToOtherSets) {
  World world;
  for (const EntityID entity : world.SpawnMany(10000, Number{})) world.DestroyEntity(entity);
  EXPECT_EQ(world.SpawnMany(10000, Position{}).back().GetSlot(), 9999U);
}

TEST(Placement, SpawnManyGivesTheIdsOfRepeatedSpawns) {
  World world;
  const std::vector<EntityID> first = world.SpawnMany(700, Number{});
  for (std::size_t i = 0; i < first.size(); i += 3) world.DestroyEntity(first[i]);
  World copy = world.Clone();
  for (const EntityID entity : world.SpawnMany(5000, Number{7})) {
    ASSERT_EQ(entity, copy.Spawn(Number{7}));
    ASSERT_EQ(world.GetComponent<Number>(entity).value, 7);
  }
  EXPECT_TRUE(world.SpawnMany(0, Number{}).empty());
  EXPECT_EQ(FindFault(StoreOf(world)), "");
}

TEST(Placement, IdsDependOnNeitherLoopsNorCompactNorWhichTypeCameFirst) {
  const auto churn = [](World& world, bool compact) {
    std::vector<EntityID> ids;
    for (std::size_t i = 0; i < 6000; ++i) {
      ids.push_back(i % 3 == 0 ? world.Spawn(Number{}, Position{}) : world.Spawn(Velocity{}));
      if (i % 1000 != 999) continue;
      for (std::size_t k = i - 900; k <= i; ++k) world.DestroyEntity(ids[k]);
      if (compact) world.Compact();
    }
    return ids;
  };
  World plain;
  plain.CreateEntity();
  World disturbed;
  disturbed.AddComponent<Velocity>(disturbed.CreateEntity());
  std::vector<EntityID> ids;
  disturbed.GetEntitiesWith<Velocity>().each([&](Velocity&) { ids = churn(disturbed, true); });
  EXPECT_EQ(ids, churn(plain, false));
}

TEST(Clone, HasTheSameIdsOrderValuesAndNextIds) {
  World world;
  const std::vector<EntityID> ids =
      world.SpawnMany(9000, Number{1}, NameComponent{"a name too long to lie inline"}, Large{5});
  for (std::size_t i = 0; i < ids.size(); i += 7) world.DestroyEntity(ids[i]);
  world.AddComponent<Frozen>(ids[1]);
  World copy = world.Clone();
  EXPECT_EQ(ToVector(copy.GetEntitiesWith<Number, Large>()),
            ToVector(world.GetEntitiesWith<Number, Large>()));
  EXPECT_EQ(copy.GetComponent<NameComponent>(ids[1]).name, "a name too long to lie inline");
  EXPECT_EQ(copy.GetComponent<Large>(ids[8999]).value, 5);
  EXPECT_TRUE(copy.HasComponent<Frozen>(ids[1]));
  copy.GetComponent<Number>(ids[1]).value = 2;
  EXPECT_EQ(world.GetComponent<Number>(ids[1]).value, 1);
  for (int i = 0; i < 2000; ++i) {
    ASSERT_EQ(copy.Spawn(Large{}, NameComponent{}, Number{}),
              world.Spawn(Number{}, NameComponent{}, Large{}));
    ASSERT_EQ(copy.CreateEntity(), world.CreateEntity());
  }
  EXPECT_EQ(FindFault(StoreOf(copy)), "");
}

TEST(Move, KeepsComponentsInPlaceAndLeavesAUsableWorld) {
  World world;
  const EntityID entity = world.Spawn(Number{4});
  const Number* address = &world.GetComponent<Number>(entity);
  World moved = std::move(world);
  EXPECT_EQ(&moved.GetComponent<Number>(entity), address);
  EXPECT_EQ(world.GetEntityCount(), 0U);  // NOLINT(bugprone-use-after-move)
  EXPECT_EQ(world.GetComponent<Number>(world.Spawn(Number{9})).value, 9);
  world = std::move(moved);
  EXPECT_EQ(&world.GetComponent<Number>(entity), address);
  EXPECT_EQ(world.GetEntityCount(), 1U);
}

}  // namespace
}  // namespace tumbler::test
