#pragma once

#include <optional>

#include <tumbler/assets/mod_system.hpp>

namespace tumbler::detail {

/// What a player has chosen for one mod. What is unset stays as the manifest has it.
struct ModChoice {
  std::optional<bool> enabled{};
  std::optional<int> loadOrder{};
};

/// By id.
using ModChoices = std::map<std::string, ModChoice>;

/// From the folder's "mods.json". Empty if it has none.
[[nodiscard]] ModChoices ReadModChoices(const std::filesystem::path& folder);
void WriteModChoices(const std::filesystem::path& folder, const ModChoices& choices);

}  // namespace tumbler::detail
