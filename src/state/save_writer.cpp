#include <algorithm>

#include "coverage.hpp"
#include "reflect/shared/prefab_conversion.hpp"
#include "save_body.hpp"
#include "saved_layout.hpp"
#include "state_hash.hpp"

namespace tumbler::detail {
namespace {

class SaveWriter {
 public:
  SaveWriter(std::string& bytes, const Schema& schema, ValuePlans& plans)
      : m_out(bytes), m_schema(schema), m_plans(plans) {}

  void Write(const SnapshotData& data, double step) {
    Coverage parts;
    parts.Find(data, m_schema);
    m_out.Write(step);
    WriteEntities(data.entities);
    WriteEach(parts.pools, [this](const auto& part) { WritePool(*part.type, *part.image); });
    WriteResources(parts.resources);
    WriteEach(parts.events, [this](const auto& part) { WriteQueue(*part.type, *part.image); });
    WriteEach(parts.changes, [this](const auto& part) { WriteQueue(*part.type, *part.image); });
    WriteEach(data.prefabs.GetNames(), [&](const std::string& name) {
      m_out.WriteText(name);
      WritePrefab(*data.prefabs.Find(name));
      WriteTransientMembers(*data.prefabs.Find(name));
    });
    WriteEach(data.systems, [this](const SystemImage& system) {
      m_out.WriteText(system.name);
      m_out.WriteNumber(system.isEnabled ? 1 : 0);
    });
    WriteEach(data.blocks, [this](const FrozenBlock& block) {
      m_out.WriteText(block.tag);
      m_out.WriteNumber(block.version);
      m_out.WriteText(block.bytes);
    });
  }

  void WritePrefab(const Prefab& prefab) {
    WriteEach(StagePrefab(prefab, m_schema), [this](const StagedEntity& entity) {
      std::vector<std::pair<const ValueType*, const void*>> components;
      for (const AnyValue& value : entity.GetValues()) {
        if (IsTransient(m_schema, value.GetType())) continue;
        const ValueType* type = FindDescription(m_schema, value.GetType());
        if (type == nullptr) Fail({value.GetType().name, " is not in the Schema"});
        components.emplace_back(type, value.GetData());
      }
      std::ranges::sort(components, {},
                        [](const auto& entry) { return std::string_view(entry.first->name); });
      WriteEach(components, [this](const auto& entry) { WriteOne(*entry.first, entry.second); });
    });
  }

 private:
  template <class Items, class Fn>
  void WriteEach(const Items& items, const Fn& write) {
    m_out.WriteNumber(items.size());
    for (const auto& item : items) write(item);
  }

  /// A type's number, followed the first time by its layout.
  void WriteType(const ValueType& type) {
    const auto known = std::ranges::find(m_types, &type);
    m_out.WriteNumber(static_cast<std::uint64_t>(known - m_types.begin()));
    if (known != m_types.end()) return;
    m_types.push_back(&type);
    m_out.WriteText(EncodeLayout(type));
  }

  void WriteOne(const ValueType& type, const void* value) {
    WriteType(type);
    WriteValues(m_out, m_plans.Get(type), value, 1, ValueForm::File);
  }

  void WriteMembers(std::span<const TypeInfo* const> members) {
    std::vector<std::pair<MemberName, std::string_view>> names;
    for (const TypeInfo* member : members) {
      const ValueType* type = m_schema.Find(*member);
      names.emplace_back(type != nullptr ? MemberName::Schema : MemberName::Cpp,
                         type != nullptr ? type->name : member->name);
    }
    std::ranges::sort(names);
    WriteEach(names, [this](const auto& name) {
      m_out.WriteNumber(static_cast<std::uint64_t>(name.first));
      m_out.WriteText(name.second);
    });
  }

  /// They have no values to save, but they decide where an instance's entities are put.
  void WriteTransientMembers(const Prefab& prefab) {
    for (std::size_t entity = 0; entity < prefab.GetEntityCount(); ++entity) {
      std::vector<const TypeInfo*> members;
      for (const Prefab::Component& component : prefab.GetComponents(entity)) {
        if (IsTransient(m_schema, component.value.GetType())) members.push_back(&component.value.GetType());
      }
      WriteMembers(members);
    }
  }

  void WriteEntities(const EntityImage& entities) {
    const auto generations = TrimGenerations(entities.generations);
    m_out.WriteNumber(generations.size());
    m_out.WriteBytes(generations.data(), generations.size_bytes());
    m_out.WriteNumber(entities.setEnds.size());
    for (std::size_t set = 0; set < entities.setEnds.size(); ++set) WriteMembers(entities.GetMembers(set));
    WriteEach(entities.runs, [this](const RunImage& run) {
      m_out.WriteNumber(run.firstWord);
      m_out.WriteNumber(run.words);
      m_out.WriteNumber(run.set);
    });
  }

  void WritePool(const ValueType& type, const PoolImage& pool) {
    WriteType(type);
    std::uint64_t next = 0;
    WriteEach(pool.words, [&](const WordBits& word) {
      m_out.WriteNumber(word.index - std::exchange(next, word.index + 1));
      m_out.Write(word.bits);
    });
    WriteValues(m_out, m_plans.Get(type), pool.values.At(0), pool.values.GetCount(), ValueForm::File);
  }

  void WriteResources(const std::vector<Described<ResourceImage>>& resources) {
    WriteEach(resources, [this](const auto& part) { WriteOne(*part.type, part.image->value.GetData()); });
    // So that a later version can tell a resource that was absent from one that did not exist yet.
    std::vector<const ValueType*> absent = m_schema.GetTypes(TypeRole::Resource);
    std::erase_if(absent, [&](const ValueType* type) {
      return std::ranges::find(resources, type, &Described<ResourceImage>::type) != resources.end();
    });
    WriteEach(absent, [this](const ValueType* type) { m_out.WriteText(type->name); });
  }

  void WriteQueue(const ValueType& type, const QueueImage& queue) {
    const PendingEvents pending(queue);
    WriteType(type);
    m_out.WriteNumber(pending.count);
    m_out.WriteNumber(pending.endOfLastUpdate);
    m_out.WriteNumber(pending.firstFresh);
    WriteEach(queue.readers, [&](const ReaderImage& reader) {
      m_out.WriteText(reader.name);
      m_out.WriteNumber(reader.next - pending.first);
    });
    for (std::size_t i = queue.events.GetCount() - pending.count; i < queue.events.GetCount(); ++i) {
      if (pending.isOfChanges) {
        WriteChange(m_out, queue.events.At(i));
      } else {
        WriteValues(m_out, m_plans.Get(type), queue.events.At(i), 1, ValueForm::File);
      }
    }
  }

  ByteWriter m_out;
  const Schema& m_schema;
  ValuePlans& m_plans;
  std::vector<const ValueType*> m_types;
};

/// Enough for the bulk of a large world, so that it is not copied as the body grows.
std::size_t EstimateBytes(const SnapshotData& data) {
  std::size_t bytes = 65536 + data.entities.generations.size() * sizeof(std::uint32_t);
  for (const PoolImage& pool : data.pools)
    bytes += pool.words.size() * sizeof(WordBits) + pool.values.GetCount() * pool.type->size;
  return bytes;
}

}  // namespace

std::string WriteSaveBody(const SnapshotData& data, const SimulationState& state, ValuePlans& plans) {
  std::string bytes;
  bytes.reserve(EstimateBytes(data));
  const double step = state.GetLevel() != nullptr ? state.GetLevel()->GetStep() : 0.0;
  SaveWriter(bytes, state.GetSchema(), plans).Write(data, step);
  return bytes;
}

std::string EncodePrefab(const Prefab& prefab, const Schema& schema, ValuePlans& plans) {
  std::string bytes;
  try {
    SaveWriter(bytes, schema, plans).WritePrefab(prefab);
  } catch (const Error&) {
    bytes.clear();
  }
  return bytes;
}

}  // namespace tumbler::detail
