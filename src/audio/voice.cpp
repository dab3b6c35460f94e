#include "voice.hpp"

#include <array>
#include <vector>

namespace tumbler::detail {
namespace {

/// In metres. A sound spreads to both ears as it comes this near, and does not flip from one to the other.
constexpr float kSoundRadius = 0.15f;
/// OpenAL Soft lists its resamplers as nearest, linear, cubic, and then dearer ones.
constexpr ALint kCubicResampler = 2;

}  // namespace

/// A ring of buffers that holds two seconds, which is how long a frame can stall without a gap.
struct SoundVoice::Stream {
  static constexpr std::size_t kBuffers = 16;
  static constexpr int kBuffersPerSecond = 8;

  Stream(const SoundClip& clip, std::size_t frame)
      : decoder(clip.name, clip.encoded),
        samples(static_cast<std::size_t>(clip.sound.format.sampleRate / kBuffersPerSecond) *
                static_cast<std::size_t>(clip.sound.format.channels)),
        firstFrame(frame) {
    decoder.Seek(frame);
  }

  /// Empty at the end. A loop's end and start share a buffer, so there is no gap.
  std::span<const std::int16_t> Decode(bool isLooping) {
    const auto channels = static_cast<std::size_t>(decoder.GetFormat().channels);
    std::size_t count = channels * decoder.Read(samples);
    while (isLooping && count < samples.size()) {
      decoder.Seek(0);
      count += channels * decoder.Read(std::span(samples).subspan(count));
    }
    return std::span(samples).first(count);
  }

  SoundStream decoder;
  std::vector<std::int16_t> samples;
  std::size_t firstFrame;  ///< Of the oldest queued buffer.
  std::array<SampleBuffer, kBuffers> buffers;
  std::array<std::size_t, kBuffers> frameCounts{};
  std::size_t oldest = 0;
  std::size_t queued = 0;
};

SoundVoice::SoundVoice(AudioOutput& output, std::shared_ptr<SoundClip> clip, const SoundOptions& options,
                       const HeardSound& heard, std::size_t frame)
    : m_output(output), m_clip(std::move(clip)), m_is3D(options.is3D), m_isLooping(options.loop) {
  const ALuint id = m_source.id;
  alSourcei(id, AL_SOURCE_RELATIVE, AL_TRUE);
  alSourcef(id, AL_MAX_GAIN, kMaxSoundVolume);
  alSourcef(id, AL_SOURCE_RADIUS, m_is3D ? kSoundRadius : 0.0f);
  alSourcei(id, AL_DIRECT_CHANNELS_SOFT, !m_is3D && m_clip->sound.format.channels == 2 ? AL_TRUE : AL_FALSE);
  if (Get(AL_SOURCE_RESAMPLER_SOFT) < kCubicResampler)
    alSourcei(id, AL_SOURCE_RESAMPLER_SOFT, kCubicResampler);
  if (m_clip->encoded != nullptr) {
    m_stream = std::make_unique<Stream>(*m_clip, frame);
    Feed();
  } else {
    alSourcei(id, AL_BUFFER, static_cast<ALint>(output.GetBuffer(m_clip, m_is3D).GetId()));
    alSourcei(id, AL_LOOPING, m_isLooping ? AL_TRUE : AL_FALSE);
    alSourcei(id, AL_SAMPLE_OFFSET, static_cast<ALint>(frame));
  }
  Apply(options, heard);
  alSourcePlay(id);
}

SoundVoice::~SoundVoice() = default;

bool SoundVoice::CanPlay(const SoundOptions& options) const {
  return options.is3D == m_is3D && (m_stream == nullptr || options.loop == m_isLooping);
}

void SoundVoice::Apply(const SoundOptions& options, const HeardSound& heard) {
  const ALuint id = m_source.id;
  alSourcef(id, AL_GAIN, heard.gain);
  alSourcef(id, AL_PITCH, heard.pitch);
  if (m_is3D) alSource3f(id, AL_POSITION, heard.place.x, heard.place.y, heard.place.z);
  if (std::exchange(m_isLooping, options.loop) != options.loop)
    alSourcei(id, AL_LOOPING, m_isLooping ? AL_TRUE : AL_FALSE);
  const bool isWet = IsInWorld(options.group);
  if (std::exchange(m_isWet, isWet) != isWet) m_output.GetReverbs().Connect(id, isWet);
}

void SoundVoice::FadeOut() const { alSourcef(m_source.id, AL_GAIN, 0.0f); }

std::optional<std::size_t> SoundVoice::Poll() {
  // The state is read last: a source that stops in between says that it is at frame 0.
  if (m_stream == nullptr) {
    const auto frame = static_cast<std::size_t>(Get(AL_SAMPLE_OFFSET));
    return Get(AL_SOURCE_STATE) == AL_PLAYING ? std::optional(frame) : std::nullopt;
  }
  // Here it is read first: to restart a source with played buffers still queued would repeat them.
  const bool hasRunDry = Get(AL_SOURCE_STATE) != AL_PLAYING;
  Stream& stream = *m_stream;
  for (ALint played = Get(AL_BUFFERS_PROCESSED); played > 0; --played) {
    ALuint buffer = 0;
    alSourceUnqueueBuffers(m_source.id, 1, &buffer);
    stream.firstFrame = (stream.firstFrame + stream.frameCounts[stream.oldest]) % m_clip->frameCount;
    stream.oldest = (stream.oldest + 1) % Stream::kBuffers;
    --stream.queued;
  }
  Feed();
  if (stream.queued == 0) return std::nullopt;
  if (hasRunDry) alSourcePlay(m_source.id);
  return (stream.firstFrame + static_cast<std::size_t>(Get(AL_SAMPLE_OFFSET))) % m_clip->frameCount;
}

ALint SoundVoice::Get(ALenum parameter) const {
  ALint value = 0;
  alGetSourcei(m_source.id, parameter, &value);
  return value;
}

void SoundVoice::Feed() {
  // Half a second at a time, so that starting a stream does not cost one frame the whole ring.
  constexpr int kMostAtOnce = 4;
  Stream& stream = *m_stream;
  const SoundFormat format = m_clip->sound.format;
  for (int fed = 0; fed < kMostAtOnce && stream.queued < Stream::kBuffers; ++fed) {
    const std::span<const std::int16_t> samples = stream.Decode(m_isLooping);
    if (samples.empty()) return;
    const std::size_t index = (stream.oldest + stream.queued++) % Stream::kBuffers;
    stream.frameCounts[index] = samples.size() / static_cast<std::size_t>(format.channels);
    stream.buffers[index].Fill(samples, format, m_is3D);
    const ALuint buffer = stream.buffers[index].GetId();
    alSourceQueueBuffers(m_source.id, 1, &buffer);
  }
}

}  // namespace tumbler::detail
