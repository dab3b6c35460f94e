#pragma once

// Which files make up a game. All paths are absolute.

#include <filesystem>
#include <set>
#include <vector>

#include "commands.hpp"

namespace tumbler::detail {

// A packed game is known by these two files.
inline constexpr const char* kLauncher = "play";
inline constexpr const char* kPackNotice = "libraries.txt";

[[nodiscard]] bool IsPackedGame(const std::filesystem::path& folder);

/// What is in a folder, less what no player needs: hidden files, C++ and CMake sources, editors' schemas,
/// build folders and packed games. Links are followed.
[[nodiscard]] std::vector<std::filesystem::path> ListShippedFiles(const std::filesystem::path& folder);

/// A scene's files, the scenes that it streams, and the assets and scripts that those name, with links
/// resolved. Throws what the check command would.
[[nodiscard]] std::set<std::filesystem::path> ListNamedFiles(const std::filesystem::path& scene,
                                                             const Program& program);

}  // namespace tumbler::detail
