#pragma once

#include <unicode/uscript.h>

#include <map>

#include "font.hpp"

namespace tumbler::detail {

/// The fonts that a program has loaded, and those of the system, which are read when first needed.
class FontSet {
 public:
  FontID Add(std::unique_ptr<Font> font);
  /// Throws Error if it is unknown, or is the default and the system has none.
  Font& Get(FontID id);
  /// Throws as Get.
  void SetFallbacks(std::vector<FontID> ids);

  /// The first font that has all of a letter and its marks, or else the letter, or else `own`.
  Font& Choose(Font& own, std::u16string_view cluster, UScriptCode script);

 private:
  Font* FindWith(Font& own, std::u16string_view letters, UScriptCode script);
  /// Null if the system lacks the file or it is no usable font.
  Font* GetSystemFont(const std::string& name);

  std::vector<std::unique_ptr<Font>> m_added;
  std::vector<FontID> m_fallbacks;
  std::map<std::string, std::unique_ptr<Font>> m_system;
  Font* m_default = nullptr;
};

}  // namespace tumbler::detail
