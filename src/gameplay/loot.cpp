#include <tumbler/gameplay/loot.hpp>

#include <algorithm>
#include <cmath>

#include <tumbler/appearance/mesh_renderer.hpp>
#include <tumbler/assets/asset_library.hpp>
#include <tumbler/gameplay/interaction.hpp>
#include <tumbler/scene/math.hpp>
#include <tumbler/scene/random.hpp>

#include "bag.hpp"
#include "cycles.hpp"
#include "describe.hpp"
#include "subject.hpp"

namespace tumbler {
namespace {

class LootRoller {
 public:
  LootRoller(World& world, const Scope& scope) : m_world(world), m_scope(scope) {}

  void Roll(const std::string& name, int depth) {
    const auto table = GetDefinition<LootTable>(m_world, name);
    if (depth > kDeepest) detail::Fail({"the loot table \"", name, "\" is nested too deeply"});
    Spend(name);
    for (const ItemStack& stack : table->always) Add(stack.item, stack.count);
    std::vector<const LootTable::Entry*> open;
    double total = 0.0;
    for (const LootTable::Entry& entry : table->entries) {
      if (!(entry.weight > 0.0f) || !ConditionSystem::Test(m_world, entry.conditions, m_scope)) continue;
      open.push_back(&entry);
      total += entry.weight;
    }
    for (int roll = 0; roll < table->rolls && !open.empty(); ++roll) {
      Spend(name);
      Random& random = detail::GetOrAddResource<Random>(m_world);
      double left = total * static_cast<double>(random.NextBits() >> 11U) * 0x1p-53;
      const LootTable::Entry& entry =
          **std::find_if(open.begin(), open.end() - 1,
                         [&left](const LootTable::Entry* one) { return (left -= one->weight) < 0.0; });
      const int count = random.RangeInt(entry.min, std::max(entry.min, entry.max));
      if (!entry.item.empty()) Add(entry.item, count);
      for (int i = 0; i < count && !entry.table.empty(); ++i) Roll(entry.table, depth + 1);
    }
  }

  [[nodiscard]] std::vector<ItemStack> GetStacks() const {
    std::vector<ItemStack> stacks;
    stacks.reserve(m_counts.size());
    for (const auto& [item, count] : m_counts) stacks.push_back({item, count});
    return stacks;
  }

 private:
  static constexpr int kDeepest = 64;
  static constexpr int kMostRolls = 100'000;

  void Spend(const std::string& name) {
    if (++m_rolls > kMostRolls) detail::Fail({"the loot table \"", name, "\" takes over 100000 rolls"});
  }

  void Add(const std::string& item, int count) {
    static_cast<void>(GetDefinition<Item>(m_world, item));
    if (count <= 0) return;
    int& total = m_counts[item];
    if (count > kMaxItemCount - total) detail::Fail({"the loot has over 1000000000 of \"", item, "\""});
    total += count;
  }

  World& m_world;
  Scope m_scope;
  std::map<std::string, int> m_counts;
  int m_rolls = 0;
};

EntityID SpawnLooseItem(World& world, const Item& item) {
  if (!item.prefab.empty()) return world.Instantiate(item.prefab);
  const Transform pose{.position = {0.0f, 0.125f, 0.0f}, .scale = glm::vec3(0.25f)};
  auto* library = world.TryGetResource<AssetLibrary>();
  return library != nullptr ? world.Spawn(pose, MeshRenderer{library->LoadMesh("cube")}) : world.Spawn(pose);
}

void RefuseLootCycles(const World& definitions) {
  const SharedMap<LootTable> tables = GetDefinitions<LootTable>(definitions);
  detail::gameplay::NameGraph graph;
  for (const auto& [name, table] : tables) {
    auto& node = graph[name] = {table.origin};
    for (const LootTable::Entry& entry : table.entries) {
      if (!entry.table.empty()) node.leadsTo.emplace_back(entry.table);
    }
  }
  RefuseCycles(graph, "a loot table contains itself");
}

}  // namespace

std::vector<ItemStack> RollLoot(World& world, const std::string& table, const Scope& scope) {
  LootRoller roller(world, scope);
  roller.Roll(table, 0);
  return roller.GetStacks();
}

EntityID DropItems(World& world, const ItemStack& stack, const glm::vec3& position) {
  const auto item = GetDefinition<Item>(world, stack.item);
  if (stack.count < 1 || stack.count > kMaxItemCount)
    detail::Fail({"DropItems: the count of \"", stack.item, "\" must be from 1 to 1000000000"});
  const glm::vec3 place = position;
  const EntityID pickup = SpawnLooseItem(world, *item);
  detail::GetOrAdd<Transform>(world, pickup).position += place;
  auto& interaction = detail::GetOrAdd<InteractionComponent>(world, pickup);
  interaction.type = InteractionComponent::Type::Pickup;
  interaction.contents = {{stack}};
  interaction.displayName = item->displayName.empty() ? stack.item : item->displayName;
  return pickup;
}

void actions::DropLoot::Run(ActionContext& context) const {
  const auto* pose = detail::gameplay::FindOnSubject<Transform>(context, "Transform");
  if (pose == nullptr) return;
  const glm::vec3 centre = pose->position;
  for (const ItemStack& stack : RollLoot(context.world, table, context.scope)) {
    Random& random = detail::GetOrAddResource<Random>(context.world);
    const SineCosine bearing = SinCos(random.Range(0.0f, 360.0f));
    const float distance = radius * std::sqrt(random.NextFloat());
    DropItems(context.world, stack, centre + distance * glm::vec3(bearing.sine, 0.0f, bearing.cosine));
  }
}

void actions::GiveLoot::Run(ActionContext& context) const {
  for (const ItemStack& stack : RollLoot(context.world, table, context.scope))
    GiveItem{stack.item, stack.count}.Run(context);
}

void detail::gameplay::DescribeLoot(Schema& schema) {
  using Entry = LootTable::Entry;
  schema.AddStruct<Entry>("LootEntry")
      .Describe("An item, another table, or with neither, nothing.")
      .Shorthand()
      .Field("item", &Entry::item)
      .Asset(Item::kKind)
      .Field("table", &Entry::table)
      .Asset(LootTable::kKind)
      .Field("weight", &Entry::weight)
      .AtLeast(0)
      .Field("min", &Entry::min)
      .Range(0, kMaxItemCount)
      .Field("max", &Entry::max)
      .Range(0, kMaxItemCount)
      .Describe("If 0, the same as min.")
      .Field("conditions", &Entry::conditions)
      .Validate([](const Entry& entry) -> std::string {
        if (!entry.item.empty() && !entry.table.empty()) return R"(give "item" or "table", not both)";
        return entry.max != 0 && entry.max < entry.min ? "max must be at least min" : "";
      });
  AddDefinitions<LootTable>(schema, "LootTable", "loot")
      .Shorthand()
      .Field("entries", &LootTable::entries)
      .Field("rolls", &LootTable::rolls)
      .Range(0, 10'000)
      .Field("always", &LootTable::always)
      .OnRead(NoteOrigin)
      .Validate([](const LootTable& table) { return CheckTotals(table.always); });
  schema.AddSceneCheck({{LootTable::kKind}, RefuseLootCycles});

  using namespace actions;
  WithName(AddAction<DropLoot>(schema, "DropLoot").Describe("Scatters a roll round the subject, as pickups."),
           "table", &DropLoot::table, LootTable::kKind)
      .Field("radius", &DropLoot::radius)
      .Range(0, 1000);
  WithName(AddAction<GiveLoot>(schema, "GiveLoot").Describe("Gives the subject a roll."), "table",
           &GiveLoot::table, LootTable::kKind);
}

}  // namespace tumbler
