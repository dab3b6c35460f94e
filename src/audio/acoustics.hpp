#pragma once

#include <tumbler/audio/audio_engine.hpp>

namespace tumbler::detail {

/// A sound as it reaches the listener. Every number is finite and within its limits.
struct HeardSound {
  float gain = 0.0f;
  float pitch = 1.0f;
  glm::vec3 place{0.0f};  ///< In the listener's own axes.
};

/// Falloff and Doppler are worked out here and not by OpenAL, since sounds with no voice need them too.
[[nodiscard]] HeardSound Hear(const SoundOptions& sound, const SoundListener& listener,
                              const AudioVolumes& volumes);

/// The name of the first field that is not finite, or null.
[[nodiscard]] const char* FindNonFiniteField(const SoundOptions& sound);
[[nodiscard]] const char* FindNonFiniteField(const SoundListener& listener);

/// Whether a group gets reverb, and pauses with the world.
[[nodiscard]] constexpr bool IsInWorld(SoundGroup group) {
  return group != SoundGroup::Music && group != SoundGroup::Interface;
}

}  // namespace tumbler::detail
