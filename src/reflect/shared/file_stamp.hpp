#pragma once

#include <cstdint>
#include <filesystem>

namespace tumbler::detail {

/// Differs once a file has been written, made or removed.
struct FileStamp {
  std::filesystem::file_time_type time{};
  std::uintmax_t size = 0;

  friend bool operator==(const FileStamp&, const FileStamp&) = default;
};

[[nodiscard]] inline FileStamp GetFileStamp(const std::filesystem::path& path) {
  std::error_code ignored;
  return {std::filesystem::last_write_time(path, ignored), std::filesystem::file_size(path, ignored)};
}

}  // namespace tumbler::detail
