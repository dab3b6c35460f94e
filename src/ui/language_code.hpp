#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <tumbler/ui/localization_system.hpp>

namespace tumbler::detail {

/// "pt-BR" for "PT_br.UTF-8". Empty if the text is not shaped like a language's code.
[[nodiscard]] std::string NormaliseLanguageCode(std::string_view text);

/// With the name that the language has for itself, or else with its code as its name.
[[nodiscard]] Language DescribeLanguage(const std::string& code);

/// Those of `offered` that a reader of `code` understands, the best first.
[[nodiscard]] std::vector<std::string> MatchLanguages(const std::string& code,
                                                      std::span<const Language> offered);

}  // namespace tumbler::detail
