#pragma once

#include <map>
#include <string>
#include <tuple>

#include <tumbler/assets/asset_library.hpp>

#include "scene/shared/error_log.hpp"
#include "widget_node.hpp"

namespace tumbler::detail {

/// Keeps shaped text while it is in use, and the sizes of images. A file that cannot be read is tried once.
class WidgetAssets {
 public:
  WidgetAssets(FontSystem& fonts, ErrorLog& errors) : m_fonts(fonts), m_errors(errors) {}

  /// Drops the text that has gone unused since the call before, or all of it if `textRevision` is new.
  void Begin(const World& world, std::uint64_t textRevision);

  /// Good until the next Begin. The style's font is ignored for the label's.
  const TextLayout& Shape(const WidgetNode& node, TextStyle style);
  /// In texels; 0 if it cannot be read, which the renderer reports.
  glm::vec2 MeasureImage(const std::string& texture);

 private:
  struct Shaped {
    TextLayout layout{};
    bool isUsed = true;
  };

  [[nodiscard]] const AssetLibrary& GetLibrary() const;

  FontSystem& m_fonts;
  ErrorLog& m_errors;
  const World* m_world = nullptr;
  AssetLibrary m_builtIns;  ///< For a world that has no library.
  std::uint64_t m_textRevision = 0;
  std::map<std::tuple<std::string, FontID, float, TextAlignment, float>, Shaped> m_texts;
  std::map<std::string, FontID> m_fontsByPath{{"", FontID::Default}};
  std::map<std::string, glm::vec2> m_imageSizes;
};

}  // namespace tumbler::detail
