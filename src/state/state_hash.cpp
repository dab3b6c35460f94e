#include "state_hash.hpp"

#include <xxhash.h>

#include <algorithm>
#include <new>

namespace tumbler::detail {
namespace {

constexpr std::size_t kBufferBytes = 16384;
constexpr std::size_t kSmallPiece = 512;

}  // namespace

void FormWriter::WriteRuns(ByteWriter& out, const EntityImage& entities, const Schema& schema) {
  out.WriteNumber(entities.runs.size());
  out.WriteBytes(entities.runs.data(), entities.runs.size() * sizeof(RunImage));
  for (std::size_t set = 0; set < entities.setEnds.size(); ++set) {
    m_names.clear();
    for (const TypeInfo* member : entities.GetMembers(set)) {
      const ValueType* type = schema.Find(*member);
      m_names.push_back(type != nullptr ? std::string_view(type->name) : std::string_view());
    }
    std::ranges::sort(m_names);
    out.WriteNumber(m_names.size());
    for (const std::string_view name : m_names) out.WriteText(name);
  }
}

void FormWriter::WriteReaders(ByteWriter& out, const QueueImage& queue) {
  const PendingEvents pending(queue);
  out.WriteNumber(pending.count);
  out.WriteNumber(pending.firstFresh);
  out.WriteNumber(pending.endOfLastUpdate);
  m_readers.clear();
  for (const ReaderImage& reader : queue.readers) {
    if (pending.Matters(reader)) m_readers.push_back(&reader);
  }
  // Namesakes keep their order, which is that of their addresses.
  std::ranges::sort(m_readers, [](const ReaderImage* a, const ReaderImage* b) {
    return a->name != b->name ? a->name < b->name : a < b;
  });
  out.WriteNumber(m_readers.size());
  for (const ReaderImage* reader : m_readers) {
    out.WriteText(reader->name);
    out.WriteNumber(reader->next - pending.first);
  }
}

void FormWriter::WriteDisabledSystems(ByteWriter& out, const std::vector<SystemImage>& systems) {
  for (auto system = systems.begin(); system != systems.end(); ++system) {
    if (system->isEnabled) continue;
    const auto earlier = std::ranges::count(systems.begin(), system, system->name, &SystemImage::name);
    out.WriteNumber(1 + static_cast<std::uint64_t>(earlier));
    out.WriteText(system->name);
  }
  out.WriteNumber(0);
}

void WriteChange(ByteWriter& out, const void* change) {
  const auto& [entity, kind] = *static_cast<const Change*>(change);
  out.Write(entity.GetSlot());
  out.Write(entity.GetGeneration());
  out.Write(static_cast<std::uint8_t>(kind));
}

StateHasher::StateHasher() : m_state(XXH3_createState(), [](XXH3_state_t* state) { XXH3_freeState(state); }) {
  if (m_state == nullptr) throw std::bad_alloc();
}

std::uint64_t StateHasher::Hash(const World& world, const SnapshotData& outline, const Schema& schema,
                                ValuePlans& plans) {
  XXH3_64bits_reset(m_state.get());
  m_buffer.clear();
  m_coverage.Find(outline, schema);
  const Store& store = StoreOf(world);

  m_out.WriteNumber(outline.tickCount);
  const auto generations =
      TrimGenerations({store.GetEntities().GetGenerations(), store.GetEntities().GetSlotCount()});
  m_out.WriteNumber(generations.size());
  AddBytes(generations.data(), generations.size_bytes());
  m_form.WriteRuns(m_out, outline.entities, schema);

  const auto addEach = [this](const auto& parts, const auto& add) {
    m_out.WriteNumber(parts.size());
    for (const auto& [type, image] : parts) {
      m_out.WriteText(type->name);
      add(*type, *image);
    }
  };
  addEach(m_coverage.pools, [&](const ValueType& type, const PoolImage& image) {
    AddPool(*store.FindPool(*image.type), image, plans.Get(type));
  });
  addEach(m_coverage.resources, [&](const ValueType& type, const ResourceImage& image) {
    AddValues(plans.Get(type), world.TryGetResource(*image.type), 1);
  });
  addEach(m_coverage.events, [&](const ValueType& type, const QueueImage& image) {
    AddQueue(*EventsOf(world).Find(*image.type), image, &plans.Get(type));
  });
  addEach(m_coverage.changes, [&](const ValueType& /*type*/, const QueueImage& image) {
    AddQueue(*EventsOf(world).FindChanges(*image.changesOf), image, nullptr);
  });

  FormWriter::WriteDisabledSystems(m_out, outline.systems);
  for (const FrozenBlock& block : outline.blocks) {
    m_out.WriteText(block.tag);
    m_out.WriteNumber(block.bytes.size());
    AddBytes(block.bytes.data(), block.bytes.size());
  }
  Flush();
  return XXH3_64bits_digest(m_state.get());
}

void StateHasher::AddPool(const Pool& pool, const PoolImage& image, const ValuePlan& plan) {
  m_out.WriteNumber(image.words.size());
  AddBytes(image.words.data(), image.words.size() * sizeof(WordBits));
  // Whatever the storage, so that moving a type to or from a slab leaves hashes as they are.
  if (plan.steps.size() == 1 && plan.steps[0].kind == ValuePlan::Kind::Filler) return;
  if (pool.GetType().storage == Storage::Page) {
    ForEachStretch(image.words, [&](std::size_t slot, std::size_t /*index*/, std::size_t count) {
      AddValues(plan, pool.At(slot), count);
    });
  } else {
    ForEachSlot(image.words,
                [&](std::size_t slot, std::size_t /*index*/) { AddValues(plan, pool.At(slot), 1); });
  }
}

void StateHasher::AddQueue(const EventQueue& queue, const QueueImage& image, const ValuePlan* plan) {
  m_form.WriteReaders(m_out, image);
  for (EventQueue::Number number = PendingEvents(image).first; number < image.extent.end; ++number) {
    if (plan != nullptr) {
      AddValues(*plan, queue.At(number), 1);
    } else {
      WriteChange(m_out, queue.At(number));
    }
  }
}

void StateHasher::AddValues(const ValuePlan& plan, const void* values, std::size_t count) {
  if (plan.isPlain) return AddBytes(values, count * plan.size);
  WriteValues(m_out, plan, values, count, ValueForm::Hash);
  if (m_buffer.size() >= kBufferBytes) Flush();
}

void StateHasher::AddBytes(const void* bytes, std::size_t size) {
  if (size == 0) return;
  if (size > kSmallPiece || m_buffer.size() >= kBufferBytes) Flush();
  if (size > kSmallPiece) {
    XXH3_64bits_update(m_state.get(), bytes, size);
  } else {
    m_out.WriteBytes(bytes, size);
  }
}

void StateHasher::Flush() {
  XXH3_64bits_update(m_state.get(), m_buffer.data(), m_buffer.size());
  m_buffer.clear();
}

}  // namespace tumbler::detail
