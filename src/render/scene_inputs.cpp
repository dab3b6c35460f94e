#include "scene_inputs.hpp"

#include <tumbler/scene/labels.hpp>

namespace tumbler::detail {

std::optional<Placement> SceneInputs::Place(EntityID entity) const {
  const PoseTracker::Entry& entry = m_poses.Get(entity.GetSlot());
  if (entry.entity != entity) return std::nullopt;
  return Placement{m_poses.GetPose(entry), entry.mask};
}

Picture SceneInputs::FindPicture(const std::string& name, ColorSpace space) {
  if (name.empty()) return {};
  if (name == m_lastAsked.first && space == m_lastAsked.second) return m_lastFound;
  m_lastAsked = {name, space};
  const TextureID id = m_textures.Load(library, name, space);
  SDL_GPUTexture* texture = m_textures.Use(id);
  if (texture == nullptr) {
    const bool isBroken = m_textures.GetState(id) == TextureState::Failed;
    return m_lastFound = {.isLoading = !isBroken, .isBroken = isBroken};
  }
  if (m_textures.GetKind(id) == Image::Kind::Flat)
    return m_lastFound = {.texture = texture, .version = {id, m_textures.GetRevision(id)}};
  device.Report(name + " is not a flat image");
  return m_lastFound = {.isBroken = true};
}

void SceneInputs::Report(EntityID entity, std::string_view cause) const {
  device.Report(NameForError(world, entity).append(": ").append(cause));
}

}  // namespace tumbler::detail
