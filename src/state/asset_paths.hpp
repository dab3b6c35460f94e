#pragma once

// In a world an asset's path is absolute, and so it is in a file. The file also says where it was written, so
// that assets can be found again when they have moved.

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <tumbler/reflect/schema.hpp>
#include <tumbler/state/archive.hpp>

namespace tumbler::detail {

/// With links resolved, as the paths of assets are. Empty stays empty.
[[nodiscard]] std::filesystem::path ResolveFolder(const std::filesystem::path& folder);

/// The folder of a file, or empty for a device or pipe.
[[nodiscard]] std::filesystem::path GetFolderOf(const std::filesystem::path& file);

/// The part of an asset's path that is the same wherever the game is installed.
[[nodiscard]] inline std::string_view GetAssetName(std::string_view path) {
  return path.substr(path.find_last_of('/') + 1);
}

/// Finds the assets that one file names.
class AssetLocator {
 public:
  AssetLocator() = default;
  /// `folder` and `assetRoot` are where the file and the game's assets are now.
  AssetLocator(const Schema& schema, const ArchiveHeader& header, const std::filesystem::path& folder,
               const std::filesystem::path& assetRoot);

  /// Tries the same place relative to the asset root, then relative to the file, and then the path as it is.
  [[nodiscard]] std::string Find(const std::string& path);

  /// The paths that were nowhere to be found.
  [[nodiscard]] const std::vector<std::string>& GetMissing() const { return m_missing; }

 private:
  std::string Search(const std::string& path);
  /// On disk or in a mount.
  [[nodiscard]] bool Exists(const std::filesystem::path& path) const;

  const Schema* m_schema = nullptr;
  std::vector<std::pair<std::filesystem::path, std::filesystem::path>> m_moves;  ///< Then, and now.
  std::map<std::string, std::string> m_found;
  std::vector<std::string> m_missing;
};

}  // namespace tumbler::detail
