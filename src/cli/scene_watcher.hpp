#pragma once

#include <optional>
#include <vector>

#include <tumbler/game.hpp>

#include "reflect/shared/file_stamp.hpp"

namespace tumbler::detail {

/// Starts a scene afresh whenever its file, or one that it includes, is saved.
class SceneWatcher {
 public:
  /// Make it before the scene is loaded: a reload goes back to the game as it is now.
  SceneWatcher(Game& game, std::filesystem::path scene);

  /// Call it between frames, a few times a second. An edit that cannot be loaded is reported, and changes
  /// nothing.
  void Poll();

 private:
  [[nodiscard]] std::vector<FileStamp> StampFiles() const;
  [[nodiscard]] bool IsListableAgain() const;
  void Reload();

  Game& m_game;
  std::filesystem::path m_scene;
  std::optional<Snapshot> m_blank;
  std::string m_obstacle;  ///< Why there is no snapshot.
  std::vector<std::filesystem::path> m_files;
  bool m_isListed = true;  ///< Whether `m_files` is up to date.
  std::vector<FileStamp> m_loaded;
  std::vector<FileStamp> m_seen;
};

}  // namespace tumbler::detail
