#pragma once

#include <unicode/unum.h>
#include <unicode/upluralrules.h>

#include <string>

#include "unicode.hpp"

namespace tumbler::detail {

/// How one language counts, by the Unicode CLDR.
class NumberRules {
 public:
  explicit NumberRules(const std::string& code);

  /// To the three decimals that Format shows, so that "1" never comes with the plural of 1.0001.
  [[nodiscard]] static double Round(double count);
  /// "zero", "one", "two", "few", "many" or "other".
  [[nodiscard]] std::string GetPluralForm(double count) const;
  [[nodiscard]] std::string Format(double count) const;

 private:
  IcuPointer<UPluralRules> m_plurals{nullptr, uplrules_close};
  IcuPointer<UNumberFormat> m_format{nullptr, unum_close};
};

}  // namespace tumbler::detail
