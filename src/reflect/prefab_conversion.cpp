#include "reflect/shared/prefab_conversion.hpp"

#include <unordered_map>

#include "stand_in.hpp"

namespace tumbler::detail {
namespace {

Prefab::Link MakeLink(const Schema& schema, const TypeInfo& info) {
  const ValueType* type = schema.Find(info);
  if (type == nullptr || !Contains(*type, ValueKind::Entity)) return {};
  return [shared = schema.Share(*type)](void* component, std::span<const EntityID> instance) {
    ForEachEntityID(*shared, component, [&instance](EntityID& id) {
      if (IsLocalStandIn(id)) id = instance[id.GetSlot()];
    });
  };
}

}  // namespace

void ForEachEntityID(StagedEntity& entity, const Schema& schema,
                     const std::function<void(EntityID&)>& visit) {
  for (AnyValue& value : entity.GetValues()) {
    if (const ValueType* type = schema.Find(value.GetType())) ForEachEntityID(*type, value.GetData(), visit);
  }
}

Prefab MakePrefab(std::vector<StagedEntity> entities, const Schema& schema) {
  Prefab prefab;
  std::unordered_map<const TypeInfo*, Prefab::Link> links;
  for (StagedEntity& entity : entities) {
    const std::size_t index = prefab.AddEntity();
    for (AnyValue& value : std::exchange(entity.GetValues(), {})) {
      const auto [link, isNew] = links.try_emplace(&value.GetType());
      if (isNew) link->second = MakeLink(schema, value.GetType());
      prefab.Set(index, std::move(value), link->second);
    }
  }
  return prefab;
}

std::vector<StagedEntity> StagePrefab(const Prefab& prefab, const Schema& schema) {
  std::vector<EntityID> standIns(prefab.GetEntityCount());
  for (std::size_t i = 0; i < standIns.size(); ++i) standIns[i] = LocalStandIn(i);

  std::vector<StagedEntity> entities;
  for (const EntityID standIn : standIns) {
    StagedEntity& entity = entities.emplace_back(standIn);
    for (const Prefab::Component& component : prefab.GetComponents(standIn.GetSlot())) {
      void* copy = entity.SetValue(component.value);
      if (!component.link) continue;
      const TypeInfo& info = component.value.GetType();
      if (schema.Find(info) == nullptr) {
        throw Error("a prefab's " + std::string(info.name) +
                    " refers to other entities; describe it with Schema::AddComponent");
      }
      component.link(copy, standIns);
    }
  }
  return entities;
}

bool AreReferencesWithin(std::vector<StagedEntity>& entities, const Schema& schema) {
  bool areWithin = true;
  for (StagedEntity& entity : entities) {
    ForEachEntityID(entity, schema, [&](EntityID& id) {
      if (IsOuterStandIn(id) || (IsLocalStandIn(id) && id.GetSlot() >= entities.size())) areWithin = false;
    });
  }
  return areWithin;
}

std::size_t MeasureBytes(const Prefab& prefab) {
  std::size_t bytes = 0;
  for (std::size_t i = 0; i < prefab.GetEntityCount(); ++i) {
    for (const Prefab::Component& component : prefab.GetComponents(i))
      bytes += component.value.GetType().size;
  }
  return bytes;
}

}  // namespace tumbler::detail
