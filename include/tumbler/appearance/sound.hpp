#pragma once

#include <cstdint>
#include <string>

#include <glm/vec3.hpp>

#include <tumbler/ecs/entity_id.hpp>
#include <tumbler/ecs/system.hpp>

namespace tumbler {

/// Each has a volume of its own. Music and Interface are outside the world: they get no reverb, and go on
/// while it is paused.
enum class SoundGroup { Effects, Ambience, Dialogue, Music, Interface };

/// One playing of a sound by an AudioEngine, which never gives out the same handle twice.
enum class SoundHandle : std::uint64_t { None = 0 };

inline constexpr float kMaxSoundVolume = 4.0f;
inline constexpr float kMinSoundPitch = 0.0625f;
inline constexpr float kMaxSoundPitch = 8.0f;

/// A sound that follows its entity, and ends with it.
struct AudioSourceComponent {
  std::string soundFile{};  ///< WAV, Ogg or FLAC.
  float volume = 1.0f;      ///< Multiplies the samples.
  float pitch = 1.0f;       ///< Multiplies the speed: 2 is an octave up.
  bool loop = false;
  bool is3D = true;           ///< Otherwise its channels are heard as they are, wherever it is.
  float minDistance = 1.0f;   ///< At full volume within this, and 6 dB quieter for each doubling beyond.
  float maxDistance = 50.0f;  ///< Silent from here on, after a fade over the last quarter of the range.
  bool playOnAwake = true;
  SoundGroup group = SoundGroup::Effects;
  int priority = 0;  ///< When voices run out, a higher one wins, however quiet it is.

  std::uint32_t playCount = 0;  ///< Each change starts the sound again, from `time`.
  bool isStopped = false;
  /// Seconds of the file played so far, loops included, as SoundClockSystem counts them. Write it to seek.
  double time = 0.0;

  /// Written by AudioUpdateSystem. It is neither saved nor hashed, so the simulation must not read it.
  SoundHandle audioSourceHandle = SoundHandle::None;

  /// Starts from the beginning, even if it is playing.
  void Play() {
    ++playCount;
    isStopped = false;
    time = 0.0;
  }
  void Stop() { isStopped = true; }
  /// True from the start until Stop, even past the end of the file, which the simulation never reads.
  [[nodiscard]] bool IsStarted() const { return !isStopped && (playOnAwake || playCount != 0); }
};

/// The player's ears. The first active one counts; with none, the first active Camera does.
struct AudioListenerComponent {
  bool isActive = true;
  float volumeScale = 1.0f;  ///< Multiplies everything that is heard.
};

/// Reverb for a listener near the entity. Where zones overlap, the smaller comes first.
struct AudioReverbZoneComponent {
  enum class Preset { Generic, Room, Hall, Cave, Arena, Forest, Underwater };

  static constexpr float kMinDecayTime = 0.1f;
  static constexpr float kMaxDecayTime = 20.0f;

  float innerRadius = 5.0f;         ///< Full within this.
  float outerRadius = 15.0f;        ///< None beyond this.
  Preset preset = Preset::Generic;  ///< The tone and the early echoes, but not the length.
  float decayTime = 1.5f;           ///< Seconds for the tail to drop 60 dB.
};

/// Send it to play a sound once. It is for presentation alone: it is no part of the state, so tick systems
/// must not read it, and frame systems may send it.
struct SoundEvent {
  std::string soundFile{};
  glm::vec3 position{0.0f};
  float volume = 1.0f;
  float pitch = 1.0f;
  bool is3D = true;
  float minDistance = 1.0f;
  float maxDistance = 50.0f;
  SoundGroup group = SoundGroup::Effects;
  int priority = 0;
  EntityID follows{};  ///< While this entity has a Transform, the sound is there and not at `position`.
};

/// A resource with the player's volume settings. It is no part of the state, so a menu may write it, and a
/// load leaves it alone.
struct AudioVolumes {
  float master = 1.0f;
  float effects = 1.0f;
  float ambience = 1.0f;
  float dialogue = 1.0f;
  float music = 1.0f;
  float ui = 1.0f;  ///< For SoundGroup::Interface. Windows has a macro named "interface".
};

/// A tick system that advances the `time` of each started, active source. That is how a load or a seek
/// finds music at the right bar, and leaves finished sounds finished.
class SoundClockSystem final : public ISystem {
 public:
  void Update(World& world, float deltaTime) override;
  [[nodiscard]] const char* GetName() const override { return "SoundClockSystem"; }
};

}  // namespace tumbler
