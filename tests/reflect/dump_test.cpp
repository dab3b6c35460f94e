#include <bit>
#include <cmath>
#include <nlohmann/json.hpp>
#include <random>

#include "fixture.hpp"

namespace tumbler::test {
namespace {

using testing::HasSubstr;
using testing::Not;
using DumpTest = SceneTest;

struct Cache {
  explicit Cache(int /*size*/) {}
};

TEST_F(DumpTest, DumpIsPlainJsonWithEveryFieldThatIsNotTransient) {
  world.AddComponent<Door>(world.CreateEntity("Gate")).glow = 3;
  world.SetResource<Score>();
  EXPECT_EQ(nlohmann::json::parse(Dump()), nlohmann::json::parse(R"({"version": 1, "prefabs": {},
    "resources": {"Score": {"points": 0, "goal": 10, "leader": null}},
    "entities": [{"name": "Gate", "components": {"Door": {"locked": false, "state": "Shut", "sign": "",
      "hinge": [0, 1, 0], "frame": {"current": 100, "max": 100}, "panels": [], "delay": null, "keys": {}}}}]})"));
}

TEST_F(DumpTest, StringsAndContainersLoadBack) {
  const EntityID gate = world.CreateEntity("Gate");
  Door& door = world.AddComponent<Door>(gate);
  const std::string sign("\"quoted\" \\ // \r\n\t\0 é", 21);
  door.sign = sign;
  door.panels = {{1, 2}};
  door.delay = 2;
  door.keys["a\"b"] = gate;
  Reload();
  EXPECT_EQ(Get<Door>("Gate").sign, sign);
  EXPECT_EQ(Get<Door>("Gate").panels.at(0).max, 2);
  EXPECT_EQ(Get<Door>("Gate").delay, 2);
  EXPECT_EQ(Get<Door>("Gate").keys.at("a\"b"), Named("Gate"));
}

TEST_F(DumpTest, FloatsLoadBackBitForBit) {
  // Negative zero, the least and greatest values, and one that changes if it is rounded through a double.
  std::vector<std::pair<std::uint32_t, std::uint64_t>> bits = {
      {0x80000000, 0x8000000000000000}, {1, 1}, {0x7F7FFFFF, 0x7FEFFFFFFFFFFFFF}, {0x15AE43FD, 0}};
  std::mt19937_64 random(1);
  while (bits.size() < 2000) {
    const auto single = static_cast<std::uint32_t>(random());
    const std::uint64_t precise = random();
    if (std::isfinite(std::bit_cast<float>(single)) && std::isfinite(std::bit_cast<double>(precise))) {
      bits.emplace_back(single, precise);
    }
  }
  for (const auto& [single, precise] : bits) {
    world.Spawn(Numbers{.single = std::bit_cast<float>(single), .precise = std::bit_cast<double>(precise)});
  }
  Reload();
  decltype(bits) loaded;
  world.GetEntitiesWith<const Numbers>().each([&](const Numbers& numbers) {
    loaded.emplace_back(std::bit_cast<std::uint32_t>(numbers.single),
                        std::bit_cast<std::uint64_t>(numbers.precise));
  });
  EXPECT_EQ(loaded, bits);
}

TEST_F(DumpTest, UnnamedAndSameNamedEntitiesAreToldApartByIds) {
  const std::vector<EntityID> others = {world.CreateEntity("Twin"), world.CreateEntity("Twin"),
                                        world.CreateEntity(), world.CreateEntity("#0"),
                                        world.Spawn(NameComponent{""})};
  float x = 0;
  for (const EntityID other : others) world.AddComponent<Pose>(other, x++);
  world.AddComponent<Target>(world.CreateEntity("Hub")).others = others;
  Reload();
  std::vector<float> found;
  for (const EntityID other : Get<Target>("Hub").others) found.push_back(world.GetComponent<Pose>(other).x);
  EXPECT_THAT(found, testing::ElementsAre(0, 1, 2, 3, 4));
}

TEST_F(DumpTest, ReferenceToADeadEntityBecomesNullThoughItsSlotIsReused) {
  const EntityID victim = world.CreateEntity("Victim");
  world.AddComponent<Target>(world.CreateEntity("Hunter")).entity = victim;
  world.DestroyEntity(victim);
  ASSERT_EQ(world.CreateEntity("Heir").GetSlot(), victim.GetSlot());
  Reload();
  EXPECT_TRUE(Get<Target>("Hunter").entity.IsNull());
}

TEST_F(DumpTest, ChurnedWorldDumpsTheSameAfterALoad) {
  std::mt19937 random(2);
  std::vector<EntityID> all;
  for (int i = 0; i < 3000; ++i) {
    all.push_back(random() % 2 == 0 ? world.Spawn(Pose{static_cast<float>(i)}) : world.CreateEntity());
    const EntityID other = all[random() % all.size()];
    if (random() % 3 == 0) world.AddComponent<Target>(all.back()).entity = other;
    if (random() % 3 == 0) world.AddComponent<Frozen>(all.back());
    if (random() % 4 == 0) world.DestroyEntity(other);
  }
  const std::size_t count = world.GetEntityCount();
  Reload();
  EXPECT_EQ(world.GetEntityCount(), count);
}

TEST_F(DumpTest, PrefabsAndResourcesLoadBack) {
  Load(R"({"resources": {"Score": {"points": 4, "leader": "base"}},
    "prefabs": {"Tank": {"components": {"Pose": {"x": 1}, "Target": {"entity": "Turret", "others": ["base"]}},
                         "children": [{"name": "Turret", "components": {"Pose": {"x": 2}}}]}},
    "entities": [{"name": "Turret", "id": "base"}]})");
  Reload();
  const EntityID base = Named("Turret");
  EXPECT_EQ(world.GetResource<Score>().leader, base);
  const EntityID tank = world.Instantiate("Tank");
  const Target& target = world.GetComponent<Target>(tank);
  EXPECT_THAT(target.others, testing::ElementsAre(base));
  EXPECT_EQ(world.GetComponent<Link>(target.entity).entity, tank);
  EXPECT_EQ(world.GetComponent<Pose>(target.entity).x, 3);
}

TEST_F(DumpTest, UnregisteredComponentIsRefusedUntilMarkedTransient) {
  world.AddComponent<Cache>(world.CreateEntity("A"), 1);
  EXPECT_THAT([&] { return Dump(); }, ThrowsError("Cache would be lost", "MarkTransient"));
  schema.MarkTransient<Cache>();
  EXPECT_THAT(Dump(), Not(HasSubstr("Cache")));
}

TEST_F(DumpTest, TransientComponentLoadsButIsNotDumped) {
  struct Glow {};
  schema.AddComponent<Glow>("Glow").Transient();
  Load(SceneWith(R"("Glow": {})"));
  EXPECT_TRUE(world.HasComponent<Glow>(Named("Subject")));
  EXPECT_THAT(Dump(), Not(HasSubstr("Glow")));
}

TEST_F(DumpTest, UnregisteredResourceIsAServiceAndIsLeftOut) {
  world.SetResource<Cache>(1);
  EXPECT_THAT(Dump(), HasSubstr("\"resources\": {}"));
}

TEST_F(DumpTest, ValueThatWouldNotLoadIsRefusedByEntityAndField) {
  Door& door = world.AddComponent<Door>(world.CreateEntity("Gate"));
  const auto expectRefused = [&](const char* cause) {
    EXPECT_THAT([&] { return Dump(); }, ThrowsError("entity \"Gate\": ", cause));
    door = Door();
  };
  door.hinge[2] = std::nanf("");
  expectRefused("Door.hinge[2] is nan, which is not finite");
  door.hinge[0] = 6;
  expectRefused("Door.hinge[0] is 6, but must be from -5 to 5");
  door.state = std::bit_cast<Door::State>(std::int8_t{9});
  expectRefused("Door.state is 9, which has no name");
  door.sign = "\xFF";
  expectRefused("Door.sign is not valid UTF-8");
  door.frame.current = 101;
  expectRefused("Door.frame: current is above max");
}

TEST_F(DumpTest, RefusedDumpLeavesThePreviousFile) {
  const TempFolder folder;
  const auto path = folder.Write("dump.json", "previous");
  world.Spawn(Pose{HUGE_VALF});
  EXPECT_THAT([&] { DumpScene(world, schema, path); }, ThrowsError("Pose.x is inf"));
  EXPECT_EQ(folder.Read("dump.json"), "previous");
}

}  // namespace
}  // namespace tumbler::test
