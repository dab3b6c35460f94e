#include "element.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include <tumbler/assets/tiled_map.hpp>
#include <tumbler/reflect/file.hpp>

#include "packing.hpp"
#include "reflect/shared/location.hpp"
#include "reflect/shared/suggest.hpp"
#include "reflect/shared/text.hpp"

namespace tumbler::detail {

void TiledElement::Fail(std::initializer_list<std::string_view> pieces) const {
  std::string message;
  for (const std::string_view piece : pieces) message += piece;
  FailAt(*file, line, message);
}

const TiledElement* TiledElement::FindChild(std::string_view wanted) const {
  const auto found = std::ranges::find(children, wanted, &TiledElement::name);
  return found != children.end() ? &*found : nullptr;
}

const std::string* TiledElement::Find(std::string_view key) const {
  for (const auto& [known, value] : attributes) {
    if (known == key) return &value;
  }
  return nullptr;
}

std::string TiledElement::GetText(std::string_view key, std::string_view fallback) const {
  const std::string* value = Find(key);
  return value != nullptr ? *value : std::string(fallback);
}

double TiledElement::GetNumber(std::string_view key, double fallback) const {
  const std::string* value = Find(key);
  if (value == nullptr) return fallback;
  const std::optional<double> number = ParseTiledNumber(*value);
  if (!number || std::abs(*number) > kFurthest)
    Fail({"the ", name, "'s ", key, " must be a number within a billion of 0, not ", Quote(*value)});
  return *number;
}

int TiledElement::GetInt(std::string_view key, int least, int most, std::optional<int> fallback) const {
  const std::string* value = Find(key);
  if (value == nullptr && fallback) return *fallback;
  if (value == nullptr) Fail({"the ", name, " has no ", key});
  const std::optional<double> number = ParseTiledNumber(*value);
  if (!number || *number < least || *number > most || *number != std::floor(*number)) {
    Fail({"the ", name, "'s ", key, " must be a whole number from ", std::to_string(least), " to ",
          std::to_string(most), ", not ", Quote(*value)});
  }
  return static_cast<int>(*number);
}

std::uint32_t TiledElement::GetID(std::string_view key) const {
  const std::string value = GetText(key, "0");
  std::uint32_t id = 0;
  const auto [end, failure] = std::from_chars(value.data(), value.data() + value.size(), id);
  if (failure != std::errc() || end != value.data() + value.size())
    Fail({"the ", name, "'s ", key, " must be a whole number of 32 bits, not ", Quote(value)});
  return id;
}

bool TiledElement::GetFlag(std::string_view key, bool fallback) const {
  return Find(key) != nullptr ? GetChoice(key, {"0", "1", "false", "true"}) % 2 == 1 : fallback;
}

std::optional<glm::vec4> TiledElement::GetColor(std::string_view key) const {
  const std::string value = GetText(key);
  if (value.empty()) return std::nullopt;
  const std::string_view digits = std::string_view(value).substr(value[0] == '#' ? 1 : 0);
  std::uint32_t bits = 0;
  if ((digits.size() != 6 && digits.size() != 8) ||
      std::from_chars(digits.data(), digits.data() + digits.size(), bits, 16).ptr !=
          digits.data() + digits.size())
    Fail({"the ", name, "'s ", key, " must be a colour such as #80ff40, not ", Quote(value)});
  return glm::vec4(bits >> 16 & 255, bits >> 8 & 255, bits & 255, digits.size() == 8 ? bits >> 24 : 255) /
         255.0f;
}

int TiledElement::GetChoice(std::string_view key, std::initializer_list<std::string_view> choices) const {
  const std::string value = GetText(key, *choices.begin());
  const auto* found = std::ranges::find(choices, value);
  if (found == choices.end())
    Fail({"the ", name, "'s ", key, " cannot be ", Quote(value), SuggestName(value, choices)});
  return static_cast<int>(found - choices.begin());
}

std::string TiledElement::Resolve(std::string_view path) const {
  std::string plain(path);
  std::ranges::replace(plain, '\\', '/');
  return plain.empty()
             ? plain
             : PathToUtf8((PathFromUtf8(*file).parent_path() / PathFromUtf8(plain)).lexically_normal());
}

std::optional<double> ParseTiledNumber(std::string_view text) {
  double number = 0.0;
  const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (failure != std::errc() || end != text.data() + text.size() || !std::isfinite(number))
    return std::nullopt;
  return number;
}

TiledElement ParseTiledFile(std::string_view bytes, const std::string& path) {
  TiledElement root{std::make_shared<const std::string>(path)};
  std::string unpacked;
  if (bytes.starts_with("\x1f\x8b")) {
    try {
      bytes = unpacked = Inflate(bytes, TiledMap::kMaxUnpackedBytes);
    } catch (const Error& error) {
      root.Fail({"the file ", error.what()});
    }
  }
  // Past any byte-order mark, in UTF-8 or UTF-16.
  const std::size_t first = bytes.find_first_not_of(std::string_view(" \t\r\n\0\xef\xbb\xbf\xfe\xff", 10));
  if (first == std::string_view::npos) root.Fail({"the file is empty"});
  bytes[first] == '<' ? ParseTiledXml(bytes, root) : ParseTiledJson(bytes, root);
  return root;
}

}  // namespace tumbler::detail
