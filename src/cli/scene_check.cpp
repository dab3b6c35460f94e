#include "scene_check.hpp"

#include <tumbler/ai/ai_system.hpp>
#include <tumbler/animation/module.hpp>
#include <tumbler/assets/mod_system.hpp>
#include <tumbler/reflect/file.hpp>
#include <tumbler/ui/font_system.hpp>
#include <tumbler/ui/localization_system.hpp>

namespace tumbler::detail {
namespace {

/// Some faults lie between components and files, and show only when bodies are made and names looked up.
void CheckEntities(Game& game, const std::filesystem::path& path) {
  game.GetPhysics().SetErrorHandler([](const EntityError&) {});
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

}  // namespace

SceneSummary CheckWholeScene(Game& game, const std::filesystem::path& path) {
  std::error_code ignored;
  const bool canReadAgain = std::filesystem::is_regular_file(path, ignored);
  const SceneSummary summary = CheckScene(game.GetWorld(), game.GetSchema(), game.GetMods().Extend(path));
  if (canReadAgain) {
    game.LoadScene(path);
    CheckEntities(game, path);
    FontSystem fonts;
    LocalizationSystem().Update(game.GetWorld(), fonts);
  }
  return summary;
}

}  // namespace tumbler::detail
