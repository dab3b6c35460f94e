#include "fixture.hpp"

namespace tumbler::test {
namespace {

using testing::AllOf;
using testing::EndsWith;
using testing::HasSubstr;

struct Secret {
  int value = 0;
};

std::string GetLastLine(const Outcome& outcome) {
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  return outcome.out.substr(outcome.out.rfind('\n', outcome.out.size() - 2) + 1);
}

void AddBug(Game& game) {
  game.GetSystems().AddSystem("Bug", [](Counter& counter) { counter.count += counter.count == 4 ? 10 : 0; });
}

TEST_F(CliTest, HashIsAloneOnTheLastLineOfStdout) {
  const std::string hash = GetLastLine(RunScene({"--ticks", "5", "--hash"}));
  EXPECT_THAT(hash, testing::MatchesRegex("[0-9a-f]{16}\n"));
  EXPECT_EQ(GetLastLine(RunScene({"--ticks", "5", "--hash", "--dump", "-", "--profile"})), hash);
  EXPECT_NE(GetLastLine(RunScene({"--ticks", "5", "--hash"}, AddBug)), hash);
}

TEST_F(CliTest, SaveRunsOnWhateverItIsCalledAndMayBeOverwritten) {
  RunScene({"--ticks", "3", "--save", "progress.json"});
  Call({"run", "progress.json", "--ticks", "4", "--save", "progress.json"});
  EXPECT_EQ(Call({"check", "progress.json"}).out, "progress.json: ok, a save of 1 entity at tick 7\n");
  EXPECT_EQ(GetLastLine(Call({"run", "progress.json", "--ticks", "2", "--hash"})),
            GetLastLine(RunScene({"--ticks", "9", "--hash"})));
}

TEST_F(CliTest, UndescribedTypeStopsASaveBeforeAnyTickAndIsMentionedBesideAHash) {
  int ticks = 0;
  const auto setup = [&](Game& game) {
    game.GetWorld().Spawn(Secret{});
    game.GetSystems().AddSystem("Watch", [&] { ++ticks; });
  };
  for (const char* flag : {"--save", "--record"}) {
    const Outcome outcome = RunScene({"--ticks", "3", flag, "out"}, setup);
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("Secret would be lost"));
  }
  EXPECT_EQ(ticks, 0);
  EXPECT_THAT(RunScene({"--ticks", "1", "--hash"}, setup).err, HasSubstr("Secret is not in the Schema"));
}

TEST_F(CliTest, ReplayPlaysSeeksAndVerifies) {
  const std::string last = GetLastLine(RunScene({"--ticks", "90", "--hash", "--record", "r"}));
  EXPECT_EQ(Call({"check", "r"}).out, "r: ok, a replay of 90 ticks\n");
  EXPECT_THAT(Call({"replay", "r", "--verify", "--hash"}).out, AllOf(HasSubstr("Verified"), EndsWith(last)));
  EXPECT_EQ(GetLastLine(Call({"replay", "r", "--speed", "50", "--hash"})), last);
  EXPECT_EQ(GetLastLine(Call({"replay", "r", "--ticks", "1000", "--speed", "0.3", "--hash"})), last);
  EXPECT_THAT(Call({"replay", "r", "--seek", "1", "--ticks", "2", "--dump", "-"}).out,
              HasSubstr("\"count\": 62"));
}

TEST_F(CliTest, ReplayThatGoesDifferentlyFailsVerifyingAndIsMentionedInPlaying) {
  RunScene({"--ticks", "9", "--record", "r"});
  const Outcome verified = Call({"replay", "r", "--verify"}, AddBug);
  EXPECT_EQ(verified.status, 1);
  EXPECT_THAT(verified.err,
              AllOf(HasSubstr("at tick 4"), HasSubstr("\"A\" (0v1): Counter.count is 19, expected 9")));
  const Outcome played = Call({"replay", "r", "--ticks", "9"}, AddBug);
  EXPECT_EQ(played.status, 0);
  EXPECT_THAT(played.err, HasSubstr("at tick 4"));
}

TEST_F(CliTest, ReplayFromAnotherVersionPlaysWithANoticeButIsNotVerified) {
  RunScene({"--ticks", "9", "--record", "r"});
  const auto patch = [](Game& game) { game.GetState().SetGameVersion("2"); };
  const Outcome played = Call({"replay", "r", "--ticks", "9"}, patch);
  EXPECT_EQ(played.status, 0);
  EXPECT_THAT(played.err, HasSubstr("unverified"));
  EXPECT_EQ(Call({"replay", "r", "--verify"}, patch).status, 1);
}

TEST_F(CliTest, RecordingIsWrittenWhenASystemThrows) {
  const Outcome outcome = RunScene({"--ticks", "9", "--record", "r"}, [](Game& game) {
    game.GetSystems().AddSystem("Crash", [](const Counter& counter) {
      if (counter.count == 6) throw Error("boom");
    });
  });
  EXPECT_EQ(outcome.err, "boom\n");
  EXPECT_THAT(Call({"replay", "r", "--verify"}).out, AllOf(HasSubstr("5 ticks"), HasSubstr("Verified")));
}

TEST_F(CliTest, CheckRollbackPassesOrNamesTheEntityAndField) {
  EXPECT_THAT(RunScene({"--ticks", "20", "--check-rollback", "--record", "r"}).out,
              HasSubstr("Rollback check passed"));
  EXPECT_EQ(Call({"replay", "r", "--verify"}).status, 0);
  const Outcome outcome = RunScene({"--ticks", "20", "--check-rollback"}, [](Game& game) {
    game.GetSystems().AddSystem("Leak", [calls = 0](Counter& counter) mutable { counter.count = ++calls; });
  });
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("tick 1: entity \"A\" (0v1): Counter.count is 2, expected 1"));
}

TEST_F(CliTest, CountedRunIsExactEvenIfTheGamePausesOrChangesSpeed) {
  const std::string hash = GetLastLine(RunScene({"--ticks", "25", "--hash"}));
  EXPECT_EQ(GetLastLine(RunScene({"--ticks", "25", "--hash"}, [](Game& game) { game.SetPaused(true); })),
            hash);
  EXPECT_EQ(GetLastLine(RunScene({"--ticks", "25", "--hash"}, [](Game& game) { game.SetTimeScale(7); })),
            hash);
}

TEST_F(CliTest, FileOfTheWrongKindOrAWrongCallIsExplained) {
  RunScene({"--ticks", "1", "--record", "r", "--save", "s"});
  EXPECT_THAT(Call({"run", "r"}).err, HasSubstr("r: this is a replay"));
  EXPECT_THAT(Call({"replay", "s"}).err, HasSubstr("s: this is a save, not a replay"));
  EXPECT_THAT(Call({"replay", "scene.json"}).err, HasSubstr("scene.json: this is not a Tumbler replay"));
  EXPECT_THAT(RunScene({"--save", "x", "--record", "./x"}).err, HasSubstr("two outputs"));
  EXPECT_EQ(RunScene({"--save", "-"}).status, 2);
  EXPECT_EQ(Call({"replay", "r", "--verify", "--ticks", "1"}).status, 2);
  EXPECT_EQ(Call({"replay", "r", "--speed", "0"}).status, 2);
}

}  // namespace
}  // namespace tumbler::test
