#include "script_watcher.hpp"

#include <utility>

#include <tumbler/assets/mod_system.hpp>
#include <tumbler/reflect/file.hpp>

#include "output.hpp"

namespace tumbler::detail {

void ScriptWatcher::Poll() {
  const auto now = std::chrono::steady_clock::now();
  if (now < m_nextPoll) return;
  m_nextPoll = now + std::chrono::milliseconds(200);

  std::vector<FileStamp> stamps;
  for (const std::string& file : ListScriptFiles(m_game.GetWorld()))
    stamps.push_back(GetFileStamp(m_game.GetMods().Locate(PathFromUtf8(file))));
  // A file that is still changing may be half written.
  if (std::exchange(m_seen, stamps) != stamps || stamps == m_loaded) return;
  m_loaded = stamps;
  const ScriptReload reload = m_game.ReloadScripts();
  for (const std::string& file : reload.files) Print(stderr, "Reloaded " + file + "\n");
  for (const std::string& error : reload.errors) Print(stderr, error + "\nThe script goes on as it was.\n");
}

}  // namespace tumbler::detail
