#include "restore.hpp"

#include <algorithm>
#include <cstring>

#include "coverage.hpp"
#include "value_comparison.hpp"

namespace tumbler::detail {
namespace {

/// The description to compare by before overwriting, or null if there is no need to.
const ValueType* FindComparable(const Schema& schema, const TypeInfo& type, Overwrite overwrite) {
  const ValueType* described = overwrite == Overwrite::WhatDiffers ? FindDescription(schema, type) : nullptr;
  return described != nullptr && !IsPacked(*described) ? described : nullptr;
}

bool IsAlreadyRight(const ValueType* comparable, const void* present, const void* wanted) {
  Difference unused;
  return comparable != nullptr && present != nullptr &&
         !FindValueDifference(*comparable, wanted, present, unused);
}

void MarkSlot(Store& store, Pool& pool, std::size_t slot) {
  store.Mark(pool, *pool.FindPage(slot / kPageSlots), slot / kWordSlots, Bit(slot), 1);
}

void RestoreOne(Store& store, Pool& pool, std::size_t slot, const void* value) {
  const TypeInfo& type = pool.GetType();
  if (!pool.Has(slot)) {
    pool.Reserve(slot);
  } else if (CopyOver(type, pool.At(slot), value)) {
    return;
  } else {
    pool.Unmark(*pool.FindPage(slot / kPageSlots), slot);
    if (type.destroy != nullptr) type.destroy(pool.At(slot));
  }
  OnExit undo([&] { pool.Release(slot); });
  type.copy(pool.At(slot), value);
  undo.Dismiss();
  MarkSlot(store, pool, slot);
}

/// The pool must hold nothing that the image lacks.
void RestorePool(const PoolImage& image, const ValueType* comparable, Store& store, Pool& pool) {
  const TypeInfo& type = pool.GetType();
  if (type.storage == Storage::Slab || !type.isTriviallyCopyable ||
      (comparable != nullptr && type.storage == Storage::Page)) {
    return ForEachSlot(image.words, [&](std::size_t slot, std::size_t index) {
      if (comparable != nullptr && pool.Has(slot) &&
          IsAlreadyRight(comparable, pool.At(slot), image.values.At(index)))
        return;
      RestoreOne(store, pool, slot, image.values.At(index));
    });
  }
  ForEachStretch(image.words, [&](std::size_t slot, std::size_t index, std::size_t count) {
    pool.GetPage(slot / kPageSlots);
    if (type.storage == Storage::Page) std::memcpy(pool.At(slot), image.values.At(index), count * type.size);
  });
  for (const WordBits& word : image.words) {
    Page& page = *pool.FindPage(word.index / kPageWords);
    const Mask missing = word.bits & ~page.words[word.index % kPageWords];
    if (missing != 0) store.Mark(pool, page, word.index, missing, CountBits(missing));
  }
}

/// The slots among `word`'s whose entity is the same in the image.
Mask FindSurvivors(const WordBits& word, const EntityAllocator& entities, const EntityImage& image) {
  Mask survivors = 0;
  ForEachSlot({&word, 1}, [&](std::size_t slot, std::size_t /*index*/) {
    if (entities.GetGenerations()[slot] == image.GetGeneration(slot)) survivors |= Bit(slot);
  });
  return survivors;
}

void RestoreEvents(const QueueImage& image, EventQueue& queue) {
  OnExit undo([&] {
    queue.Restart({});
    for (EventQueue::Cursor& cursor : queue.GetCursors()) cursor.next = 0;
  });
  queue.Restart(image.extent);
  for (std::size_t i = 0; i < image.events.GetCount(); ++i)
    queue.Push(image.ticks[i], [&](void* at) { image.type->copy(at, image.events.At(i)); });
  undo.Dismiss();
}

}  // namespace

void Restorer::Restore(const SnapshotData& data, const SimulationState& state, Overwrite overwrite) {
  World& world = state.GetWorld();
  Store& store = StoreOf(world);
  MatchPoolsAndSets(data, store);

  // Once more whenever a destructor ran: it may have added to the world.
  for (bool again = true; std::exchange(again, false);) {
    for (std::size_t i = 0; i < store.GetPools().size(); ++i)
      again |= RemoveSurplus(data.entities, state.GetSchema(), store, *store.GetPools()[i]);
  }
  RestoreEntities(data.entities, store);
  for (const PoolImage& image : data.pools) {
    if (image.words.empty()) continue;
    RestorePool(image, FindComparable(state.GetSchema(), *image.type, overwrite), store,
                *store.FindPool(*image.type));
  }

  RestoreResources(data, state.GetSchema(), world, overwrite);
  RestoreQueues(data, state.GetSchema(), world);
  PrefabsOf(world) = data.prefabs;
  if (Level* level = state.GetLevel()) {
    level->SetTickCount(data.tickCount);
    RestoreSystems(data, level->GetSystems());
  }
  state.GetFreezeSystem().Thaw(data.blocks);
}

void Restorer::MatchPoolsAndSets(const SnapshotData& data, Store& store) {
  m_sets.clear();
  for (std::size_t set = 0; set < data.entities.setEnds.size(); ++set) {
    m_parts.clear();
    for (const TypeInfo* member : data.entities.GetMembers(set))
      m_parts.push_back({&store.GetPool(*member), nullptr, nullptr});
    m_sets.push_back(store.GetSet(m_parts));
    store.GetEntities().Reserve(m_sets.back(), data.entities.generations.size());
  }
  m_imageOfPool.clear();
  for (const PoolImage& image : data.pools) {
    if (image.words.empty()) continue;
    const std::size_t index = store.GetPool(*image.type).GetIndex();
    m_imageOfPool.resize(std::max(m_imageOfPool.size(), index + 1));
    m_imageOfPool[index] = &image;
  }
}

bool Restorer::RemoveSurplus(const EntityImage& entities, const Schema& schema, Store& store, Pool& pool) {
  if (pool.GetCount() == 0) return false;
  const TypeInfo& type = pool.GetType();
  const PoolImage* image = pool.GetIndex() < m_imageOfPool.size() ? m_imageOfPool[pool.GetIndex()] : nullptr;
  const bool isTransient = image == nullptr && IsTransient(schema, type);
  std::span<const WordBits> wanted;
  if (image != nullptr) wanted = image->words;

  bool isAnyDestroyed = false;
  ListWords(pool, m_words);
  for (const WordBits& word : m_words) {
    while (!wanted.empty() && wanted.front().index < word.index) wanted = wanted.subspan(1);
    Mask kept = !wanted.empty() && wanted.front().index == word.index ? wanted.front().bits : 0;
    if (isTransient) kept = FindSurvivors(word, store.GetEntities(), entities);
    const WordBits surplus{word.index, word.bits & ~kept};
    if (surplus.bits == 0) continue;
    if (type.destroy == nullptr && type.storage != Storage::Slab) {
      pool.Unmark(*pool.FindPage(word.index / kPageWords), word.index, surplus.bits, CountBits(surplus.bits));
      continue;
    }
    isAnyDestroyed |= type.destroy != nullptr;
    ForEachSlot({&surplus, 1}, [&](std::size_t slot, std::size_t /*index*/) {
      if (pool.Has(slot)) store.RemoveQuietly(store.GetEntities().GetEntity(slot), pool);
    });
  }
  return isAnyDestroyed;
}

void Restorer::RestoreEntities(const EntityImage& image, Store& store) {
  EntityAllocator& entities = store.GetEntities();
  entities.SetGenerations(image.generations.data(), image.generations.size());
  for (const RunImage& run : image.runs) entities.AddRun(m_sets[run.set], run.firstWord, run.words);
  for (const Box<Pool>& pool : store.GetPools()) {
    for (std::size_t index = 0; pool->GetCount() != 0 && index < pool->GetPageCount(); ++index) {
      const Page* page = pool->FindPage(index);
      for (Mask used = page != nullptr ? page->summary : 0; used != 0; used &= used - 1)
        entities.NotePool(index * kPageWords + LowestBit(used), pool->GetIndex());
    }
  }
  store.Touch();
}

void Restorer::RestoreResources(const SnapshotData& data, const Schema& schema, World& world,
                                Overwrite overwrite) {
  const Array<Box<AnyValue>>& values = ResourcesOf(world).GetValues();
  for (std::size_t i = values.size(); i-- > 0;) {
    if (!values[i]->HasValue()) continue;
    const TypeInfo& type = values[i]->GetType();
    const bool isKept =
        std::ranges::any_of(data.resources, [&](const ResourceImage& image) { return *image.type == type; });
    if (!isKept && IsStateResource(schema, type)) world.RemoveResource(type);
  }
  for (const ResourceImage& image : data.resources) {
    void* present = world.TryGetResource(*image.type);
    if (IsAlreadyRight(FindComparable(schema, *image.type, overwrite), present, image.value.GetData()))
      continue;
    if (present == nullptr || !CopyOver(*image.type, present, image.value.GetData()))
      world.SetResource(AnyValue(image.value, world.GetMemoryResource()));
  }
}

void Restorer::RestoreQueues(const SnapshotData& data, const Schema& schema, World& world) {
  for (const QueueImage& image : data.queues) {
    if (image.changesOf != nullptr) {
      ChangesOf(world, *image.changesOf);
    } else {
      EventsOf(world).Get(*image.type);
    }
  }
  const QueueImage empty;
  for (const Box<EventQueue>& queue : EventsOf(world).GetQueues()) {
    const TypeInfo* changesOf = queue->GetChangesOf();
    const auto found = std::ranges::find_if(data.queues, [&](const QueueImage& image) {
      return (image.changesOf == nullptr) == (changesOf == nullptr) &&
             image.GetSubject() == (changesOf != nullptr ? *changesOf : queue->GetType());
    });
    const QueueImage& image = found != data.queues.end() ? *found : empty;
    // Changes are reset even for a transient component, since some may just have gone with their entities.
    if (changesOf == nullptr && !IsStateQueue(schema, *queue)) {
      queue->DropAfterTick(data.tickCount);
      continue;
    }
    RestoreEvents(image, *queue);
    RestoreReaders(image, *queue);
  }
}

void Restorer::RestoreReaders(const QueueImage& image, EventQueue& queue) {
  m_isTaken.assign(image.readers.size(), false);
  Array<EventQueue::Cursor>& cursors = queue.GetCursors();
  std::size_t kept = 0;
  for (EventQueue::Cursor& cursor : cursors) {
    if (cursor.cadence == Cadence::Tick) {
      const ReaderImage* reader = TakeNamed(image.readers, cursor.name);
      if (reader == nullptr) continue;
      cursor.next = reader->next;
    } else if (queue.GetChangesOf() != nullptr) {
      continue;  // With no place, it starts from scratch.
    } else {
      cursor.next = std::clamp(cursor.next, image.extent.first, image.extent.end);
    }
    if (&cursor != &cursors[kept]) cursors[kept] = std::move(cursor);
    ++kept;
  }
  cursors.Truncate(kept);
  // These have no owner until a reader of the same name takes them over.
  for (std::size_t i = 0; i < image.readers.size(); ++i) {
    if (!m_isTaken[i]) cursors.Push({image.readers[i].name, Cadence::Tick, {}, image.readers[i].next});
  }
}

void Restorer::RestoreSystems(const SnapshotData& data, SystemManager& systems) {
  m_isTaken.assign(data.systems.size(), false);
  systems.ForEachSystem([&](ISystem& system) {
    const SystemImage* image = TakeNamed(data.systems, system.GetName());
    if (image != nullptr && image->isEnabled != system.IsEnabled()) system.SetEnabled(image->isEnabled);
  });
}

template <class Image>
const Image* Restorer::TakeNamed(const std::vector<Image>& images, std::string_view name) {
  for (std::size_t i = 0; i < images.size(); ++i) {
    if (m_isTaken[i] || images[i].name != name) continue;
    m_isTaken[i] = true;
    return &images[i];
  }
  return nullptr;
}

void SkipFrameEvents(World& world, Level* level) {
  if (level != nullptr) level->GetFrameSystems().Prepare(world);
  for (const Box<EventQueue>& queue : EventsOf(world).GetQueues()) {
    for (EventQueue::Cursor& cursor : queue->GetCursors()) {
      if (cursor.cadence != Cadence::Frame || queue->GetChangesOf() != nullptr) continue;
      cursor.next = queue->GetExtent().end;
      cursor.lastTickShown = level != nullptr ? level->GetTickCount() : 0;
    }
  }
}

}  // namespace tumbler::detail
