#pragma once

#include <filesystem>

#include <tumbler/game.hpp>
#include <tumbler/reflect/scene_file.hpp>

namespace tumbler::detail {

/// Throws Error for whatever can be found wrong with a scene without simulating it. Unless the file is a
/// pipe, it leaves the scene loaded.
SceneSummary CheckWholeScene(Game& game, const std::filesystem::path& path);

}  // namespace tumbler::detail
