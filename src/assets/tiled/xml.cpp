#include <pugixml.hpp>

#include <algorithm>

#include "element.hpp"
#include "reflect/shared/source_text.hpp"

namespace tumbler::detail {
namespace {

class XmlCopier {
 public:
  explicit XmlCopier(std::string_view bytes) : m_bytes(bytes) {}

  /// Offsets must not go back.
  std::uint32_t GetLine(std::ptrdiff_t offset) {
    const std::size_t end = std::clamp(static_cast<std::size_t>(offset), m_counted, m_bytes.size());
    m_line +=
        static_cast<std::uint32_t>(std::ranges::count(m_bytes.substr(m_counted, end - m_counted), '\n'));
    m_counted = end;
    return m_line;
  }

  void Copy(const pugi::xml_node& node, TiledElement& element, int depth) {
    constexpr int kMaxDepth = 128;
    element.line = GetLine(node.offset_debug());
    if (depth > kMaxDepth) element.Fail({"elements lie more than 128 deep"});
    element.name = node.name();
    for (const pugi::xml_attribute& attribute : node.attributes())
      RequireText(element, element.attributes.emplace_back(attribute.name(), attribute.value()).second);
    for (const pugi::xml_node& child : node.children()) {
      if (child.type() != pugi::node_element) element.text += child.value();
      if (child.type() == pugi::node_element)
        Copy(child, element.children.emplace_back(TiledElement{element.file}), depth + 1);
    }
    RequireText(element, element.text);
  }

 private:
  static void RequireText(const TiledElement& element, std::string_view text) {
    if (FindInvalidUtf8(text) != std::string_view::npos) element.Fail({"the text is not valid UTF-8"});
  }

  std::string_view m_bytes;
  std::size_t m_counted = 0;
  std::uint32_t m_line = 1;
};

}  // namespace

void ParseTiledXml(std::string_view bytes, TiledElement& root) {
  pugi::xml_document document;
  const pugi::xml_parse_result result = document.load_buffer(bytes.data(), bytes.size());
  XmlCopier copier(bytes);
  if (!result) {
    root.line = copier.GetLine(result.offset);
    root.Fail({"the XML is malformed: ", result.description()});
  }
  copier.Copy(document.document_element(), root, 0);
}

}  // namespace tumbler::detail
