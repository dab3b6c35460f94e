#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <utility>

#include "openal.hpp"
#include "reverb.hpp"
#include "sound_bank.hpp"

namespace tumbler::detail {

/// One of OpenAL's buffers. It needs the context for all its life.
class SampleBuffer {
 public:
  SampleBuffer() { alGenBuffers(1, &m_id); }
  SampleBuffer(const SampleBuffer&) = delete;
  SampleBuffer& operator=(const SampleBuffer&) = delete;
  ~SampleBuffer() { alDeleteBuffers(1, &m_id); }

  /// OpenAL places only mono sounds, so stereo that `is3D` is mixed down.
  void Fill(std::span<const std::int16_t> samples, SoundFormat format, bool is3D) const;
  [[nodiscard]] ALuint GetId() const { return m_id; }

 private:
  ALuint m_id = 0;
};

/// An OpenAL device with its context, and what voices share on it. They must die before it.
class AudioOutput {
 public:
  /// Throws Error with the cause.
  explicit AudioOutput(const AudioOptions& options);
  AudioOutput(const AudioOutput&) = delete;
  AudioOutput& operator=(const AudioOutput&) = delete;
  ~AudioOutput();

  [[nodiscard]] ALCcontext* GetContext() const { return m_context.get(); }
  /// False once it has been unplugged.
  [[nodiscard]] bool IsConnected() const;
  /// Mixes stereo frames, if the output is Memory.
  void Render(std::span<std::int16_t> samples) const;

  // These need the context.

  [[nodiscard]] ReverbSlots& GetReverbs() { return *m_reverbs; }
  /// For a clip that is not streamed.
  [[nodiscard]] const SampleBuffer& GetBuffer(const std::shared_ptr<SoundClip>& clip, bool is3D);
  void DropBuffersOfDeadClips();

 private:
  struct Closer {
    void operator()(ALCdevice* device) const { alcCloseDevice(device); }
    void operator()(ALCcontext* context) const { alcDestroyContext(context); }
  };
  struct ClipBuffers {
    std::optional<SampleBuffer> whole;
    std::optional<SampleBuffer> mixedDown;
  };

  std::unique_ptr<ALCdevice, Closer> m_device;
  std::unique_ptr<ALCcontext, Closer> m_context;
  std::optional<ReverbSlots> m_reverbs;
  std::map<std::weak_ptr<SoundClip>, ClipBuffers, std::owner_less<>> m_buffers;
};

}  // namespace tumbler::detail
