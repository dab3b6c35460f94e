#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <tumbler/gameplay/action.hpp>
#include <tumbler/gameplay/condition.hpp>
#include <tumbler/gameplay/definitions.hpp>

namespace tumbler {

/// The most of one item that an inventory holds.
inline constexpr int kMaxItemCount = 1'000'000'000;
inline constexpr std::int64_t kMaxCurrency = 1'000'000'000'000'000;

/// Scenes define them under "items".
struct Item {
  static constexpr const char* kKind = "item";
  enum class Rarity { Common, Uncommon, Rare, Epic, Legendary };

  std::string displayName{};  ///< If empty, the name that it is defined under.
  float weight = 0.0f;
  int stackSize = 99;  ///< How many share a slot.
  Rarity rarity = Rarity::Common;
  std::string prefab{};  ///< What lies on the ground when it is dropped. If empty, a small cube.

  std::vector<Condition> conditions{};  ///< For using it.
  std::vector<Action> onUse{};          ///< With none, it cannot be used.
  bool isUsedUp = true;
};

struct ItemStack {
  std::string item{};
  int count = 1;

  friend bool operator==(const ItemStack&, const ItemStack&) = default;
};

/// A bag. Any field may be written; one that is over a limit takes nothing more until it is under it.
struct InventoryTag {
  int maxSlots = 20;
  float maxWeight = 100.0f;
  std::int64_t currency = 0;
  std::vector<ItemStack> stacks{};  ///< One with more than the stackSize counts as several slots.
};

/// Items and money that change hands together.
struct Goods {
  std::vector<ItemStack> items{};
  std::int64_t currency = 0;
};

/// Sent by InventorySystem for each item whose number has changed.
struct ItemsChanged {
  EntityID entity{};
  std::string item{};
  int change = 0;  ///< Below 0 for a loss.

  friend bool operator==(const ItemsChanged&, const ItemsChanged&) = default;
};

enum class ItemResult { Ok, NoInventory, TooFew, NoSlot, TooHeavy, TooMany };

/// Each call does all that it is asked or nothing. An unknown item or a negative count throws Error.
class InventorySystem {
 public:
  InventorySystem() = delete;

  [[nodiscard]] static int Count(const World& world, EntityID entity, std::string_view item);
  [[nodiscard]] static std::int64_t GetUsedSlots(const World& world, EntityID entity);
  [[nodiscard]] static double GetWeight(const World& world, EntityID entity);
  /// How many more of an item it can take.
  [[nodiscard]] static int GetRoom(const World& world, EntityID entity, const std::string& item);

  static ItemResult Add(World& world, EntityID entity, const std::string& item, int count = 1);
  static ItemResult Remove(World& world, EntityID entity, const std::string& item, int count = 1);
  static ItemResult Transfer(World& world, EntityID from, EntityID to, const std::string& item,
                             int count = 1);
  /// Takes one lot out and puts another in, which may use the room that this makes.
  static ItemResult Exchange(World& world, EntityID entity, const Goods& taken, const Goods& given);
  /// `first` gives `offered` to `second`, and gets `asked` from it.
  static ItemResult Trade(World& world, EntityID first, EntityID second, const Goods& offered,
                          const Goods& asked);

  /// Runs the item's onUse about `entity`. False if it has none of it, or may not use it.
  static bool Use(World& world, EntityID entity, const std::string& item);
  /// Merges stacks, and orders them by rarity, the rarest first, and then by name.
  static void Sort(World& world, EntityID entity);
};

namespace conditions {

struct HasItem {
  std::string item{};
  int count = 1;
  [[nodiscard]] bool Test(const World& world, const Scope& scope) const;
};

struct HasMoney {
  std::int64_t amount = 1;
  [[nodiscard]] bool Test(const World& world, const Scope& scope) const;
};

}  // namespace conditions

namespace actions {

/// What does not fit is dropped where the subject stands.
struct GiveItem {
  std::string item{};
  int count = 1;
  void Run(ActionContext& context) const;
};

/// Ends the list if there are too few.
struct TakeItem {
  static constexpr bool kMayEndList = true;
  std::string item{};
  int count = 1;
  void Run(ActionContext& context) const;
};

/// Ends the list unless the whole exchange can be made.
struct Exchange {
  static constexpr bool kMayEndList = true;
  Goods take{};
  Goods give{};
  bool isWithOther = false;  ///< The other party's inventory gets the one and supplies the other.
  void Run(ActionContext& context) const;
};

struct GiveMoney {
  static constexpr bool kMayEndList = true;
  std::int64_t amount = 1;
  void Run(ActionContext& context) const;
};

struct UseItem {
  static constexpr bool kMayEndList = true;
  std::string item{};
  void Run(ActionContext& context) const;
};

}  // namespace actions

namespace triggers {

/// About whoever got the item or, if that is empty, any.
struct Gained {
  using Event = ItemsChanged;
  std::string item{};

  [[nodiscard]] std::string_view GetKey() const { return item; }
  [[nodiscard]] static std::string_view GetKey(const ItemsChanged& event) { return event.item; }
  [[nodiscard]] static std::optional<Scope> Match(const ItemsChanged& event) {
    return event.change > 0 ? std::optional(Scope{event.entity}) : std::nullopt;
  }
};

}  // namespace triggers

}  // namespace tumbler
