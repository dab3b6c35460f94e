#pragma once

#include <chrono>
#include <vector>

#include <tumbler/game/game.hpp>

#include "reflect/shared/file_stamp.hpp"

namespace tumbler::detail {

/// Reloads a game's scripts whenever one of their files is saved.
class ScriptWatcher {
 public:
  explicit ScriptWatcher(Game& game) : m_game(game) {}

  /// Call it between frames. An edit that does not compile is reported, and changes nothing.
  void Poll();

 private:
  Game& m_game;
  std::chrono::steady_clock::time_point m_nextPoll;
  std::vector<FileStamp> m_loaded;
  std::vector<FileStamp> m_seen;
};

}  // namespace tumbler::detail
