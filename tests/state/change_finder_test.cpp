// The finder as the renderer uses it, on worlds that are large and quiet enough for their memory to be
// watched.

#include "../../src/state/shared/change_finder.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <map>
#include <optional>
#include <random>

#ifdef __linux__
#include <sys/mman.h>
#include <unistd.h>
#endif

namespace tumbler {
namespace {

using detail::ChangeFinder;
using detail::Watch;

struct Drawn {
  int mesh = 0;
};

struct Placed {
  std::array<int, 7> numbers{};

  bool operator==(const Placed&) const = default;
};
static_assert(StoredInPage<Placed>::value);

class QuietWorld : public testing::Test {
 public:
  static constexpr std::size_t kCount = 3 * detail::kPageSlots + 100;

  QuietWorld() { Build(0); }

  void Build(int number) {
    world.emplace();
    entities.clear();
    for (std::size_t i = 0; i < kCount; ++i) entities.push_back(world->Spawn(Drawn{}, Placed{{number}}));
  }

  std::vector<std::uint32_t> Scan(ChangeFinder& by) const {
    detail::SlotSet changed;
    by.Scan(*world, changed);
    return changed.GetSlots();
  }

  void Settle() {
    for (int scan = 0; scan < 20; ++scan) Scan(finder);
  }

  /// What a finder must tell apart, by slot.
  [[nodiscard]] std::map<std::uint32_t, std::pair<EntityID, Placed>> Copy() const {
    std::map<std::uint32_t, std::pair<EntityID, Placed>> copy;
    world->GetEntitiesWith<Drawn, Placed>().each(
        [&copy](EntityID entity, const Drawn&, const Placed& placed) {
          copy[entity.GetSlot()] = {entity, placed};
        });
    return copy;
  }

  std::optional<World> world;
  std::vector<EntityID> entities;
  std::array<Watch, 2> watches{
      {{&TypeOf<Drawn>(), 0}, {&TypeOf<Placed>(), sizeof(Placed), Watch::Scope::OfInterest}}};
  ChangeFinder finder{watches, ChangeFinder::Use::Presentation};
};

TEST_F(QuietWorld, ReportsAWriteThroughAnOldPointerAtOnceAndOnlyOnce) {
  std::vector<Placed*> pointers;
  pointers.reserve(kCount);
  for (const EntityID entity : entities) pointers.push_back(&world->GetComponent<Placed>(entity));
  Settle();
  for (const std::size_t i : {0U, 1U, 2000U, 4095U, 4096U, 12'287U, 12'387U, 2000U}) {
    ++pointers[i]->numbers[6];
    EXPECT_THAT(Scan(finder), testing::ElementsAre(entities[i].GetSlot()));
    EXPECT_THAT(Scan(finder), testing::IsEmpty());
  }
}

TEST_F(QuietWorld, ReportsRemovalsThoughTheyWriteNoComponent) {
  Settle();
  world->RemoveComponent<Drawn>(entities[5000]);
  world->DestroyEntity(entities[9000]);
  EXPECT_THAT(Scan(finder), testing::ElementsAre(entities[5000].GetSlot(), entities[9000].GetSlot()));
}

TEST_F(QuietWorld, ReportsAllOfAnotherThatWasBuiltInItsPlaceInAsManySteps) {
  Settle();
  Build(1);
  EXPECT_EQ(Scan(finder).size(), kCount);
}

TEST_F(QuietWorld, ReportsWhatWasRemovedWhileItWasMovedAway) {
  Settle();
  World elsewhere = std::move(*world);
  elsewhere.RemoveComponent<Drawn>(entities[5000]);
  *world = std::move(elsewhere);
  EXPECT_THAT(Scan(finder), testing::ElementsAre(entities[5000].GetSlot()));
}

TEST_F(QuietWorld, ReportsAllOfAnotherThatTookItsPlaceWhileItLivesOn) {
  Settle();
  const World old = std::move(*world);
  Build(1);
  EXPECT_EQ(Scan(finder).size(), kCount);
}

TEST_F(QuietWorld, HidesNoChangeFromEitherOfTwoFinders) {
  ChangeFinder other{watches, ChangeFinder::Use::Presentation};
  std::mt19937 dice(1);
  auto seen = Copy();
  for (int round = 0; round < 60; ++round) {
    for (int scan = 0; scan < 40; ++scan) Scan(scan % 2 == 0 ? finder : other);
    for (int change = round % 7 == 0 ? 300 : 2; change > 0; --change) {
      EntityID& entity = entities[dice() % kCount];
      if (round % 3 != 0) {
        ++world->GetComponent<Placed>(entity).numbers[dice() % 7];
      } else if (dice() % 2 == 0) {
        world->DestroyEntity(entity);
        entity = world->Spawn(Drawn{}, Placed{});
      } else if (world->HasComponent<Drawn>(entity)) {
        world->RemoveComponent<Drawn>(entity);
      }
    }
    const auto before = std::exchange(seen, Copy());
    std::vector<std::uint32_t> differing;
    for (const auto& [from, to] : {std::pair(&before, &std::as_const(seen)), {&seen, &before}}) {
      for (const auto& entry : *from) {
        if (!to->contains(entry.first) || to->at(entry.first) != entry.second)
          differing.push_back(entry.first);
      }
    }
    ASSERT_FALSE(differing.empty());
    for (ChangeFinder* by : {&finder, &other}) {
      const std::vector<std::uint32_t> reported = Scan(*by);
      for (const std::uint32_t slot : differing) ASSERT_THAT(reported, testing::Contains(slot)) << round;
    }
  }
}

#ifdef __linux__
TEST_F(QuietWorld, IsNotReadWhereTheSystemTellsOfWrites) {
  auto* first = reinterpret_cast<std::byte*>(&world->GetComponent<Placed>(entities[detail::kPageSlots]));
  const auto size = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
  if (size > 16'384 || !detail::WriteWatch().Start({first, detail::kWordSlots * sizeof(Placed)}))
    GTEST_SKIP() << "This system does not tell of writes, or its pages are too large";
  Settle();
  std::byte* inner = first + 4 * size - reinterpret_cast<std::uintptr_t>(first) % size;
  ASSERT_EQ(mprotect(inner, size, PROT_NONE), 0);
  EXPECT_THAT(Scan(finder), testing::IsEmpty());
  world->DestroyEntity(entities[0]);
  EXPECT_THAT(Scan(finder), testing::ElementsAre(entities[0].GetSlot()));
  mprotect(inner, size, PROT_READ | PROT_WRITE);
}
#endif

}  // namespace
}  // namespace tumbler
