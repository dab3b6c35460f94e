#include "acoustics.hpp"
#include "appearance/shared/sound_pitch.hpp"

#include <algorithm>
#include <cmath>

namespace tumbler::detail {
namespace {

/// Below this the inverse law would make a sound inaudible at arm's length.
constexpr float kLeastMinDistance = 0.01f;
constexpr float kFadingShareOfRange = 0.25f;

bool AreAllFinite(glm::vec3 vector) {
  return std::isfinite(vector.x) && std::isfinite(vector.y) && std::isfinite(vector.z);
}

float LimitVolume(float volume) {
  return std::isfinite(volume) ? std::clamp(volume, 0.0f, kMaxSoundVolume) : 0.0f;
}

float GetGroupVolume(const AudioVolumes& volumes, SoundGroup group) {
  switch (group) {
    case SoundGroup::Effects:
      break;
    case SoundGroup::Ambience:
      return volumes.ambience;
    case SoundGroup::Dialogue:
      return volumes.dialogue;
    case SoundGroup::Music:
      return volumes.music;
    case SoundGroup::Interface:
      return volumes.ui;
  }
  return volumes.effects;
}

float GetFalloff(float distance, const SoundOptions& sound) {
  const float full = std::max(sound.minDistance, kLeastMinDistance);
  if (distance <= full) return 1.0f;
  if (!(distance < sound.maxDistance)) return 0.0f;
  const float fade = (sound.maxDistance - distance) / (kFadingShareOfRange * (sound.maxDistance - full));
  return full / distance * (fade < 1.0f ? fade : 1.0f);
}

/// At most an octave either way, where the true shift has no limit.
float GetDopplerShift(glm::vec3 towardsSound, glm::vec3 soundVelocity, glm::vec3 listenerVelocity) {
  constexpr float kSpeed = AudioEngine::kSpeedOfSound;
  const float shift = std::max(kSpeed + glm::dot(listenerVelocity, towardsSound), 1.0f) /
                      std::max(kSpeed + glm::dot(soundVelocity, towardsSound), 1.0f);
  return std::isnan(shift) ? 1.0f : std::clamp(shift, 0.5f, 2.0f);
}

}  // namespace

HeardSound Hear(const SoundOptions& sound, const SoundListener& listener, const AudioVolumes& volumes) {
  HeardSound heard{.pitch = LimitSoundPitch(sound.pitch)};
  if (FindNonFiniteField(sound) != nullptr) return heard;
  heard.gain = LimitVolume(LimitVolume(sound.volume) * LimitVolume(listener.volume) *
                           LimitVolume(volumes.master) * LimitVolume(GetGroupVolume(volumes, sound.group)));
  if (!sound.is3D) return heard;

  const glm::vec3 offset = sound.position - listener.position;
  const float distance = glm::length(offset);
  const glm::vec3 place = glm::conjugate(glm::normalize(listener.rotation)) * offset;
  if (!std::isfinite(distance) || !AreAllFinite(place)) return {.pitch = heard.pitch};
  heard.place = place;
  heard.gain *= GetFalloff(distance, sound);
  if (distance > 0.0f) heard.pitch *= GetDopplerShift(offset / distance, sound.velocity, listener.velocity);
  return heard;
}

const char* FindNonFiniteField(const SoundOptions& sound) {
  if (!std::isfinite(sound.volume)) return "volume";
  if (!std::isfinite(sound.pitch)) return "pitch";
  if (!sound.is3D) return nullptr;
  if (!AreAllFinite(sound.position)) return "position";
  if (!AreAllFinite(sound.velocity)) return "velocity";
  if (!std::isfinite(sound.minDistance)) return "minDistance";
  return std::isnan(sound.maxDistance) ? "maxDistance" : nullptr;
}

const char* FindNonFiniteField(const SoundListener& listener) {
  if (!std::isfinite(listener.volume)) return "volume";
  if (!AreAllFinite(listener.position)) return "position";
  return std::isfinite(glm::length(listener.rotation)) ? nullptr : "rotation";
}

}  // namespace tumbler::detail
