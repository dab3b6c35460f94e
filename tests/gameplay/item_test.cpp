#include <limits>
#include <map>

#include <tumbler/appearance/mesh_renderer.hpp>
#include <tumbler/scene/random.hpp>

#include "fixture.hpp"

namespace tumbler::test {
namespace {

using Bags = InventorySystem;

class Items : public GameplayTest {
 public:
  Items() {
    Load(R"({
      "prefabs": {"Gem": {"components": {"TagComponent": {"tag": "Gem"}, "InteractionComponent": {"isAutomatic": true}}}},
      "items": {
        "ore": {"stackSize": 10, "weight": 2, "displayName": "Iron ore"}, "bar": {"stackSize": 3, "weight": 5},
        "sand": {"stackSize": 1000000000, "weight": 0.1}, "air": {"stackSize": 1000000000},
        "gem": {"rarity": "Epic", "prefab": "Gem"},
        "salve": {"conditions": [{"HealthBelow": 1}], "onUse": [{"Heal": 30}]}},
      "recipes": {"Bar": {"ingredients": [{"item": "ore", "count": 2}], "results": ["bar"], "time": 3,
                          "onCraft": [{"Add": "made"}]}}})");
  }

  InventoryTag& Bag() { return Get<InventoryTag>(hero); }
};

TEST_F(Items, TwentyFiveThatStackToTenFillThreeSlots) {
  std::vector<ItemsChanged> changes;
  Record(changes);
  EXPECT_EQ(Bags::Add(world, hero, "ore", 18), ItemResult::Ok);
  EXPECT_EQ(Bags::Add(world, hero, "ore", 7), ItemResult::Ok);
  EXPECT_THAT(Bag().stacks, ElementsAre(ItemStack{"ore", 10}, ItemStack{"ore", 10}, ItemStack{"ore", 5}));
  EXPECT_EQ(Bags::GetWeight(world, hero), 50);
  EXPECT_EQ(Bags::Remove(world, hero, "ore", 26), ItemResult::TooFew);
  EXPECT_EQ(Bags::Remove(world, hero, "ore", 6), ItemResult::Ok);
  EXPECT_EQ(Bags::GetUsedSlots(world, hero), 2);
  Tick();
  EXPECT_THAT(changes, ElementsAre(ItemsChanged{hero, "ore", 18}, ItemsChanged{hero, "ore", 7},
                                   ItemsChanged{hero, "ore", -6}));
}

TEST_F(Items, ATransferToAFullBagLosesNothing) {
  Bag().stacks = {{"ore", 25}};
  EXPECT_EQ(Bags::GetUsedSlots(world, hero), 3);
  const EntityID chest = world.Spawn(InventoryTag{.maxSlots = 1, .stacks = {{"ore", 6}}});
  EXPECT_EQ(Bags::Transfer(world, hero, chest, "ore", 5), ItemResult::NoSlot);
  EXPECT_EQ(Bags::Transfer(world, hero, world.CreateEntity(), "ore"), ItemResult::NoInventory);
  EXPECT_EQ(Bags::Transfer(world, hero, hero, "ore", 25), ItemResult::Ok);
  EXPECT_EQ(Count("ore"), 25);
  EXPECT_EQ(Bags::Transfer(world, hero, chest, "ore", 4), ItemResult::Ok);
  EXPECT_EQ(std::pair(Count("ore"), Bags::Count(world, chest, "ore")), std::pair(21, 10));
}

TEST_F(Items, WeightsAndCountsHaveLimits) {
  EXPECT_EQ(Bags::Add(world, hero, "sand", 1001), ItemResult::TooHeavy);
  EXPECT_EQ(Bags::Add(world, hero, "sand", 1000), ItemResult::Ok);
  EXPECT_EQ(Bags::GetRoom(world, hero, "ore"), 0);
  EXPECT_EQ(Bags::Add(world, hero, "air", std::numeric_limits<int>::max()), ItemResult::TooMany);
  EXPECT_EQ(Bags::Add(world, hero, "air", kMaxItemCount), ItemResult::Ok);
  EXPECT_EQ(Bags::Add(world, hero, "air"), ItemResult::TooMany);
  EXPECT_EQ(Bags::Exchange(world, hero, {}, {.currency = kMaxCurrency + 1}), ItemResult::TooMany);
  EXPECT_THAT([&] { Bags::Add(world, hero, "ore", -1); }, ThrowsError("\"ore\" must be 0 or more"));
  EXPECT_THAT([&] { Bags::Remove(world, hero, "oer"); },
              ThrowsError("no item \"oer\"", "did you mean \"ore\""));
}

TEST_F(Items, APurchaseThatFailsEndsItsList) {
  const EntityID shop = world.Spawn(InventoryTag{.stacks = {{"gem"}}});
  const std::string buy =
      R"([{"Exchange": {"take": {"currency": 30}, "give": ["gem"], "isWithOther": true}}, {"Add": "sales"}])";
  Do(buy, {hero, shop});
  Do(R"([{"GiveMoney": 70}])");
  EXPECT_TRUE(Holds(R"([{"HasMoney": 70}, {"HasMoney": 71, "not": true}])"));
  Do(buy, {hero, shop});
  Do(buy, {hero, shop});
  EXPECT_EQ(std::tuple(Var("sales"), Count("gem"), Bag().currency, Get<InventoryTag>(shop).currency),
            std::tuple(1, 1, 40, 30));
  Do(R"([{"TakeItem": {"item": "gem", "count": 2}}, {"GiveItem": "bar"}])");
  Do(R"([{"TakeItem": "gem"}, {"GiveItem": "ore"}])");
  EXPECT_THAT(Bag().stacks, ElementsAre(ItemStack{"ore"}));
}

TEST_F(Items, APaymentByTagNeedsOneWhoCanPay) {
  const std::string sell = R"([{"TakeItem": "gem", "tag": "Buyer"}, {"Add": "sales"}])";
  Do(sell);
  world.Spawn(TagComponent{"Buyer"}, InventoryTag{});
  Do(sell);
  EXPECT_EQ(Var("sales"), 0);
  world.Spawn(TagComponent{"Buyer"}, InventoryTag{.stacks = {{"gem"}}});
  Do(sell);
  EXPECT_EQ(Var("sales"), 1);
}

TEST_F(Items, AJobWhoseResultCanNeverFitCanBeCancelled) {
  Load(R"({"recipes": {"Heap": {"ingredients": ["ore"], "results": [{"item": "bar", "count": 99}]}}})");
  Do(R"([{"GiveItem": "ore"}, {"Craft": "Heap"}])");
  Tick(5);
  EXPECT_TRUE(CraftingSystem::Cancel(world, hero));
  EXPECT_THAT(Bag().stacks, ElementsAre(ItemStack{"ore"}));
}

TEST_F(Items, AreUsedUpOnlyWhenTheyCanBeUsed) {
  Load(R"({"rules": {"r": {"trigger": {"Gained": "salve"}, "actions": [{"Add": "got"}]}}})");
  Do(R"([{"GiveItem": "ore"}, {"GiveItem": "salve"}, {"UseItem": "salve"}])");
  EXPECT_FALSE(Bags::Use(world, hero, "ore"));
  Health() = 10;
  EXPECT_TRUE(Bags::Use(world, hero, "salve"));
  EXPECT_FALSE(Bags::Use(world, hero, "salve"));
  Tick();
  EXPECT_EQ(std::tuple(Health(), Count("salve"), Var("got")), std::tuple(40, 0, 1));
}

TEST_F(Items, SortByRarityAndMerge) {
  Bag().stacks = {{"ore", 4}, {"bar", 1}, {"ore", 8}, {"gem", 1}, {"ore", 3}};
  Bags::Sort(world, hero);
  EXPECT_THAT(Bag().stacks,
              ElementsAre(ItemStack{"gem"}, ItemStack{"bar"}, ItemStack{"ore", 10}, ItemStack{"ore", 5}));
}

TEST_F(Items, AGiftThatDoesNotFitLiesOnTheGround) {
  Bag().maxSlots = 1;
  Do(R"([{"GiveItem": {"item": "ore", "count": 14}}])");
  Tick();
  const EntityID heap = Get<PromptComponent>(hero).target;
  EXPECT_EQ(Get<PromptComponent>(hero).text, "Pick up Iron ore");
  EXPECT_NE(Get<MeshRenderer>(heap).meshIndex, -1);
  Bags::Remove(world, hero, "ore", 3);
  Press("Interact");
  EXPECT_THAT(Get<InteractionComponent>(heap).contents.items, ElementsAre(ItemStack{"ore"}));
  Bag().maxSlots = 2;
  Press("Interact");
  EXPECT_EQ(Count("ore"), 11);
  EXPECT_FALSE(world.IsAlive(heap));
}

TEST_F(Items, LootIsRolledByWeight) {
  Load(R"({"loot": {
    "Gems": ["gem"],
    "Chest": {"rolls": 4000, "always": ["salve"], "entries": [
      {"item": "ore", "weight": 6}, {"item": "air", "min": 2, "max": 4, "weight": 2}, {"table": "Gems", "min": 2},
      {"weight": 1}, {"item": "bar", "weight": 50, "conditions": [{"Flag": "lucky"}]}]}}})");
  std::map<std::string, int> counts;
  for (const ItemStack& stack : RollLoot(world, "Chest", {hero})) counts[stack.item] = stack.count;
  EXPECT_NEAR(counts["ore"], 2400, 120);
  EXPECT_NEAR(counts["air"], 2400, 300);
  EXPECT_NEAR(counts["gem"], 800, 150);
  EXPECT_EQ(std::pair(counts["salve"], counts["bar"]), std::pair(1, 0));

  At(hero).x = 50;
  Do(R"([{"GiveLoot": "Gems"}, {"DropLoot": {"table": "Gems", "radius": 2}}])");
  const std::vector<EntityID> dropped = FindByTag(world, "Gem");
  ASSERT_EQ(dropped.size(), 1U);
  EXPECT_THAT(glm::distance(At(dropped[0]), At(hero)), testing::AllOf(testing::Gt(0), testing::Le(2)));
  Tick();
  EXPECT_EQ(Count("gem"), 2);
}

TEST_F(Items, LootThatOverflowsOrHasNoEndIsRefused) {
  Load(R"({"loot": {"Big": {"rolls": 2, "entries": [{"item": "air", "min": 1000000000}]},
                    "Empty": {}, "Wide": [{"table": "Empty", "min": 1000000000}]}})");
  Do(R"([{"GiveLoot": "Big"}])");
  Do(R"([{"GiveLoot": "Wide"}])");
  EXPECT_THAT(TakeErrors(), ElementsAre(HasSubstr(":1: the loot has over"), HasSubstr("over 100000 rolls")));
  EXPECT_THAT(Bag().stacks, IsEmpty());
}

TEST_F(Items, ARecipeTakesTwoOreAndYieldsABarAtThreeSeconds) {
  Load(R"({"rules": {"r": {"trigger": {"Crafted": "Bar"}, "actions": [{"Add": "seen"}]}}})");
  Bags::Add(world, hero, "ore");
  EXPECT_EQ(CraftingSystem::Start(world, hero, "Bar"), CraftResult::TooFew);
  Bags::Add(world, hero, "ore");
  EXPECT_TRUE(Holds(R"([{"CanCraft": "Bar"}])"));
  EXPECT_EQ(CraftingSystem::Start(world, hero, "Bar"), CraftResult::Ok);
  Tick(179);
  EXPECT_THAT(Bag().stacks, IsEmpty());
  Tick();
  EXPECT_THAT(Bag().stacks, ElementsAre(ItemStack{"bar"}));
  EXPECT_EQ(std::pair(Var("made"), Var("seen")), std::pair(1.0, 1.0));
}

TEST_F(Items, JobsQueueCancelAndWaitForRoom) {
  Bags::Add(world, hero, "ore", 8);
  world.AddComponent(hero, CrafterComponent{.maxQueue = 3});
  for (int i = 0; i < 4; ++i) Do(R"([{"Craft": "Bar"}, {"Add": "queued"}])");
  EXPECT_EQ(CraftingSystem::Check(world, hero, "Bar"), CraftResult::QueueFull);
  Do(R"([{"CancelCraft": {}}])");
  EXPECT_EQ(std::pair(Var("queued"), Count("ore")), std::pair(3.0, 4));

  Bag().maxWeight = 8;
  EXPECT_FALSE(CraftingSystem::Cancel(world, hero, 1));
  Tick(600);
  EXPECT_EQ(Count("bar"), 0);
  Bag().maxWeight = 100;
  Tick();
  EXPECT_EQ(Count("bar"), 1);
  Do(R"([{"Pause": true}])");
  Tick(300);
  Do(R"([{"Pause": false}])");
  Tick(179);
  EXPECT_EQ(Count("bar"), 1);
  Tick();
  EXPECT_EQ(Count("bar"), 2);
}

TEST_F(Items, ARecipeMayAskForKnowledgeSkillAStationAndConditions) {
  Load(
      R"({"loot": {"Gems": ["gem"]}, "recipes": {"Cut": {"loot": "Gems", "discovered": false, "skill": "cutting",
    "skillLevel": 2, "station": "Bench", "stationRadius": 5, "conditions": [{"Flag": "day"}]}}})");
  const auto check = [&] { return CraftingSystem::Check(world, hero, "Cut"); };
  EXPECT_EQ(CraftingSystem::Check(world, world.CreateEntity(), "Cut"), CraftResult::NoInventory);
  EXPECT_EQ(check(), CraftResult::Undiscovered);
  Do(R"([{"Learn": "Cut"}, {"Set": {"name": "cutting", "isOwn": true}}])");
  EXPECT_EQ(check(), CraftResult::Unskilled);
  SetVariable(world, hero, "cutting", 2);
  const EntityID bench = world.Spawn(Transform{{6, 0, 0}}, TagComponent{"Bench"});
  EXPECT_EQ(check(), CraftResult::NoStation);
  At(bench).x = 4;
  EXPECT_EQ(check(), CraftResult::ConditionFailed);
  Do(R"([{"Set": "day"}, {"Craft": "Cut"}])");
  Tick();
  EXPECT_EQ(Count("gem"), 1);
}

class ItemConservation : public Items, public testing::WithParamInterface<int> {
 public:
  /// Ore, with a bar as two, and money: in bags, in jobs and on the ground.
  std::pair<int, std::int64_t> Total() {
    std::pair<int, std::int64_t> total;
    const auto add = [&total](const std::vector<ItemStack>& stacks) {
      for (const ItemStack& stack : stacks) total.first += stack.count * (stack.item == "bar" ? 2 : 1);
    };
    world.GetEntitiesWith<InventoryTag>().each([&](const InventoryTag& bag) {
      add(bag.stacks);
      total.second += bag.currency;
    });
    world.GetEntitiesWith<InteractionComponent>().each(
        [&](const InteractionComponent& heap) { add(heap.contents.items); });
    world.GetEntitiesWith<CrafterComponent>().each([&](const CrafterComponent& crafter) {
      for (const CrafterComponent::Job& job : crafter.queue) add(job.held);
    });
    return total;
  }

  std::vector<std::vector<ItemStack>> ListBags() {
    std::vector<std::vector<ItemStack>> bags;
    world.GetEntitiesWith<InventoryTag>().each([&](const InventoryTag& bag) { bags.push_back(bag.stacks); });
    return bags;
  }
};

TEST_P(ItemConservation, NoTransferOrCraftLosesOrDuplicatesAnItem) {
  Load(R"({"recipes": {"Bar": {"ingredients": ["ore", "ore"], "results": ["bar"], "time": 0.05},
                       "Melt": {"ingredients": ["bar"], "results": [{"item": "ore", "count": 2}]}}})");
  Random random{static_cast<std::uint64_t>(GetParam())};
  std::vector<EntityID> holders = {world.CreateEntity()};
  for (int i = 0; i < 4; ++i) {
    holders.push_back(world.Spawn(InventoryTag{random.RangeInt(1, 5), random.Range(10, 80), 20}));
    while (Bags::Add(world, holders.back(), "ore") == ItemResult::Ok && random.Chance(0.95f)) {
    }
  }
  const auto anyone = [&] { return holders[static_cast<std::size_t>(random.RangeInt(0, 4))]; };
  const auto lot = [&] { return ItemStack{random.Chance(0.7f) ? "ore" : "bar", random.RangeInt(0, 7)}; };
  const auto act = [&] {
    const EntityID one = anyone();
    const EntityID two = anyone();
    const ItemStack stack = lot();
    switch (random.RangeInt(0, 5)) {
      case 0:
        return Bags::Transfer(world, one, two, stack.item, stack.count) == ItemResult::Ok;
      case 1: {
        const Goods asked{{lot(), lot()}};
        return Bags::Trade(world, one, two, {{stack}, random.RangeInt(0, 25)}, asked) == ItemResult::Ok;
      }
      case 2:
        return CraftingSystem::Start(world, one, stack.item == "ore" ? "Bar" : "Melt") == CraftResult::Ok;
      case 3:
        return CraftingSystem::Cancel(world, one, static_cast<std::size_t>(stack.count / 4));
      case 4:
        if (stack.count == 0 || Bags::Remove(world, one, stack.item, stack.count) != ItemResult::Ok)
          return false;
        Bags::Sort(world, one);
        holders.push_back(DropItems(world, stack, {}));
        return true;
      default:
        if (!world.HasComponent<InventoryTag>(one)) return false;
        return InteractionSystem::Interact(world, one,
                                           holders[static_cast<std::size_t>(
                                               random.RangeInt(0, static_cast<int>(holders.size()) - 1))]) ||
               InteractionSystem::Interact(world, one, holders.back());
    }
  };

  const auto total = Total();
  int failures = 0;
  for (int step = 0; step < 1500; ++step) {
    const auto before = ListBags();
    const bool isDone = act();
    failures += isDone ? 0 : 1;
    ASSERT_TRUE(isDone || ListBags() == before) << "step " << step;
    if (step % 3 == 0) Tick();
    ASSERT_EQ(Total(), total) << "step " << step;
    world.GetEntitiesWith<InventoryTag>().each([&](EntityID entity, const InventoryTag& bag) {
      EXPECT_LE(Bags::GetUsedSlots(world, entity), bag.maxSlots);
      EXPECT_LE(Bags::GetWeight(world, entity), bag.maxWeight);
    });
  }
  EXPECT_THAT(failures, testing::AllOf(testing::Gt(100), testing::Lt(1450)));
}

INSTANTIATE_TEST_SUITE_P(Seeds, ItemConservation, testing::Range(1, 9));

}  // namespace
}  // namespace tumbler::test
