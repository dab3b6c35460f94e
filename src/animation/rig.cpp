#include "rig.hpp"

#include <algorithm>

#include <tumbler/appearance/mesh_renderer.hpp>
#include <tumbler/reflect/file.hpp>

namespace tumbler::detail {

Rig::Rig(const AssetLibrary& library, int meshIndex, std::span<const std::string> clipFiles)
    : Skeleton(library.GetModel(meshIndex)) {
  if (const std::vector<glm::vec3>& points = library.GetMesh(meshIndex).positions; !points.empty())
    m_soleHeight = std::ranges::min(points, {}, [](const glm::vec3& point) { return point.y; }).y;
  for (const AnimationClip& clip : GetModel().clips) m_clips.try_emplace(clip.name, clip, GetModel(), *this);
  for (const std::string& file : clipFiles) {
    try {
      AddClips(file, library.GetModel(file));
    } catch (const Error& error) {
      m_faults.emplace_back(error.what());
    }
  }
}

void Rig::AddClips(const std::string& file, const Model& source) {
  bool hasAny = false;
  for (const AnimationClip& clip : source.clips) {
    const SampledClip bound(clip, source, *this);
    if (bound.IsEmpty()) continue;  // Such as a camera's.
    m_clips.emplace(clip.name, bound);
    m_clips.emplace(PathToUtf8(PathFromUtf8(file).stem()), bound);
    hasAny = true;
  }
  if (!hasAny) Fail({file, ": it has no clip that moves a bone which the model has by that name"});
}

const Rig& RigCache::Get(const World& world, EntityID entity, const std::vector<std::string>& clipFiles) {
  const auto* model = world.TryGetComponent<ModelComponent>(entity);
  const auto* library = world.TryGetResource<AssetLibrary>();
  if (model == nullptr || library == nullptr)
    Fail({"it has no model to pose; give it one with the key \"model\", or SpawnModel"});
  if (m_library != *library) {
    m_entries.clear();
    m_library = *library;
  }

  std::vector<Entry>& entries = m_entries[model->meshIndex];
  for (const Entry& entry : entries) {
    if (entry.clipFiles == clipFiles) return *entry.rig;
  }
  entries.push_back({clipFiles, std::make_unique<Rig>(*library, model->meshIndex, clipFiles)});
  return *entries.back().rig;
}

}  // namespace tumbler::detail
