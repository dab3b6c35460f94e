#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace tumbler {

class AssetLibrary;

/// A frame is one sample for each channel, left before right.
struct SoundFormat {
  static constexpr int kMinSampleRate = 1'000;
  static constexpr int kMaxSampleRate = 192'000;

  int sampleRate = 48'000;  ///< Frames a second.
  int channels = 1;         ///< 1 or 2.

  /// Throws Error if either is out of range.
  void Verify() const;
};

/// A whole sound, decoded.
struct Sound {
  /// The most that is decoded whole: 256 MiB, or 23 minutes of stereo at 48 kHz.
  static constexpr std::size_t kMaxSamples = std::size_t{1} << 27;

  SoundFormat format{};
  std::vector<std::int16_t> samples{};

  [[nodiscard]] std::size_t GetFrameCount() const {
    return samples.size() / static_cast<std::size_t>(format.channels);
  }
};

/// Decodes a WAV, Ogg (Vorbis or Opus) or FLAC file a piece at a time. Every Error is "name: cause".
class SoundStream {
 public:
  /// Six hours at 48 kHz.
  static constexpr std::size_t kMaxFrames = std::size_t{1} << 30;

  /// `bytes` are the file's, which any number of streams may share. Throws Error if they hold no sound.
  SoundStream(std::string name, std::shared_ptr<const std::string> bytes);
  /// Reads the file's bytes, but decodes none yet.
  SoundStream(const AssetLibrary& library, const std::string& path);
  SoundStream(SoundStream&& other) noexcept;
  SoundStream& operator=(SoundStream&& other) noexcept;
  ~SoundStream();

  [[nodiscard]] SoundFormat GetFormat() const;
  /// At least 1.
  [[nodiscard]] std::size_t GetFrameCount() const;

  /// Fills `samples` with whole frames, and returns how many frames; fewer than fit only at the end. Throws
  /// Error if the file is damaged there.
  std::size_t Read(std::span<std::int16_t> samples);
  /// Throws Error if there is no such frame.
  void Seek(std::size_t frame);
  /// From the start. Throws Error as Read does, or if there are more than Sound::kMaxSamples.
  [[nodiscard]] Sound ReadWhole();

 private:
  struct Decoder;

  std::unique_ptr<Decoder> m_decoder;
};

/// Decodes a whole file. Throws Error with "path: cause".
[[nodiscard]] Sound ReadSound(const AssetLibrary& library, const std::string& path);

/// Decodes a file of any length from end to end, and keeps nothing. Throws Error with "path: cause".
void CheckSound(const AssetLibrary& library, const std::string& path);

/// As 16-bit PCM. Throws Error for a bad format, or past the 4 GiB that a WAV file can hold.
[[nodiscard]] std::string EncodeWav(const Sound& sound);

}  // namespace tumbler
