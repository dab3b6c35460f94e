#include "output.hpp"

#include <algorithm>
#include <vector>

#include <tumbler/ecs/error.hpp>

#include "assets/shared/samples.hpp"

namespace tumbler::detail {

void SampleBuffer::Fill(std::span<const std::int16_t> samples, SoundFormat format, bool is3D) const {
  std::vector<std::int16_t> mono;
  if (is3D && format.channels == 2) {
    mono.resize(samples.size() / 2);
    for (std::size_t i = 0; i < mono.size(); ++i)
      mono[i] = static_cast<std::int16_t>((samples[2 * i] + samples[2 * i + 1]) / 2);
    samples = mono;
    format.channels = 1;
  }
  alBufferData(m_id, format.channels == 2 ? AL_FORMAT_STEREO16 : AL_FORMAT_MONO16, samples.data(),
               static_cast<ALsizei>(samples.size_bytes()), format.sampleRate);
}

AudioOutput::AudioOutput(const AudioOptions& options) {
  // As many again as are heard may be fading out. The limiter keeps a loud crowd from clipping.
  std::vector<ALCint> attributes = {ALC_MONO_SOURCES,    2 * options.voices,      ALC_MAX_AUXILIARY_SENDS,
                                    ReverbSlots::kCount, ALC_OUTPUT_LIMITER_SOFT, ALC_TRUE};
  if (options.output == AudioOptions::Output::Memory) {
    m_device.reset(alcLoopbackOpenDeviceSOFT(nullptr));
    // Floats are not dithered, so silence stays silence.
    attributes.insert(attributes.end(),
                      {ALC_FORMAT_CHANNELS_SOFT, ALC_STEREO_SOFT, ALC_FORMAT_TYPE_SOFT, ALC_FLOAT_SOFT,
                       ALC_FREQUENCY, options.sampleRate, ALC_HRTF_SOFT, ALC_FALSE});
  } else {
    m_device.reset(alcOpenDevice(options.deviceName.empty() ? nullptr : options.deviceName.c_str()));
  }
  attributes.push_back(0);
  if (m_device == nullptr && options.deviceName.empty()) Fail({"No sound device can be opened"});
  if (m_device == nullptr) Fail({"The sound device \"", options.deviceName, "\" cannot be opened"});
  m_context.reset(alcCreateContext(m_device.get(), attributes.data()));
  if (m_context == nullptr)
    Fail({"The sound device cannot be started (", alcGetString(nullptr, alcGetError(m_device.get())), ")"});

  const AudioContextScope scope(GetContext());
  alDistanceModel(AL_NONE);
  m_reverbs.emplace();
}

AudioOutput::~AudioOutput() {
  const AudioContextScope scope(GetContext());
  m_buffers.clear();
  m_reverbs.reset();
}

bool AudioOutput::IsConnected() const {
  ALCint isConnected = ALC_TRUE;
  alcGetIntegerv(m_device.get(), ALC_CONNECTED, 1, &isConnected);
  return isConnected != ALC_FALSE;
}

void AudioOutput::Render(std::span<std::int16_t> samples) const {
  std::vector<float> mixed(samples.size());
  alcRenderSamplesSOFT(m_device.get(), mixed.data(), static_cast<ALCsizei>(mixed.size() / 2));
  std::ranges::transform(mixed, samples.begin(), QuantizeSample);
}

const SampleBuffer& AudioOutput::GetBuffer(const std::shared_ptr<SoundClip>& clip, bool is3D) {
  ClipBuffers& buffers = m_buffers[clip];
  auto& buffer = is3D && clip->sound.format.channels == 2 ? buffers.mixedDown : buffers.whole;
  if (!buffer) buffer.emplace().Fill(clip->sound.samples, clip->sound.format, is3D);
  return *buffer;
}

void AudioOutput::DropBuffersOfDeadClips() {
  std::erase_if(m_buffers, [](const auto& entry) { return entry.first.expired(); });
}

}  // namespace tumbler::detail
