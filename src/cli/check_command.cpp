#include <tumbler/assets/mod_system.hpp>
#include <tumbler/reflect.hpp>

#include "commands.hpp"
#include "open_file.hpp"
#include "output.hpp"
#include "scene_check.hpp"

namespace tumbler::detail {
namespace {

std::string CheckModel(Game& game, const std::filesystem::path& path) {
  const Model& model = game.GetAssets().GetModel(game.GetAssets().LoadMesh(PathToUtf8(path)));
  std::string line = "a model of " + Counted(model.nodes.size(), "node", "nodes");
  for (const AnimationClip& clip : model.clips)
    line.append(&clip == model.clips.data() ? ", with the clips \"" : ", \"").append(clip.name).append("\"");
  return line;
}

std::string CheckSceneFile(Game& game, const std::filesystem::path& path) {
  if (IsModelPath(PathToUtf8(path))) return CheckModel(game, path);
  const SceneSummary summary = CheckWholeScene(game, path);
  std::string line = Counted(summary.entities, "entity", "entities");
  if (summary.prefabs != 0) line.append(", ").append(Counted(summary.prefabs, "prefab", "prefabs"));
  if (summary.linkedScenes != 0) {
    line.append(", ").append(Counted(summary.linkedScenes, "linked scene", "linked scenes"));
  }
  return line;
}

std::string CheckSave(Game& game, const std::filesystem::path& path) {
  OpenSceneOrSave(game, path);
  return "a save of " + Counted(game.GetWorld().GetEntityCount(), "entity", "entities") + " at tick " +
         std::to_string(game.GetTickCount());
}

std::string CheckReplay(Game& game, const std::filesystem::path& path) {
  OpenReplay(game, path);
  const Replay& replay = game.GetReplays().GetReplay();
  return "a replay of " + Counted(replay.GetLastTickCount() - replay.GetFirstTickCount(), "tick", "ticks");
}

}  // namespace

int Execute(const CheckOptions& options, const Program& program) {
  Game game;
  program.setup(game);
  OpenMods(game, options.mods, options.file);
  const std::optional<ArchiveKind> kind = DetectArchive(options.file);
  std::string summary;
  NameModsInErrors(game, [&] {
    summary = !kind                       ? CheckSceneFile(game, options.file)
              : kind == ArchiveKind::Save ? CheckSave(game, options.file)
                                          : CheckReplay(game, options.file);
  });
  if (const std::string mods = game.GetMods().DescribeLoaded(); !mods.empty()) summary += ", with " + mods;
  Print(stdout, PathToUtf8(options.file) + ": ok, " + summary + "\n");
  return kExitSuccess;
}

}  // namespace tumbler::detail
