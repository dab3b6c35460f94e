#include "scene_watcher.hpp"

#include <tumbler/assets/mod_system.hpp>

#include "output.hpp"

namespace tumbler::detail {
namespace {

/// Where they lie, which for a mod's is in its own folder.
std::vector<std::filesystem::path> ListWatchedFiles(Game& game, const std::filesystem::path& scene) {
  std::vector<std::filesystem::path> files = ListSceneFiles(game.GetSchema(), game.GetMods().Extend(scene));
  for (std::filesystem::path& file : files) file = game.GetMods().Locate(file);
  return files;
}

}  // namespace

SceneWatcher::SceneWatcher(Game& game, std::filesystem::path scene)
    : m_game(game), m_scene(std::move(scene)), m_files(ListWatchedFiles(game, m_scene)) {
  m_loaded = m_seen = StampFiles();
  try {
    m_blank = game.TakeSnapshot();
  } catch (const Error& error) {
    m_obstacle = error.what();
  }
}

std::vector<FileStamp> SceneWatcher::StampFiles() const {
  std::vector<FileStamp> stamps(m_files.size());
  std::ranges::transform(m_files, stamps.begin(), GetFileStamp);
  return stamps;
}

void SceneWatcher::Poll() {
  // A file that is still changing may be half written.
  const std::vector<FileStamp> earlier = std::exchange(m_seen, StampFiles());
  if ((m_seen == m_loaded && !IsListableAgain()) || m_seen != earlier) return;
  m_loaded = m_seen;
  try {
    Reload();
    Print(stderr, "Reloaded " + PathToUtf8(m_scene) + "\n");
  } catch (const Error& error) {
    Print(stderr, m_game.GetMods().Explain(error.what()) + "\nThe scene goes on as it was.\n");
  }
}

/// The fault may have been in a newly included file, which is not being watched.
bool SceneWatcher::IsListableAgain() const {
  try {
    return !m_isListed && !ListWatchedFiles(m_game, m_scene).empty();
  } catch (const Error&) {
    return false;
  }
}

void SceneWatcher::Reload() {
  m_isListed = false;
  m_files = ListWatchedFiles(m_game, m_scene);
  m_isListed = true;
  m_loaded = m_seen = StampFiles();
  if (!m_blank) throw Error(m_obstacle);
  const Snapshot running = m_game.TakeSnapshot();
  m_game.GetState().JumpTo(*m_blank);
  try {
    m_game.LoadScene(m_scene);
  } catch (const Error&) {
    m_game.GetState().JumpTo(running);
    throw;
  }
  m_game.ForgetFuture();
  m_game.AnnounceLoad();
}

}  // namespace tumbler::detail
