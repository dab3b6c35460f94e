#include <memory>
#include <mutex>
#include <random>
#include <string>

#include "components.hpp"
#include "invariants.hpp"

namespace tumbler::test {
namespace {

struct MoveOnly {
  explicit MoveOnly(int given) : value(given) {}
  int value;
  std::unique_ptr<int> owned = std::make_unique<int>();
};
struct Immovable {
  explicit Immovable(int given) : value(given) {}
  int value;
  std::mutex mutex;
};
struct WithText {
  int value = 0;
  std::string text = std::string(100, 'x');
};
struct Constant {
  const int value;
};
struct LargeInPage {
  int value = 0;
  char padding[60] = {};
};
struct AlignedInPage : Aligned<256> {
  explicit AlignedInPage(int given) : Aligned<256>{given} {}
};
struct SmallInSlab {
  int value = 0;
};
struct ClaimsToCopy {
  int value = 0;
  std::vector<std::unique_ptr<int>> owned = {};
};

}  // namespace
}  // namespace tumbler::test

template <>
struct tumbler::StoredInPage<tumbler::test::LargeInPage> : std::true_type {};
template <>
struct tumbler::StoredInPage<tumbler::test::AlignedInPage> : std::true_type {};
template <>
struct tumbler::StoredInPage<tumbler::test::SmallInSlab> : std::false_type {};
template <>
struct tumbler::IsCloneable<tumbler::test::ClaimsToCopy> : std::false_type {};

namespace tumbler::test {
namespace {

template <class T>
struct AnyComponent : testing::Test {};
using AwkwardTypes = testing::Types<Number, Large, Aligned<32>, Aligned<64>, Aligned<256>, AlignedInPage,
                                    MoveOnly, Immovable, WithText, Constant, SmallInSlab, ClaimsToCopy>;
TYPED_TEST_SUITE(AnyComponent, AwkwardTypes, );

TYPED_TEST(AnyComponent, IsAddedReplacedLoopedOverAndRemovedInAlignedMemory) {
  World world;
  Commands later;
  const std::vector<EntityID> ids = world.SpawnMany(5000);
  for (std::size_t i = 0; i < ids.size(); i += 2) world.AddComponent<TypeParam>(ids[i], 1);
  for (std::size_t i = 1; i < ids.size(); i += 2) later.AddComponent<TypeParam>(ids[i], 1);
  later.SetComponent<TypeParam>(ids[0], 11);
  later.Apply(world);
  const bool removed = world.RemoveComponent<TypeParam>(ids[1]) && !world.RemoveComponent<TypeParam>(ids[1]);
  world.DestroyEntity(ids[2]);

  int sum = 0;
  world.GetEntitiesWith<const TypeParam>().each(
      [&](const TypeParam& component) { sum += IsAligned(component) ? component.value : 0; });
  EXPECT_TRUE(removed);
  EXPECT_EQ(sum, 5000 + 10 - 2);
}

TEST(Components, AreBuiltFromAggregateArgumentsBracesOrNothing) {
  World world;
  const std::vector<EntityID> ids = world.SpawnMany(5);
  const Position given{7, 8, 9};
  EXPECT_EQ(world.AddComponent<Position>(ids[0], 4.f, 5.f, 6.f), (Position{4, 5, 6}));
  EXPECT_EQ(world.AddComponent<Position>(ids[1], {1, 2, 3}), (Position{1, 2, 3}));
  EXPECT_EQ(world.AddComponent<Position>(ids[2], given), given);
  EXPECT_EQ(world.AddComponent(ids[3], given), given);
  EXPECT_EQ(world.AddComponent<Position>(ids[4]), Position{});
  EXPECT_EQ(world.SetComponent(ids[4], world.GetComponent<Position>(ids[0])), (Position{4, 5, 6}));
  EXPECT_EQ(*world.AddComponent<const Position*>(ids[0], &given), given);
}

TEST(Components, AddressSurvivesAMillionOtherChangesAndCompact) {
  World world;
  const EntityID kept = world.Spawn(Number{1}, Large{2});
  const Number* number = &world.GetComponent<Number>(kept);
  const Large* large = &world.GetComponent<Large>(kept);
  std::mt19937 random(1);
  std::vector<EntityID> others(20000);
  for (int i = 0; i < 1'000'000; ++i) {
    EntityID& other = others[random() % others.size()];
    if (!world.IsAlive(other)) {
      other = world.Spawn(Number{}, Large{});
    } else if (i % 3 == 0) {
      world.DestroyEntity(other);
    } else if (const EntityID target = i % 3 == 1 ? kept : other; !world.RemoveComponent<Position>(target)) {
      world.AddComponent<Position>(target);
    }
  }
  world.SetComponent<Number>(kept, 3);
  for (const EntityID other : others) world.DestroyEntity(other);
  world.Compact();
  EXPECT_EQ(&world.GetComponent<Number>(kept), number);
  EXPECT_EQ(&world.GetComponent<Large>(kept), large);
  EXPECT_EQ(number->value + large->value, 5);
}

TEST(Components, TraitOverridesWhereALargeTypeLies) {
  World world;
  const std::vector<EntityID> ids = world.SpawnMany(3);
  const LargeInPage* last = &world.AddComponent<LargeInPage>(ids[2]);
  EXPECT_EQ(last - &world.AddComponent<LargeInPage>(ids[0]), 2);
  const Large* first = &world.AddComponent<Large>(ids[2]);
  EXPECT_EQ(&world.AddComponent<Large>(ids[0]) - first, 1);
}

TEST(Components, MisuseNamesTheOperationEntityAndTypeAndChangesNothing) {
  World world;
  const EntityID entity = world.Spawn(Number{1});
  const EntityID dead = world.Spawn(Number{2});
  world.DestroyEntity(dead);
  EXPECT_THAT([&] { world.AddComponent<Number>(entity, 5); },
              ThrowsError("AddComponent", "Number", "0v1", "already has"));
  EXPECT_THAT([&] { world.AddComponent<Number>(dead); },
              ThrowsError("AddComponent", "Number", "1v1", "not alive"));
  EXPECT_THAT([&] { world.SetComponent<Number>(dead); },
              ThrowsError("SetComponent", "Number", "1v1", "not alive"));
  EXPECT_THAT([&] { world.GetComponent<Position>(entity); },
              ThrowsError("GetComponent", "Position", "0v1", "no such"));
  EXPECT_THAT([&] { world.GetComponent<Number>(EntityID()); }, ThrowsError("GetComponent", "null"));
  EXPECT_THAT([&] { world.Patch<Position>(entity, [](Position&) {}); }, ThrowsError("Patch", "Position"));
  EXPECT_EQ(world.GetComponent<Number>(entity).value, 1);
  EXPECT_EQ(world.GetEntitiesWith<Number>().Count(), 1U);
}

TEST(Components, ConstructionsEqualDestructionsOnEveryPath) {
  struct LargeCounted {
    Counted counted;
    char padding[100] = {};
  };
  Counted::Tally tally;
  {
    World world;
    const std::vector<EntityID> ids = world.SpawnMany(100, Counted(tally), LargeCounted{Counted(tally)});
    EXPECT_EQ(tally.alive, 200);
    world.RemoveComponent<Counted>(ids[0]);
    world.DestroyEntity(ids[1]);
    world.SetComponent<Counted>(ids[2], tally);
    EXPECT_EQ(tally.alive, 197);
    World copy = world.Clone();
    EXPECT_EQ(tally.alive, 394);
    copy.Clear();
    EXPECT_EQ(tally.alive, 197);
    copy.Spawn(Counted(tally));
    copy = World();
    EXPECT_EQ(tally.alive, 197);
  }
  EXPECT_EQ(tally.alive, 0);
}

TEST(Components, ThrowingConstructorChangesNothing) {
  Counted::Tally tally;
  const Counted original(tally);
  World world;
  const EntityID entity = world.Spawn(Number{}, Counted(tally));
  const EntityID bare = world.CreateEntity();
  World untouched = world.Clone();
  const int alive = tally.alive;

  tally.copiesLeft = 300;
  EXPECT_THROW(world.SpawnMany(1000, Number{}, original), std::runtime_error);
  EXPECT_THROW(world.Spawn(Large{}, original), std::runtime_error);
  EXPECT_THROW(world.AddComponent<Counted>(bare, original), std::runtime_error);
  EXPECT_THROW(world.SetComponent<Counted>(entity, original), std::runtime_error);
  EXPECT_THROW(static_cast<void>(world.Clone()), std::runtime_error);

  EXPECT_EQ(tally.alive, alive);
  EXPECT_EQ(ToVector(world.GetEntitiesWith<>()), (std::vector{entity, bare}));
  EXPECT_EQ(ToVector(world.GetEntitiesWith<Counted>()), std::vector{entity});
  EXPECT_EQ(world.SpawnMany(500, Position{}), untouched.SpawnMany(500, Position{}));
  EXPECT_EQ(FindFault(StoreOf(world)), "");
}

TEST(Components, CloneNamesATypeItCannotCopy) {
  World world;
  const EntityID entity = world.Spawn(MoveOnly(1));
  EXPECT_THAT([&] { return world.Clone(); }, ThrowsError("Clone", "MoveOnly"));
  world.RemoveComponent<MoveOnly>(entity);
  EXPECT_EQ(world.Clone().GetEntityCount(), 1U);
  world.AddComponent<ClaimsToCopy>(entity);
  EXPECT_THAT([&] { return world.Clone(); }, ThrowsError("Clone", "ClaimsToCopy"));
}

TEST(Components, FiveThousandTypesCoexist) {
  std::vector<TypeInfo> types(5000, TypeOf<Number>());
  for (std::size_t i = 0; i < types.size(); ++i) types[i].hash = detail::Scramble(i);
  World world;
  detail::Store& store = StoreOf(world);
  const EntityID all = world.CreateEntity();
  const EntityID some = world.CreateEntity();
  for (int i = 0; const TypeInfo& type : types) {
    const auto construct = [&](void* at) { new (at) Number{i}; };
    store.Add("test", all, store.GetPool(type), construct);
    if (i % 2 == 1) store.Add("test", some, store.GetPool(type), construct);
    ++i;
  }
  world.DestroyEntity(all);
  EXPECT_EQ(world.GetComponentTypes().size(), 2500U);
  EXPECT_EQ(static_cast<Number*>(world.TryGetComponent(some, types[4999]))->value, 4999);
  EXPECT_EQ(world.TryGetComponent(some, types[4998]), nullptr);
  EXPECT_EQ(FindFault(store), "");
}

TEST(Resources, HoldOneValueATypeAtAFixedAddress) {
  World world;
  EXPECT_EQ(world.TryGetResource<Number>(), nullptr);
  EXPECT_THAT([&] { world.GetResource<Number>(); }, ThrowsError("GetResource", "Number"));
  const Number& number = world.SetResource<Number>(1);
  EXPECT_TRUE(IsAligned(world.SetResource<Aligned<256>>()));
  EXPECT_EQ(&world.SetResource(Number{2}), &number);
  world.SetResource(AnyValue::Make<Number>(3));
  EXPECT_EQ(number.value, 3);
  EXPECT_EQ(world.Clone().GetResource<Number>().value, 3);
  EXPECT_TRUE(world.RemoveResource<Number>());
  EXPECT_FALSE(world.RemoveResource<Number>());
  EXPECT_EQ(world.GetResourceTypes(), std::vector{&TypeOf<Aligned<256>>()});
}

TEST(Resources, MayBeImmovableAndThenCloneNamesThem) {
  World world;
  world.SetResource<Immovable>(1);
  EXPECT_EQ(world.SetResource<Immovable>(2).value, 2);
  EXPECT_THAT([&] { return world.Clone(); }, ThrowsError("Clone", "resource", "Immovable"));
}

}  // namespace
}  // namespace tumbler::test
