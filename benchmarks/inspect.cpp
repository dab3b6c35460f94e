// An inspector that no browser is attached to. Its cost is too small to show beside a real tick, so it is
// timed with all else that an empty Level does in a tick and a frame.

#include <tumbler/game.hpp>
#include <tumbler/inspect.hpp>

#include "harness.hpp"

namespace bench {
namespace {

using namespace tumbler;

constexpr std::size_t kInspectedFrames = 100;

std::size_t RunFrames(Level& level) {
  for (std::size_t frame = 0; frame < kInspectedFrames; ++frame) level.Advance(level.GetStep());
  return kInspectedFrames;
}

struct IdleInspector : Trial {
  explicit IdleInspector(const Population& /*population*/) {}

  std::size_t Run() override { return RunFrames(level); }
  std::uint64_t Checksum() override { return level.GetTickCount(); }

  Level level;
  Schema schema;
  SimulationState state{level, schema};
  RemoteDebugSystem inspector{state, {.port = 0}};
};

struct ArenaTick : Trial {
  explicit ArenaTick(const Population& /*population*/) {
    game.SetThreadCount(1);
    game.LoadScene(TUMBLER_SOURCE_DIR "/examples/arena/arena.json");
  }

  std::size_t Run() override { return RunFrames(game); }
  std::uint64_t Checksum() override { return game.GetTickCount(); }

  Game game;
};

}  // namespace

void EnterInspect(Suite& suite) {
  suite.Time<IdleInspector>("inspector-idle", "world");
  suite.Time<ArenaTick>("inspector-idle", "arena-tick");
}

}  // namespace bench
