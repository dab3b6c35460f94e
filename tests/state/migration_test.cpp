#include "fixture.hpp"

namespace tumbler::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

namespace old {
enum class Mode { Idle, Angry };
struct Monster {
  std::int16_t health = 0;
  float speed = 0;
  Mode mode = Mode::Idle;
  std::array<float, 2> home{};
  std::string motto{};
  EntityID target{};
};
struct Den {
  std::vector<Monster> monsters;
};
}  // namespace old

/// A program of some version, with an empty Schema.
struct Program {
  Schema schema;
  World world;
  SimulationState state{world, schema};
};

/// Holds a save of version 1, and a later program to load it into.
class Migration : public testing::Test, public Program {
 public:
  Migration() {
    using old::Monster;
    Program first;
    first.schema.AddEnum<old::Mode>("Mode", {{"Idle", old::Mode::Idle}, {"Angry", old::Mode::Angry}});
    first.schema.AddComponent<Monster>("Monster")
        .Field("health", &Monster::health)
        .Field("speed", &Monster::speed)
        .Field("mode", &Monster::mode)
        .Field("home", &Monster::home)
        .Field("motto", &Monster::motto)
        .Field("target", &Monster::target);
    first.schema.AddResource<old::Den>("Den").Field("monsters", &old::Den::monsters);
    const Monster monster{-300, 2.5f, old::Mode::Angry, {1, 2}, "Grr", {0, 1}};
    entity = first.world.Spawn(monster);
    first.world.SetResource(old::Den{{monster}});
    save = first.state.SaveToBytes();
    migrations.DropType("Den");
  }

  LoadReport Load() { return state.LoadFromBytes(save); }

  /// Loads with Monster as a struct of one field.
  template <class T>
  T LoadField(const std::string& name, std::uint32_t version = 1) {
    struct Monster {
      T value{};
    };
    schema.AddComponent<Monster>("Monster").Version(version).Field(name, &Monster::value);
    Load();
    return world.GetComponent<Monster>(entity).value;
  }

  Migrations& migrations = state.GetMigrations();
  EntityID entity;
  std::string save;
};

TEST_F(Migration, AddedRemovedReorderedAndWidenedFieldsNeedNone) {
  enum class Mode : std::uint8_t { Asleep, Angry = 40, Idle };
  struct Monster {
    int armour = 12;
    std::optional<EntityID> target;
    std::array<double, 3> home{9, 9, 9};
    Mode mode = Mode::Asleep;
    double health = 0;
    double speed = 0;
  };
  schema.AddEnum<Mode>("Mode", {{"Asleep", Mode::Asleep}, {"Angry", Mode::Angry}, {"Idle", Mode::Idle}});
  schema.AddComponent<Monster>("Monster")
      .Field("armour", &Monster::armour)
      .Field("target", &Monster::target)
      .Field("home", &Monster::home)
      .Field("mode", &Monster::mode)
      .Field("health", &Monster::health)
      .Field("speed", &Monster::speed);
  EXPECT_THAT(Load().notices,
              ElementsAre(HasSubstr("\"Den\" is no longer kept"), HasSubstr("keeps \"motto\"")));
  const auto& monster = world.GetComponent<Monster>(entity);
  EXPECT_EQ(monster.armour, 12);
  EXPECT_EQ(monster.target, entity);
  EXPECT_THAT(monster.home, ElementsAre(1, 2, 9));
  EXPECT_EQ(monster.mode, Mode::Angry);
  EXPECT_EQ(monster.health, -300);
  EXPECT_EQ(monster.speed, 2.5);
}

TEST_F(Migration, StepsRunInOrderFromTheSavedVersionToThePresent) {
  migrations.Add("Monster", 2, [](SavedValue& value) {
    value.Set("life", std::to_string(value.Get("life").AsInteger()) + " points");
  });
  migrations.Add("Monster", 1, [](SavedValue& value) { value.Rename("health", "life"); });
  migrations.Add("Monster", 3, [](SavedValue& value) { value.Set("life", "too far"); });
  EXPECT_EQ(LoadField<std::string>("life", 3), "-300 points");
}

TEST_F(Migration, RenamedTypeIsMigratedWhereverItIsNested) {
  enum class Mood { Calm, Furious };
  struct Beast {
    Mood mood = Mood::Calm;
  };
  struct Lair {
    std::vector<Beast> monsters;
  };
  schema.AddEnum<Mood>("Mood", {{"Calm", Mood::Calm}, {"Furious", Mood::Furious}}).Version(2);
  schema.AddComponent<Beast>("Beast").Field("mode", &Beast::mood);
  schema.AddResource<Lair>("Den").Field("monsters", &Lair::monsters);
  migrations = {};
  migrations.RenameType("Monster", "Creature");
  migrations.RenameType("Creature", "Beast");
  migrations.RenameType("Mode", "Mood");
  migrations.Add("Mood", 1,
                 [](SavedValue& value) { value = value.AsText() == "Angry" ? "Furious" : "Calm"; });
  Load();
  EXPECT_EQ(world.GetComponent<Beast>(entity).mood, Mood::Furious);
  EXPECT_EQ(world.GetResource<Lair>().monsters.at(0).mood, Mood::Furious);
  EXPECT_EQ(world.Spawn(Beast{}).GetSlot(), entity.GetSlot() + 1);
}

TEST_F(Migration, NumberThatNoLongerFitsIsRefused) {
  EXPECT_THAT([&] { LoadField<std::int8_t>("health"); },
              ThrowsError("Monster.health", "does not fit", "migration"));
  EXPECT_EQ(world.GetEntityCount(), 0U);
}

TEST_F(Migration, NegativeNumberDoesNotBecomeUnsigned) {
  EXPECT_THAT([&] { LoadField<std::uint64_t>("health"); }, ThrowsError("Monster.health", "does not fit"));
}

TEST_F(Migration, FractionDoesNotBecomeAnInteger) {
  EXPECT_THAT([&] { LoadField<int>("speed"); }, ThrowsError("Monster.speed", "not whole"));
}

TEST_F(Migration, TextDoesNotBecomeANumber) {
  EXPECT_THAT([&] { LoadField<float>("motto"); }, ThrowsError("Monster.motto", "is text, not a number"));
}

TEST_F(Migration, ArrayDoesNotLoseItsEnd) {
  EXPECT_THAT(([&] { LoadField<std::array<float, 1>>("home"); }), ThrowsError("Monster.home", "room for 1"));
}

TEST_F(Migration, EnumValueThatHasGoneIsNamed) {
  enum class Mode { Idle };
  schema.AddEnum<Mode>("Mode", {{"Idle", Mode::Idle}});
  EXPECT_THAT([&] { LoadField<Mode>("mode"); }, ThrowsError("Monster.mode", "no value \"Angry\""));
}

TEST_F(Migration, MistakeInAStepSaysWhichStep) {
  migrations.Add("Monster", 1, [](SavedValue& value) { value.Rename("helth", "life"); });
  EXPECT_THAT([&] { LoadField<int>("life", 2); },
              ThrowsError("migrating Monster from version 1", "\"helth\""));
}

TEST_F(Migration, UnknownTypeIsRefusedUnlessItIsDropped) {
  EXPECT_THAT([&] { Load(); }, ThrowsError("\"Monster\"", "DropType"));
  migrations.DropType("Monster");
  Load();
  EXPECT_TRUE(world.IsAlive(entity));
}

TEST_F(Migration, TypeFromANewerVersionIsRefused) {
  Program newer;
  newer.schema.AddComponent<Place>("Place").Version(2).Field("x", &Place::x);
  newer.world.Spawn(Place{});
  schema.AddComponent<Place>("Place").Field("x", &Place::x);
  EXPECT_THAT([&] { state.LoadFromBytes(newer.state.SaveToBytes()); },
              ThrowsError("\"Place\" has version 2"));
}

TEST_F(Migration, RenamingInACircleIsRefused) {
  migrations.RenameType("A", "B");
  EXPECT_THAT([&] { migrations.RenameType("B", "A"); }, ThrowsError("cannot be renamed"));
}

TEST(SavedValue, EveryKindOfFieldSurvivesTheWayThatMigrationsTake) {
  Simulation sim;
  const EntityID entity = sim.world.Spawn(MakeFullBag({5, 7}), Life{true, -9}, Marked{});
  Schema later;
  later.AddComponent<Place>("Place").Version(2).Field("y", &Place::y).Field("x", &Place::x);
  later.AddComponent<Life>("Life").Field("ticks", &Life::ticks).Field("isShielded", &Life::isShielded);
  later.AddComponent<Marked>("Marked").Version(2);
  later.AddEnum<Bag::Size>("BagSize", {{"Large", Bag::Size::Large}, {"Tiny", Bag::Size::Tiny}});
  DescribeBag(later);
  World world;
  SimulationState(world, later).LoadFromBytes(sim.state.SaveToBytes());
  EXPECT_EQ(world.GetComponent<Bag>(entity), MakeFullBag({5, 7}));
  EXPECT_TRUE(world.GetComponent<Life>(entity).isShielded);
  EXPECT_EQ(world.GetComponent<Life>(entity).ticks, -9);
  EXPECT_TRUE(world.HasComponent<Marked>(entity));
}

}  // namespace
}  // namespace tumbler::test
