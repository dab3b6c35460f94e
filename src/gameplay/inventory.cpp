#include <algorithm>

#include <tumbler/gameplay/loot.hpp>
#include <tumbler/gameplay/rule_trigger.hpp>
#include <tumbler/scene/transform.hpp>

#include "bag.hpp"
#include "describe.hpp"
#include "subject.hpp"

namespace tumbler {

using detail::gameplay::Bag;

namespace {

Goods AsGoods(const std::string& item, int count) { return {{{item, count}}}; }

bool HasBag(const ActionContext& context) {
  return detail::gameplay::FindOnSubject<InventoryTag>(context, "InventoryTag") != nullptr;
}

}  // namespace

int InventorySystem::Count(const World& world, EntityID entity, std::string_view item) {
  static_cast<void>(GetDefinition<Item>(world, item));
  const auto* inventory = world.TryGetComponent<InventoryTag>(entity);
  if (inventory == nullptr) return 0;
  return static_cast<int>(
      std::min<std::int64_t>(detail::gameplay::CountItem(*inventory, item), kMaxItemCount));
}

std::int64_t InventorySystem::GetUsedSlots(const World& world, EntityID entity) {
  return Bag(world, entity).CountSlots();
}

double InventorySystem::GetWeight(const World& world, EntityID entity) { return Bag(world, entity).Weigh(); }

int InventorySystem::GetRoom(const World& world, EntityID entity, const std::string& item) {
  static_cast<void>(GetDefinition<Item>(world, item));
  return Bag(world, entity).FindRoom(item).first;
}

ItemResult InventorySystem::Add(World& world, EntityID entity, const std::string& item, int count) {
  return Exchange(world, entity, {}, AsGoods(item, count));
}

ItemResult InventorySystem::Remove(World& world, EntityID entity, const std::string& item, int count) {
  return Exchange(world, entity, AsGoods(item, count), {});
}

ItemResult InventorySystem::Transfer(World& world, EntityID from, EntityID to, const std::string& item,
                                     int count) {
  return Trade(world, from, to, AsGoods(item, count), {});
}

ItemResult InventorySystem::Exchange(World& world, EntityID entity, const Goods& taken, const Goods& given) {
  return Bag(world, entity).Take(taken).Give(given).Commit(world);
}

ItemResult InventorySystem::Trade(World& world, EntityID first, EntityID second, const Goods& offered,
                                  const Goods& asked) {
  if (first == second) return Bag(world, first).Take(offered).Take(asked).GetResult();
  Bag one(world, first);
  Bag two(world, second);
  one.Take(offered).Give(asked);
  two.Take(asked).Give(offered);
  if (one.GetResult() != ItemResult::Ok) return one.GetResult();
  if (two.GetResult() != ItemResult::Ok) return two.GetResult();
  one.Commit(world);
  return two.Commit(world);
}

bool InventorySystem::Use(World& world, EntityID entity, const std::string& item) {
  const auto kind = GetDefinition<Item>(world, item);
  if (kind->onUse.empty() || Count(world, entity, item) == 0 ||
      !ConditionSystem::Test(world, kind->conditions, {entity}))
    return false;
  if (kind->isUsedUp) Remove(world, entity, item);
  RunActions(world, kind->onUse, {entity});
  return true;
}

void InventorySystem::Sort(World& world, EntityID entity) {
  auto* inventory = world.TryGetComponent<InventoryTag>(entity);
  if (inventory == nullptr) return;
  std::vector<ItemStack>& stacks = inventory->stacks;
  const auto describe = [&world](const ItemStack& stack) {
    const auto item = FindDefinition<Item>(world, stack.item);
    return item != nullptr ? std::pair(item->rarity, item->stackSize)
                           : std::pair(Item().rarity, Item().stackSize);
  };
  std::erase_if(stacks, [](const ItemStack& stack) { return stack.count <= 0; });
  std::ranges::sort(stacks, [&](const ItemStack& a, const ItemStack& b) {
    return std::tuple(describe(b).first, a.item, b.count) < std::tuple(describe(a).first, b.item, a.count);
  });
  // Each is filled from those after it.
  for (std::size_t low = 0; low < stacks.size(); ++low) {
    const std::int64_t stackSize = describe(stacks[low]).second;
    for (std::size_t high = low + 1; high < stacks.size() && stacks[high].item == stacks[low].item;) {
      const auto moved =
          static_cast<int>(std::clamp<std::int64_t>(stackSize - stacks[low].count, 0, stacks[high].count));
      stacks[low].count += moved;
      stacks[high].count -= moved;
      if (stacks[high].count != 0) break;
      stacks.erase(stacks.begin() + static_cast<std::ptrdiff_t>(high));
    }
  }
}

bool conditions::HasItem::Test(const World& world, const Scope& scope) const {
  return InventorySystem::Count(world, scope.subject, item) >= count;
}

bool conditions::HasMoney::Test(const World& world, const Scope& scope) const {
  const auto* inventory = world.TryGetComponent<InventoryTag>(scope.subject);
  return (inventory != nullptr ? inventory->currency : 0) >= amount;
}

void actions::GiveItem::Run(ActionContext& context) const {
  if (!HasBag(context)) return;
  World& world = context.world;
  const int kept = std::min(count, InventorySystem::GetRoom(world, context.scope.subject, item));
  const auto* pose = world.TryGetComponent<Transform>(context.scope.subject);
  const glm::vec3 feet = pose != nullptr ? pose->position : glm::vec3(0.0f);
  InventorySystem::Add(world, context.scope.subject, item, kept);
  if (kept < count) DropItems(world, {item, count - kept}, feet);
}

void actions::TakeItem::Run(ActionContext& context) const { Exchange{AsGoods(item, count)}.Run(context); }

void actions::Exchange::Run(ActionContext& context) const {
  const Scope& scope = context.scope;
  context.endsList =
      !HasBag(context) ||
      (isWithOther ? InventorySystem::Trade(context.world, scope.subject, scope.other, take, give)
                   : InventorySystem::Exchange(context.world, scope.subject, take, give)) != ItemResult::Ok;
}

void actions::GiveMoney::Run(ActionContext& context) const {
  Exchange{.give = {.currency = amount}}.Run(context);
}

void actions::UseItem::Run(ActionContext& context) const {
  context.endsList = !HasBag(context) || !InventorySystem::Use(context.world, context.scope.subject, item);
}

namespace detail::gameplay {
namespace {

template <class T>
TypeBuilder<T> DescribeStack(TypeBuilder<T> type) {
  return WithName(std::move(type), "item", &T::item, Item::kKind)
      .Field("count", &T::count)
      .Range(1, kMaxItemCount);
}

}  // namespace

std::string CheckTotals(const std::vector<ItemStack>& stacks) {
  std::map<std::string_view, std::int64_t> totals;
  for (const ItemStack& stack : stacks) {
    std::int64_t& total = totals[stack.item];
    total += stack.count;
    if (total > kMaxItemCount)
      return std::string("there are over 1000000000 of \"").append(stack.item).append("\" in all");
  }
  return {};
}

void DescribeInventory(Schema& schema) {
  using Rarity = Item::Rarity;
  constexpr auto kMostMoney = static_cast<double>(kMaxCurrency);
  schema.AddEnum<Rarity>("ItemRarity")
      .Value("Common", Rarity::Common)
      .Value("Uncommon", Rarity::Uncommon)
      .Value("Rare", Rarity::Rare)
      .Value("Epic", Rarity::Epic)
      .Value("Legendary", Rarity::Legendary);
  AddDefinitions<Item>(schema, "Item", "items")
      .Field("displayName", &Item::displayName)
      .Field("weight", &Item::weight)
      .AtLeast(0)
      .Field("stackSize", &Item::stackSize)
      .Range(1, kMaxItemCount)
      .Field("rarity", &Item::rarity)
      .Field("prefab", &Item::prefab)
      .Asset("prefab")
      .Describe("What lies on the ground when it is dropped.")
      .Field("conditions", &Item::conditions)
      .Describe("For using it.")
      .Field("onUse", &Item::onUse)
      .Field("isUsedUp", &Item::isUsedUp);
  DescribeStack(schema.AddStruct<ItemStack>("ItemStack").Shorthand());
  schema.AddStruct<Goods>("Goods")
      .Shorthand()
      .Field("items", &Goods::items)
      .Field("currency", &Goods::currency)
      .Range(0, kMostMoney)
      .Validate([](const Goods& goods) { return CheckTotals(goods.items); });
  schema.AddComponent<InventoryTag>("InventoryTag")
      .Field("maxSlots", &InventoryTag::maxSlots)
      .Range(0, kMostCount)
      .Field("maxWeight", &InventoryTag::maxWeight)
      .AtLeast(0)
      .Field("currency", &InventoryTag::currency)
      .Range(0, kMostMoney)
      .Field("stacks", &InventoryTag::stacks)
      .Validate([](const InventoryTag& inventory) { return CheckTotals(inventory.stacks); });
  schema.AddEvent<ItemsChanged>("ItemsChanged")
      .Field("entity", &ItemsChanged::entity)
      .Field("item", &ItemsChanged::item)
      .Field("change", &ItemsChanged::change);

  using namespace actions;
  DescribeStack(AddCondition<conditions::HasItem>(schema, "HasItem").Describe("It has at least so many."));
  AddCondition<conditions::HasMoney>(schema, "HasMoney")
      .Describe("It has at least so much.")
      .Field("amount", &conditions::HasMoney::amount)
      .Range(0, kMostMoney);
  DescribeStack(AddAction<GiveItem>(schema, "GiveItem").Describe("What does not fit is dropped."));
  DescribeStack(AddAction<TakeItem>(schema, "TakeItem").Describe("Ends the list if there are too few."));
  AddAction<Exchange>(schema, "Exchange")
      .Describe("Takes one lot and gives another, or else ends the list.")
      .Field("take", &Exchange::take)
      .Field("give", &Exchange::give)
      .Field("isWithOther", &Exchange::isWithOther)
      .Describe("The other party's inventory gets the one and supplies the other.");
  AddAction<GiveMoney>(schema, "GiveMoney")
      .Describe("Adds to its currency.")
      .Field("amount", &GiveMoney::amount)
      .Range(0, kMostMoney);
  WithName(AddAction<UseItem>(schema, "UseItem").Describe("Runs an item's onUse, or else ends the list."),
           "item", &UseItem::item, Item::kKind);
  AddTrigger<triggers::Gained>(schema, "Gained")
      .Describe("The subject has got this item, or any.")
      .Field("item", &triggers::Gained::item)
      .Asset(Item::kKind);
}

}  // namespace detail::gameplay
}  // namespace tumbler
