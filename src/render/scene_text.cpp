#include "scene_text.hpp"
#include "ui/shared/alignment.hpp"

#include <glm/ext/matrix_transform.hpp>

namespace tumbler::detail {
namespace {

/// A font that cannot be read is reported, and the default takes its place.
TextLayout LayOut(const Text3DComponent& text, TextStyle style, const AssetLibrary& library,
                  FontSystem& fonts, Device& device) {
  TextLayout layout;
  device.Try([&] { style.font = text.font.empty() ? FontID::Default : fonts.LoadFont(library, text.font); });
  device.Try([&] { layout = fonts.Layout(text.text, style); });
  return layout;
}

}  // namespace

void PlacedText::AddTo(DrawList& list, const RenderView& view) const {
  glm::mat4 placement(faceCamera ? view.axes : axes);
  placement[3] = glm::vec4(position, 1.0f);
  placement = glm::scale(placement, scale * glm::vec3(1.0f, -1.0f, 1.0f));
  list.AddText(*layout, glm::translate(placement, glm::vec3(-anchor, 0.0f)), color);
}

void SceneText::Update(const World& world, const FrameMoment& moment, const AssetLibrary& library,
                       FontSystem& fonts, Device& device) {
  ++m_frame;
  m_poses.Update(world, moment, m_ignored);
  m_ignored.Clear();
  m_placed.clear();
  world.GetEntitiesWith<Text3DComponent>().each([&](EntityID entity, const Text3DComponent& text) {
    const PoseTracker::Entry& tracked = m_poses.Get(entity.GetSlot());
    if (!tracked.entity || text.text.empty() || !(text.size > 0.0f)) return;
    const TextStyle style{.size = text.size, .alignment = text.alignment, .maxWidth = text.maxWidth};
    Entry& entry = m_entries[entity];
    if (entry.text != text.text || entry.font != text.font || entry.style != style)
      entry = {text.text, text.font, style, LayOut(text, style, library, fonts, device)};
    entry.frame = m_frame;

    const BonePose pose = m_poses.GetPose(tracked);
    m_placed.push_back({&entry.layout, pose.position, glm::mat3_cast(pose.rotation), pose.scale,
                        entry.layout.size * glm::vec2(GetShareLeftOfAnchor(text.alignment), 0.5f), text.color,
                        tracked.mask, text.faceCamera});
  });
  std::erase_if(m_entries, [this](const auto& entry) { return entry.second.frame != m_frame; });
}

}  // namespace tumbler::detail
