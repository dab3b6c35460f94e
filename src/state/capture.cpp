#include "capture.hpp"

#include <cstring>
#include <limits>

#include "coverage.hpp"

namespace tumbler::detail {
namespace {

/// Fills a vector from the start, keeping the elements it has for the sake of their buffers.
template <class T>
class Refill {
 public:
  explicit Refill(std::vector<T>& items) : m_items(items) {}
  Refill(const Refill&) = delete;
  Refill& operator=(const Refill&) = delete;
  ~Refill() { m_items.erase(m_items.begin() + static_cast<std::ptrdiff_t>(m_count), m_items.end()); }

  T& Next() {
    if (m_count == m_items.size()) m_items.emplace_back();
    return m_items[m_count++];
  }

 private:
  std::vector<T>& m_items;
  std::size_t m_count = 0;
};

void RequireCopyable(std::string_view role, const TypeInfo& type) {
  if (type.copy != nullptr) return;
  Fail({"cannot take a snapshot: the ", role, " ", type.name,
        " cannot be copied; make it copyable, or call Schema::MarkTransient"});
}

void CaptureValues(const Pool& pool, PoolImage& image) {
  const TypeInfo& type = pool.GetType();
  if (pool.GetCount() != 0) RequireCopyable("component", type);
  image.values.Reset(type, pool.GetCount());
  if (type.storage == Storage::Bits) return;
  if (type.storage == Storage::Page && type.isTriviallyCopyable) {
    ForEachStretch(image.words, [&](std::size_t slot, std::size_t index, std::size_t count) {
      std::memcpy(image.values.At(index), pool.At(slot), count * type.size);
    });
  } else {
    ForEachSlot(image.words,
                [&](std::size_t slot, std::size_t index) { image.values.Put(index, pool.At(slot)); });
  }
}

void CapturePools(const Store& store, const Schema& schema, Depth depth, std::vector<PoolImage>& pools) {
  Refill images(pools);
  for (const Box<Pool>& pool : store.GetPools()) {
    if (IsTransient(schema, pool->GetType())) continue;
    PoolImage& image = images.Next();
    image.type = &pool->GetType();
    ListWords(*pool, image.words);
    if (depth == Depth::Whole) CaptureValues(*pool, image);
  }
}

void CaptureResources(const World& world, const Schema& schema, Depth depth,
                      std::vector<ResourceImage>& resources) {
  Refill images(resources);
  for (const Box<AnyValue>& value : ResourcesOf(world).GetValues()) {
    if (!value->HasValue() || !IsStateResource(schema, value->GetType())) continue;
    const TypeInfo& type = value->GetType();
    ResourceImage& image = images.Next();
    image.type = &type;
    if (depth == Depth::Outline) continue;
    RequireCopyable("resource", type);
    const bool isSameType = image.value.HasValue() && image.value.GetType() == type;
    // Not on the world's memory, which the snapshot may outlive.
    if (!isSameType || !CopyOver(type, image.value.GetData(), value->GetData()))
      image.value = AnyValue(*value, std::pmr::new_delete_resource());
  }
}

void CaptureQueue(const EventQueue& queue, Depth depth, QueueImage& image) {
  image.type = &queue.GetType();
  image.changesOf = queue.GetChangesOf();
  image.extent = queue.GetExtent();
  Refill readers(image.readers);
  for (const EventQueue::Cursor& cursor : queue.GetCursors()) {
    if (cursor.cadence != Cadence::Tick) continue;
    ReaderImage& reader = readers.Next();
    reader.name = cursor.name;
    reader.next = cursor.next;
  }
  if (depth == Depth::Outline) return;

  const auto count = static_cast<std::size_t>(image.extent.end - image.extent.first);
  if (count != 0) RequireCopyable("event", queue.GetType());
  image.events.Reset(queue.GetType(), count);
  image.ticks.resize(count);
  for (std::size_t i = 0; i < count; ++i) {
    image.events.Put(i, queue.At(image.extent.first + i));
    image.ticks[i] = queue.TickOf(image.extent.first + i);
  }
}

void CaptureQueues(const World& world, const Schema& schema, Depth depth, std::vector<QueueImage>& queues) {
  Refill images(queues);
  for (const Box<EventQueue>& queue : EventsOf(world).GetQueues()) {
    if (IsStateQueue(schema, *queue)) CaptureQueue(*queue, depth, images.Next());
  }
}

void CaptureSystems(const Level* level, std::vector<SystemImage>& systems) {
  Refill images(systems);
  if (level == nullptr) return;
  level->GetSystems().ForEachSystem([&](const ISystem& system) {
    SystemImage& image = images.Next();
    image.name = system.GetName();
    image.isEnabled = system.IsEnabled();
  });
}

}  // namespace

void Capturer::Capture(const SimulationState& state, Depth depth, SnapshotData& data) {
  const World& world = state.GetWorld();
  const Store& store = StoreOf(world);
  data.isComplete = false;
  data.tickCount = state.GetLevel() != nullptr ? state.GetLevel()->GetTickCount() : 0;
  if (depth == Depth::Whole) {
    const std::uint32_t* generations = store.GetEntities().GetGenerations();
    data.entities.generations.assign(generations, generations + store.GetEntities().GetSlotCount());
  }
  CaptureRuns(store, data.entities);
  CapturePools(store, state.GetSchema(), depth, data.pools);
  CaptureResources(world, state.GetSchema(), depth, data.resources);
  CaptureQueues(world, state.GetSchema(), depth, data.queues);
  data.prefabs = PrefabsOf(world);
  CaptureSystems(state.GetLevel(), data.systems);
  state.GetFreezeSystem().Freeze(data.blocks);
  data.isComplete = depth == Depth::Whole;
}

void Capturer::CaptureRuns(const Store& store, EntityImage& image) {
  constexpr std::uint32_t kUnseen = std::numeric_limits<std::uint32_t>::max();
  m_numberOfSet.assign(store.GetSets().GetCount(), kUnseen);
  image.runs.clear();
  image.members.clear();
  image.setEnds.clear();
  const EntityAllocator& entities = store.GetEntities();
  for (std::size_t index = 0; index < entities.GetPageCount() * kPageWords;) {
    const EntityAllocator::Word& word = entities.GetWord(index);
    if (word.runWords == 0) {
      ++index;
      continue;
    }
    std::uint32_t& number = m_numberOfSet[static_cast<std::size_t>(word.set)];
    if (number == kUnseen) {
      number = static_cast<std::uint32_t>(image.setEnds.size());
      for (const std::size_t pool : store.GetSets().GetMembers(word.set))
        image.members.push_back(&store.GetPools()[pool]->GetType());
      image.setEnds.push_back(image.members.size());
    }
    image.runs.push_back({static_cast<std::uint32_t>(index), word.runWords, number});
    index += word.runWords;
  }
}

}  // namespace tumbler::detail
