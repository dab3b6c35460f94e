#include <tumbler/reflect.hpp>

#include <chrono>

#include "commands.hpp"
#include "frame_loop.hpp"
#include "output.hpp"
#include "process.hpp"
#include "profile.hpp"

namespace tumbler::detail {
namespace {

using Seconds = std::chrono::duration<double>;

/// Checks the outputs before the run can be wasted, and returns where reports go: stderr if an output may
/// be stdout, which must then hold nothing else.
std::FILE* PrepareOutputs(const RunOptions& options) {
  std::FILE* reports = stdout;
  for (const auto& output : {options.dump, options.trace}) {
    if (!output) continue;
    if (IsStdout(*output) || IsStream(*output)) {
      reports = stderr;
    } else {
      CheckWritable(*output);
    }
  }
  return reports;
}

void SetUp(Game& game, const RunOptions& options, const Setup& setup) {
  // Before, so that `setup` can keep a reference to the pool; after, so that the flag has the last word.
  if (options.threads) game.SetThreadCount(*options.threads);
  const std::size_t threads = game.GetThreadCount();
  setup(game);
  if (options.threads && game.GetThreadCount() != threads) game.SetThreadCount(threads);
}

std::string Summarise(const Game& game, std::uint64_t ticks, Seconds elapsed) {
  return "Simulated " + Counted(ticks, "tick", "ticks") + " (" +
         Fixed(static_cast<double>(ticks) * game.GetStep(), 2) + " s) in " + Fixed(elapsed.count(), 3) +
         " s on " + Counted(game.GetThreadCount(), "thread", "threads") + ": " +
         Counted(game.GetWorld().GetEntityCount(), "entity", "entities") + ".\n";
}

void WriteProfile(const Profile& profile, const std::filesystem::path& trace, std::FILE* reports) {
  Print(reports, profile.MakeTable());
  if (IsStdout(trace)) return Print(stdout, profile.MakeTrace());
  WriteFile(trace, profile.MakeTrace());
  Print(reports,
        (profile.IsTraceCut() ? "Trace of the start of the run: " : "Trace: ") + PathToUtf8(trace) + "\n");
}

void WriteDump(const Game& game, const std::filesystem::path& path) {
  if (IsStdout(path)) return Print(stdout, DumpSceneText(game.GetWorld(), game.GetSchema()));
  DumpScene(game.GetWorld(), game.GetSchema(), path);
}

}  // namespace

int Execute(const RunOptions& options, const Setup& setup) {
  Game game;
  SetUp(game, options, setup);
  game.LoadScene(options.scene);
  std::FILE* const reports = PrepareOutputs(options);
  if (!options.headless) Print(stderr, "This build has no renderer, so the scene runs headless.\n");

  SignalScope signals;
  signals.CatchStopRequests();
  std::optional<Profile> profile;
  if (options.trace) profile.emplace(game);
  const std::uint64_t firstTick = game.GetTickCount();
  const auto start = std::chrono::steady_clock::now();
  if (options.ticks) {
    RunFlatOut(game, *options.ticks, options.fps);
  } else {
    RunInRealTime(game, options.fps);
  }
  const Seconds elapsed = std::chrono::steady_clock::now() - start;
  const std::uint64_t ticks = game.GetTickCount() - firstTick;

  // The dump comes first, so that it is written even if whatever reads the reports has gone.
  if (options.dump) WriteDump(game, *options.dump);
  Print(reports, Summarise(game, ticks, elapsed));
  if (!options.ticks && game.GetDroppedTime() > 0) {
    Print(reports, "The simulation fell " + Fixed(game.GetDroppedTime(), 2) + " s behind the clock.\n");
  }
  if (profile) WriteProfile(*profile, *options.trace, reports);
  if (options.ticks && ticks < *options.ticks) {
    throw Error("stopped after " + std::to_string(ticks) + " of " + Counted(*options.ticks, "tick", "ticks"));
  }
  return kExitSuccess;
}

}  // namespace tumbler::detail
