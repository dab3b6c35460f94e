#pragma once

#include <filesystem>

namespace tumbler::detail {

/// True for a device, a pipe or an open descriptor such as /dev/stdout: a target that has no folder.
[[nodiscard]] bool IsStream(const std::filesystem::path& path);

}  // namespace tumbler::detail
