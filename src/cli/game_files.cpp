#include "game_files.hpp"

#include <algorithm>

#include <tumbler/reflect.hpp>

#include "reflect/shared/named_assets.hpp"
#include "scene_check.hpp"

namespace tumbler::detail {
namespace {

bool IsShipped(const std::filesystem::directory_entry& entry) {
  const std::string name = PathToUtf8(entry.path().filename());
  if (name.starts_with('.') || name.ends_with('~')) return false;
  std::error_code ignored;
  if (entry.is_directory(ignored))
    return !exists(entry.path() / "CMakeCache.txt", ignored) && !IsPackedGame(entry.path());
  const auto isEnding = [&name](std::string_view ending) { return name.ends_with(ending); };
  return entry.is_regular_file(ignored) &&
         std::ranges::none_of(
             std::initializer_list<std::string_view>{".c", ".cc", ".cpp", ".cxx", ".h", ".hpp", ".cmake",
                                                     "CMakeLists.txt", "Presets.json", ".schema.json"},
             isEnding);
}

/// `entered` holds the real folders on the way here, since a link may lead back to one.
void AddShippedFiles(const std::filesystem::path& folder, std::set<std::filesystem::path> entered,
                     std::vector<std::filesystem::path>& files) {
  if (!entered.insert(canonical(folder)).second) return;
  std::error_code error;
  for (const auto& entry : std::filesystem::directory_iterator(folder, error)) {
    if (!IsShipped(entry)) continue;
    entry.is_directory() ? AddShippedFiles(entry, entered, files) : files.push_back(entry);
  }
  if (error) Fail({PathToUtf8(folder), ": cannot read: ", error.message()});
}

}  // namespace

bool IsPackedGame(const std::filesystem::path& folder) {
  std::error_code ignored;
  return exists(folder / kPackNotice, ignored) && exists(folder / kLauncher, ignored);
}

std::vector<std::filesystem::path> ListShippedFiles(const std::filesystem::path& folder) {
  std::vector<std::filesystem::path> files;
  AddShippedFiles(folder, {}, files);
  return files;
}

std::set<std::filesystem::path> ListNamedFiles(const std::filesystem::path& scene, const Program& program) {
  Game game;
  program.setup(game);
  static_cast<void>(CheckWholeScene(game, scene));
  std::set<std::filesystem::path> files;
  std::set<std::filesystem::path> scenes = {canonical(scene)};
  for (std::vector<std::filesystem::path> unread = {scene}; !unread.empty();) {
    const std::filesystem::path next = unread.back();
    unread.pop_back();
    if (next != scene) game.LoadScene(next);
    for (const std::filesystem::path& file : ListSceneFiles(game.GetSchema(), next))
      files.insert(weakly_canonical(file));
    for (const auto& [name, kind] : ListNamedAssets(game.GetWorld(), game.GetSchema())) {
      const std::filesystem::path file = PathFromUtf8(SplitAssetName(name).file);
      if (!file.is_absolute()) continue;
      files.insert(weakly_canonical(file));
      if (kind == "scene" && scenes.insert(weakly_canonical(file)).second) unread.push_back(file);
    }
  }
  static_cast<void>(CheckScripts(game.GetWorld()));
  for (const std::string& script : ListScriptFiles(game.GetWorld()))
    files.insert(weakly_canonical(PathFromUtf8(script)));
  return files;
}

}  // namespace tumbler::detail
