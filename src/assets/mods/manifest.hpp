#pragma once

#include <tumbler/assets/mod_system.hpp>

#include "settings_file.hpp"

namespace tumbler::detail {

/// All of a mod but its source.
[[nodiscard]] Mod ReadManifest(const SettingsFile& file);

/// The place of a mod's manifest, for messages.
[[nodiscard]] std::string LocateManifest(const Mod& mod);

/// Letters, digits, "-", "_" and ".".
[[nodiscard]] bool IsModId(std::string_view text);

/// Number by number, so "1.10" is after "1.9" and "1" equals "1.0". What follows the numbers is ignored.
[[nodiscard]] bool IsOlderVersion(std::string_view version, std::string_view than);

}  // namespace tumbler::detail
