#include <algorithm>
#include <deque>
#include <limits>

#include "coverage.hpp"
#include "reflect/shared/prefab_conversion.hpp"
#include "save_body.hpp"
#include "value_decoder.hpp"

namespace tumbler::detail {
namespace {

constexpr std::uint32_t kMax32 = std::numeric_limits<std::uint32_t>::max();
constexpr std::size_t kMaxSlots = kMax32 / kPageSlots * kPageSlots;
/// What a set, reader, system or other small record is charged, since it takes far more than its bytes.
constexpr std::size_t kRecordBytes = 128;

/// A bit for each slot of a word that has an odd generation.
Mask FindAlive(const std::vector<std::uint32_t>& generations, std::size_t word) {
  const std::uint32_t* first = generations.data() + word * kWordSlots;
  std::uint32_t all = 1;
  for (std::size_t i = 0; i < kWordSlots; ++i) all &= first[i];
  if (all != 0) return kAll;
  Mask alive = 0;
  for (std::size_t i = 0; i < kWordSlots; ++i) alive |= Mask{first[i] % 2} << i;
  return alive;
}

class SaveReader {
 public:
  SaveReader(const Archive& save, const SimulationState& state, Reading& reading, SnapshotData& data)
      : m_in(save.body),
        m_state(state),
        m_schema(state.GetSchema()),
        m_reading(reading),
        m_data(data),
        m_isSameVersion(save.header.simulationVersion == state.GetSimulationVersion()) {}

  void Read() {
    ReadStep();
    ReadEntities();
    ReadEach([this] { ReadPool(); });
    ReadResources();
    ReadEach([this] { ReadQueue(false); });
    ReadEach([this] { ReadQueue(true); });
    m_data.prefabs = PrefabsOf(m_state.GetWorld());
    ReadEach([this] { ReadPrefab(); });
    ReadEach([this] { m_data.systems.push_back({std::string(m_in.ReadText()), m_in.ReadNumber(1) == 1}); });
    ReadEach([this] { ReadBlock(); });
    m_in.ExpectEnd();
    m_state.GetFreezeSystem().Check(m_data.blocks);
  }

 private:
  template <class Fn>
  void ReadEach(const Fn& read) {
    const std::size_t count = m_in.ReadCount();
    m_reading.budget.Spend(count, kRecordBytes);
    for (std::size_t i = 0; i < count; ++i) read();
  }

  ValueDecoder& ReadType() {
    const auto number = static_cast<std::size_t>(m_in.ReadNumber(m_types.size()));
    if (number < m_types.size()) return m_types[number];
    const std::string_view layout = m_in.ReadText();
    m_reading.budget.Spend(layout.size(), sizeof(SavedType));
    return m_types.emplace_back(layout, m_reading);
  }

  template <class Images, class IsSame>
  static void RefuseRepeat(const Images& images, const ValueType& type, const IsSame& isSame) {
    if (std::ranges::any_of(images, isSame)) Fail({"it holds ", QuoteName(type.name), " twice"});
  }

  void ReadValues(ValueDecoder& decoder, std::size_t count, ValueArray& values) {
    if (count > m_in.GetBytesLeft()) FailDamaged("it ends too soon");
    const ValueType* type = decoder.GetType();
    if (type == nullptr) return decoder.Read(m_in, nullptr, count);
    m_reading.budget.Spend(count, type->size);
    values.Reset(*type->info, count);
    if (!decoder.IsOverwriting()) {
      const AnyValue defaults = type->make();
      for (std::size_t i = 0; i < count; ++i) values.Put(i, defaults.GetData());
    }
    decoder.Read(m_in, values.At(0), count);
  }

  void ReadStep() {
    const auto step = m_in.Read<double>();
    const Level* level = m_state.GetLevel();
    if (level == nullptr || step == 0.0 || step == level->GetStep()) return;
    m_reading.notices.insert("It was simulated in ticks of " + std::to_string(step) + " s; now they are " +
                             std::to_string(level->GetStep()) + " s.");
  }

  void ReadEntities() {
    std::vector<std::uint32_t>& generations = m_data.entities.generations;
    const std::size_t slots = m_in.ReadCount(sizeof(std::uint32_t));
    if (slots > kMaxSlots) FailDamaged("it has too many entities");
    m_reading.budget.Spend(slots, sizeof(std::uint32_t));
    generations.reserve(RoundUp(slots, kPageSlots));
    generations.resize(RoundUp(slots, kWordSlots));
    m_in.ReadBytes(generations.data(), slots * sizeof(std::uint32_t));
    if (std::ranges::count(generations, kMax32) != 0) FailDamaged("a generation is out of range");
    for (std::size_t word = 0; word < generations.size() / kWordSlots; ++word)
      m_alive.push_back(FindAlive(generations, word));

    ReadEach([this] { ReadSet(); });
    std::size_t end = 0;
    ReadEach([&] { end = ReadRun(end); });
    RequireNoneAlive(end, m_alive.size());
    generations.resize(std::max(generations.size(), end * kWordSlots));
  }

  void ReadSet() {
    std::vector<const TypeInfo*>& members = m_data.entities.members;
    const auto first = static_cast<std::ptrdiff_t>(members.size());
    ReadEach([&] {
      const ValueType* member = ReadMember();
      // A type that has gone changes only where later entities are put.
      if (member != nullptr &&
          std::find(members.begin() + first, members.end(), member->info) == members.end())
        members.push_back(member->info);
    });
    m_data.entities.setEnds.push_back(members.size());
  }

  /// Null if the program no longer has it.
  const ValueType* ReadMember() {
    const auto form = static_cast<MemberName>(m_in.ReadNumber(1));
    const std::string_view name = m_in.ReadText();
    if (form == MemberName::Schema) return m_schema.Find(m_reading.migrations.GetPresentName(name));
    const auto found = std::ranges::find_if(
        m_unnamedTypes, [name](const ValueType* type) { return type->info->name == name; });
    return found != m_unnamedTypes.end() ? *found : nullptr;
  }

  /// Takes the word after the run before, and returns the word after this one.
  std::size_t ReadRun(std::size_t end) {
    const RunImage run{static_cast<std::uint32_t>(m_in.ReadNumber(kMax32)),
                       static_cast<std::uint32_t>(m_in.ReadNumber(kPageWords)),
                       static_cast<std::uint32_t>(m_in.ReadNumber(kMax32))};
    if (!std::has_single_bit(run.words) || run.firstWord % run.words != 0 || run.firstWord < end ||
        run.firstWord >= m_alive.size() || run.set >= m_data.entities.setEnds.size()) {
      FailDamaged("a run of entities is out of place");
    }
    RequireNoneAlive(end, run.firstWord);
    m_data.entities.runs.push_back(run);
    return std::size_t{run.firstWord} + run.words;
  }

  void RequireNoneAlive(std::size_t firstWord, std::size_t endWord) const {
    for (std::size_t word = firstWord; word < endWord; ++word) {
      if (m_alive[word] != 0) FailDamaged("an entity is outside every run");
    }
  }

  void ReadPool() {
    ValueDecoder& decoder = ReadType();
    PoolImage pool;
    const std::size_t words = m_in.ReadCount(1 + sizeof(Mask));
    m_reading.budget.Spend(words, sizeof(WordBits));
    pool.words.reserve(words);
    std::size_t count = 0;
    for (std::uint64_t next = 0; pool.words.size() < words; next = pool.words.back().index + 1) {
      const WordBits word{next + m_in.ReadNumber(m_alive.size()), m_in.Read<Mask>()};
      if (word.bits == 0 || word.index >= m_alive.size() || (word.bits & ~m_alive[word.index]) != 0)
        FailDamaged("a component has no entity");
      pool.words.push_back(word);
      count += CountBits(word.bits);
    }
    ReadValues(decoder, count, pool.values);
    if (decoder.GetType() == nullptr) return;
    pool.type = decoder.GetType()->info;
    RefuseRepeat(m_data.pools, *decoder.GetType(),
                 [&](const PoolImage& other) { return other.type == pool.type; });
    m_data.pools.push_back(std::move(pool));
  }

  void ReadResources() {
    std::vector<ResourceImage>& resources = m_data.resources;
    std::vector<const ValueType*> unknown = m_schema.GetTypes(TypeRole::Resource);
    ReadEach([&] {
      ValueDecoder& decoder = ReadType();
      AnyValue value = decoder.ReadOne(m_in);
      const ValueType* type = decoder.GetType();
      if (type == nullptr) return;
      RefuseRepeat(resources, *type, [&](const ResourceImage& other) { return other.type == type->info; });
      resources.push_back({type->info, std::move(value)});
      std::erase(unknown, type);
    });
    ReadEach(
        [&] { std::erase(unknown, m_schema.Find(m_reading.migrations.GetPresentName(m_in.ReadText()))); });

    // The program has gained these since the save was written, and its systems may well need them.
    for (const Box<AnyValue>& value : ResourcesOf(m_state.GetWorld()).GetValues()) {
      if (!value->HasValue() || !IsStateResource(m_schema, value->GetType())) continue;
      const ValueType* type = m_schema.Find(value->GetType());
      if (type == nullptr || std::ranges::find(unknown, type) != unknown.end())
        resources.push_back({&value->GetType(), AnyValue(*value, std::pmr::new_delete_resource())});
    }
  }

  void ReadQueue(bool isOfChanges) {
    ValueDecoder& decoder = ReadType();
    QueueImage queue;
    const std::size_t count = m_in.ReadCount();
    queue.extent.end = count;
    queue.extent.endOfLastUpdate = m_in.ReadNumber(count);
    queue.extent.firstFresh = m_in.ReadNumber(queue.extent.endOfLastUpdate);
    ReadEach([&] { queue.readers.push_back({std::string(m_in.ReadText()), m_in.ReadNumber(count)}); });
    m_reading.budget.Spend(count, sizeof(std::uint64_t));
    queue.ticks.resize(count);
    if (isOfChanges) {
      ReadChanges(count, queue.events);
    } else {
      ReadValues(decoder, count, queue.events);
    }
    const ValueType* type = decoder.GetType();
    if (type == nullptr) return;
    queue.type = isOfChanges ? &TypeOf<Change>() : type->info;
    queue.changesOf = isOfChanges ? type->info : nullptr;
    RefuseRepeat(m_data.queues, *type, [&](const QueueImage& other) {
      return other.type == queue.type && other.changesOf == queue.changesOf;
    });
    m_data.queues.push_back(std::move(queue));
  }

  void ReadChanges(std::size_t count, ValueArray& changes) {
    m_reading.budget.Spend(count, sizeof(Change));
    changes.Reset(TypeOf<Change>(), count);
    for (std::size_t i = 0; i < count; ++i) {
      const Change change{{m_in.Read<std::uint32_t>(), m_in.Read<std::uint32_t>()},
                          static_cast<Change::Kind>(m_in.ReadNumber(2))};
      changes.Put(i, &change);
    }
  }

  void ReadPrefab() {
    std::string name(m_in.ReadText());
    std::vector<StagedEntity> entities;
    ReadEach([&] {
      StagedEntity& entity = entities.emplace_back(EntityID());
      ReadEach([&] {
        AnyValue value = ReadType().ReadOne(m_in);
        if (value.HasValue()) entity.SetValue(std::move(value));
      });
    });
    for (StagedEntity& entity : entities) {
      ReadEach([&] {
        const ValueType* type = ReadMember();
        if (type == nullptr || type->make == nullptr || type->info->copy == nullptr) return;
        m_reading.budget.Spend(1, type->size);
        entity.SetValue(type->make());
      });
    }
    if (entities.empty() || !AreReferencesWithin(entities, m_schema)) FailDamaged("a prefab is not whole");

    // The program's own is newer, or else it is the same but has its transient parts too.
    Prefab saved = MakePrefab(std::move(entities), m_schema);
    const std::shared_ptr<const Prefab> own = m_data.prefabs.Find(name);
    if (own != nullptr && (!m_isSameVersion || EncodePrefab(*own, m_schema, m_reading.plans) ==
                                                   EncodePrefab(saved, m_schema, m_reading.plans))) {
      return;
    }
    m_data.prefabs.Add(std::move(name), std::move(saved));
  }

  void ReadBlock() {
    FrozenBlock block{std::string(m_in.ReadText()), static_cast<std::uint32_t>(m_in.ReadNumber(kMax32)),
                      std::string(m_in.ReadText())};
    const Subsystem* subsystem = m_state.GetFreezeSystem().Find(block.tag);
    if (subsystem == nullptr && !m_isSameVersion) {
      m_reading.notices.insert("The subsystem " + QuoteName(block.tag) + " is gone, and was left out.");
    } else if (subsystem != nullptr && subsystem->rebuild &&
               (!m_isSameVersion || block.version != subsystem->version)) {
      m_reading.notices.insert("The subsystem " + QuoteName(block.tag) + " was rebuilt from components.");
    } else {
      m_data.blocks.push_back(std::move(block));
    }
  }

  ByteReader m_in;
  const SimulationState& m_state;
  const Schema& m_schema;
  Reading& m_reading;
  SnapshotData& m_data;
  bool m_isSameVersion;
  std::vector<const ValueType*> m_unnamedTypes = m_schema.GetUnnamedTransientTypes();
  std::vector<Mask> m_alive;
  std::deque<ValueDecoder> m_types;
};

}  // namespace

void ReadSaveBody(const Archive& save, const SimulationState& state, Reading& reading, SnapshotData& data) {
  data.tickCount = save.header.tickCount;
  SaveReader(save, state, reading, data).Read();
  data.isComplete = true;
}

}  // namespace tumbler::detail
