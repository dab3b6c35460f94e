#include "load_order.hpp"

#include <algorithm>

#include "manifest.hpp"
#include "reflect/shared/stable_sort.hpp"

namespace tumbler::detail {
namespace {

void RequireDependencies(const Mod& mod, const std::vector<Mod>& mods) {
  for (const Mod::Dependency& needed : mod.dependencies) {
    const auto fail = [&](std::string_view problem) {
      Fail({LocateManifest(mod), ": \"", mod.id, "\" needs the mod \"", needed.id, "\"", problem});
    };
    const auto found = std::ranges::find(mods, needed.id, &Mod::id);
    if (found == mods.end()) fail(", which is missing");
    if (!found->enabled) fail(", which is disabled");
    if (IsOlderVersion(found->version, needed.minVersion))
      fail(" at version " + needed.minVersion + " or later, but it is " + found->version);
  }
}

/// The first of `waiting` that `mod` depends on, or null.
const Mod* FindAwaited(const Mod& mod, const std::vector<const Mod*>& waiting) {
  const auto found = std::ranges::find_if(waiting, [&mod](const Mod* other) {
    return std::ranges::find(mod.dependencies, other->id, &Mod::Dependency::id) != mod.dependencies.end();
  });
  return found != waiting.end() ? *found : nullptr;
}

/// Each of `waiting` depends on another of them, so following that comes round.
[[noreturn]] void FailOnModCycle(const std::vector<const Mod*>& waiting) {
  std::vector<const Mod*> trail;
  const Mod* mod = waiting.front();
  for (; std::ranges::find(trail, mod) == trail.end(); mod = FindAwaited(*mod, waiting)) trail.push_back(mod);
  std::string cycle;
  for (auto at = std::ranges::find(trail, mod); at != trail.end(); ++at)
    cycle.append((*at)->id).append(" -> ");
  Fail({LocateManifest(*mod), ": the mods depend on each other in a cycle: ", cycle, mod->id});
}

}  // namespace

std::vector<Mod> OrderMods(const std::vector<Mod>& mods) {
  std::vector<const Mod*> waiting;
  for (const Mod& mod : mods) {
    if (!mod.enabled) continue;
    RequireDependencies(mod, mods);
    waiting.push_back(&mod);
  }
  SortStably(waiting, &Mod::loadOrder);
  std::vector<Mod> ordered;
  while (!waiting.empty()) {
    const auto next =
        std::ranges::find_if(waiting, [&](const Mod* mod) { return FindAwaited(*mod, waiting) == nullptr; });
    if (next == waiting.end()) FailOnModCycle(waiting);
    ordered.push_back(**next);
    waiting.erase(next);
  }
  return ordered;
}

}  // namespace tumbler::detail
