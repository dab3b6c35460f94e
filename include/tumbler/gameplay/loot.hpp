#pragma once

#include <string>
#include <vector>

#include <glm/vec3.hpp>

#include <tumbler/gameplay/inventory.hpp>

namespace tumbler {

/// Scenes define them under "loot".
struct LootTable {
  static constexpr const char* kKind = "loot table";

  /// An item, another table, or with neither, nothing.
  struct Entry {
    std::string item{};
    std::string table{};
    float weight = 1.0f;  ///< Its chance is its share of the weights of those whose conditions hold.
    int min = 1;          ///< Items, or rolls of the table.
    int max = 0;          ///< If 0, as many as `min`.
    std::vector<Condition> conditions{};
  };

  std::vector<Entry> entries{};
  int rolls = 1;
  std::vector<ItemStack> always{};
  std::string origin{};  ///< Its "file:line", for errors. Saves do not keep it.
};

/// Rolls with the world's Random. Each item comes once, in order of name. Throws Error for an unknown table,
/// or one that takes over 100,000 rolls or yields over kMaxItemCount of an item.
[[nodiscard]] std::vector<ItemStack> RollLoot(World& world, const std::string& table,
                                              const Scope& scope = {});

/// Spawns the item's prefab as a pickup, and returns it. Throws Error for an unknown item or prefab.
EntityID DropItems(World& world, const ItemStack& stack, const glm::vec3& position);

namespace actions {

/// Scatters a roll round the subject, as pickups.
struct DropLoot {
  std::string table{};
  float radius = 0.5f;
  void Run(ActionContext& context) const;
};

/// As GiveItem, for each item of a roll.
struct GiveLoot {
  std::string table{};
  void Run(ActionContext& context) const;
};

}  // namespace actions

}  // namespace tumbler
