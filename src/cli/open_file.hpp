#pragma once

#include <filesystem>
#include <functional>

#include <tumbler/game.hpp>

#include "options.hpp"

namespace tumbler::detail {

/// A scene's own folder. A save or a replay says where its game was, which may since have moved with it.
[[nodiscard]] std::filesystem::path FindGameFolder(const std::filesystem::path& file);

/// Loads the mods that the options ask for, if any, over the game that `file` belongs to.
void OpenMods(Game& game, const ModOptions& options, const std::filesystem::path& file);

/// Calls `open`, and adds to any Error which mods the files that it names come from.
void NameModsInErrors(Game& game, const std::function<void()>& open);

// Each goes by what the file holds and not by its name, and prints any notices to stderr.

void OpenSceneOrSave(Game& game, const std::filesystem::path& path);

/// Leaves the game playing it, at its first state.
void OpenReplay(Game& game, const std::filesystem::path& path);

}  // namespace tumbler::detail
