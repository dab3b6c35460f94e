#include "spawned_entities.hpp"

#include <algorithm>

#include <tumbler/scene/hierarchy.hpp>

namespace tumbler::detail::net {

SpawnedEntities::SpawnedEntities(World& world, const Schema& schema, RecordCodec& codec)
    : m_world(world), m_schema(schema), m_codec(codec) {
  const EntityAllocator& entities = StoreOf(world).GetEntities();
  m_firstGenerations.assign(entities.GetGenerations(), entities.GetGenerations() + entities.GetSlotCount());
}

bool SpawnedEntities::WasThereAtFirst(EntityID entity) const {
  return entity && entity.GetSlot() < m_firstGenerations.size() &&
         m_firstGenerations[entity.GetSlot()] == entity.GetGeneration();
}

EntityID SpawnedEntities::ToLocal(EntityID entity) const {
  const auto found = m_toLocal.find(entity);
  return found != m_toLocal.end() ? found->second : WasThereAtFirst(entity) ? entity : EntityID();
}

EntityID SpawnedEntities::ToServer(EntityID entity) const {
  for (const auto& [theirs, ours] : m_toLocal) {
    if (ours == entity) return theirs;
  }
  return WasThereAtFirst(entity) ? entity : EntityID();
}

void SpawnedEntities::Read(ByteReader& in, std::uint64_t dueAt) {
  Batch batch{{}, dueAt};
  for (std::size_t left = in.ReadCount(); left > 0; --left) {
    const EntityID entity = UnpackEntity(in.ReadNumber());
    if (!entity) Fail({"a spawned entity has no id"});
    batch.members.emplace_back(entity, m_codec.ReadWhole(ReadDelta(in, {})));
  }
  if (!batch.members.empty()) m_batches.push_back(std::move(batch));
}

void SpawnedEntities::Make(std::uint64_t tick, std::uint64_t shownTick, bool isNew) {
  for (Batch& batch : m_batches) {
    if (isNew && batch.madeAt == 0 && batch.dueAt <= shownTick) batch.madeAt = tick;
    if (batch.madeAt == tick) Make(batch);
  }
}

void SpawnedEntities::Make(Batch& batch) {
  std::unordered_map<EntityID, std::size_t> places;
  Prefab prefab;
  batch.made.clear();
  for (const auto& [entity, components] : batch.members) {
    if (m_world.IsAlive(ToLocal(entity)) || places.contains(entity)) continue;
    const std::size_t place = places[entity] = prefab.AddEntity();
    batch.made.push_back(entity);
    for (AnyValue component : components) {
      if (auto* parent = component.TryGet<Parent>()) parent->link = {};
      const ValueType* type = m_schema.Find(component.GetType());
      prefab.Set(place, std::move(component),
                 [this, type, &places](void* value, std::span<const EntityID> instance) {
                   ForEachEntityID(*type, value, [&](EntityID& id) {
                     id = places.contains(id) ? instance[places.at(id)] : ToLocal(id);
                   });
                 });
    }
  }
  if (batch.made.empty()) return;
  const std::vector<EntityID> ours = m_world.SpawnAll(std::move(prefab));
  for (std::size_t i = 0; i < ours.size(); ++i) m_toLocal[batch.made[i]] = ours[i];
}

bool SpawnedEntities::IsAwaited(EntityID serverEntity) const {
  return std::ranges::any_of(m_batches, [serverEntity](const Batch& batch) {
    return batch.madeAt == 0 && std::ranges::any_of(batch.members, [serverEntity](const auto& member) {
             return member.first == serverEntity;
           });
  });
}

void SpawnedEntities::Rewind(std::uint64_t tick) {
  for (const Batch& batch : m_batches) {
    for (std::size_t i = 0; batch.madeAt > tick && i < batch.made.size(); ++i) m_toLocal.erase(batch.made[i]);
  }
}

void SpawnedEntities::ForgetBefore(std::uint64_t tick) {
  std::erase_if(m_batches, [tick](const Batch& batch) { return batch.madeAt != 0 && batch.madeAt < tick; });
  // A rewind may bring back one that has only just died, so the entry goes the second time that it is found
  // dead.
  for (const EntityID entity : std::exchange(m_dead, {})) {
    if (!m_world.IsAlive(ToLocal(entity))) m_toLocal.erase(entity);
  }
  for (const auto& [theirs, ours] : m_toLocal) {
    if (!m_world.IsAlive(ours)) m_dead.push_back(theirs);
  }
}

}  // namespace tumbler::detail::net
