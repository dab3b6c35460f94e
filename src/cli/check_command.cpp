#include <tumbler/reflect.hpp>

#include "commands.hpp"
#include "output.hpp"

namespace tumbler::detail {

int Execute(const CheckOptions& options, const Setup& setup) {
  Game game;
  setup(game);
  const SceneSummary summary = CheckScene(game.GetWorld(), game.GetSchema(), options.scene);
  std::string line = PathToUtf8(options.scene) + ": ok, " + Counted(summary.entities, "entity", "entities");
  if (summary.prefabs != 0) line.append(", ").append(Counted(summary.prefabs, "prefab", "prefabs"));
  if (summary.linkedScenes != 0) {
    line.append(", ").append(Counted(summary.linkedScenes, "linked scene", "linked scenes"));
  }
  Print(stdout, line + "\n");
  return kExitSuccess;
}

}  // namespace tumbler::detail
