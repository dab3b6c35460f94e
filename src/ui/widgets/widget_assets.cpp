#include "widget_assets.hpp"

namespace tumbler::detail {

void WidgetAssets::Begin(const World& world, std::uint64_t textRevision) {
  m_world = &world;
  if (std::exchange(m_textRevision, textRevision) != textRevision) m_texts.clear();
  std::erase_if(m_texts, [](const auto& entry) { return !entry.second.isUsed; });
  for (auto& entry : m_texts) entry.second.isUsed = false;
}

const AssetLibrary& WidgetAssets::GetLibrary() const {
  const auto* library = m_world->TryGetResource<AssetLibrary>();
  return library != nullptr ? *library : m_builtIns;
}

const TextLayout& WidgetAssets::Shape(const WidgetNode& node, TextStyle style) {
  const std::string& path = node.label->font;
  const auto font = m_fontsByPath.try_emplace(path, FontID::Default);
  if (font.second)
    m_errors.Try(*m_world, node.key.entity,
                 [&] { font.first->second = m_fonts.LoadFont(GetLibrary(), path); });
  style.font = font.first->second;

  const auto text = m_texts.try_emplace({node.text, style.font, style.size, style.alignment, style.maxWidth});
  Shaped& shaped = text.first->second;
  if (text.second) m_errors.Try(*m_world, {}, [&] { shaped.layout = m_fonts.Layout(node.text, style); });
  shaped.isUsed = true;
  return shaped.layout;
}

glm::vec2 WidgetAssets::MeasureImage(const std::string& texture) {
  const auto [entry, isNew] = m_imageSizes.try_emplace(texture, 0.0f);
  if (!isNew || texture.empty()) return entry->second;
  try {
    const Image image = ReadImage(GetLibrary(), texture);
    return entry->second = glm::vec2(image.width, image.height);
  } catch (const Error&) {
    return entry->second;
  }
}

}  // namespace tumbler::detail
