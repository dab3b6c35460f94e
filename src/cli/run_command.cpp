#include <algorithm>
#include <chrono>

#include <tumbler/inspect/remote_debug_system.hpp>

#include "commands.hpp"
#include "frame_loop.hpp"
#include "network_run.hpp"
#include "open_file.hpp"
#include "output.hpp"
#include "presentation.hpp"
#include "process.hpp"
#include "run_outputs.hpp"
#include "script_watcher.hpp"
#include "sound_outputs.hpp"

namespace tumbler::detail {
namespace {

using Seconds = std::chrono::duration<double>;

/// How a run went.
struct Outcome {
  std::uint64_t ticks = 0;
  std::string report{};
  std::string failure{};  ///< Empty if there was none.
};

void SetUp(Game& game, const RunOptions& options, const Program& program) {
  // Before, so that `setup` can keep a reference to the pool; after, so that the flag has the last word.
  if (options.threads) game.SetThreadCount(*options.threads);
  const std::size_t threads = game.GetThreadCount();
  program.setup(game);
  if (options.threads && game.GetThreadCount() != threads) game.SetThreadCount(threads);
}

/// Without a window, nothing but Ctrl-C would end any other.
bool HasEnd(const RunOptions& options) { return options.ticks || options.replay; }

/// With no display the run is headless, and one that is only for a picture takes a tick.
RunOptions FitToDisplay(RunOptions options) {
  if (options.serve || (options.replay && options.replay->verify)) options.headless = true;
  if (options.headless || GameWindow::IsDisplayAvailable()) return options;
  options.headless = true;
  if (options.screenshot && !HasEnd(options)) options.ticks = 1;
  if (HasEnd(options)) Print(stderr, "There is no display, so this runs headless.\n");
  return options;
}

/// What a run has besides its Game.
struct Run {
  const RunOptions& options;
  std::optional<Presentation> presentation{};
  std::optional<Speakers> speakers{};
  std::optional<RemoteDebugSystem> inspector{};
  std::optional<CopiedStderr> log{};
  std::string whyNoPicture{};
  SignalScope signals{};
  NetworkRun* network = nullptr;
};

/// The inspector does without a picture if it must.
void OpenPresentation(Game& game, Run& run, const Program& program) {
  const RunOptions& options = run.options;
  const bool isNeeded = !options.headless || options.screenshot;
  try {
    if (isNeeded || options.inspect) run.presentation.emplace(game, options, program);
  } catch (const Error& error) {
    if (isNeeded) throw;
    run.whyNoPicture = error.what();
  }
  if (!options.headless) run.speakers.emplace(game);
}

void OpenInspector(Game& game, Run& run, const RunOutputs& outputs) {
  const RunOptions& options = run.options;
  const auto takePicture = [&run] {
    if (!run.presentation) throw Error(run.whyNoPicture);
    return run.presentation->TakePicture();
  };
  const bool isFlatOut = options.ticks && options.headless;
  run.inspector.emplace(
      game.GetState(),
      InspectorOptions{.port = options.inspect.value(),
                       .mayEdit = !options.replay && !options.join,
                       .mayControlTime = !options.replay && !options.IsNetworked() && !isFlatOut,
                       .takePicture = takePicture});
  run.log.emplace([&run](std::string line) { run.inspector->Log(std::move(line)); });
  outputs.Report("Inspect it at " + run.inspector->GetUrl() + "\n");
}

Outcome RunFrames(Game& game, Run& run, std::optional<std::uint64_t> ticks) {
  const RunOptions& options = run.options;
  run.signals.CatchStopRequests();
  ScriptWatcher scripts(game);
  const auto startFrame = [&] {
    if (!options.replay && !options.IsNetworked()) scripts.Poll();
    if (run.network != nullptr && !run.network->GetFailure().empty()) return false;
    const bool isOver = options.replay && (game.GetReplays().IsAtEnd() || !game.GetReplays().IsPlaying());
    return !isOver && (options.headless || run.presentation->StartFrame());
  };
  const auto advance = [&](double seconds) {
    return run.network != nullptr ? run.network->Advance(seconds) : game.Advance(seconds);
  };
  Outcome outcome;
  // In a window, the display sets the pace unless a rate is given.
  outcome.ticks = ticks && options.headless && run.network == nullptr
                      ? RunFlatOut(game, *ticks, options.fps)
                      : RunInRealTime(game, ticks, options.headless ? options.fps : options.fps.value_or(0.0),
                                      startFrame, advance);
  if (ticks && outcome.ticks < *ticks)
    outcome.failure =
        "stopped after " + std::to_string(outcome.ticks) + " of " + Counted(*ticks, "tick", "ticks");
  if (game.GetDroppedTime() > 0)
    outcome.report = "The simulation fell " + Fixed(game.GetDroppedTime(), 2) + " s behind the clock.\n";
  return outcome;
}

Outcome Simulate(Game& game, Run& run) {
  const RunOptions& options = run.options;
  std::optional<RollbackCheck> check;
  if (options.checkRollback) check.emplace(game.GetState());
  Outcome outcome = RunFrames(game, run, options.ticks);
  if (run.network != nullptr) {
    outcome.report += run.network->Summarise();
    if (std::string failure = run.network->GetFailure(); !failure.empty())
      outcome.failure = std::move(failure);
  }
  if (check) {
    outcome.report += "Rollback check passed: " + Counted(check->GetResimulatedTickCount(), "tick", "ticks") +
                      " simulated again.\n";
  }
  return outcome;
}

Outcome PlayReplay(Game& game, Run& run) {
  const RunOptions& options = run.options;
  ReplaySystem& replays = game.GetReplays();
  if (options.replay->seek) replays.SeekSeconds(*options.replay->seek);
  if (options.replay->speed) replays.SetSpeed(*options.replay->speed);
  std::optional<std::uint64_t> ticks = options.ticks;
  if (ticks) ticks = std::min(*ticks, replays.GetReplay().GetLastTickCount() - game.GetTickCount());
  Outcome outcome = RunFrames(game, run, ticks);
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

int Execute(const RunOptions& given, const Program& program) {
  const RunOptions options = FitToDisplay(given);
  Game game;
  SetUp(game, options, program);
  OpenMods(game, options.mods, options.file);
  // Saves and replays then find their assets wherever the game has moved to.
  const bool isScene = !options.join && !options.replay && !DetectArchive(options.file);
  if ((options.serve || isScene) && game.GetState().GetAssetRoot().empty())
    game.GetState().SetAssetRoot(FindGameFolder(options.file));
  Run run{options};
  NameModsInErrors(game, [&] {
    OpenPresentation(game, run, program);
    if (!options.join) options.replay ? OpenReplay(game, options.file) : OpenSceneOrSave(game, options.file);
  });
  if (options.headless && !given.headless && !options.serve && !HasEnd(options)) {
    throw Error(
        "There is no display to open a window on. Add --screenshot OUT.png for a picture, or --headless to "
        "run without one.");
  }
  RunOutputs outputs(game, options);
  if (options.inspect) OpenInspector(game, run, outputs);
  std::optional<NetworkRun> network;
  if (options.IsNetworked()) run.network = &network.emplace(game, options, outputs);

  const auto start = std::chrono::steady_clock::now();
  Outcome outcome;
  try {
    outcome = !options.replay          ? Simulate(game, run)
              : options.replay->verify ? VerifyReplay(game, options)
                                       : PlayReplay(game, run);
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
  network.reset();
  if (options.join && game.GetTickCount() == 0 && !outcome.failure.empty()) throw Error(outcome.failure);

  // Files come first, so that they are written even if whatever reads the reports has gone.
  outputs.WriteFiles([&run] { return run.presentation->TakeScreenshot(); });
  outputs.Report(Summarise(game, outcome.ticks, elapsed) + outcome.report);
  outputs.WriteProfile();
  outputs.WriteHash();
  if (!outcome.failure.empty()) throw Error(outcome.failure);
  return kExitSuccess;
}

}  // namespace tumbler::detail
