#include "coverage.hpp"

#include <algorithm>
#include <set>

#include <tumbler/state/input_tape.hpp>

namespace tumbler::detail {
namespace {

template <class Image>
void AddIfDescribed(std::vector<Described<Image>>& list, const Schema& schema, const TypeInfo& info,
                    const Image& image) {
  const ValueType* type = FindDescription(schema, info);
  if (type == nullptr) return;
  const auto getName = [](const Described<Image>& entry) -> const std::string& { return entry.type->name; };
  list.insert(std::ranges::upper_bound(list, type->name, {}, getName), {type, &image});
}

/// Whether a reader has events still to read or, before any has subscribed, may yet have.
bool IsAwaited(const QueueImage& queue) {
  if (queue.readers.empty())
    return queue.changesOf == nullptr && queue.extent.endOfLastUpdate < queue.extent.end;
  return std::ranges::any_of(queue.readers,
                             [&](const ReaderImage& reader) { return reader.next < queue.extent.end; });
}

}  // namespace

bool IsTransient(const Schema& schema, const TypeInfo& type) {
  return type == TypeOf<InputTape>() || schema.IsTransient(type);
}

bool IsStateResource(const Schema& schema, const TypeInfo& type) {
  return !IsTransient(schema, type) && (type.copy != nullptr || FindDescription(schema, type) != nullptr);
}

bool IsStateQueue(const Schema& schema, const EventQueue& queue) {
  return !IsTransient(schema, queue.GetChangesOf() != nullptr ? *queue.GetChangesOf() : queue.GetType());
}

const ValueType* FindDescription(const Schema& schema, const TypeInfo& type) {
  const ValueType* described = schema.Find(type);
  return described != nullptr && described->make != nullptr ? described : nullptr;
}

PendingEvents::PendingEvents(const QueueImage& queue) : isOfChanges(queue.changesOf != nullptr) {
  // A new reader of changes looks at the world and not at the queue, so no change is fresh.
  const EventQueue::Extent& extent = queue.extent;
  const EventQueue::Number fresh = isOfChanges ? extent.end : extent.firstFresh;
  first = fresh;
  for (const ReaderImage& reader : queue.readers) first = std::min(first, reader.next);
  count = static_cast<std::size_t>(extent.end - first);
  firstFresh = static_cast<std::size_t>(fresh - first);
  endOfLastUpdate = static_cast<std::size_t>((isOfChanges ? extent.end : extent.endOfLastUpdate) - first);
  isEmpty = isOfChanges ? queue.readers.empty() : count == 0;
}

void Coverage::Find(const SnapshotData& data, const Schema& schema) {
  pools.clear();
  resources.clear();
  events.clear();
  changes.clear();
  for (const PoolImage& pool : data.pools) {
    if (!pool.words.empty()) AddIfDescribed(pools, schema, *pool.type, pool);
  }
  for (const ResourceImage& resource : data.resources)
    AddIfDescribed(resources, schema, *resource.type, resource);
  for (const QueueImage& queue : data.queues) {
    if (PendingEvents(queue).isEmpty) continue;
    AddIfDescribed(queue.changesOf != nullptr ? changes : events, schema, queue.GetSubject(), queue);
  }
}

std::vector<std::string> FindUndescribedTypes(const SnapshotData& data, const Schema& schema) {
  std::set<std::string> names;
  const auto check = [&](const TypeInfo& type) {
    if (FindDescription(schema, type) == nullptr && !IsTransient(schema, type)) names.emplace(type.name);
  };
  for (const PoolImage& pool : data.pools) {
    if (!pool.words.empty()) check(*pool.type);
  }
  // The types that entities were spawned with decide where later ones go.
  for (const TypeInfo* member : data.entities.members) check(*member);
  for (const ResourceImage& resource : data.resources) check(*resource.type);
  for (const QueueImage& queue : data.queues) {
    if (IsAwaited(queue)) check(queue.GetSubject());
  }
  for (const std::string& name : data.prefabs.GetNames()) {
    const Prefab& prefab = *data.prefabs.Find(name);
    for (std::size_t entity = 0; entity < prefab.GetEntityCount(); ++entity) {
      for (const Prefab::Component& component : prefab.GetComponents(entity))
        check(component.value.GetType());
    }
  }
  return {names.begin(), names.end()};
}

}  // namespace tumbler::detail
