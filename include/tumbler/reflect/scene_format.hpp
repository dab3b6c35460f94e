#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tumbler {

class Schema;

/// A file of another format, about to be loaded or included as a scene.
struct SceneImport {
  std::string path;  ///< Absolute.
  std::string_view bytes;
  const Schema& schema;
  /// Whether the world, or any scene file of this load, defines that prefab.
  std::function<bool(std::string_view name)> hasPrefab;
};

struct ImportedScene {
  std::string text;  ///< A scene with no "include". Its paths are relative to the file.
  /// For each line of `text`, the line of the file that errors are to name.
  std::vector<std::uint32_t> lines{};
  std::vector<std::string> otherFiles{};  ///< What else was read, as absolute paths.
};

/// A format whose files may stand wherever a scene file may.
struct SceneFormat {
  std::function<bool(std::string_view path, std::string_view bytes)> matches;
  /// Throws Error with "path: cause".
  std::function<ImportedScene(const SceneImport&)> convert;
};

/// Gives the bytes that stand for the file at an absolute path, or nothing to have it read from disk. An
/// Error that it throws refuses the scene.
using SceneFileSource = std::function<std::optional<std::string>(const std::string& path)>;

}  // namespace tumbler
