#include "unicode.hpp"

#include <unicode/ustring.h>
#include <unicode/utf16.h>

#include <limits>

#include <tumbler/ecs/error.hpp>

namespace tumbler::detail {

constexpr UChar32 kReplacementCharacter = 0xFFFD;
constexpr std::size_t kMostBytesInUnit = 3;

void RequireIcuSuccess(UErrorCode status, std::string_view task) {
  if (U_FAILURE(status) != 0) Fail({"ICU could not ", task, ": ", u_errorName(status)});
}

std::u16string ToUtf16(std::string_view text) {
  if (text.size() > std::numeric_limits<std::int32_t>::max() / kMostBytesInUnit)
    Fail({"a text of ", std::to_string(text.size()), " bytes is too long to show"});
  std::u16string units(text.size(), u'\0');
  const auto size = static_cast<std::int32_t>(text.size());
  std::int32_t length = 0;
  UErrorCode status = U_ZERO_ERROR;
  u_strFromUTF8WithSub(units.data(), size, &length, text.data(), static_cast<std::int32_t>(text.size()),
                       kReplacementCharacter, nullptr, &status);
  RequireIcuSuccess(status, "decode a text");
  units.resize(static_cast<std::size_t>(length));
  return units;
}

std::string ToUtf8(std::u16string_view text) {
  std::string bytes(text.size() * kMostBytesInUnit, '\0');
  std::int32_t length = 0;
  UErrorCode status = U_ZERO_ERROR;
  u_strToUTF8(bytes.data(), static_cast<std::int32_t>(bytes.size()), &length, text.data(),
              static_cast<std::int32_t>(text.size()), &status);
  RequireIcuSuccess(status, "encode a text");
  bytes.resize(static_cast<std::size_t>(length));
  return bytes;
}

UChar32 TakeCodePoint(std::u16string_view text, std::size_t& at) {
  UChar32 letter = 0;
  U16_NEXT(text, at, text.size(), letter);
  return letter;
}

}  // namespace tumbler::detail
