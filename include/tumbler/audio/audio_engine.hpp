#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <span>
#include <string>

#include <glm/gtc/quaternion.hpp>
#include <glm/vec3.hpp>

#include <tumbler/appearance/sound.hpp>
#include <tumbler/assets/sound.hpp>

// <windows.h> turns PlaySound into PlaySoundA or PlaySoundW.
#pragma push_macro("PlaySound")
#undef PlaySound

namespace tumbler {

struct AudioOptions {
  static constexpr int kMaxVoices = 1024;

  /// Memory needs no sound card, and its time passes only in AudioEngine::Mix.
  enum class Output { Device, Memory };

  Output output = Output::Device;
  std::string deviceName{};  ///< Empty for the system's choice.
  int sampleRate = 48'000;   ///< Of Memory, from 8,000 to 192,000. A device keeps its own.
  int voices = 64;           ///< How many sounds are mixed at once. The rest keep time in silence.
  /// A longer file is decoded as it plays, and not whole.
  float streamAboveSeconds = 10.0f;
};

/// How one sound is played. AudioSourceComponent describes the fields.
struct SoundOptions {
  float volume = 1.0f;
  float pitch = 1.0f;
  bool loop = false;
  bool is3D = false;
  glm::vec3 position{0.0f};
  glm::vec3 velocity{0.0f};  ///< For the Doppler effect alone: it moves nothing.
  float minDistance = 1.0f;
  float maxDistance = 50.0f;
  SoundGroup group = SoundGroup::Effects;
  int priority = 0;
};

struct SoundListener {
  glm::vec3 position{0.0f};
  glm::quat rotation{1.0f, 0.0f, 0.0f, 0.0f};
  glm::vec3 velocity{0.0f};
  float volume = 1.0f;
};

struct SoundReverb {
  AudioReverbZoneComponent::Preset preset = AudioReverbZoneComponent::Preset::Generic;
  float decayTime = 1.5f;
  float level = 1.0f;  ///< From 0 to 1.
};

struct AudioStats {
  std::size_t sounds = 0;        ///< Playing or paused, with a voice or without.
  std::size_t voices = 0;        ///< Those of them that are being mixed.
  std::size_t decodedBytes = 0;  ///< Of the sounds that are kept whole.
  std::size_t encodedBytes = 0;  ///< Of the files that are streamed.
};

/// Loads and mixes sounds. It belongs to one thread at a time, and shares nothing with any other engine.
///
/// A bad file, a bad number and a missing sound card each give one message, and silence. A call with the
/// handle of a sound that has ended does nothing.
class AudioEngine {
 public:
  static constexpr float kSpeedOfSound = 343.0f;

  AudioEngine() : AudioEngine(AudioOptions{}) {}
  /// Throws Error if a setting is out of range. The output is opened when it is first needed.
  explicit AudioEngine(const AudioOptions& options);
  AudioEngine(const AudioEngine&) = delete;
  AudioEngine& operator=(const AudioEngine&) = delete;
  ~AudioEngine();

  /// Opens the output now, if that has not been tried, and says whether there is one.
  bool Open();
  /// It is given each message once. By default they go to stderr.
  void SetErrorHandler(std::function<void(const std::string&)> handler);

  /// Files are read through this library's mounts. AudioUpdateSystem sets it to the world's.
  void SetAssets(const AssetLibrary& library);
  /// Gives samples a name to be played by, in place of any file. Throws Error for none, or a bad format.
  void AddSound(const std::string& name, Sound sound);
  /// Loads a file now, so that playing it will not stall a frame. False if it cannot be used.
  bool Preload(const std::string& name);
  /// Frees the files that are not playing, and forgets which were bad. They are read again when needed.
  void UnloadUnused();

  /// Starts a file or an added sound, `start` seconds in. None if it cannot be used or would be over.
  SoundHandle PlaySound(const std::string& name, const SoundOptions& options = {}, double start = 0.0);
#ifdef _WIN32
  SoundHandle PlaySoundA(const std::string& name, const SoundOptions& options = {}, double start = 0.0) {
    return PlaySound(name, options, start);
  }
  SoundHandle PlaySoundW(const std::string& name, const SoundOptions& options = {}, double start = 0.0) {
    return PlaySound(name, options, start);
  }
#endif
  /// With a fade of some milliseconds, so that it does not click.
  void StopSound(SoundHandle sound);
  void StopAllSounds();
  /// True until it ends or is stopped, even while it is paused or has no voice.
  [[nodiscard]] bool IsPlaying(SoundHandle sound) const;

  // These are heard from the next Update or Mix.

  void ChangeSound(SoundHandle sound, const SoundOptions& options);
  void SetPaused(SoundHandle sound, bool isPaused);
  /// Pauses every group but Music and Interface.
  void SetWorldPaused(bool isPaused);
  void SetListener(const SoundListener& listener);
  /// The two with the highest levels are heard.
  void SetReverbs(std::span<const SoundReverb> reverbs);
  void SetVolumes(const AudioVolumes& volumes);
  [[nodiscard]] const AudioVolumes& GetVolumes() const;
  /// Subtracts `offset` from the position of the listener and of every sound.
  void ShiftOrigin(glm::vec3 offset);

  /// Feeds streams and hands out voices. Call it once a frame, unless an AudioUpdateSystem does.
  void Update(float deltaTime);
  /// The next frames, in stereo. Throws Error unless the output is Memory.
  [[nodiscard]] Sound Mix(std::size_t frames);

  [[nodiscard]] AudioStats GetStats() const;

 private:
  friend struct NativeAudio;
  struct State;

  std::unique_ptr<State> m_state;
};

}  // namespace tumbler

#pragma pop_macro("PlaySound")
