#include "difference_list.hpp"

#include <algorithm>
#include <map>

#include "reflect/shared/stable_sort.hpp"
#include "value_comparison.hpp"

namespace tumbler::detail {
namespace {

/// Steps through a pool's image in slot order.
class PoolCursor {
 public:
  static constexpr std::size_t kEnd = ~std::size_t{0};

  explicit PoolCursor(const PoolImage* image) : m_image(image) {
    if (image != nullptr) m_words = image->words;
    if (!m_words.empty()) m_bits = m_words[0].bits;
  }

  [[nodiscard]] std::size_t GetSlot() const {
    return m_bits != 0 ? m_words[0].index * kWordSlots + LowestBit(m_bits) : kEnd;
  }
  /// Moves past that slot, and returns its value if it has one.
  std::optional<const void*> Take(std::size_t slot) {
    if (GetSlot() != slot) return std::nullopt;
    m_bits &= m_bits - 1;
    if (m_bits == 0) m_words = m_words.subspan(1);
    if (m_bits == 0 && !m_words.empty()) m_bits = m_words[0].bits;
    return m_image->values.At(m_index++);
  }

 private:
  const PoolImage* m_image;
  std::span<const WordBits> m_words;
  Mask m_bits = 0;
  std::size_t m_index = 0;
};

class DifferenceLister {
 public:
  DifferenceLister(const SnapshotData& expected, const SnapshotData& actual, std::size_t most)
      : m_expected(expected), m_actual(actual), m_most(most) {}

  std::vector<Difference> List(const Schema& schema) {
    Coverage before;
    Coverage after;
    before.Find(m_expected, schema);
    after.Find(m_actual, schema);
    ListEntities();
    for (const auto& [name, both] : Pair(before.pools, after.pools))
      ListPool(*both.type, PoolCursor(both.expected), PoolCursor(both.actual));
    SortStably(m_found, &Difference::entity);
    AddNames(m_expected);
    AddNames(m_actual);

    const auto getValue = [](const ResourceImage* image) {
      return image != nullptr ? std::optional(image->value.GetData()) : std::nullopt;
    };
    for (const auto& [name, both] : Pair(before.resources, after.resources))
      ListValue({}, *both.type, getValue(both.expected), getValue(both.actual));
    return std::move(m_found);
  }

 private:
  template <class Image>
  struct Both {
    const ValueType* type = nullptr;
    const Image* expected = nullptr;
    const Image* actual = nullptr;
  };

  template <class Image>
  static std::map<std::string_view, Both<Image>> Pair(const std::vector<Described<Image>>& expected,
                                                      const std::vector<Described<Image>>& actual) {
    std::map<std::string_view, Both<Image>> pairs;
    for (const auto& [type, image] : expected) pairs[type->name] = {type, image};
    for (const auto& [type, image] : actual)
      pairs.try_emplace(type->name, Both<Image>{type}).first->second.actual = image;
    return pairs;
  }

  void Add(Difference difference) {
    difference.tickCount = m_actual.tickCount;
    if (m_found.size() < m_most) m_found.push_back(std::move(difference));
  }

  void AddPresence(EntityID entity, std::string type, bool wasThere) {
    Add({.entity = entity,
         .type = std::move(type),
         .expected = wasThere ? "there" : "absent",
         .actual = wasThere ? "absent" : "there"});
  }

  void ListEntities() {
    const std::size_t slots =
        std::max(m_expected.entities.generations.size(), m_actual.entities.generations.size());
    for (std::uint32_t slot = 0; slot < slots && m_found.size() < m_most; ++slot) {
      const std::uint32_t expected = m_expected.entities.GetGeneration(slot);
      const std::uint32_t actual = m_actual.entities.GetGeneration(slot);
      if (expected != actual && expected % 2 == 1) AddPresence({slot, expected}, "the entity", true);
      if (expected != actual && actual % 2 == 1) AddPresence({slot, actual}, "the entity", false);
    }
  }

  void ListPool(const ValueType& type, PoolCursor expected, PoolCursor actual) {
    while (m_found.size() < m_most) {
      const std::size_t slot = std::min(expected.GetSlot(), actual.GetSlot());
      if (slot == PoolCursor::kEnd) return;
      const auto before = expected.Take(slot);
      const auto after = actual.Take(slot);
      const std::uint32_t generation = m_actual.entities.GetGeneration(slot);
      if (generation == m_expected.entities.GetGeneration(slot))
        ListValue({static_cast<std::uint32_t>(slot), generation}, type, before, after);
    }
  }

  void ListValue(EntityID entity, const ValueType& type, std::optional<const void*> expected,
                 std::optional<const void*> actual) {
    if (!expected || !actual) return AddPresence(entity, type.name, expected.has_value());
    for (const FieldInfo& field : type.fields) {
      Difference difference{.entity = entity};
      if (!FindFieldDifference(field, *expected, *actual, difference)) continue;
      difference.type = type.name;
      Add(std::move(difference));
    }
  }

  /// The differences so far are in slot order.
  void AddNames(const SnapshotData& data) {
    for (const PoolImage& pool : data.pools) {
      if (*pool.type != TypeOf<NameComponent>()) continue;
      auto next = m_found.begin();
      ForEachSlot(pool.words, [&](std::size_t slot, std::size_t index) {
        for (; next != m_found.end() && next->entity.GetSlot() <= slot; ++next) {
          if (next->entity == EntityID(static_cast<std::uint32_t>(slot), data.entities.GetGeneration(slot)))
            next->entityName = static_cast<const NameComponent*>(pool.values.At(index))->name;
        }
      });
    }
  }

  const SnapshotData& m_expected;
  const SnapshotData& m_actual;
  std::size_t m_most;
  std::vector<Difference> m_found;
};

}  // namespace

std::vector<Difference> ListDifferences(const SnapshotData& expected, const SnapshotData& actual,
                                        const Schema& schema, std::size_t most) {
  return DifferenceLister(expected, actual, most).List(schema);
}

}  // namespace tumbler::detail
