#include <tumbler/audio/audio_engine.hpp>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <deque>
#include <set>
#include <tuple>
#include <vector>

#include <tumbler/audio/native.hpp>
#include <tumbler/ecs/error.hpp>

#include "voice.hpp"

namespace tumbler {
namespace {

using detail::AudioContextScope;

/// 80 dB down. A quieter sound needs no voice.
constexpr float kLeastAudibleGain = 1e-4f;
/// A sound keeps its voice until another is this much louder, or near equals would trade it every frame.
constexpr float kIncumbentsEdge = 1.25f;
/// Long enough for a device to mix the block in which a voice fades.
constexpr double kFadeOutSeconds = 0.1;
constexpr int kLeastMixedRate = 8'000;
constexpr int kMixedBlocksPerSecond = 50;

/// A sound that has been started. Without a voice it only keeps time.
struct PlayingSound {
  std::shared_ptr<detail::SoundClip> clip;
  SoundOptions options;
  double frame = 0.0;
  detail::HeardSound heard{};
  std::unique_ptr<detail::SoundVoice> voice{};
  double mutedUntil = -1.0;  ///< A voice that joins part-way is silent until the clock passes this.
  bool isPaused = false;
  bool isRunning = false;  ///< As of the last refresh, so that no time passes for it before its first.
  bool deservesVoice = false;
};

struct FadingVoice {
  std::unique_ptr<detail::SoundVoice> voice;
  double end = 0.0;
};

}  // namespace

struct AudioEngine::State {
  explicit State(const AudioOptions& given) : options(given), bank(given.streamAboveSeconds) {}
  State(const State&) = delete;
  State& operator=(const State&) = delete;
  ~State() { Close(); }

  void Report(const std::string& message) {
    if (!reported.insert(message).second) return;
    if (errorHandler) return errorHandler(message);
    std::fprintf(stderr, "%s\n", message.c_str());
  }

  [[nodiscard]] ALCcontext* GetContext() const { return output ? output->GetContext() : nullptr; }
  [[nodiscard]] std::size_t GetVoiceLimit() const {
    return output ? static_cast<std::size_t>(options.voices) : 0;
  }

  bool Open() {
    try {
      if (!std::exchange(hasTriedToOpen, true)) output.emplace(options);
    } catch (const Error& error) {
      Report(std::string(error.what()).append(", so there will be no sound."));
    }
    return output.has_value();
  }

  void Close() {
    {
      const AudioContextScope scope(GetContext());
      for (auto& [handle, sound] : sounds) sound.voice.reset();
      fading.clear();
    }
    voiceCount = 0;
    output.reset();
    hasTriedToOpen = false;
  }

  std::shared_ptr<detail::SoundClip> Load(const std::string& name) {
    try {
      return name.empty() ? nullptr : bank.Get(name);
    } catch (const Error& error) {
      Report(error.what());
      return nullptr;
    }
  }

  PlayingSound* Find(SoundHandle handle) {
    const auto found = sounds.find(handle);
    return found != sounds.end() ? &found->second : nullptr;
  }

  void Listen(PlayingSound& sound) {
    if (const char* field = detail::FindNonFiniteField(sound.options))
      Report(sound.clip->name + ": the sound's " + field + " is not finite, so it is silent");
    sound.heard = detail::Hear(sound.options, listener, volumes);
  }

  [[nodiscard]] bool IsHeld(const PlayingSound& sound) const {
    return sound.isPaused || (isWorldPaused && detail::IsInWorld(sound.options.group));
  }

  // The rest need the context.

  /// A stream that fails ends every playing of its file.
  template <class Work>
  void Decode(const PlayingSound& sound, Work work) {
    try {
      if (!sound.clip->isDamaged) work();
    } catch (const Error& error) {
      sound.clip->isDamaged = true;
      Report(error.what());
    }
  }

  [[nodiscard]] detail::HeardSound GetMixed(const PlayingSound& sound) const {
    detail::HeardSound mixed = sound.heard;
    if (clock <= sound.mutedUntil) mixed.gain = 0.0f;
    return mixed;
  }

  void GiveVoice(PlayingSound& sound) {
    sound.mutedUntil = sound.frame > 0.0 ? clock : -1.0;
    Decode(sound, [&] {
      sound.voice = std::make_unique<detail::SoundVoice>(*output, sound.clip, sound.options, GetMixed(sound),
                                                         static_cast<std::size_t>(sound.frame));
      ++voiceCount;
    });
  }

  void TakeVoice(PlayingSound& sound) {
    if (sound.voice == nullptr) return;
    if (fading.size() >= GetVoiceLimit()) fading.pop_front();
    sound.voice->FadeOut();
    fading.push_back({std::move(sound.voice), clock + kFadeOutSeconds});
    --voiceCount;
  }

  /// False if the sound has ended.
  bool Advance(PlayingSound& sound, double seconds) {
    if (sound.voice != nullptr) {
      std::optional<std::size_t> frame;
      Decode(sound, [&] { frame = sound.voice->Poll(); });
      sound.frame = static_cast<double>(frame.value_or(0));
      return frame.has_value();
    }
    if (sound.isRunning) sound.frame += seconds * sound.heard.pitch * sound.clip->sound.format.sampleRate;
    const auto length = static_cast<double>(sound.clip->frameCount);
    if (sound.options.loop) sound.frame = std::fmod(sound.frame, length);
    return sound.frame < length && !sound.clip->isDamaged;
  }

  void Advance(double seconds) {
    clock += seconds;
    while (!fading.empty() && fading.front().end < clock) fading.pop_front();
    for (auto entry = sounds.begin(); entry != sounds.end();) {
      if (Advance(entry->second, seconds)) {
        ++entry;
        continue;
      }
      if (entry->second.voice != nullptr) --voiceCount;
      entry = sounds.erase(entry);
    }
  }

  /// Gives the voices to the sounds that matter most, and tells OpenAL how each is heard.
  void Refresh() {
    audible.clear();
    for (auto& [handle, sound] : sounds) {
      Listen(sound);
      sound.isRunning = !IsHeld(sound);
      sound.deservesVoice = false;
      if (!sound.isRunning || sound.heard.gain < kLeastAudibleGain) continue;
      const float loudness = sound.heard.gain * (sound.voice != nullptr ? kIncumbentsEdge : 1.0f);
      audible.emplace_back(sound.options.priority, loudness, handle, &sound);
    }
    const std::size_t count = std::min(audible.size(), GetVoiceLimit());
    std::ranges::nth_element(audible, audible.begin() + static_cast<std::ptrdiff_t>(count), std::greater());
    for (const auto& rank : std::span(audible).first(count))
      std::get<PlayingSound*>(rank)->deservesVoice = true;
    if (!output) return;

    // Held back until the end, so that no block is mixed with only some of a frame's changes.
    alDeferUpdatesSOFT();
    for (auto& [handle, sound] : sounds) {
      if (sound.voice != nullptr && sound.deservesVoice && sound.voice->CanPlay(sound.options)) {
        sound.voice->Apply(sound.options, GetMixed(sound));
      } else {
        TakeVoice(sound);
      }
    }
    output->GetReverbs().Set(reverbs);
    alProcessUpdatesSOFT();
    for (auto& [handle, sound] : sounds) {
      if (sound.deservesVoice && sound.voice == nullptr) GiveVoice(sound);
    }
  }

  AudioOptions options;
  std::function<void(const std::string&)> errorHandler;
  std::set<std::string> reported;
  detail::SoundBank bank;
  std::optional<detail::AudioOutput> output;
  bool hasTriedToOpen = false;

  SoundListener listener;
  AudioVolumes volumes;
  std::vector<SoundReverb> reverbs;
  bool isWorldPaused = false;

  double clock = 0.0;  ///< Seconds.
  std::uint64_t lastHandle = 0;
  std::map<SoundHandle, PlayingSound> sounds;
  std::size_t voiceCount = 0;
  std::deque<FadingVoice> fading;
  /// Priority, loudness and then youth decide.
  std::vector<std::tuple<int, float, SoundHandle, PlayingSound*>> audible;
};

AudioEngine::AudioEngine(const AudioOptions& options) {
  const auto require = [](const char* name, int value, int least, int most) {
    if (value >= least && value <= most) return;
    detail::Fail({"AudioEngine: ", name, " must be from ", std::to_string(least), " to ",
                  std::to_string(most), ", not ", std::to_string(value)});
  };
  require("voices", options.voices, 1, AudioOptions::kMaxVoices);
  require("sampleRate", options.sampleRate, kLeastMixedRate, SoundFormat::kMaxSampleRate);
  m_state = std::make_unique<State>(options);
}

AudioEngine::~AudioEngine() = default;

bool AudioEngine::Open() { return m_state->Open(); }

void AudioEngine::SetErrorHandler(std::function<void(const std::string&)> handler) {
  m_state->errorHandler = std::move(handler);
}

void AudioEngine::SetAssets(const AssetLibrary& library) { m_state->bank.SetAssets(library); }

void AudioEngine::AddSound(const std::string& name, Sound sound) {
  m_state->bank.Add(name, std::move(sound));
  const AudioContextScope scope(m_state->GetContext());
  if (m_state->output) m_state->output->DropBuffersOfDeadClips();
}

bool AudioEngine::Preload(const std::string& name) {
  if (m_state->Load(name) == nullptr) return false;
  Open();
  return true;
}

void AudioEngine::UnloadUnused() {
  m_state->bank.UnloadUnused();
  const AudioContextScope scope(m_state->GetContext());
  if (m_state->output) m_state->output->DropBuffersOfDeadClips();
}

SoundHandle AudioEngine::PlaySound(const std::string& name, const SoundOptions& options, double start) {
  State& state = *m_state;
  PlayingSound sound{state.Load(name), options};
  if (sound.clip == nullptr) return SoundHandle::None;
  const double frame = start * sound.clip->sound.format.sampleRate;
  if (std::isfinite(frame) && frame > 0.0) sound.frame = frame;
  if (!state.Advance(sound, 0.0)) return SoundHandle::None;

  Open();
  const AudioContextScope scope(state.GetContext());
  state.Listen(sound);
  // A free voice is taken now. Whether to steal one waits until the frame's other sounds are known.
  if (sound.frame == 0.0 && state.voiceCount < state.GetVoiceLimit() && !state.IsHeld(sound) &&
      sound.heard.gain >= kLeastAudibleGain)
    state.GiveVoice(sound);
  return state.sounds.emplace(SoundHandle{++state.lastHandle}, std::move(sound)).first->first;
}

void AudioEngine::StopSound(SoundHandle sound) {
  PlayingSound* playing = m_state->Find(sound);
  if (playing == nullptr) return;
  const AudioContextScope scope(m_state->GetContext());
  m_state->TakeVoice(*playing);
  m_state->sounds.erase(sound);
}

void AudioEngine::StopAllSounds() {
  while (!m_state->sounds.empty()) StopSound(m_state->sounds.begin()->first);
}

bool AudioEngine::IsPlaying(SoundHandle sound) const { return m_state->sounds.contains(sound); }

void AudioEngine::ChangeSound(SoundHandle sound, const SoundOptions& options) {
  if (PlayingSound* playing = m_state->Find(sound)) playing->options = options;
}

void AudioEngine::SetPaused(SoundHandle sound, bool isPaused) {
  if (PlayingSound* playing = m_state->Find(sound)) playing->isPaused = isPaused;
}

void AudioEngine::SetWorldPaused(bool isPaused) { m_state->isWorldPaused = isPaused; }

void AudioEngine::SetListener(const SoundListener& listener) {
  if (const char* field = detail::FindNonFiniteField(listener))
    m_state->Report(
        std::string("The listener's ").append(field).append(" is not finite, so sounds are silent."));
  m_state->listener = listener;
}

void AudioEngine::SetReverbs(std::span<const SoundReverb> reverbs) {
  m_state->reverbs.assign(reverbs.begin(), reverbs.end());
}

void AudioEngine::SetVolumes(const AudioVolumes& volumes) { m_state->volumes = volumes; }

const AudioVolumes& AudioEngine::GetVolumes() const { return m_state->volumes; }

void AudioEngine::ShiftOrigin(glm::vec3 offset) {
  m_state->listener.position -= offset;
  for (auto& [handle, sound] : m_state->sounds) sound.options.position -= offset;
}

void AudioEngine::Update(float deltaTime) {
  State& state = *m_state;
  if (state.options.output == AudioOptions::Output::Memory) return;  // Mix does all this.
  if (state.output && !state.output->IsConnected()) {
    // The system may well have another, as when headphones are unplugged.
    state.Close();
    state.Open();
  }
  const AudioContextScope scope(state.GetContext());
  state.Advance(std::isfinite(deltaTime) ? std::max(deltaTime, 0.0f) : 0.0f);
  state.Refresh();
}

Sound AudioEngine::Mix(std::size_t frames) {
  State& state = *m_state;
  if (state.options.output != AudioOptions::Output::Memory)
    detail::Fail({"Mix: the engine's output must be AudioOptions::Output::Memory"});
  if (frames > Sound::kMaxSamples / 2)
    detail::Fail({"Mix: ", std::to_string(frames), " frames are too many"});
  const int rate = state.options.sampleRate;
  Sound mixed{{rate, 2}, std::vector<std::int16_t>(2 * frames)};
  const AudioContextScope scope(state.GetContext());
  const auto blockFrames = static_cast<std::size_t>(rate / kMixedBlocksPerSecond);
  for (std::size_t done = 0; done < frames; done += blockFrames) {
    const std::size_t count = std::min(blockFrames, frames - done);
    state.Refresh();
    if (state.output) state.output->Render(std::span(mixed.samples).subspan(2 * done, 2 * count));
    state.Advance(static_cast<double>(count) / rate);
  }
  return mixed;
}

AudioStats AudioEngine::GetStats() const {
  AudioStats stats{m_state->sounds.size(), m_state->voiceCount};
  m_state->bank.Measure(stats);
  return stats;
}

ALCcontext* NativeAudio::GetContext(AudioEngine& engine) {
  engine.Open();
  return engine.m_state->GetContext();
}

}  // namespace tumbler
