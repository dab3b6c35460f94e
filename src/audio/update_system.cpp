#include <tumbler/audio/update_system.hpp>

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <vector>

#include <tumbler/appearance/camera.hpp>
#include <tumbler/appearance/camera_2d.hpp>
#include <tumbler/appearance/other_player.hpp>
#include <tumbler/assets/asset_library.hpp>
#include <tumbler/audio/audio_engine.hpp>
#include <tumbler/scene/active.hpp>
#include <tumbler/scene/transform.hpp>
#include <tumbler/scene/world_origin.hpp>

#include "appearance/shared/sound_pitch.hpp"
#include "motion.hpp"
#include "scene/shared/pose.hpp"

namespace tumbler {
namespace {

using detail::MotionStep;
using detail::MotionTracker;

/// A source's `time` may be out by this many seconds, as after a corrected prediction, without a seek.
constexpr double kTimeTolerance = 0.25;
/// For how many seconds after an origin shift an event may be from before it.
constexpr double kShiftMemory = 1.0;

/// Where the simulation is at this frame.
struct SoundMoment {
  std::uint64_t tick = 0;  ///< Always 0 without a Level.
  std::uint64_t confirmedTick = 0;
  double recentSeconds = 0.0;  ///< What began no longer ago than this is new, and is heard from its start.
  MotionStep motion;
};

/// A start that waits for its tick to be confirmed.
struct SoundCue {
  std::uint64_t tick = 0;
  std::uint32_t playCount = 0;
  double start = 0.0;
};

/// What was last seen of a source. It is kept here and not in the component, so that a rollback, which ends
/// where it began, leaves no difference to act on.
struct SourceTrack {
  std::string file;
  std::uint32_t playCount = 0;
  bool isStarted = false;
  double time = 0.0;
  std::vector<SoundCue> cues;  ///< Oldest first.
  SoundHandle handle = SoundHandle::None;
  MotionTracker motion;
};

struct FollowingSound {
  SoundHandle handle;
  EntityID entity;
  SoundOptions settings;
  MotionTracker motion{};
};

template <class Played>
SoundOptions GetSharedSettings(const Played& played) {
  return {.volume = played.volume,
          .pitch = played.pitch,
          .is3D = played.is3D,
          .minDistance = played.minDistance,
          .maxDistance = played.maxDistance,
          .group = played.group,
          .priority = played.priority};
}

template <class Component>
EntityID FindFirstActive(const World& world) {
  for (const auto [entity, component] : world.GetEntitiesWith<const Component>().each()) {
    if (component.isActive && IsActive(world, entity) && !world.HasComponent<ForOtherPlayer>(entity))
      return entity;
  }
  return {};
}

/// From how many seconds in a started source is to be played anew, if it is.
std::optional<double> FindStart(const AudioSourceComponent& source, const SourceTrack& track,
                                const SoundMoment& moment) {
  const double recent = moment.recentSeconds * detail::LimitSoundPitch(source.pitch);
  const double start = source.time <= 1.001 * recent ? 0.0 : source.time;
  if (!track.isStarted || source.playCount != track.playCount) return start;

  const bool isRewound = moment.motion.kind == MotionStep::Kind::Rewind;
  if (source.time < track.time - (isRewound ? 0.0 : kTimeTolerance)) return start;
  if (source.time > track.time + recent + kTimeTolerance) return start;
  if (source.soundFile != track.file) return 0.0;
  // With no SoundClockSystem, only the blank handle shows that the component has been replaced.
  const bool isBlank = source.audioSourceHandle == SoundHandle::None && track.handle != SoundHandle::None;
  if (isBlank && source.time == 0.0 && (isRewound || moment.tick == 0)) return 0.0;
  return std::nullopt;
}

/// Brings the track up to date with the source.
void Cue(const AudioSourceComponent& source, SourceTrack& track, const SoundMoment& moment) {
  if (!source.IsStarted()) {
    track.cues.clear();
  } else if (const std::optional<double> start = FindStart(source, track, moment)) {
    // Earlier starts stay, or a source restarted faster than ticks are confirmed would never be heard.
    std::erase_if(track.cues, [&](const SoundCue& cue) {
      return cue.playCount >= source.playCount || cue.tick >= moment.tick;
    });
    track.cues.push_back({moment.tick, source.playCount, *start});
  }
  track.file = source.soundFile;
  track.playCount = source.playCount;
  track.isStarted = source.IsStarted();
  track.time = source.time;
}

}  // namespace

struct AudioUpdateSystem::State {
  State(AudioEngine& given, const Level* givenLevel) : engine(given), level(givenLevel) {}

  void ReadClock(const World& world, double seconds) {
    const detail::EventClock& clock = EventsOf(world).GetClock();
    const double step = clock.running != 0 ? seconds
                        : level != nullptr ? level->GetStep()
                                           : Level::kDefaultStep;
    const double scale = level != nullptr ? level->GetTimeScale() : 1.0;
    const double longest = std::max(Level::kMaxCatchUp, seconds * scale) + step;
    const std::uint64_t earlier = std::exchange(moment.tick, std::max(clock.running, clock.completed));
    moment.confirmedTick = clock.confirmed;
    idleSeconds = moment.tick == earlier ? idleSeconds + seconds * scale : 0.0;

    if (moment.tick < earlier) {
      moment.motion = {MotionStep::Kind::Rewind};
    } else if (moment.tick == 0) {
      moment.motion = {MotionStep::Kind::Unknown, seconds};
    } else if (idleSeconds > longest) {
      moment.motion = {MotionStep::Kind::Halt};
    } else {
      moment.motion = {MotionStep::Kind::Ticks, static_cast<double>(moment.tick - earlier) * step};
    }
    const bool isCounted = moment.tick >= earlier && moment.tick != 0;
    moment.recentSeconds = isCounted ? std::min(moment.motion.seconds, longest) : longest;
    engine.SetWorldPaused(level != nullptr && level->IsPaused() && moment.tick == earlier);
  }

  /// By the resource and not by OriginShifted, since a restore moves the origin too.
  void FollowOrigin(const World& world, double seconds) {
    const auto* resource = world.TryGetResource<WorldOrigin>();
    const glm::dvec3 now = resource != nullptr ? resource->totalOffset : glm::dvec3(0.0);
    secondsSinceShift += seconds;
    if (now == origin) return;
    lastShift = now - std::exchange(origin, now);
    secondsSinceShift = 0.0;
    engine.ShiftOrigin(lastShift);
  }

  glm::vec3 FindVelocity(MotionTracker& tracker, glm::vec3 position) const {
    return tracker.Follow(glm::dvec3(position) + origin, moment.motion);
  }

  void PlaceListener(const World& world) {
    EntityID entity = FindFirstActive<AudioListenerComponent>(world);
    const float volume = entity ? world.GetComponent<AudioListenerComponent>(entity).volumeScale : 1.0f;
    if (!entity) entity = FindFirstActive<Camera>(world);
    if (!entity) entity = FindFirstActive<Camera2D>(world);
    const Transform pose = detail::GetPoseOrOrigin(world, entity);
    ears = pose.position;
    engine.SetListener({ears, pose.GetQuaternion(), FindVelocity(earsMotion, ears), volume});
  }

  void PlaceReverbs(const World& world) {
    zones.clear();
    for (const auto [entity, zone] : world.GetEntitiesWith<const AudioReverbZoneComponent>().each()) {
      const float distance = glm::distance(detail::GetPoseOrOrigin(world, entity).position, ears);
      const float share = distance <= zone.innerRadius ? 1.0f
                          : distance < zone.outerRadius
                              ? (zone.outerRadius - distance) / (zone.outerRadius - zone.innerRadius)
                              : 0.0f;
      if (share > 0.0f && IsActive(world, entity))
        zones.emplace_back(std::fmax(zone.outerRadius, 0.0f),
                           SoundReverb{zone.preset, zone.decayTime, share});
    }
    std::ranges::sort(zones, {}, [](const auto& zone) { return std::pair(zone.first, zone.second.preset); });
    reverbs.clear();
    float left = 1.0f;
    for (auto& [radius, reverb] : zones) {
      reverb.level *= left;
      left -= reverb.level;
      reverbs.push_back(reverb);
    }
    engine.SetReverbs(reverbs);
  }

  void PlaySource(const World& world, EntityID entity, AudioSourceComponent& source) {
    SourceTrack& track = tracks[entity];
    SoundOptions settings = GetSharedSettings(source);
    settings.loop = source.loop;
    settings.position = detail::GetPoseOrOrigin(world, entity).position;
    settings.velocity = FindVelocity(track.motion, settings.position);

    if (track.file != source.soundFile) engine.Preload(source.soundFile);
    Cue(source, track, moment);
    if (!track.isStarted) engine.StopSound(track.handle);
    // A sound that had ended comes back if it is made to loop.
    if (track.isStarted && source.loop && track.cues.empty() && !engine.IsPlaying(track.handle))
      track.cues.push_back({moment.tick, source.playCount});

    const bool isParked = !IsActive(world, entity);
    const auto firstWaiting = std::ranges::find_if(
        track.cues, [&](const SoundCue& cue) { return cue.tick > moment.confirmedTick; });
    if (firstWaiting != track.cues.begin() && !isParked) {
      engine.StopSound(track.handle);
      track.handle = engine.PlaySound(source.soundFile, settings, std::prev(firstWaiting)->start);
      track.cues.erase(track.cues.begin(), firstWaiting);
    }
    engine.ChangeSound(track.handle, settings);
    engine.SetPaused(track.handle, isParked);
    source.audioSourceHandle = track.handle;
  }

  void PlaySources(World& world) {
    // First, so that the voices of sources that have gone are free for new ones.
    std::erase_if(tracks, [&](const auto& entry) {
      if (world.HasComponent<AudioSourceComponent>(entry.first)) return false;
      engine.StopSound(entry.second.handle);
      return true;
    });
    world.GetEntitiesWith<AudioSourceComponent>().each(
        [&](EntityID entity, AudioSourceComponent& source) { PlaySource(world, entity, source); });
  }

  /// An event does not say which side of a recent origin shift it is from, but only one puts it nearby.
  [[nodiscard]] glm::vec3 Locate(const SoundEvent& event) const {
    const glm::vec3 shifted = event.position - lastShift;
    const float distance = glm::distance(event.position, ears);
    const bool isStale = secondsSinceShift < kShiftMemory && distance > event.maxDistance &&
                         glm::distance(shifted, ears) < event.maxDistance;
    return isStale ? shifted : event.position;
  }

  void PlayEvents(World& world) {
    for (const SoundEvent& event : world.ReadEvents<SoundEvent>(reader)) {
      SoundOptions settings = GetSharedSettings(event);
      const auto* pose = world.TryGetComponent<Transform>(event.follows);
      settings.position = pose != nullptr ? pose->position : Locate(event);
      const SoundHandle handle = engine.PlaySound(event.soundFile, settings);
      if (pose != nullptr) followers.push_back({handle, event.follows, settings});
    }
    std::erase_if(followers, [&](const FollowingSound& sound) {
      return !engine.IsPlaying(sound.handle) || !world.HasComponent<Transform>(sound.entity);
    });
    for (FollowingSound& sound : followers) {
      sound.settings.position = world.GetComponent<Transform>(sound.entity).position;
      sound.settings.velocity = FindVelocity(sound.motion, sound.settings.position);
      engine.ChangeSound(sound.handle, sound.settings);
    }
  }

  AudioEngine& engine;
  const Level* level;
  ReaderID reader{"AudioUpdateSystem", Cadence::Frame};
  SoundMoment moment;
  double idleSeconds = 0.0;
  glm::dvec3 origin{0.0};
  glm::vec3 lastShift{0.0f};
  double secondsSinceShift = kShiftMemory;
  glm::vec3 ears{0.0f};
  MotionTracker earsMotion;
  std::map<EntityID, SourceTrack> tracks;
  std::vector<FollowingSound> followers;
  std::vector<std::pair<float, SoundReverb>> zones;  ///< With their outer radii.
  std::vector<SoundReverb> reverbs;
};

AudioUpdateSystem::AudioUpdateSystem(AudioEngine* engine, const Level* level) {
  if (engine == nullptr) detail::Fail({"AudioUpdateSystem: the AudioEngine is null"});
  m_state = std::make_unique<State>(*engine, level);
}

AudioUpdateSystem::~AudioUpdateSystem() = default;

void AudioUpdateSystem::Prepare(World& world) {
  world.Subscribe<SoundEvent>(m_state->reader);
  // Or they would pile up, and all be heard at once when it is enabled again.
  if (!IsEnabled() && !world.IsResimulating()) world.ReadEvents<SoundEvent>(m_state->reader);
}

void AudioUpdateSystem::Update(World& world, float deltaTime) {
  State& state = *m_state;
  if (world.IsResimulating()) {
    // A frame reader is spared repeated events, unless it has been put among the tick systems.
    if (world.GetRunningTick() != 0) world.ReadEvents<SoundEvent>(state.reader);
    return;
  }
  const double seconds = std::isfinite(deltaTime) ? std::max(deltaTime, 0.0f) : 0.0f;
  if (const auto* library = world.TryGetResource<AssetLibrary>()) state.engine.SetAssets(*library);
  if (const auto* volumes = world.TryGetResource<AudioVolumes>()) state.engine.SetVolumes(*volumes);
  state.ReadClock(world, seconds);
  state.FollowOrigin(world, seconds);
  state.PlaceListener(world);
  state.PlaceReverbs(world);
  state.PlaySources(world);
  state.PlayEvents(world);
  state.engine.Update(deltaTime);
}

}  // namespace tumbler
