#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <tumbler/gameplay/inventory.hpp>

namespace tumbler {

/// Scenes define them under "recipes".
struct Recipe {
  static constexpr const char* kKind = "recipe";

  std::vector<ItemStack> ingredients{};
  std::vector<ItemStack> results{};
  std::string loot{};  ///< A table that is rolled for further results.
  float time = 0.0f;

  // What it takes to start.
  std::string station{};  ///< The tag of an active entity within `stationRadius`.
  float stationRadius = 3.0f;
  std::string skill{};  ///< One of the crafter's own variables, which must be at least `skillLevel`.
  double skillLevel = 1.0;
  bool discovered = true;  ///< If not, each crafter has to learn it.
  std::vector<Condition> conditions{};

  std::vector<Action> onCraft{};
};

/// CraftingSystem adds it to an entity that has an InventoryTag, when that first crafts or learns.
struct CrafterComponent {
  struct Job {
    std::string recipe{};
    std::vector<ItemStack> held{};  ///< The ingredients, which have left the inventory.
    double elapsed = 0.0;
    std::optional<std::vector<ItemStack>> yield{};  ///< Set once it is done, while there is no room for it.
  };

  int maxQueue = 10;
  std::vector<std::string> known{};  ///< Recipes that it has learnt.
  std::vector<Job> queue{};          ///< Only the first makes progress.
};

struct ItemCrafted {
  EntityID entity{};
  std::string recipe{};

  friend bool operator==(const ItemCrafted&, const ItemCrafted&) = default;
};

enum class CraftResult {
  Ok,
  NoInventory,
  Undiscovered,
  Unskilled,
  NoStation,
  ConditionFailed,
  QueueFull,
  TooFew
};

/// Works through the queues. An unknown recipe throws Error from the static calls.
class CraftingSystem final : public ISystem {
 public:
  /// What Start would return.
  [[nodiscard]] static CraftResult Check(const World& world, EntityID entity, const std::string& recipe);
  /// Takes the ingredients and queues a job.
  static CraftResult Start(World& world, EntityID entity, const std::string& recipe);
  /// Gives a job's ingredients back. False, with the job still queued, if they do not fit.
  static bool Cancel(World& world, EntityID entity, std::size_t job = 0);
  static void Learn(World& world, EntityID entity, const std::string& recipe);

  void Update(World& world, float deltaTime) override;
  [[nodiscard]] const char* GetName() const override { return "CraftingSystem"; }
};

namespace conditions {

struct CanCraft {
  std::string recipe{};
  [[nodiscard]] bool Test(const World& world, const Scope& scope) const;
};

}  // namespace conditions

namespace actions {

/// Ends the list if it cannot start.
struct Craft {
  static constexpr bool kMayEndList = true;
  std::string recipe{};
  void Run(ActionContext& context) const;
};

/// Cancels the last job in the queue.
struct CancelCraft {
  static constexpr bool kMayEndList = true;
  static void Run(ActionContext& context);
};

struct Learn {
  std::string recipe{};
  void Run(ActionContext& context) const;
};

}  // namespace actions

namespace triggers {

/// About whoever finished the recipe or, if that is empty, any.
struct Crafted {
  using Event = ItemCrafted;
  std::string recipe{};

  [[nodiscard]] std::string_view GetKey() const { return recipe; }
  [[nodiscard]] static std::string_view GetKey(const ItemCrafted& event) { return event.recipe; }
  [[nodiscard]] static std::optional<Scope> Match(const ItemCrafted& event) { return Scope{event.entity}; }
};

}  // namespace triggers

}  // namespace tumbler
