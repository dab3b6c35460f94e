#pragma once

#include <filesystem>

#include <tumbler/game.hpp>

namespace tumbler::detail {

// Each goes by what the file holds and not by its name, and prints any notices to stderr.

void OpenSceneOrSave(Game& game, const std::filesystem::path& path);

/// Leaves the game playing it, at its first state.
void OpenReplay(Game& game, const std::filesystem::path& path);

}  // namespace tumbler::detail
