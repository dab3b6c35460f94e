#pragma once

// Each example game has a playthrough.replay, which a bot has recorded. scripts/record renews them.

#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>

#include <tumbler/game/game.hpp>

namespace tumbler::test {

/// The examples, or the copy of them that scripts/record has made.
inline std::filesystem::path GetExamplesFolder() {
  const char* copy = std::getenv("TUMBLER_RECORD_IN");
  return copy != nullptr ? copy : TUMBLER_SOURCE_DIR "/examples";
}

/// Does nothing unless scripts/record is running.
inline void KeepPlaythrough(const Replay& replay, const char* example) {
  if (std::getenv("TUMBLER_RECORD_IN") != nullptr)
    replay.Save(GetExamplesFolder() / example / "playthrough.replay");
}

/// Whether each tick still comes out as it was recorded.
inline testing::AssertionResult RepeatsPlaythrough(Game& game, const char* example) {
  game.GetReplays().Play(Replay::Load(GetExamplesFolder() / example / "playthrough.replay"));
  const std::optional<ReplayMismatch> mismatch = game.GetReplays().Verify();
  if (!mismatch) return testing::AssertionSuccess();
  return testing::AssertionFailure() << mismatch->ToString()
                                     << "\nIf the change is meant, run scripts/record.";
}

}  // namespace tumbler::test
