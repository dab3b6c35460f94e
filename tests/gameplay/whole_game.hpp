#pragma once

#include <tumbler/script.hpp>

#include "fixture.hpp"
#include "support/determinism.hpp"

namespace tumbler::test {

class WholeGame : public GameplayTest {
 public:
  void Open(const std::filesystem::path& scene) {
    world.DestroyEntity(hero);
    SetScriptErrorHandler(world, GetErrorHandler());
    game.LoadScene(TUMBLER_SOURCE_DIR / scene);
    hero = Named("Hero");
  }

  /// Presses a key, and lets some ticks pass.
  void Tap(Control key, int ticks = 2) {
    game.GetLocalInput().Press(key);
    Tick();
    game.GetLocalInput().Release(key);
    Tick(ticks);
  }

  /// The stock program plays what has been recorded, in a process of its own, to the same end.
  Replay ExpectReplayAgrees() {
    const TempFolder folder;
    const std::filesystem::path file = folder.GetPath() / "play.replay";
    Replay replay = game.GetReplays().StopRecording();
    replay.Save(file);
    EXPECT_EQ(Launcher(TUMBLER_PROGRAM).GetHash("replay " + Launcher::Quote(file) + " --verify"),
              HashToString(game.GetStateHash()));
    return replay;
  }

  std::size_t CountOptions() { return Get<ConversationComponent>(hero).options.size(); }
};

}  // namespace tumbler::test
