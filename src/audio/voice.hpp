#pragma once

#include <cstddef>
#include <memory>
#include <optional>

#include "acoustics.hpp"
#include "output.hpp"

namespace tumbler::detail {

/// An OpenAL source that plays one clip. It needs the context for all its life.
class SoundVoice {
 public:
  /// Starts at once. Throws Error if a streamed file is damaged.
  SoundVoice(AudioOutput& output, std::shared_ptr<SoundClip> clip, const SoundOptions& options,
             const HeardSound& heard, std::size_t frame);
  SoundVoice(const SoundVoice&) = delete;
  SoundVoice& operator=(const SoundVoice&) = delete;
  ~SoundVoice();

  /// False if the options have changed in a way that takes a new voice.
  [[nodiscard]] bool CanPlay(const SoundOptions& options) const;
  /// OpenAL glides to the new gain over its next block of samples.
  void Apply(const SoundOptions& options, const HeardSound& heard);
  void FadeOut() const;
  /// Feeds a stream. Returns the frame being played, or nothing at the end. Throws as the constructor does.
  [[nodiscard]] std::optional<std::size_t> Poll();

 private:
  struct Stream;
  struct Source {
    Source() { alGenSources(1, &id); }
    Source(const Source&) = delete;
    Source& operator=(const Source&) = delete;
    ~Source() { alDeleteSources(1, &id); }

    ALuint id = 0;
  };

  [[nodiscard]] ALint Get(ALenum parameter) const;
  void Feed();

  AudioOutput& m_output;
  std::shared_ptr<SoundClip> m_clip;
  bool m_is3D;
  bool m_isLooping;
  bool m_isWet = false;
  std::unique_ptr<Stream> m_stream;
  Source m_source;  ///< Last, since buffers cannot be deleted while it holds them.
};

}  // namespace tumbler::detail
