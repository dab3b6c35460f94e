#include "open_file.hpp"

#include <tumbler/animation/controller.hpp>
#include <tumbler/appearance/mesh_renderer.hpp>
#include <tumbler/assets/mod_system.hpp>
#include <tumbler/ui/localization_system.hpp>

#include "output.hpp"

namespace tumbler::detail {
namespace {

void PrintNotices(const std::filesystem::path& path, const LoadReport& report) {
  for (const std::string& notice : report.notices) Print(stderr, PathToUtf8(path) + ": " + notice + "\n");
}

void PlayFirstClip(Game& game, EntityID root) {
  World& world = game.GetWorld();
  const Model& model = game.GetAssets().GetModel(world.GetComponent<ModelComponent>(root).meshIndex);
  if (!model.clips.empty())
    world.SetComponent(root, AnimationController{.currentAnimation = model.clips[0].name});
}

}  // namespace

std::filesystem::path FindGameFolder(const std::filesystem::path& file) {
  namespace fs = std::filesystem;
  fs::path folder = fs::absolute(file).parent_path();
  const std::optional<ArchiveKind> kind = DetectArchive(file);
  if (!kind) return folder;
  const ArchiveHeader header = ReadArchiveHeader(file, *kind);
  fs::path then = PathFromUtf8(header.assetRoot);
  std::error_code ignored;
  if (fs::is_directory(then, ignored)) return then;
  const fs::path way = then.lexically_relative(PathFromUtf8(header.folder));
  if (!then.empty() && !way.empty() && fs::is_directory(folder / way, ignored)) return folder / way;
  throw Error(PathToUtf8(file) + ": say with --game which folder the game is in");
}

void OpenMods(Game& game, const ModOptions& options, const std::filesystem::path& file) {
  if (options.gameFolder) game.GetState().SetAssetRoot(*options.gameFolder);
  if (options.sources.empty() && !options.folder) return;
  ModSystem& mods = game.GetMods();
  if (options.folder) mods.Discover(*options.folder);
  for (const std::string& id : options.enabled) mods.SetEnabled(id, true);
  for (const std::string& id : options.disabled) mods.SetEnabled(id, false);
  if (options.folder && !(options.enabled.empty() && options.disabled.empty()))
    mods.SaveChoices(*options.folder);
  for (const std::filesystem::path& source : options.sources) mods.SetEnabled(mods.Add(source), true);

  if (game.GetState().GetAssetRoot().empty()) game.GetState().SetAssetRoot(FindGameFolder(file));
  mods.Load(game.GetState().GetAssetRoot());
}

void NameModsInErrors(Game& game, const std::function<void()>& open) {
  try {
    open();
  } catch (const Error& error) {
    throw Error(game.GetMods().Explain(error.what()));
  }
}

void OpenSceneOrSave(Game& game, const std::filesystem::path& path) {
  const std::optional<ArchiveKind> kind = DetectArchive(path);
  if (kind == ArchiveKind::Replay)
    throw Error(PathToUtf8(path) + ": this is a replay; use the replay command");
  if (kind == ArchiveKind::Save) return PrintNotices(path, game.Load(path));
  const std::vector<EntityID> entities = game.LoadScene(path);
  if (IsModelPath(PathToUtf8(path))) PlayFirstClip(game, entities.front());
  LocalizationSystem().Update(game.GetWorld());
  std::string faults;
  for (const EntityError& error : CheckScripts(game.GetWorld()))
    faults.append(faults.empty() ? "" : "\n").append(PathToUtf8(path)).append(": ").append(error.message);
  if (!faults.empty()) throw Error(faults);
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
