#include <algorithm>
#include <chrono>

#include "commands.hpp"
#include "frame_loop.hpp"
#include "open_file.hpp"
#include "output.hpp"
#include "process.hpp"
#include "run_outputs.hpp"

namespace tumbler::detail {
namespace {

using Seconds = std::chrono::duration<double>;

/// How a run went.
struct Outcome {
  std::uint64_t ticks = 0;
  std::string report{};
  std::string failure{};  ///< Empty if there was none.
};

void SetUp(Game& game, const RunOptions& options, const Setup& setup) {
  // Before, so that `setup` can keep a reference to the pool; after, so that the flag has the last word.
  if (options.threads) game.SetThreadCount(*options.threads);
  const std::size_t threads = game.GetThreadCount();
  setup(game);
  if (options.threads && game.GetThreadCount() != threads) game.SetThreadCount(threads);
}

Outcome RunFrames(Game& game, const RunOptions& options, std::optional<std::uint64_t> ticks,
                  SignalScope& signals) {
  if (!options.headless) Print(stderr, "This build has no renderer, so the scene runs headless.\n");
  signals.CatchStopRequests();
  Outcome outcome;
  if (ticks) {
    outcome.ticks = RunFlatOut(game, *ticks, options.fps);
    if (outcome.ticks < *ticks)
      outcome.failure =
          "stopped after " + std::to_string(outcome.ticks) + " of " + Counted(*ticks, "tick", "ticks");
    return outcome;
  }
  outcome.ticks = RunInRealTime(game, options.fps, [&] {
    return options.replay && (game.GetReplays().IsAtEnd() || !game.GetReplays().IsPlaying());
  });
  if (game.GetDroppedTime() > 0)
    outcome.report = "The simulation fell " + Fixed(game.GetDroppedTime(), 2) + " s behind the clock.\n";
  return outcome;
}

Outcome Simulate(Game& game, const RunOptions& options, SignalScope& signals) {
  std::optional<RollbackCheck> check;
  if (options.checkRollback) check.emplace(game.GetState());
  Outcome outcome = RunFrames(game, options, options.ticks, signals);
  if (check) {
    outcome.report += "Rollback check passed: " + Counted(check->GetResimulatedTickCount(), "tick", "ticks") +
                      " simulated again.\n";
  }
  return outcome;
}

Outcome PlayReplay(Game& game, const RunOptions& options, SignalScope& signals) {
  ReplaySystem& replays = game.GetReplays();
  if (options.replay->seek) replays.SeekSeconds(*options.replay->seek);
  if (options.replay->speed) replays.SetSpeed(*options.replay->speed);
  std::optional<std::uint64_t> ticks = options.ticks;
  if (ticks) ticks = std::min(*ticks, replays.GetReplay().GetLastTickCount() - game.GetTickCount());
  Outcome outcome = RunFrames(game, options, ticks, signals);
  if (const auto mismatch = replays.IsPlaying() ? replays.GetFirstMismatch() : std::nullopt)
    Print(stderr, PathToUtf8(options.file) + ": " + ReplayMismatch{*mismatch}.ToString() + "\n");
  return outcome;
}

Outcome VerifyReplay(Game& game, const RunOptions& options) {
  ReplaySystem& replays = game.GetReplays();
  const std::uint64_t first = game.GetTickCount();
  Outcome outcome;
  try {
    ShowProgressOf(game, replays.GetReplay().GetLastTickCount(), [&] {
      if (const auto mismatch = replays.Verify()) throw Error(mismatch->ToString());
    });
    outcome.report = "Verified: every tick has the hash that was recorded.\n";
  } catch (const Error& error) {
    outcome.failure = PathToUtf8(options.file) + ": " + error.what();
  }
  outcome.ticks = game.GetTickCount() - first;
  return outcome;
}

std::string Summarise(const Game& game, std::uint64_t ticks, Seconds elapsed) {
  return "Simulated " + Counted(ticks, "tick", "ticks") + " (" +
         Fixed(static_cast<double>(ticks) * game.GetStep(), 2) + " s) in " + Fixed(elapsed.count(), 3) +
         " s on " + Counted(game.GetThreadCount(), "thread", "threads") + ": " +
         Counted(game.GetWorld().GetEntityCount(), "entity", "entities") + ".\n";
}

}  // namespace

int Execute(const RunOptions& options, const Setup& setup) {
  Game game;
  SetUp(game, options, setup);
  options.replay ? OpenReplay(game, options.file) : OpenSceneOrSave(game, options.file);
  RunOutputs outputs(game, options);

  SignalScope signals;
  const auto start = std::chrono::steady_clock::now();
  Outcome outcome;
  try {
    outcome = !options.replay          ? Simulate(game, options, signals)
              : options.replay->verify ? VerifyReplay(game, options)
                                       : PlayReplay(game, options, signals);
  } catch (...) {
    // The ticks that led up to a failure are the ones most worth having.
    try {
      outputs.WriteRecording();
    } catch (const Error& error) {
      Print(stderr, std::string(error.what()) + "\n");
    }
    throw;
  }
  const Seconds elapsed = std::chrono::steady_clock::now() - start;

  // Files come first, so that they are written even if whatever reads the reports has gone.
  outputs.WriteFiles();
  outputs.Report(Summarise(game, outcome.ticks, elapsed) + outcome.report);
  outputs.WriteProfile();
  outputs.WriteHash();
  if (!outcome.failure.empty()) throw Error(outcome.failure);
  return kExitSuccess;
}

}  // namespace tumbler::detail
