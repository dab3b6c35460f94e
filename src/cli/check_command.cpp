#include <tumbler/ai/ai_system.hpp>
#include <tumbler/animation/module.hpp>
#include <tumbler/assets/mod_system.hpp>
#include <tumbler/reflect.hpp>
#include <tumbler/ui/font_system.hpp>
#include <tumbler/ui/localization_system.hpp>

#include "commands.hpp"
#include "open_file.hpp"
#include "output.hpp"

namespace tumbler::detail {
namespace {

/// Some faults lie between components and files, and show only when bodies are made and names looked up.
void CheckEntities(Game& game, const std::filesystem::path& path) {
  game.GetPhysics().SetErrorHandler([](const PhysicsError&) {});
  game.GetPhysics().Sync(game.GetWorld());
  std::string faults;
  for (const std::vector<EntityError>& errors :
       {game.GetPhysics().GetErrors(), CheckAnimations(game.GetWorld()),
        AISystem::CheckTrees(game.GetWorld()), CheckScripts(game.GetWorld())}) {
    for (const EntityError& error : errors)
      faults.append(faults.empty() ? "" : "\n").append(PathToUtf8(path)).append(": ").append(error.message);
  }
  if (!faults.empty()) throw Error(faults);
}

std::string CheckModel(Game& game, const std::filesystem::path& path) {
  const Model& model = game.GetAssets().GetModel(game.GetAssets().LoadMesh(PathToUtf8(path)));
  std::string line = "a model of " + Counted(model.nodes.size(), "node", "nodes");
  for (const AnimationClip& clip : model.clips)
    line.append(&clip == model.clips.data() ? ", with the clips \"" : ", \"").append(clip.name).append("\"");
  return line;
}

std::string CheckSceneFile(Game& game, const std::filesystem::path& path) {
  if (IsModelPath(PathToUtf8(path))) return CheckModel(game, path);
  std::error_code ignored;
  const bool canReadAgain = std::filesystem::is_regular_file(path, ignored);
  const SceneSummary summary = CheckScene(game.GetWorld(), game.GetSchema(), game.GetMods().Extend(path));
  if (canReadAgain) {
    game.LoadScene(path);
    CheckEntities(game, path);
    FontSystem fonts;
    LocalizationSystem().Update(game.GetWorld(), fonts);
  }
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
