#include "sound_bank.hpp"

#include <tumbler/assets/asset_library.hpp>

namespace tumbler::detail {

SoundBank::SoundBank(float streamAboveSeconds)
    : m_streamAboveSeconds(streamAboveSeconds), m_library(std::make_unique<AssetLibrary>()) {}

SoundBank::~SoundBank() = default;

void SoundBank::SetAssets(const AssetLibrary& library) { *m_library = library; }

void SoundBank::Add(const std::string& name, Sound sound) {
  try {
    sound.format.Verify();
    if (sound.GetFrameCount() == 0) Fail({"the sound has no samples"});
    if (sound.samples.size() > Sound::kMaxSamples) Fail({"the sound is too long"});
  } catch (const Error& error) {
    Fail({"AddSound \"", name, "\": ", error.what()});
  }
  const std::size_t frames = sound.GetFrameCount();
  sound.samples.resize(frames * static_cast<std::size_t>(sound.format.channels));
  m_clips[name] = std::make_shared<SoundClip>(SoundClip{name, std::move(sound), frames, nullptr, true});
}

std::shared_ptr<SoundClip> SoundBank::Get(const std::string& name) {
  const auto [entry, isNew] = m_clips.try_emplace(name);
  std::shared_ptr<SoundClip>& clip = entry->second;
  if (!isNew) return clip != nullptr && !clip->isDamaged ? clip : nullptr;

  auto bytes = std::make_shared<const std::string>(m_library->ReadBytes(name));
  SoundStream stream(name, bytes);
  SoundClip loaded{name, {stream.GetFormat()}, stream.GetFrameCount()};
  const double seconds = static_cast<double>(loaded.frameCount) / loaded.sound.format.sampleRate;
  if (seconds > m_streamAboveSeconds || loaded.frameCount > Sound::kMaxSamples / 2) {
    loaded.encoded = std::move(bytes);
  } else {
    loaded.sound = stream.ReadWhole();
  }
  return clip = std::make_shared<SoundClip>(std::move(loaded));
}

void SoundBank::UnloadUnused() {
  std::erase_if(m_clips, [](const auto& entry) {
    return entry.second == nullptr || (entry.second.use_count() == 1 && !entry.second->isAdded);
  });
}

void SoundBank::Measure(AudioStats& statistics) const {
  for (const auto& [name, clip] : m_clips) {
    if (clip == nullptr) continue;
    statistics.decodedBytes += clip->sound.samples.size() * sizeof(std::int16_t);
    if (clip->encoded != nullptr) statistics.encodedBytes += clip->encoded->size();
  }
}

}  // namespace tumbler::detail
