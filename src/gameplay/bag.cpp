#include "bag.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace tumbler::detail::gameplay {
namespace {

int GetStackSize(const Item& item) { return std::max(item.stackSize, 1); }
double GetItemWeight(const Item& item) { return item.weight > 0.0f ? item.weight : 0.0; }

/// What would bring a stack up to a whole number of slots.
int GetSpare(const ItemStack& stack, int stackSize) {
  return (stackSize - stack.count % stackSize) % stackSize;
}

}  // namespace

std::int64_t CountItem(const InventoryTag& inventory, std::string_view item) {
  std::int64_t count = 0;
  for (const ItemStack& stack : inventory.stacks) count += stack.item == item ? std::max(stack.count, 0) : 0;
  return count;
}

Bag::Bag(const World& world, EntityID entity)
    : m_world(world), m_entity(entity), m_items(GetDefinitions<Item>(world)) {
  const auto* inventory = world.TryGetComponent<InventoryTag>(entity);
  m_inventory = inventory != nullptr ? *inventory : InventoryTag{.maxSlots = 0};
  if (inventory == nullptr) m_result = ItemResult::NoInventory;
  std::erase_if(m_inventory.stacks, [](const ItemStack& stack) { return stack.count <= 0; });
}

const Item& Bag::Describe(const std::string& name) const {
  static const Item kUnknown;
  const auto found = m_items.Get().find(name);
  return found != m_items.end() ? found->second : kUnknown;
}

void Bag::Require(const Goods& goods) const {
  if (goods.currency < 0)
    Fail({"an amount of money must be 0 or more, not ", std::to_string(goods.currency)});
  for (const ItemStack& stack : goods.items) {
    static_cast<void>(GetDefinition<Item>(m_world, stack.item));
    if (stack.count < 0)
      Fail({"a count of \"", stack.item, "\" must be 0 or more, not ", std::to_string(stack.count)});
  }
}

std::int64_t Bag::CountSlots() const {
  std::int64_t slots = 0;
  for (const ItemStack& stack : m_inventory.stacks)
    slots += 1 + (stack.count - 1) / GetStackSize(Describe(stack.item));
  return slots;
}

double Bag::Weigh() const {
  double weight = 0.0;
  for (const ItemStack& stack : m_inventory.stacks)
    weight += stack.count * GetItemWeight(Describe(stack.item));
  return weight;
}

std::pair<int, ItemResult> Bag::FindRoom(const std::string& name) const {
  const Item& item = Describe(name);
  const int stackSize = GetStackSize(item);
  std::int64_t inSlots = std::max<std::int64_t>(m_inventory.maxSlots - CountSlots(), 0) * stackSize;
  for (const ItemStack& stack : m_inventory.stacks)
    inSlots += stack.item == name ? GetSpare(stack, stackSize) : 0;

  std::int64_t room = std::max<std::int64_t>(kMaxItemCount - CountItem(m_inventory, name), 0);
  ItemResult limit = ItemResult::TooMany;
  if (inSlots < room) {
    room = inSlots;
    limit = ItemResult::NoSlot;
  }
  if (const double each = GetItemWeight(item); each > 0.0) {
    // A thousand floats of 0.1 come to a little over 100.
    const double byWeight = std::floor((m_inventory.maxWeight * (1 + 2e-7) - Weigh()) / each);
    if (!(byWeight >= static_cast<double>(room)))
      return {byWeight > 0.0 ? static_cast<int>(byWeight) : 0, ItemResult::TooHeavy};
  }
  return {static_cast<int>(room), limit};
}

Bag& Bag::Take(const Goods& goods) {
  Require(goods);
  for (const ItemStack& stack : goods.items) Take(stack);
  if (m_result != ItemResult::Ok || goods.currency == 0) return *this;
  if (goods.currency > m_inventory.currency) {
    m_result = ItemResult::TooFew;
  } else {
    m_inventory.currency -= goods.currency;
  }
  return *this;
}

Bag& Bag::Give(const Goods& goods) {
  Require(goods);
  for (const ItemStack& stack : goods.items) Give(stack);
  if (m_result != ItemResult::Ok || goods.currency == 0) return *this;
  if (m_inventory.currency > kMaxCurrency - goods.currency) {
    m_result = ItemResult::TooMany;
  } else {
    m_inventory.currency += goods.currency;
  }
  return *this;
}

void Bag::Take(const ItemStack& stack) {
  if (m_result == ItemResult::Ok &&
      stack.count > std::min<std::int64_t>(CountItem(m_inventory, stack.item), kMaxItemCount))
    m_result = ItemResult::TooFew;
  if (m_result != ItemResult::Ok) return;
  // From the last, which is the one that is not full.
  int left = stack.count;
  for (ItemStack& held : std::views::reverse(m_inventory.stacks)) {
    const int taken = held.item == stack.item ? std::min(left, held.count) : 0;
    held.count -= taken;
    left -= taken;
  }
  std::erase_if(m_inventory.stacks, [](const ItemStack& held) { return held.count == 0; });
  m_changes[stack.item] -= stack.count;
}

void Bag::Give(const ItemStack& stack) {
  if (m_result != ItemResult::Ok) return;
  if (const auto [room, limit] = FindRoom(stack.item); stack.count > room) {
    m_result = limit;
    return;
  }
  const int stackSize = GetStackSize(Describe(stack.item));
  int left = stack.count;
  for (ItemStack& held : m_inventory.stacks) {
    const int added = held.item == stack.item ? std::min(left, GetSpare(held, stackSize)) : 0;
    held.count += added;
    left -= added;
  }
  // Past this many, the rest stay together as one long stack.
  constexpr std::size_t kMostStacks = 10'000;
  while (left > 0) {
    const int added = m_inventory.stacks.size() < kMostStacks ? std::min(left, stackSize) : left;
    m_inventory.stacks.push_back({stack.item, added});
    left -= added;
  }
  m_changes[stack.item] += stack.count;
}

ItemResult Bag::Commit(World& world) {
  if (m_result != ItemResult::Ok) return m_result;
  world.GetComponent<InventoryTag>(m_entity) = std::move(m_inventory);
  for (const auto& [item, change] : m_changes) {
    if (change != 0)
      world.Send(
          ItemsChanged{m_entity, item, static_cast<int>(std::max<std::int64_t>(change, -kMaxItemCount))});
  }
  return m_result;
}

}  // namespace tumbler::detail::gameplay
