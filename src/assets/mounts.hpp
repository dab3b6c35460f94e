#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tumbler::detail {

/// The file at the root of a mod.
inline constexpr const char* kManifestName = "mod.json";
/// What macOS adds to each archive that it makes.
inline constexpr std::string_view kMacFolder = "__MACOSX";

/// One source of files. Its paths have been through NormalisePath.
class IMount {
 public:
  virtual ~IMount() = default;

  [[nodiscard]] virtual bool Has(const std::string& path) const = 0;
  [[nodiscard]] virtual std::string Read(const std::string& path, std::size_t maxBytes) const = 0;
  /// `folder` is empty, or ends in a slash.
  virtual void AppendPaths(const std::string& folder, std::vector<std::string>& paths) const = 0;
  /// The most that unpacking its files can give. Zero if they are not packed.
  [[nodiscard]] virtual std::uint64_t GetExpandedBytes() const = 0;
};

/// `source` has its links resolved. Throws Error if it is neither a folder nor a zip archive. An archive
/// whose only folder holds a mod has that folder as its root.
[[nodiscard]] std::unique_ptr<IMount> OpenMount(const std::filesystem::path& source);

/// With single forward slashes between names, and no "." or "..". Absent if it leaves the root.
[[nodiscard]] std::optional<std::string> NormalisePath(std::string_view path);

/// The way from `folder` to `file`, if that is downwards. Both have their links resolved.
[[nodiscard]] std::optional<std::string> FindWithin(const std::filesystem::path& folder,
                                                    const std::filesystem::path& file);

}  // namespace tumbler::detail
