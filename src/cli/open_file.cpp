#include "open_file.hpp"

#include <tumbler/animation/controller.hpp>
#include <tumbler/appearance/mesh_renderer.hpp>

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

void OpenSceneOrSave(Game& game, const std::filesystem::path& path) {
  const std::optional<ArchiveKind> kind = DetectArchive(path);
  if (kind == ArchiveKind::Replay)
    throw Error(PathToUtf8(path) + ": this is a replay; use the replay command");
  if (kind == ArchiveKind::Save) return PrintNotices(path, game.Load(path));
  const std::vector<EntityID> entities = game.LoadScene(path);
  if (IsModelPath(PathToUtf8(path))) PlayFirstClip(game, entities.front());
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
