#pragma once

#include <cstdint>
#include <map>
#include <string>

#include <tumbler/gameplay/inventory.hpp>

namespace tumbler::detail::gameplay {

/// A copy of an inventory, on which a change is tried in full before the world sees any of it.
class Bag {
 public:
  Bag(const World& world, EntityID entity);

  /// After a step that fails, the rest only check their arguments. They throw as InventorySystem says.
  Bag& Take(const Goods& goods);
  Bag& Give(const Goods& goods);
  [[nodiscard]] ItemResult GetResult() const { return m_result; }

  /// Writes the copy back and sends ItemsChanged, unless a step has failed.
  ItemResult Commit(World& world);

  [[nodiscard]] std::int64_t CountSlots() const;
  [[nodiscard]] double Weigh() const;
  /// How many more of an item fit, and what stops the one after.
  [[nodiscard]] std::pair<int, ItemResult> FindRoom(const std::string& name) const;

 private:
  void Take(const ItemStack& stack);
  void Give(const ItemStack& stack);
  void Require(const Goods& goods) const;
  /// An item that is no longer defined weighs nothing, and has the usual stackSize.
  [[nodiscard]] const Item& Describe(const std::string& name) const;

  const World& m_world;
  EntityID m_entity;
  SharedMap<Item> m_items;
  InventoryTag m_inventory;
  ItemResult m_result = ItemResult::Ok;
  std::map<std::string, std::int64_t> m_changes;
};

/// Counts that each fit may still overflow together. Says so, or returns an empty string.
[[nodiscard]] std::string CheckTotals(const std::vector<ItemStack>& stacks);

/// Stacks that a plain write has made negative count as empty.
[[nodiscard]] std::int64_t CountItem(const InventoryTag& inventory, std::string_view item);

}  // namespace tumbler::detail::gameplay
