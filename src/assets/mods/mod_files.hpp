#pragma once

#include <set>

#include <tumbler/assets/mod_system.hpp>

namespace tumbler::detail {

struct OpenedMod {
  Mod mod;
  std::set<std::string> files;
};

/// Reads the manifest and checks the files, of an archive against `sizeLimit`.
[[nodiscard]] OpenedMod OpenMod(const std::filesystem::path& source, std::uint64_t sizeLimit);

/// The folders and zip archives in a folder that are not hidden, by name; or itself, if it is a mod.
[[nodiscard]] std::vector<std::filesystem::path> ListModSources(const std::filesystem::path& folder);

}  // namespace tumbler::detail
