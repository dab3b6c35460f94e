// Random operations on a World and on a std::map, which must agree.

#include <rapidcheck.h>

#include <map>
#include <optional>
#include <random>
#include <string>

#include "components.hpp"
#include "invariants.hpp"

namespace tumbler::test {
namespace {

struct Record {
  std::optional<int> number;
  std::optional<int> large;
  bool frozen = false;
  friend bool operator==(const Record&, const Record&) = default;
};

/// Carries out operations coded as integers, and keeps the first disagreement.
class Pair {
 public:
  const std::string& GetFault() const { return m_fault; }

  void Apply(std::uint32_t code, bool inLoop = false) {
    const std::uint32_t argument = code / 16;
    const EntityID target = m_handles.empty() ? EntityID() : m_handles[argument % m_handles.size()];
    const auto found = m_model.find(target);
    Record* record = found != m_model.end() ? &found->second : nullptr;
    const int value = static_cast<int>(argument % 1000);
    Expect(m_world.IsAlive(target) == (record != nullptr), "IsAlive");
    switch (code % 16) {
      case 0:
        return Born(m_world.CreateEntity(), {});
      case 1:
        return Born(m_world.Spawn(Number{value}), {value, {}});
      case 2:
        return Born(m_world.Spawn(Large{value}, Frozen{}, Number{value}), {value, value, true});
      case 3:
        for (const EntityID entity : m_world.SpawnMany(argument % 64 == 0 ? 150 : 1, Number{value}))
          Born(entity, {value, {}});
        return;
      case 4:
      case 5:
      case 6:
        return Destroy(target);
      case 7:
        if (record != nullptr) record->number = m_world.SetComponent<Number>(target, value).value;
        return;
      case 8:
        if (record != nullptr && !record->large)
          record->large = m_world.AddComponent<Large>(target, value).value;
        return;
      case 9:
        if (record != nullptr && !std::exchange(record->frozen, true)) m_world.AddComponent<Frozen>(target);
        return;
      case 10:
        return Expect(
            m_world.RemoveComponent<Number>(target) == (record && std::exchange(record->number, {})),
            "remove");
      case 11:
        return Expect(m_world.RemoveComponent<Large>(target) == (record && std::exchange(record->large, {})),
                      "remove");
      case 12:
        return Expect(
            m_world.RemoveComponent<Frozen>(target) == (record && std::exchange(record->frozen, false)),
            "remove");
      case 13:
        return Expect(Read(target) == (record != nullptr ? *record : Record{}), "get");
      default:
        return ApplyRare(argument, inLoop);
    }
  }

  void CompareAll() {
    std::map<EntityID, Record> actual;
    for (const EntityID entity : m_world.GetEntitiesWith<>())
      actual.emplace_hint(actual.end(), entity, Read(entity));
    Expect(actual == m_model && m_world.GetEntityCount() == m_model.size(), "contents");
    m_fault += FindFault(StoreOf(m_world));
  }

 private:
  void Expect(bool holds, const char* what) {
    if (!holds && m_fault.empty()) m_fault = what;
  }

  Record Read(EntityID entity) const {
    Record record{{}, {}, m_world.HasComponent<Frozen>(entity)};
    if (const auto* number = m_world.TryGetComponent<Number>(entity)) record.number = number->value;
    if (const auto* large = m_world.TryGetComponent<Large>(entity)) record.large = large->value;
    return record;
  }

  void Born(EntityID entity, const Record& record) {
    Expect(m_model.emplace(entity, record).second, "an id was given twice");
    m_handles.push_back(entity);
  }

  void Destroy(EntityID entity) {
    Expect(m_world.DestroyEntity(entity) == (m_model.erase(entity) == 1), "destroy");
  }

  /// Operations that cost as much as the world is large, so rarer in a large one.
  void ApplyRare(std::uint32_t argument, bool inLoop) {
    if (argument / 8 % (1 + m_model.size() / 8) != 0) return;
    const std::uint32_t choice = argument % 8;
    if (choice == 0) m_world.Compact();
    if (inLoop) return;
    if (choice == 1) m_world = m_world.Clone();
    if (choice == 2) CompareAll();
    if (choice == 3) DestroyStretch(argument);
    if (choice >= 4) LoopWhileChanging(argument);
  }

  void DestroyStretch(std::uint32_t seed) {
    const EntityID from(std::minstd_rand(seed)() % 8192, 0);
    for (std::size_t left = m_model.size() / 3; left > 0 && m_model.lower_bound(from) != m_model.end();
         --left) {
      Destroy(m_model.lower_bound(from)->first);
    }
    std::erase_if(m_handles, [&](EntityID entity) {
      return entity.GetSlot() % 16 != seed / 8 % 16 && !m_model.contains(entity);
    });
  }

  void LoopWhileChanging(std::uint32_t seed) {
    std::vector<EntityID> waiting;
    waiting.reserve(m_model.size());
    for (const auto& entry : m_model) waiting.push_back(entry.first);
    std::reverse(waiting.begin(), waiting.end());
    const auto next = [&] {
      for (; !waiting.empty(); waiting.pop_back()) {
        const auto found = m_model.find(waiting.back());
        if (found == m_model.end() || !found->second.number || found->second.frozen) continue;
        waiting.pop_back();
        return found->first;
      }
      return EntityID();
    };
    std::minstd_rand random(seed);
    const auto visit = [&](EntityID entity, const Number& number) {
      Expect(entity == next() && number.value == m_model[entity].number, "loop");
      if (random() % 8 == 0) Apply(static_cast<std::uint32_t>(random()), true);
    };
    const auto view = m_world.GetEntitiesWith<Number>().Without<Frozen>();
    if (seed % 2 == 0) {
      view.each(visit);
    } else {
      for (auto [entity, number] : view.each()) visit(entity, number);
    }
    Expect(next().IsNull(), "a loop ended early");
  }

  World m_world;
  std::map<EntityID, Record> m_model;
  std::vector<EntityID> m_handles;  ///< Some are dead.
  std::string m_fault;
};

TEST(Model, AMillionRandomOperationsAgree) {
  Pair pair;
  std::mt19937 random(2026);
  for (int i = 0; i < 1'000'000; ++i) {
    pair.Apply(static_cast<std::uint32_t>(random()));
    ASSERT_EQ(pair.GetFault(), "") << "at operation " << i;
  }
  pair.CompareAll();
  EXPECT_EQ(pair.GetFault(), "");
}

// The build sets the seed through RC_PARAMS. A failure is shrunk to a short list of operations.
TEST(Model, ShortHistoriesAgreeAfterEveryStep) {
  EXPECT_TRUE(rc::check([](const std::vector<std::uint32_t>& codes) {
    Pair pair;
    for (const std::uint32_t code : codes) {
      pair.Apply(code);
      pair.CompareAll();
    }
    RC_ASSERT(pair.GetFault().empty());
  }));
}

}  // namespace
}  // namespace tumbler::test
