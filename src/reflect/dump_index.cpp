#include "dump_index.hpp"

#include <unordered_map>

#include "reflect/shared/prefab_conversion.hpp"

namespace tumbler::detail {
namespace {

Label MakeLabel(const NameComponent* component) {
  return {component != nullptr ? &component->name : nullptr, {}};
}

LabelMap<std::size_t> CountNames(const std::vector<Label>& labels) {
  LabelMap<std::size_t> counts;
  for (const Label& label : labels) {
    if (label.name != nullptr) ++counts[*label.name];
  }
  return counts;
}

}  // namespace

DumpIndex::DumpIndex(const World& world, const Schema& schema, std::span<const ValueType* const> types)
    : m_world(world) {
  OrderEntities(types);
  m_labels.reserve(m_entities.size());
  for (const EntityID entity : m_entities)
    m_labels.push_back(MakeLabel(world.TryGetComponent<NameComponent>(entity)));
  NameCounts names = CountNames(m_labels);

  const std::vector<std::string> prefabNames = world.GetPrefabNames();
  m_prefabs.reserve(prefabNames.size());  // Their names are pointed to, so they must not move.
  for (const std::string& name : prefabNames) AddPrefab(name, schema, names);
  for (DumpedPrefab& prefab : m_prefabs) AssignIds(prefab.labels, CountNames(prefab.labels), names, '@');
  AssignIds(m_labels, names, names, '#');
}

// Loading puts entities with the same components side by side. Grouping them here, in order of first
// appearance, gives an order that a load and a second dump leave as it is.
void DumpIndex::OrderEntities(std::span<const ValueType* const> types) {
  std::unordered_map<std::vector<bool>, std::size_t> groupOfSet;
  std::vector<std::vector<EntityID>> groups;
  std::vector<bool> set(types.size());
  for (const EntityID entity : m_world.GetEntitiesWith<>()) {
    for (std::size_t i = 0; i < set.size(); ++i)
      set[i] = m_world.TryGetComponent(entity, *types[i]->info) != nullptr;
    const auto [group, isNew] = groupOfSet.try_emplace(set, groups.size());
    if (isNew) groups.emplace_back();
    groups[group->second].push_back(entity);
    m_indexOfSlot.resize(std::max(m_indexOfSlot.size(), entity.GetSlot() + std::size_t{1}));
  }
  for (const std::vector<EntityID>& group : groups)
    m_entities.insert(m_entities.end(), group.begin(), group.end());
  for (std::size_t i = 0; i < m_entities.size(); ++i) m_indexOfSlot[m_entities[i].GetSlot()] = i;
}

void DumpIndex::AddPrefab(const std::string& name, const Schema& schema, NameCounts& outerNames) {
  m_prefabs.push_back({name, StagePrefab(*m_world.FindPrefab(name), schema), {}});
  DumpedPrefab& prefab = m_prefabs.back();
  m_namesInPrefabs[prefab.name] = true;
  for (const StagedEntity& entity : prefab.entities) {
    const Label& label = prefab.labels.emplace_back(MakeLabel(entity.TryGet<NameComponent>()));
    if (label.name != nullptr) m_namesInPrefabs[*label.name] = true;
  }

  // Inside a prefab its own names come first, so an entity outside that shares one counts as repeated.
  const NameCounts own = CountNames(prefab.labels);
  const auto visit = [&](EntityID& id) {
    const auto* outer = m_world.TryGetComponent<NameComponent>(id);
    if (outer != nullptr && (outer->name == name || own.Get(outer->name) != 0)) ++outerNames[outer->name];
  };
  for (StagedEntity& entity : prefab.entities) ForEachEntityID(entity, schema, visit);
}

void DumpIndex::AssignIds(std::vector<Label>& labels, const NameCounts& own, const NameCounts& outer,
                          char prefix) const {
  for (std::size_t i = 0; i < labels.size(); ++i) {
    Label& label = labels[i];
    if (label.name != nullptr && !label.name->empty() && own.Get(*label.name) == 1) continue;
    label.id = prefix;
    label.id += std::to_string(i);
    while (outer.Get(label.id) != 0 || m_namesInPrefabs.Get(label.id)) label.id += '_';
  }
}

}  // namespace tumbler::detail
