#include <tumbler/gameplay/crafting.hpp>

#include <tumbler/gameplay/loot.hpp>
#include <tumbler/gameplay/pause.hpp>
#include <tumbler/gameplay/rule_trigger.hpp>
#include <tumbler/gameplay/variables.hpp>

#include "bag.hpp"
#include "describe.hpp"
#include "gameplay/shared/reporting.hpp"
#include "places.hpp"
#include "subject.hpp"
#include "timing.hpp"

namespace tumbler {
namespace {

using namespace detail::gameplay;

bool IsAtStation(const World& world, EntityID entity, const Recipe& recipe) {
  return recipe.station.empty() ||
         std::ranges::any_of(FindByTag(world, recipe.station), [&](EntityID station) {
           return IsActive(world, station) && AreWithin(world, entity, station, recipe.stationRadius);
         });
}

void WorkOnJob(World& world, EntityID entity, CrafterComponent& crafter, float deltaTime) {
  CrafterComponent::Job& job = crafter.queue.front();
  const auto recipe = GetDefinition<Recipe>(world, job.recipe);
  if (!job.yield) {
    job.elapsed += deltaTime;
    if (!IsDue(recipe->time - job.elapsed)) return;
    std::vector<ItemStack> yield;
    if (!recipe->loot.empty()) yield = RollLoot(world, recipe->loot, {entity});
    yield.insert(yield.begin(), recipe->results.begin(), recipe->results.end());
    job.yield = std::move(yield);
  }
  if (InventorySystem::Exchange(world, entity, {}, {*job.yield}) != ItemResult::Ok) return;
  world.Send(ItemCrafted{entity, std::move(job.recipe)});
  crafter.queue.erase(crafter.queue.begin());
  RunActions(world, recipe->onCraft, {entity});
}

}  // namespace

CraftResult CraftingSystem::Check(const World& world, EntityID entity, const std::string& recipe) {
  static const CrafterComponent kNovice;
  const auto kind = GetDefinition<Recipe>(world, recipe);
  const auto* found = world.TryGetComponent<CrafterComponent>(entity);
  const CrafterComponent& crafter = found != nullptr ? *found : kNovice;
  if (!world.HasComponent<InventoryTag>(entity)) return CraftResult::NoInventory;
  if (!kind->discovered && std::ranges::find(crafter.known, recipe) == crafter.known.end())
    return CraftResult::Undiscovered;
  if (!kind->skill.empty() && GetVariable(world, entity, kind->skill) < kind->skillLevel)
    return CraftResult::Unskilled;
  if (!IsAtStation(world, entity, *kind)) return CraftResult::NoStation;
  if (!ConditionSystem::Test(world, kind->conditions, {entity})) return CraftResult::ConditionFailed;
  if (std::ssize(crafter.queue) >= crafter.maxQueue) return CraftResult::QueueFull;
  return Bag(world, entity).Take({kind->ingredients}).GetResult() == ItemResult::Ok ? CraftResult::Ok
                                                                                    : CraftResult::TooFew;
}

CraftResult CraftingSystem::Start(World& world, EntityID entity, const std::string& recipe) {
  if (const CraftResult result = Check(world, entity, recipe); result != CraftResult::Ok) return result;
  auto& crafter = detail::GetOrAdd<CrafterComponent>(world, entity);
  CrafterComponent::Job job{recipe, GetDefinition<Recipe>(world, recipe)->ingredients};
  if (InventorySystem::Exchange(world, entity, {job.held}, {}) != ItemResult::Ok) return CraftResult::TooFew;
  crafter.queue.push_back(std::move(job));
  return CraftResult::Ok;
}

bool CraftingSystem::Cancel(World& world, EntityID entity, std::size_t job) {
  auto* crafter = world.TryGetComponent<CrafterComponent>(entity);
  if (crafter == nullptr || job >= crafter->queue.size() ||
      InventorySystem::Exchange(world, entity, {}, {crafter->queue[job].held}) != ItemResult::Ok)
    return false;
  crafter->queue.erase(crafter->queue.begin() + static_cast<std::ptrdiff_t>(job));
  return true;
}

void CraftingSystem::Learn(World& world, EntityID entity, const std::string& recipe) {
  static_cast<void>(GetDefinition<Recipe>(world, recipe));
  if (!world.IsAlive(entity)) return;
  std::vector<std::string>& known = detail::GetOrAdd<CrafterComponent>(world, entity).known;
  if (std::ranges::find(known, recipe) == known.end()) known.push_back(recipe);
}

void CraftingSystem::Update(World& world, float deltaTime) {
  if (IsGameplayPaused(world)) return;
  world.GetEntitiesWith<CrafterComponent>().each([&](EntityID entity, CrafterComponent& crafter) {
    if (crafter.queue.empty() || !IsTakingPart(world, entity)) return;
    detail::TryGameplay(world, {}, entity, [&] { WorkOnJob(world, entity, crafter, deltaTime); });
  });
}

bool conditions::CanCraft::Test(const World& world, const Scope& scope) const {
  return CraftingSystem::Check(world, scope.subject, recipe) == CraftResult::Ok;
}

void actions::Craft::Run(ActionContext& context) const {
  context.endsList = FindOnSubject<InventoryTag>(context, "InventoryTag") == nullptr ||
                     CraftingSystem::Start(context.world, context.scope.subject, recipe) != CraftResult::Ok;
}

void actions::CancelCraft::Run(ActionContext& context) {
  const auto* crafter = context.world.TryGetComponent<CrafterComponent>(context.scope.subject);
  context.endsList = crafter == nullptr || crafter->queue.empty() ||
                     !CraftingSystem::Cancel(context.world, context.scope.subject, crafter->queue.size() - 1);
}

void actions::Learn::Run(ActionContext& context) const {
  CraftingSystem::Learn(context.world, context.scope.subject, recipe);
}

void detail::gameplay::DescribeCrafting(Schema& schema) {
  using Job = CrafterComponent::Job;
  AddDefinitions<Recipe>(schema, "Recipe", "recipes")
      .Field("ingredients", &Recipe::ingredients)
      .Field("results", &Recipe::results)
      .Field("loot", &Recipe::loot)
      .Asset(LootTable::kKind)
      .Describe("A table that is rolled for further results.")
      .Field("time", &Recipe::time)
      .Range(0, kLongest)
      .Field("station", &Recipe::station)
      .Describe("The tag of an entity that must be near.")
      .Field("stationRadius", &Recipe::stationRadius)
      .AtLeast(0)
      .Field("skill", &Recipe::skill)
      .Describe("One of the crafter's own variables.")
      .Field("skillLevel", &Recipe::skillLevel)
      .Field("discovered", &Recipe::discovered)
      .Describe("If not, each crafter has to learn it.")
      .Field("conditions", &Recipe::conditions)
      .Field("onCraft", &Recipe::onCraft)
      .Validate([](const Recipe& recipe) {
        const std::string problem = CheckTotals(recipe.ingredients);
        return problem.empty() ? CheckTotals(recipe.results) : problem;
      });
  WithName(schema.AddStruct<Job>("CraftJob"), "recipe", &Job::recipe, Recipe::kKind)
      .Field("held", &Job::held)
      .Field("elapsed", &Job::elapsed)
      .Field("yield", &Job::yield);
  schema.AddComponent<CrafterComponent>("CrafterComponent")
      .Field("maxQueue", &CrafterComponent::maxQueue)
      .Range(0, 10'000)
      .Field("known", &CrafterComponent::known)
      .Asset(Recipe::kKind)
      .Field("queue", &CrafterComponent::queue);
  schema.AddEvent<ItemCrafted>("ItemCrafted")
      .Field("entity", &ItemCrafted::entity)
      .Field("recipe", &ItemCrafted::recipe);

  using conditions::CanCraft;
  using namespace actions;
  WithName(AddCondition<CanCraft>(schema, "CanCraft").Describe("It could start the recipe now."), "recipe",
           &CanCraft::recipe, Recipe::kKind);
  WithName(AddAction<Craft>(schema, "Craft").Describe("Queues a recipe, or else ends the list."), "recipe",
           &Craft::recipe, Recipe::kKind);
  AddAction<CancelCraft>(schema, "CancelCraft").Describe("Cancels the last job, or else ends the list.");
  WithName(AddAction<Learn>(schema, "Learn").Describe("Teaches the subject a recipe."), "recipe",
           &Learn::recipe, Recipe::kKind);
  AddTrigger<triggers::Crafted>(schema, "Crafted")
      .Describe("The subject has finished this recipe, or any.")
      .Field("recipe", &triggers::Crafted::recipe)
      .Asset(Recipe::kKind);
}

}  // namespace tumbler
