#include "number_rules.hpp"

#include <array>
#include <cmath>

namespace tumbler::detail {

NumberRules::NumberRules(const std::string& code) {
  UErrorCode status = U_ZERO_ERROR;
  m_plurals.reset(uplrules_open(code.c_str(), &status));
  m_format.reset(unum_open(UNUM_DECIMAL, nullptr, 0, code.c_str(), nullptr, &status));
  RequireIcuSuccess(status, "find how \"" + code + "\" counts");
}

double NumberRules::Round(double count) {
  constexpr double kThousandths = 1000.0;
  constexpr double kTooLargeForDecimals = 1e12;
  // Adding zero turns a negative zero into a plain one.
  return std::abs(count) < kTooLargeForDecimals ? std::round(count * kThousandths) / kThousandths + 0.0
                                                : count;
}

std::string NumberRules::GetPluralForm(double count) const {
  constexpr std::int32_t kCapacity = 16;
  std::array<char16_t, kCapacity> form{};
  UErrorCode status = U_ZERO_ERROR;
  uplrules_select(m_plurals.get(), count, form.data(), kCapacity - 1, &status);
  RequireIcuSuccess(status, "choose a plural form");
  return ToUtf8(form.data());
}

std::string NumberRules::Format(double count) const {
  constexpr std::int32_t kCapacity = 1024;  // The largest double has 309 digits, and marks between them.
  std::array<char16_t, kCapacity> digits{};
  UErrorCode status = U_ZERO_ERROR;
  unum_formatDouble(m_format.get(), count, digits.data(), kCapacity - 1, nullptr, &status);
  RequireIcuSuccess(status, "write a number");
  return ToUtf8(digits.data());
}

}  // namespace tumbler::detail
