#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tumbler::detail {

/// One source of files. Its paths have been through NormalisePath.
class IMount {
 public:
  virtual ~IMount() = default;

  [[nodiscard]] virtual bool Has(const std::string& path) const = 0;
  [[nodiscard]] virtual std::string Read(const std::string& path, std::size_t maxBytes) const = 0;
  virtual void AppendPaths(std::vector<std::string>& paths) const = 0;
};

/// `source` has its links resolved. Throws Error if it is neither a folder nor a zip archive.
[[nodiscard]] std::unique_ptr<IMount> OpenMount(const std::filesystem::path& source);

/// With single forward slashes between names, and no "." or "..". Absent if it leaves the root.
[[nodiscard]] std::optional<std::string> NormalisePath(std::string_view path);

/// The way from `folder` to `file`, if that is downwards. Both have their links resolved.
[[nodiscard]] std::optional<std::string> FindWithin(const std::filesystem::path& folder,
                                                    const std::filesystem::path& file);

}  // namespace tumbler::detail
