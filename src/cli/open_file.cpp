#include "open_file.hpp"

#include "output.hpp"

namespace tumbler::detail {
namespace {

void PrintNotices(const std::filesystem::path& path, const LoadReport& report) {
  for (const std::string& notice : report.notices) Print(stderr, PathToUtf8(path) + ": " + notice + "\n");
}

}  // namespace

void OpenSceneOrSave(Game& game, const std::filesystem::path& path) {
  const std::optional<ArchiveKind> kind = DetectArchive(path);
  if (kind == ArchiveKind::Replay)
    throw Error(PathToUtf8(path) + ": this is a replay; use the replay command");
  if (kind == ArchiveKind::Save) return PrintNotices(path, game.Load(path));
  game.LoadScene(path);
}

void OpenReplay(Game& game, const std::filesystem::path& path) {
  Replay replay = Replay::Load(path, game.GetState().GetSizeLimit());
  try {
    PrintNotices(path, game.GetReplays().Play(std::move(replay)));
  } catch (const Error& error) {
    throw Error(PathToUtf8(path) + ": " + error.what());
  }
}

}  // namespace tumbler::detail
