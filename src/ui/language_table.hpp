#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include <tumbler/assets/asset_library.hpp>

namespace tumbler::detail {

/// The texts of one language.
struct LanguageTable {
  /// By plural form, or by "=" and an exact count. There is always an "other".
  using Forms = std::map<std::string, std::string, std::less<>>;

  /// Throws Error with "file:line: cause".
  [[nodiscard]] static LanguageTable Parse(std::string json, std::string_view file);

  /// What `later` has replaces what this has.
  void Merge(LanguageTable later);

  std::string name{};  ///< Empty unless the table gives one.
  std::map<std::string, Forms, std::less<>> texts{};
};

struct LanguageFile {
  std::string code;
  std::string path;
};

/// The code that a table's file is named for: "pt-BR" for "lang/pt_BR.items.json". Empty if it is no table.
[[nodiscard]] std::string GetLanguageOfFile(const std::string& path);

/// The tables in the folder of `table`, on disk and in every mount, in the order in which they are merged.
[[nodiscard]] std::vector<LanguageFile> ListLanguageFiles(const AssetLibrary& library,
                                                          const std::string& table);

}  // namespace tumbler::detail
