#include "fixture.hpp"

namespace tumbler::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

/// Each tick sends a Hit of the tick's number plus `bonus`, and a frame system lists what it is shown.
class RewoundEvents : public StateTest {
 public:
  RewoundEvents() {
    level.GetSystems().AddSystem("Send", [this](EventWriter<Hit> hits) {
      hits.Send({static_cast<int>(world.GetRunningTick()) + bonus});
      resimulated.push_back(world.IsResimulating());
    });
    level.GetFrameSystems().AddSystem("Show", [this](EventReader<Hit> hits) {
      for (const Hit& hit : hits) shown.push_back(hit.damage);
    });
  }

  void Play(int ticks) { level.Advance(ticks * level.GetStep()); }

  int bonus = 0;
  std::vector<int> shown;
  std::vector<bool> resimulated;
};

TEST_F(RewoundEvents, FrameSystemIsNotShownATickTwice) {
  Play(1);
  const Snapshot snapshot = state.TakeSnapshot();
  Play(2);
  state.Restore(snapshot);
  EXPECT_TRUE(level.IsResimulating());
  Step(2);
  EXPECT_FALSE(level.IsResimulating());
  Play(1);
  EXPECT_THAT(shown, ElementsAre(1, 2, 3, 4));
  EXPECT_THAT(resimulated, ElementsAre(false, false, false, true, true, false));
}

TEST_F(RewoundEvents, FrameSystemGetsOnlyConfirmedTicksAsTheyFinallyWent) {
  level.SetConfirmedTickCount(1);
  Play(2);
  const Snapshot snapshot = state.TakeSnapshot();
  Play(5);
  EXPECT_THAT(shown, ElementsAre(1));

  state.Restore(snapshot);
  bonus = 100;
  Step(5);
  level.SetConfirmedTickCount(4);
  Play(0);
  EXPECT_THAT(shown, ElementsAre(1, 2, 103, 104));
}

TEST_F(RewoundEvents, TransientEventOfAnUndoneTickIsTakenBack) {
  schema.MarkTransient<Hit>();
  level.SetConfirmedTickCount(1);
  Play(2);
  const Snapshot snapshot = state.TakeSnapshot();
  Play(1);
  state.Restore(snapshot);
  bonus = 100;
  Step(1);
  level.SetConfirmedTickCount(3);
  Play(0);
  EXPECT_THAT(shown, ElementsAre(1, 2, 103));
}

TEST_F(RewoundEvents, TicksAfterADeferredRestoreAreNewEvenInTheSameFrame) {
  const Snapshot start = state.TakeSnapshot();
  level.GetSystems().AddSystem("Die", [&] {
    if (world.GetRunningTick() == 2 && resimulated.size() == 2) level.Defer([&] { state.Restore(start); });
  });
  Play(4);
  EXPECT_THAT(resimulated, ElementsAre(false, false, false, false));
}

TEST_F(RewoundEvents, DeferredWorkWaitsForAnEarlierRollbackToCatchUp) {
  const Snapshot start = state.TakeSnapshot();
  std::uint64_t seenAt = 0;
  level.GetFrameSystems().AddSystem("Net", [&] {
    level.Defer([&] {
      state.Restore(start);
      Step(3);
    });
    level.Defer([&] { seenAt = level.GetTickCount(); });
  });
  Play(3);
  EXPECT_EQ(seenAt, 3U);
}

TEST_F(RewoundEvents, TicksPlayedAgainInFrontOfThePlayerAreShownAgain) {
  Play(1);
  const Snapshot snapshot = state.TakeSnapshot();
  Play(2);
  state.Restore(snapshot);
  Play(1);
  EXPECT_THAT(shown, ElementsAre(1, 2, 3, 2));
  EXPECT_FALSE(resimulated.back());
}

TEST_F(RewoundEvents, LoadShowsNothingFromBeforeTheSave) {
  Step(3);
  state.LoadFromBytes(state.SaveToBytes());
  Play(1);
  EXPECT_THAT(shown, ElementsAre(4));
}

TEST_F(RewoundEvents, EventsKeptOnlyForAFrameSystemAreNotHashed) {
  level.SetConfirmedTickCount(0);
  Play(10);
  const std::uint64_t hash = Hash();
  level.SetConfirmedTickCount(10);
  Play(0);
  Simulation loaded;
  CopyTo(loaded);
  EXPECT_EQ(shown.size(), 10U);
  EXPECT_EQ(Hash(), hash);
  EXPECT_EQ(loaded.Hash(), hash);
}

ISystem* AddListener(Simulation& sim, std::vector<int>& heard) {
  return sim.level.GetSystems().AddSystem("Listen", [&heard](EventReader<Hit> hits) {
    for (const Hit& hit : hits) heard.push_back(hit.damage);
  });
}

TEST_F(RewoundEvents, EachReaderKeepsItsOwnBacklogThroughARestoreAndALoad) {
  std::vector<int> prompt;
  std::vector<int> late;
  AddListener(*this, prompt);
  ISystem* sleeper = AddListener(*this, late);
  Step(1);
  sleeper->SetEnabled(false);
  Step(4);
  const Snapshot snapshot = state.TakeSnapshot();

  Simulation other;
  std::vector<int> otherPrompt;
  std::vector<int> otherLate;
  AddListener(other, otherPrompt);
  ISystem* otherSleeper = AddListener(other, otherLate);
  CopyTo(other);
  otherSleeper->SetEnabled(true);
  other.Step(1);
  EXPECT_THAT(otherPrompt, IsEmpty());
  EXPECT_THAT(otherLate, ElementsAre(2, 3, 4, 5));

  for (int round = 0; round < 2; ++round) {
    prompt.clear();
    late.clear();
    sleeper->SetEnabled(true);
    Step(1);
    EXPECT_THAT(prompt, ElementsAre(6));
    EXPECT_THAT(late, ElementsAre(2, 3, 4, 5, 6));
    state.Restore(snapshot);
  }
}

TEST_F(StateTest, ReactiveTickSystemResumesAndReactiveFrameSystemStartsOver) {
  std::vector<Change> seen;
  std::vector<std::pair<bool, std::size_t>> frames;
  level.GetSystems().AddSystem("React",
                               [&](Changes<Place> changes) { seen.assign(changes.begin(), changes.end()); });
  level.GetFrameSystems().AddSystem(
      "Draw", [&](Changes<Place> changes) { frames.emplace_back(changes.IsFromScratch(), changes.size()); });
  const std::vector<EntityID> ids = world.SpawnMany(3, Place{});
  level.Advance(level.GetStep());
  world.SetComponent(ids[1], Place{1, 1});
  const Snapshot snapshot = state.TakeSnapshot();
  const std::string save = state.SaveToBytes();
  level.Advance(level.GetStep());

  state.Restore(snapshot);
  level.Advance(level.GetStep());
  EXPECT_THAT(seen, ElementsAre(Change{ids[1], Change::Kind::Patched}));
  state.LoadFromBytes(save);
  level.Advance(level.GetStep());
  EXPECT_THAT(seen, ElementsAre(Change{ids[1], Change::Kind::Patched}));
  EXPECT_THAT(frames, ElementsAre(std::pair(true, 3U), std::pair(false, 1U), std::pair(true, 3U),
                                  std::pair(true, 3U)));
}

}  // namespace
}  // namespace tumbler::test
