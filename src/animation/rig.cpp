#include "rig.hpp"

#include <algorithm>

#include <tumbler/appearance/mesh_renderer.hpp>
#include <tumbler/reflect/file.hpp>

namespace tumbler::detail {

Rig::Rig(const AssetLibrary& library, int meshIndex, std::span<const std::string> clipFiles)
    : Skeleton(library.GetModel(meshIndex)) {
  for (const AnimationClip& clip : GetModel().clips) m_clips.try_emplace(clip.name, clip, GetModel(), *this);
  for (const std::string& file : clipFiles) {
    const Model& source = library.GetModel(file);
    for (const AnimationClip& clip : source.clips) {
      const SampledClip bound(clip, source, *this);
      if (bound.IsEmpty() && !clip.channels.empty())
        Fail({file, ": the clip \"", clip.name, "\" moves no bone that the model has by that name"});
      m_clips.emplace(clip.name, bound);
      if (source.clips.size() == 1) m_clips.emplace(PathToUtf8(PathFromUtf8(file).stem()), bound);
    }
  }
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
  auto entry = std::ranges::find(entries, clipFiles, &Entry::clipFiles);
  if (entry == entries.end()) {
    entry = entries.insert(entry, Entry{clipFiles, nullptr, {}});
    try {
      entry->rig = std::make_unique<Rig>(*library, model->meshIndex, clipFiles);
    } catch (const Error& error) {
      entry->failure = error.what();
    }
  }
  if (entry->rig == nullptr) throw Error(entry->failure);
  return *entry->rig;
}

}  // namespace tumbler::detail
