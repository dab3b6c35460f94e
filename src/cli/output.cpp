#include "output.hpp"

#include <tumbler/ecs/error.hpp>

#include <array>
#include <cerrno>
#include <charconv>
#include <limits>
#include <system_error>

namespace tumbler::detail {

void Print(std::FILE* stream, std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stream) == text.size() && std::fflush(stream) == 0) return;
  if (stream == stdout) throw Error("cannot write to stdout: " + std::generic_category().message(errno));
}

bool IsStdout(const std::filesystem::path& path) { return path == "-"; }

std::string Counted(std::uint64_t count, std::string_view one, std::string_view many) {
  return std::to_string(count).append(" ").append(count == 1 ? one : many);
}

std::string QuoteForShell(std::string_view text) {
  constexpr std::string_view kPlain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+./";
  if (!text.empty() && text.find_first_not_of(kPlain) == std::string_view::npos) return std::string(text);
  std::string quoted = "'";
  for (const char c : text) quoted += c == '\'' ? std::string_view("'\\''") : std::string_view(&c, 1);
  return quoted + "'";
}

std::string Fixed(double number, int decimals) {
  std::array<char, std::numeric_limits<double>::max_exponent10 + 32> digits{};
  char* const end = digits.data() + digits.size();
  return {digits.data(), std::to_chars(digits.data(), end, number, std::chars_format::fixed, decimals).ptr};
}

}  // namespace tumbler::detail
