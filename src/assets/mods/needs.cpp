// How a save names its mods, and how those are compared with the ones that are loaded.

#include <algorithm>

#include <tumbler/assets/mod_system.hpp>
#include <tumbler/ecs/error.hpp>

#include "manifest.hpp"

namespace tumbler {
namespace {

constexpr std::string_view kBetweenMods = ", ";
/// A file that names more is damaged, and would give a message of any length.
constexpr std::size_t kLongestModList = 1'000'000;

std::vector<Mod> ParseModList(std::string_view text) {
  std::vector<Mod> mods;
  const bool isTooLong = text.size() > kLongestModList;
  while (!text.empty()) {
    const std::string_view entry = text.substr(0, text.find(kBetweenMods));
    text.remove_prefix(std::min(text.size(), entry.size() + kBetweenMods.size()));
    const std::size_t space = entry.find(' ');
    if (isTooLong || space == std::string_view::npos || !detail::IsModId(entry.substr(0, space)))
      throw Error("its list of mods is damaged");
    mods.push_back({std::string(entry.substr(0, space)), std::string(entry.substr(space + 1))});
  }
  return mods;
}

}  // namespace

std::string ModSystem::DescribeLoaded() const {
  std::string text;
  for (const Mod& mod : GetLoaded())
    text.append(text.empty() ? "" : kBetweenMods).append(mod.id).append(" ").append(mod.version);
  return text;
}

void ModSystem::RequireLoaded(std::string_view needed, std::vector<std::string>& notices) const {
  const std::vector<Mod>& loaded = GetLoaded();
  const std::vector<Mod> named = ParseModList(needed);
  std::string missing;
  std::vector<std::string> differences;
  std::vector<const Mod*> places;
  for (const Mod& mod : named) {
    const auto found = std::ranges::find(loaded, mod.id, &Mod::id);
    if (found == loaded.end()) {
      missing.append(missing.empty() ? "\"" : ", \"").append(mod.id).append("\" ").append(mod.version);
      continue;
    }
    places.push_back(&*found);
    if (found->version != mod.version) {
      differences.push_back("It is from version " + mod.version + " of the mod \"" + mod.id +
                            "\", and this is " + found->version + ".");
    }
  }
  if (!missing.empty()) throw Error("it needs mods that are not loaded: " + missing);
  if (!std::ranges::is_sorted(places))
    differences.push_back("Its mods were loaded in another order: " + std::string(needed) + ".");
  for (const Mod& mod : loaded) {
    if (std::ranges::find(named, mod.id, &Mod::id) == named.end())
      differences.push_back("It was made without the mod \"" + mod.id + "\".");
  }
  notices.insert(notices.end(), differences.begin(), differences.end());
}

}  // namespace tumbler
