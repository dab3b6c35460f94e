#pragma once

// What a Schema's source of scene files means for the paths that files name. All paths are absolute.

#include <string>

namespace tumbler {
class Schema;
}

namespace tumbler::detail {

/// Whether a mounted folder or archive has the file.
[[nodiscard]] bool IsMountedFile(const Schema& schema, const std::string& path);

/// Whether the file's bytes come from a mount, such as a mod, in place of those on disk.
[[nodiscard]] bool IsSuppliedByMount(const Schema& schema, const std::string& path);

/// Whether `from` is supplied by a mount and `to`, which it names, is a file that no mount has.
[[nodiscard]] bool LeavesMounts(const Schema& schema, const std::string& from, const std::string& to);

}  // namespace tumbler::detail
