#include <tumbler/appearance/sound.hpp>

#include <algorithm>
#include <cmath>

#include <tumbler/scene/active.hpp>

#include "appearance/shared/sound_pitch.hpp"
#include "describe.hpp"

namespace tumbler {
namespace {

/// The fields that sources and one-shots share.
template <class T>
TypeBuilder<T> DescribePlaying(TypeBuilder<T> type) {
  return type.Field("soundFile", &T::soundFile)
      .Asset("sound")
      .Describe("A WAV, Ogg or FLAC file.")
      .Field("volume", &T::volume)
      .Range(0, kMaxSoundVolume)
      .Field("pitch", &T::pitch)
      .Range(kMinSoundPitch, kMaxSoundPitch)
      .Field("is3D", &T::is3D)
      .Field("minDistance", &T::minDistance)
      .AtLeast(0)
      .Describe("At full volume within this.")
      .Field("maxDistance", &T::maxDistance)
      .AtLeast(0)
      .Describe("Silent from here on.")
      .Field("group", &T::group)
      .Field("priority", &T::priority)
      .Describe("When voices run out, a higher one wins.")
      .Validate([](const T& sound) -> std::string {
        return sound.maxDistance >= sound.minDistance ? "" : "maxDistance must be at least minDistance";
      });
}

void DescribeReverbZone(Schema& schema) {
  using Zone = AudioReverbZoneComponent;
  schema.AddEnum<Zone::Preset>("ReverbPreset")
      .Value("Generic", Zone::Preset::Generic)
      .Value("Room", Zone::Preset::Room)
      .Value("Hall", Zone::Preset::Hall)
      .Value("Cave", Zone::Preset::Cave)
      .Value("Arena", Zone::Preset::Arena)
      .Value("Forest", Zone::Preset::Forest)
      .Value("Underwater", Zone::Preset::Underwater);
  schema.AddComponent<Zone>("AudioReverbZoneComponent")
      .Field("innerRadius", &Zone::innerRadius)
      .AtLeast(0)
      .Field("outerRadius", &Zone::outerRadius)
      .AtLeast(0)
      .Field("preset", &Zone::preset)
      .Field("decayTime", &Zone::decayTime)
      .Range(0.1, Zone::kMaxDecayTime)
      .Describe("Seconds for the tail to drop 60 dB.")
      .Validate([](const Zone& zone) -> std::string {
        return zone.outerRadius >= zone.innerRadius ? "" : "outerRadius must be at least innerRadius";
      });
}

}  // namespace

void detail::DescribeSoundTypes(Schema& schema) {
  schema.AddEnum<SoundGroup>("SoundGroup")
      .Value("Effects", SoundGroup::Effects)
      .Value("Ambience", SoundGroup::Ambience)
      .Value("Dialogue", SoundGroup::Dialogue)
      .Value("Music", SoundGroup::Music)
      .Value("Interface", SoundGroup::Interface);
  using Source = AudioSourceComponent;
  DescribePlaying(schema.AddComponent<Source>("AudioSourceComponent"))
      .Field("loop", &Source::loop)
      .Field("playOnAwake", &Source::playOnAwake)
      .Field("playCount", &Source::playCount)
      .Describe("Each change starts the sound again.")
      .Field("isStopped", &Source::isStopped)
      .Field("time", &Source::time)
      .AtLeast(0)
      .Describe("Seconds of the file played so far.");
  DescribePlaying(schema.AddEvent<SoundEvent>("SoundEvent"))
      .Field("position", &SoundEvent::position)
      .Field("follows", &SoundEvent::follows)
      .Transient();
  schema.AddComponent<AudioListenerComponent>("AudioListenerComponent")
      .Field("isActive", &AudioListenerComponent::isActive)
      .Field("volumeScale", &AudioListenerComponent::volumeScale)
      .Range(0, kMaxSoundVolume);
  DescribeReverbZone(schema);

  auto volumes = schema.AddResource<AudioVolumes>("AudioVolumes").Transient();
  for (const auto& [name, member] : {std::pair("master", &AudioVolumes::master),
                                     {"effects", &AudioVolumes::effects},
                                     {"ambience", &AudioVolumes::ambience},
                                     {"dialogue", &AudioVolumes::dialogue},
                                     {"music", &AudioVolumes::music},
                                     {"ui", &AudioVolumes::ui}})
    volumes.Field(name, member).Range(0, kMaxSoundVolume);
}

float detail::LimitSoundPitch(float pitch) {
  return std::isnan(pitch) ? 1.0f : std::clamp(pitch, kMinSoundPitch, kMaxSoundPitch);
}

void SoundClockSystem::Update(World& world, float deltaTime) {
  world.GetEntitiesWith<AudioSourceComponent>().each([&](EntityID entity, AudioSourceComponent& source) {
    if (source.IsStarted() && IsActive(world, entity))
      source.time += static_cast<double>(deltaTime) * detail::LimitSoundPitch(source.pitch);
  });
}

}  // namespace tumbler
