#pragma once

#include <unicode/uscript.h>

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace tumbler::detail {

/// The names of the files that the default font may have, the best first.
[[nodiscard]] std::vector<std::string> ListDefaultFontNames();

/// The same for a font that may have `letter`, which stands in a run of `script`.
[[nodiscard]] std::vector<std::string> ListFallbackFontNames(UChar32 letter, UScriptCode script);

/// Where the system keeps the font file of that name, if it has one.
[[nodiscard]] std::optional<std::filesystem::path> FindSystemFont(const std::string& name);

}  // namespace tumbler::detail
