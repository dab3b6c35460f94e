#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace tumbler {

/// A file's bytes. Throws Error with "path: cause" if it cannot be read or is longer than `maxBytes`.
[[nodiscard]] std::string ReadFile(const std::filesystem::path& path, std::size_t maxBytes);

/// Writes to a temporary name, syncs and renames, so a failure or a kill leaves the previous file whole.
/// A symbolic link is followed, and a device or pipe is written directly. Throws Error with "path: cause".
void WriteFile(const std::filesystem::path& path, std::string_view bytes);

/// Throws what WriteFile would for a missing or read-only folder, so that long work can fail before it
/// starts.
void CheckWritable(const std::filesystem::path& path);

/// A file and, if the name ends in `#` and a number, one of the things in it: "hero.glb#2".
struct AssetName {
  std::string file;
  std::optional<std::size_t> part;
};
[[nodiscard]] AssetName SplitAssetName(std::string_view name);

/// Paths in strings are UTF-8 with forward slashes on every platform.
[[nodiscard]] std::filesystem::path PathFromUtf8(std::string_view text);
[[nodiscard]] std::string PathToUtf8(const std::filesystem::path& path);

}  // namespace tumbler
