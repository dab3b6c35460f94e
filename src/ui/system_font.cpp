#include "system_font.hpp"

#include <unicode/uchar.h>

namespace tumbler::detail {

std::vector<std::string> ListDefaultFontNames() {
  return {"DejaVuSans.ttf", "Helvetica.ttc", "segoeui.ttf", "NotoSans-Regular.ttf",
          "LiberationSans-Regular.ttf"};
}

std::vector<std::string> ListFallbackFontNames(UChar32 letter, UScriptCode script) {
  std::vector<std::string> names;
  const auto add = [&names](const std::vector<std::string>& more) {
    names.insert(names.end(), more.begin(), more.end());
  };
  const int width = u_getIntPropertyValue(letter, UCHAR_EAST_ASIAN_WIDTH);
  if (width == U_EA_WIDE || width == U_EA_FULLWIDTH || width == U_EA_HALFWIDTH || script == USCRIPT_HANGUL)
    add({"NotoSansCJK-Regular.ttc", "YuGothR.ttc", "msyh.ttc", "malgun.ttf"});
  if (const char* scriptName = uscript_getName(script)) {
    std::string name = std::string("NotoSans").append(scriptName).append("-Regular.ttf");
    std::erase(name, '_');
    names.push_back(std::move(name));
  }
  add(ListDefaultFontNames());
  add({"NotoSansSymbols-Regular.ttf", "NotoSansSymbols2-Regular.ttf", "Nirmala.ttf", "LeelawUI.ttf",
       "seguisym.ttf", "Arial Unicode.ttf"});
  return names;
}

std::optional<std::filesystem::path> FindSystemFont(const std::string& name) {
  for (const char* folder :
       {"/usr/share/fonts/truetype/dejavu", "/usr/share/fonts/dejavu-sans-fonts", "/usr/share/fonts/TTF",
        "/usr/share/fonts/truetype", "/usr/share/fonts/truetype/noto", "/usr/share/fonts/opentype/noto",
        "/usr/share/fonts/noto", "/usr/share/fonts/noto-cjk", "/usr/share/fonts/google-noto",
        "/usr/share/fonts/google-noto-sans-cjk-fonts", "/usr/share/fonts/truetype/liberation",
        "/usr/share/fonts/liberation", "/usr/share/fonts/liberation-sans-fonts", "/System/Library/Fonts",
        "/System/Library/Fonts/Supplemental", "C:/Windows/Fonts"}) {
    std::error_code ignored;
    std::filesystem::path path = std::filesystem::path(folder) / name;
    if (std::filesystem::is_regular_file(path, ignored)) return path;
  }
  return std::nullopt;
}

}  // namespace tumbler::detail
