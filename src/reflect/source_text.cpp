#include "reflect/shared/source_text.hpp"

#include <algorithm>
#include <cstdint>

#include "reflect/shared/location.hpp"

namespace tumbler::detail {
namespace {

constexpr std::size_t kNone = std::string_view::npos;
constexpr std::string_view kNoBreakSpace = "\xC2\xA0";

std::size_t LineAt(std::string_view text, std::size_t offset) {
  return 1 + static_cast<std::size_t>(std::ranges::count(text.substr(0, offset), '\n'));
}

void AppendUtf8(std::string& out, std::uint32_t code) {
  if (code < 0x80) {
    out += static_cast<char>(code);
    return;
  }
  const int tail = code < 0x800 ? 1 : (code < 0x10000 ? 2 : 3);
  out += static_cast<char>((0xFF80U >> tail) | (code >> (6 * tail)));
  for (int i = tail - 1; i >= 0; --i) out += static_cast<char>(0x80U | ((code >> (6 * i)) & 0x3FU));
}

std::string DecodeUtf16(std::string_view bytes, bool bigEndian, std::string_view file) {
  std::string out;
  out.reserve(bytes.size() / 2);
  std::size_t at = 0;
  const auto fail = [&] { FailAt(file, LineAt(out, kNone), "the UTF-16 text is damaged or cut short"); };
  const auto next = [&] {
    if (bytes.size() - at < 2) fail();
    const std::uint32_t first = static_cast<unsigned char>(bytes[at++]);
    const std::uint32_t second = static_cast<unsigned char>(bytes[at++]);
    return bigEndian ? first << 8 | second : second << 8 | first;
  };
  while (at < bytes.size()) {
    std::uint32_t code = next();
    if (code >= 0xD800 && code < 0xE000) {
      const std::uint32_t low = next();
      if (code >= 0xDC00 || low < 0xDC00 || low >= 0xE000) fail();
      code = 0x10000 + ((code - 0xD800) << 10) + (low - 0xDC00);
    }
    AppendUtf8(out, code);
  }
  return out;
}

std::string Decode(std::string bytes, std::string_view file) {
  if (bytes.size() >= 2) {
    // Without a mark, UTF-16 shows in the zero half of the first character, which is ASCII in any scene.
    if (bytes.starts_with("\xFF\xFE") || (bytes[0] != '\0' && bytes[1] == '\0')) {
      bytes = DecodeUtf16(bytes, false, file);
    } else if (bytes.starts_with("\xFE\xFF") || (bytes[0] == '\0' && bytes[1] != '\0')) {
      bytes = DecodeUtf16(bytes, true, file);
    }
  }
  if (bytes.starts_with("\xEF\xBB\xBF")) bytes.replace(0, 3, "   ");
  return bytes;
}

void UnifyLineEnds(std::string& text) {
  for (std::size_t at = text.find('\r'); at != kNone; at = text.find('\r', at + 1)) {
    const std::size_t last = std::min(text.find_first_not_of('\r', at), text.size()) - 1;
    const bool beforeLineFeed = last + 1 < text.size() && text[last + 1] == '\n';
    text.replace(at, last + 1 - at, last + 1 - at, beforeLineFeed ? ' ' : '\n');
  }
}

/// The offset just past the string that opens at `at`. One left open ends with its line; the parser reports
/// it.
std::size_t SkipString(std::string_view text, std::size_t at) {
  for (++at; at < text.size() && text[at] != '"' && text[at] != '\n'; ++at) {
    if (text[at] == '\\') ++at;
  }
  return at + 1;
}

/// The offset just past a comment or no-break space at `at`, or `at` if there is none.
std::size_t SkipFiller(std::string_view text, std::size_t at, std::string_view file) {
  const std::string_view rest = text.substr(at);
  if (rest.starts_with(kNoBreakSpace)) return at + kNoBreakSpace.size();
  if (rest.starts_with("//")) return std::min(text.find('\n', at), text.size());
  if (!rest.starts_with("/*")) return at;
  const std::size_t close = text.find("*/", at + 2);
  if (close == kNone) FailAt(file, LineAt(text, at), "syntax error: this comment is never closed with */");
  return close + 2;
}

void BlankExtensions(std::string& text, std::string_view file) {
  std::size_t comma = kNone;  // A comma that follows a value and has nothing after it yet.
  bool afterValue = false;
  for (std::size_t at = 0; at < text.size();) {
    const char c = text[at];
    if (c == ' ' || c == '\n' || c == '\t') {
      ++at;
      continue;
    }
    const std::size_t end = c == '/' || c == kNoBreakSpace[0] ? SkipFiller(text, at, file) : at;
    if (end != at) {
      for (; at < end; ++at) text[at] = text[at] == '\n' ? '\n' : ' ';
      continue;
    }
    if ((c == ']' || c == '}') && comma != kNone) text[comma] = ' ';
    comma = c == ',' && afterValue ? at : kNone;
    afterValue = c != ',' && c != '[' && c != '{' && c != ':';
    at = c == '"' ? SkipString(text, at) : at + 1;
  }
}

}  // namespace

std::size_t FindInvalidUtf8(std::string_view text) {
  for (std::size_t at = 0; at < text.size();) {
    const std::uint32_t lead = static_cast<unsigned char>(text[at]);
    if (lead < 0x80) {
      ++at;
      continue;
    }
    const std::size_t tail = lead < 0xE0 ? 1 : (lead < 0xF0 ? 2 : 3);
    if (lead < 0xC2 || lead > 0xF4 || text.size() - at <= tail) return at;
    std::uint32_t code = lead & (0x3FU >> tail);
    for (std::size_t i = 1; i <= tail; ++i) {
      const std::uint32_t byte = static_cast<unsigned char>(text[at + i]);
      if ((byte & 0xC0U) != 0x80U) return at;
      code = code << 6 | (byte & 0x3FU);
    }
    const bool overlong = (tail == 2 && code < 0x800) || (tail == 3 && code < 0x10000);
    if (overlong || code > 0x10FFFF || (code >= 0xD800 && code < 0xE000)) return at;
    at += tail + 1;
  }
  return kNone;
}

std::string ToStrictJson(std::string bytes, std::string_view file) {
  std::string text = Decode(std::move(bytes), file);
  UnifyLineEnds(text);
  // The parser would take a zero byte for the end of the file and ignore the rest.
  if (const std::size_t zero = text.find('\0'); zero != kNone) {
    FailAt(file, LineAt(text, zero), "this is not JSON text in UTF-8 or UTF-16: it holds a zero byte");
  }
  BlankExtensions(text, file);
  if (const std::size_t bad = FindInvalidUtf8(text); bad != kNone) {
    FailAt(file, LineAt(text, bad), "this line is not valid UTF-8; save the file as UTF-8 or UTF-16");
  }
  return text;
}

}  // namespace tumbler::detail
