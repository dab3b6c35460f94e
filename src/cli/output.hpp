#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <string>
#include <string_view>

namespace tumbler::detail {

/// Writes and flushes. Throws Error if stdout cannot be written; there is nowhere to say that stderr cannot.
void Print(std::FILE* stream, std::string_view text);

/// True for "-", the name by which an output option means stdout.
[[nodiscard]] bool IsStdout(const std::filesystem::path& path);

/// Such as "1 entity" or "2 entities".
[[nodiscard]] std::string Counted(std::uint64_t count, std::string_view one, std::string_view many);

/// As one word of a POSIX shell, in quotes only if it needs them.
[[nodiscard]] std::string QuoteForShell(std::string_view text);

/// With a decimal point, whatever the locale.
[[nodiscard]] std::string Fixed(double number, int decimals);

}  // namespace tumbler::detail
