#include "comparison.hpp"

#include <algorithm>
#include <cstring>

#include "errors.hpp"
#include "state_hash.hpp"
#include "value_comparison.hpp"

namespace tumbler {
namespace detail {
namespace {

const char* DescribePresence(bool isThere) { return isThere ? "there" : "absent"; }

std::string FindName(const SnapshotData& data, EntityID entity) {
  std::string name;
  if (data.entities.GetGeneration(entity.GetSlot()) != entity.GetGeneration()) return name;
  for (const PoolImage& pool : data.pools) {
    if (*pool.type != TypeOf<NameComponent>()) continue;
    ForEachSlot(pool.words, [&](std::size_t slot, std::size_t index) {
      if (slot == entity.GetSlot()) name = static_cast<const NameComponent*>(pool.values.At(index))->name;
    });
  }
  return name;
}

/// Each call returns whether it found a difference.
class StateComparer {
 public:
  StateComparer(const SnapshotData& expected, const SnapshotData& actual, const Schema& schema)
      : m_expected(expected), m_actual(actual), m_schema(schema) {
    m_expectedParts.Find(expected, schema);
    m_actualParts.Find(actual, schema);
  }

  std::optional<Difference> Compare() {
    const bool isDifferent = CompareNumbers("the tick count", m_expected.tickCount, m_actual.tickCount) ||
                             CompareEntities() ||
                             CompareParts(&Coverage::pools, &StateComparer::ComparePools) ||
                             CompareParts(&Coverage::resources, &StateComparer::CompareResources) ||
                             CompareParts(&Coverage::events, &StateComparer::CompareQueues) ||
                             CompareParts(&Coverage::changes, &StateComparer::CompareQueues) ||
                             CompareRuns() || CompareSystems() || CompareBlocks();
    if (!isDifferent) return std::nullopt;
    m_found.tickCount = m_expected.tickCount;
    if (m_found.entity) m_found.entityName = FindName(m_actual, m_found.entity);
    if (m_found.entity && m_found.entityName.empty())
      m_found.entityName = FindName(m_expected, m_found.entity);
    return m_found;
  }

 private:
  bool Report(std::string type, std::string expected = {}, std::string actual = {}) {
    m_found.type = std::move(type);
    m_found.expected = std::move(expected);
    m_found.actual = std::move(actual);
    return true;
  }

  bool CompareNumbers(const std::string& what, std::uint64_t expected, std::uint64_t actual) {
    return expected != actual && Report(what, std::to_string(expected), std::to_string(actual));
  }

  bool CompareValues(const ValueType& type, const void* expected, const void* actual) {
    if (!FindValueDifference(type, expected, actual, m_found)) return false;
    m_found.type = type.name;
    return true;
  }

  /// Compares what `write` makes of each side.
  template <class T, class Fn>
  bool CompareForms(const std::string& what, const T& expected, const T& actual, const Fn& write) {
    const auto encode = [&write](const T& side) {
      std::string bytes;
      ByteWriter out(bytes);
      write(out, side);
      return bytes;
    };
    return encode(expected) != encode(actual) && Report(what);
  }

  bool CompareEntities() {
    const std::size_t slots =
        std::max(m_expected.entities.generations.size(), m_actual.entities.generations.size());
    for (std::size_t slot = 0; slot < slots; ++slot) {
      const std::uint32_t expected = m_expected.entities.GetGeneration(slot);
      const std::uint32_t actual = m_actual.entities.GetGeneration(slot);
      if (expected == actual) continue;
      if (expected % 2 == 0 && actual % 2 == 0)
        return CompareNumbers("the generation of free slot " + std::to_string(slot), expected, actual);
      const bool isExpected = expected % 2 == 1;
      m_found.entity = {static_cast<std::uint32_t>(slot), isExpected ? expected : actual};
      return Report("the entity", DescribePresence(isExpected), DescribePresence(!isExpected));
    }
    return false;
  }

  /// Pairs the two sides' parts by name, with null for one that a side lacks.
  template <class Image>
  bool CompareParts(std::vector<Described<Image>> Coverage::* list,
                    bool (StateComparer::*compare)(const ValueType&, const Image*, const Image*)) {
    std::span expected(m_expectedParts.*list);
    std::span actual(m_actualParts.*list);
    while (!expected.empty() && !actual.empty() && expected[0].type == actual[0].type) {
      if ((this->*compare)(*actual[0].type, expected[0].image, actual[0].image)) return true;
      expected = expected.subspan(1);
      actual = actual.subspan(1);
    }
    if (expected.empty() && actual.empty()) return false;
    if (actual.empty() || (!expected.empty() && expected[0].type->name < actual[0].type->name))
      return (this->*compare)(*expected[0].type, expected[0].image, nullptr);
    return (this->*compare)(*actual[0].type, nullptr, actual[0].image);
  }

  void BlameSlot(std::size_t slot) {
    m_found.entity = {static_cast<std::uint32_t>(slot), m_actual.entities.GetGeneration(slot)};
  }

  bool ComparePools(const ValueType& type, const PoolImage* expected, const PoolImage* actual) {
    const auto getWord = [](const PoolImage* pool, std::size_t i) {
      return pool != nullptr && i < pool->words.size() ? pool->words[i] : WordBits{kAll, 0};
    };
    for (std::size_t i = 0; getWord(expected, i).bits != 0 || getWord(actual, i).bits != 0; ++i) {
      const std::uint64_t index = std::min(getWord(expected, i).index, getWord(actual, i).index);
      const auto getBits = [&](const PoolImage* pool) {
        return getWord(pool, i).index == index ? getWord(pool, i).bits : 0;
      };
      const Mask differing = getBits(expected) ^ getBits(actual);
      if (differing == 0) continue;
      BlameSlot(index * kWordSlots + LowestBit(differing));
      const bool isExpected = (getBits(expected) & Bit(LowestBit(differing))) != 0;
      return Report(type.name, DescribePresence(isExpected), DescribePresence(!isExpected));
    }
    if (expected == nullptr || actual == nullptr) return false;

    bool isDifferent = false;
    ForEachSlot(actual->words, [&](std::size_t slot, std::size_t index) {
      if (isDifferent || !CompareValues(type, expected->values.At(index), actual->values.At(index))) return;
      isDifferent = true;
      BlameSlot(slot);
    });
    return isDifferent;
  }

  bool CompareResources(const ValueType& type, const ResourceImage* expected, const ResourceImage* actual) {
    if (expected == nullptr || actual == nullptr)
      return Report(type.name, DescribePresence(expected != nullptr), DescribePresence(actual != nullptr));
    return CompareValues(type, expected->value.GetData(), actual->value.GetData());
  }

  bool CompareQueues(const ValueType& type, const QueueImage* expected, const QueueImage* actual) {
    const bool isOfChanges = (expected != nullptr ? expected : actual)->changesOf != nullptr;
    const std::string what = "pending " + type.name + (isOfChanges ? " changes" : " events");
    const auto count = [](const QueueImage* queue) {
      return queue != nullptr ? PendingEvents(*queue).count : 0;
    };
    if (CompareNumbers("the number of " + what, count(expected), count(actual))) return true;
    if (expected == nullptr || actual == nullptr) return Report("who has read the " + what);

    // Counted from the end, since one side may still hold older ones for frame readers.
    for (std::size_t left = count(actual); left > 0; --left) {
      const void* a = expected->events.At(expected->events.GetCount() - left);
      const void* b = actual->events.At(actual->events.GetCount() - left);
      if (!isOfChanges && CompareValues(type, a, b)) return true;
      if (isOfChanges && CompareForms("the list of " + what, a, b, WriteChange)) return true;
    }
    return CompareForms(
        "who has read the " + what, *expected, *actual,
        [this](ByteWriter& out, const QueueImage& queue) { m_form.WriteReaders(out, queue); });
  }

  bool CompareRuns() {
    return CompareForms(
        "where new entities will go", m_expected.entities, m_actual.entities,
        [this](ByteWriter& out, const EntityImage& entities) { m_form.WriteRuns(out, entities, m_schema); });
  }

  bool CompareSystems() {
    if (!CompareForms("which systems are disabled", m_expected.systems, m_actual.systems,
                      FormWriter::WriteDisabledSystems)) {
      return false;
    }
    const auto describe = [](const SystemImage& system) { return system.isEnabled ? "enabled" : "disabled"; };
    for (std::size_t i = 0; i < m_expected.systems.size() && i < m_actual.systems.size(); ++i) {
      const SystemImage& expected = m_expected.systems[i];
      const SystemImage& actual = m_actual.systems[i];
      if (expected.name == actual.name && expected.isEnabled != actual.isEnabled)
        return Report("the system " + QuoteName(actual.name), describe(expected), describe(actual));
    }
    return true;
  }

  bool CompareBlocks() {
    if (CompareNumbers("the number of subsystems", m_expected.blocks.size(), m_actual.blocks.size()))
      return true;
    for (std::size_t i = 0; i < m_actual.blocks.size(); ++i) {
      const FrozenBlock& expected = m_expected.blocks[i];
      const FrozenBlock& actual = m_actual.blocks[i];
      if (expected.tag != actual.tag)
        return Report("the tag of a subsystem", QuoteName(expected.tag), QuoteName(actual.tag));
      if (expected.bytes == actual.bytes) continue;
      const auto byte = std::ranges::mismatch(expected.bytes, actual.bytes).in1 - expected.bytes.begin();
      return Report("byte " + std::to_string(byte) + " of the subsystem " + QuoteName(actual.tag));
    }
    return false;
  }

  const SnapshotData& m_expected;
  const SnapshotData& m_actual;
  const Schema& m_schema;
  Coverage m_expectedParts;
  Coverage m_actualParts;
  FormWriter m_form;
  Difference m_found;
};

}  // namespace

std::optional<Difference> FindDifference(const SnapshotData& expected, const SnapshotData& actual,
                                         const Schema& schema) {
  return StateComparer(expected, actual, schema).Compare();
}

}  // namespace detail

std::string Difference::ToString() const {
  std::string text = "tick " + std::to_string(tickCount) + ": ";
  if (entity && entityName.empty()) text += "entity " + entity.ToString() + ": ";
  if (entity && !entityName.empty())
    text += "entity " + detail::QuoteName(entityName) + " (" + entity.ToString() + "): ";
  text += type;
  if (!field.empty()) text.append(".").append(field);
  return expected == actual ? text + " differs" : text + " is " + actual + ", expected " + expected;
}

}  // namespace tumbler
