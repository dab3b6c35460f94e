#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <string>

#include <tumbler/audio/audio_engine.hpp>

namespace tumbler::detail {

/// A loaded sound: either its samples, or the bytes of a file to stream.
struct SoundClip {
  std::string name;
  Sound sound;
  std::size_t frameCount = 0;
  std::shared_ptr<const std::string> encoded{};
  bool isAdded = false;
  bool isDamaged = false;  ///< Streaming it has failed part of the way through.
};

/// An engine's sounds by name, each read when it is first asked for.
class SoundBank {
 public:
  explicit SoundBank(float streamAboveSeconds);
  ~SoundBank();

  void SetAssets(const AssetLibrary& library);
  void Add(const std::string& name, Sound sound);
  /// Throws Error for a bad file the first time, and from then on is null without asking the disk.
  [[nodiscard]] std::shared_ptr<SoundClip> Get(const std::string& name);
  void UnloadUnused();
  void Measure(AudioStats& statistics) const;

 private:
  float m_streamAboveSeconds;
  std::unique_ptr<AssetLibrary> m_library;
  std::map<std::string, std::shared_ptr<SoundClip>> m_clips;
};

}  // namespace tumbler::detail
