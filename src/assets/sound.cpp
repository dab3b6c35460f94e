#include <tumbler/assets/sound.hpp>

#include <sndfile.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <cstring>

#include <tumbler/assets/asset_library.hpp>

#include "assets/shared/samples.hpp"

namespace tumbler {
namespace {

constexpr std::size_t kSamplesAtOnce = 4096;

/// A file in memory, as libsndfile reads it.
struct SoundBytes {
  static SoundBytes& Of(void* self) { return *static_cast<SoundBytes*>(self); }
  static sf_count_t GetLength(void* self) { return static_cast<sf_count_t>(Of(self).bytes->size()); }
  static sf_count_t Tell(void* self) { return Of(self).place; }

  static sf_count_t Seek(sf_count_t offset, int whence, void* self) {
    const sf_count_t length = GetLength(self);
    const sf_count_t base = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? Tell(self) : length;
    return Of(self).place = base + std::clamp(offset, -base, length - base);
  }

  static sf_count_t Read(void* out, sf_count_t wanted, void* self) {
    const sf_count_t count = std::clamp<sf_count_t>(wanted, 0, GetLength(self) - Tell(self));
    if (count != 0) std::memcpy(out, Of(self).bytes->data() + Tell(self), static_cast<std::size_t>(count));
    Of(self).place += count;
    return count;
  }

  std::shared_ptr<const std::string> bytes;
  sf_count_t place = 0;
};

struct SoundFileCloser {
  void operator()(SNDFILE* file) const { sf_close(file); }
};

/// libsndfile knows many more formats, and takes some damaged files for MP3s.
bool HasSoundSignature(std::string_view bytes) {
  return bytes.starts_with("RIFF") || bytes.starts_with("OggS") || bytes.starts_with("fLaC");
}

/// libsndfile would play such a file as far as it goes, or leak if the cut is among its headers.
bool IsCutOgg(std::string_view bytes) {
  constexpr std::size_t kPageHeaderBytes = 27;  // The last is the number of segments, whose sizes follow.
  if (!bytes.starts_with("OggS")) return false;
  const std::string_view page = bytes.substr(bytes.rfind("OggS"));
  if (page.size() < kPageHeaderBytes) return true;
  const std::size_t segments = static_cast<unsigned char>(page[kPageHeaderBytes - 1]);
  std::size_t size = kPageHeaderBytes + segments;
  for (const char segment : page.substr(kPageHeaderBytes, segments))
    size += static_cast<unsigned char>(segment);
  return page.size() < size;
}

/// libsndfile would play what is left. A program that writes to a pipe gives a huge length, and means no
/// harm.
bool IsCutWav(std::string_view bytes) {
  constexpr std::size_t kHeaderBytes = 12;
  constexpr std::size_t kChunkHeaderBytes = 8;
  constexpr std::size_t kUnknownLength = 0x7FFF0000;
  if (!bytes.starts_with("RIFF")) return false;
  for (std::size_t at = kHeaderBytes; at + kChunkHeaderBytes <= bytes.size();) {
    std::size_t length = 0;
    for (std::size_t i = 0; i < 4; ++i)
      length |= std::size_t{static_cast<unsigned char>(bytes[at + 4 + i])} << 8 * i;
    const bool isData = bytes.substr(at, 4) == "data";
    at += kChunkHeaderBytes + length;
    // Some programs count the headers in.
    constexpr std::size_t kSlack = 128;
    if (isData) return length < kUnknownLength && at > bytes.size() + kSlack;
    at += length % 2;
  }
  return false;
}

}  // namespace

struct SoundStream::Decoder {
  [[noreturn]] void Fail(std::string_view cause, std::string_view more = {}) const {
    detail::Fail({name, ": ", cause, more});
  }

  std::string name;
  SoundBytes source;
  std::unique_ptr<SNDFILE, SoundFileCloser> file;
  SoundFormat format;
  std::size_t frameCount = 0;
  std::size_t frame = 0;
};

void SoundFormat::Verify() const {
  if (channels != 1 && channels != 2)
    detail::Fail({"a sound must be mono or stereo, but this has ", std::to_string(channels), " channels"});
  if (sampleRate < kMinSampleRate || sampleRate > kMaxSampleRate) {
    detail::Fail({"the sample rate must be from ", std::to_string(kMinSampleRate), " to ",
                  std::to_string(kMaxSampleRate), " Hz, not ", std::to_string(sampleRate)});
  }
}

SoundStream::SoundStream(std::string name, std::shared_ptr<const std::string> bytes)
    : m_decoder(std::make_unique<Decoder>()) {
  Decoder& decoder = *m_decoder;
  decoder.name = std::move(name);
  if (bytes == nullptr || !HasSoundSignature(*bytes)) decoder.Fail("this is not a WAV, Ogg or FLAC file");
  if (IsCutOgg(*bytes) || IsCutWav(*bytes)) decoder.Fail("the sound is damaged: its end is missing");
  decoder.source.bytes = std::move(bytes);
  SF_VIRTUAL_IO calls{SoundBytes::GetLength, SoundBytes::Seek, SoundBytes::Read, nullptr, SoundBytes::Tell};
  SF_INFO info{};
  decoder.file.reset(sf_open_virtual(&calls, SFM_READ, &info, &decoder.source));
  if (decoder.file == nullptr) decoder.Fail("the sound is damaged: ", sf_strerror(nullptr));

  decoder.format = {info.samplerate, info.channels};
  try {
    decoder.format.Verify();
  } catch (const Error& error) {
    decoder.Fail(error.what());
  }
  if (info.frames <= 0) decoder.Fail("the sound has no samples");
  if (info.frames == SF_COUNT_MAX) decoder.Fail("the sound is damaged: its end is missing");
  if (info.frames > static_cast<sf_count_t>(kMaxFrames))
    decoder.Fail("the sound has more frames than the limit of ", std::to_string(kMaxFrames));
  decoder.frameCount = static_cast<std::size_t>(info.frames);
}

SoundStream::SoundStream(const AssetLibrary& library, const std::string& path)
    : SoundStream(path, std::make_shared<const std::string>(library.ReadBytes(path))) {}

SoundStream::SoundStream(SoundStream&& other) noexcept = default;
SoundStream& SoundStream::operator=(SoundStream&& other) noexcept = default;
SoundStream::~SoundStream() = default;

SoundFormat SoundStream::GetFormat() const { return m_decoder->format; }
std::size_t SoundStream::GetFrameCount() const { return m_decoder->frameCount; }

std::size_t SoundStream::Read(std::span<std::int16_t> samples) {
  Decoder& decoder = *m_decoder;
  const auto channels = static_cast<std::size_t>(decoder.format.channels);
  const std::size_t frames = std::min(samples.size() / channels, decoder.frameCount - decoder.frame);
  // By way of floats, since libsndfile's own conversion wraps round where a lossy file overshoots.
  std::array<float, kSamplesAtOnce> block{};
  for (samples = samples.first(frames * channels); !samples.empty();) {
    const std::size_t count = std::min(samples.size(), block.size());
    const auto wanted = static_cast<sf_count_t>(count);
    if (sf_read_float(decoder.file.get(), block.data(), wanted) != wanted)
      decoder.Fail("the sound is damaged: it ends before its stated length");
    std::ranges::transform(std::span(block).first(count), samples.begin(), detail::QuantizeSample);
    samples = samples.subspan(count);
  }
  decoder.frame += frames;
  return frames;
}

void SoundStream::Seek(std::size_t frame) {
  Decoder& decoder = *m_decoder;
  if (frame >= decoder.frameCount) decoder.Fail("there is no frame ", std::to_string(frame));
  if (frame != decoder.frame && sf_seek(decoder.file.get(), static_cast<sf_count_t>(frame), SEEK_SET) < 0)
    decoder.Fail("the sound is damaged: it ends before its stated length");
  decoder.frame = frame;
}

Sound SoundStream::ReadWhole() {
  const std::size_t count = GetFrameCount() * static_cast<std::size_t>(GetFormat().channels);
  if (count > Sound::kMaxSamples) m_decoder->Fail("the sound is too long to decode whole; stream it");
  Sound sound{GetFormat(), std::vector<std::int16_t>(count)};
  Seek(0);
  Read(sound.samples);
  return sound;
}

Sound ReadSound(const AssetLibrary& library, const std::string& path) {
  return SoundStream(library, path).ReadWhole();
}

void CheckSound(const AssetLibrary& library, const std::string& path) {
  SoundStream stream(library, path);
  std::array<std::int16_t, kSamplesAtOnce> block{};
  while (stream.Read(block) != 0) {
  }
}

std::string EncodeWav(const Sound& sound) {
  constexpr std::size_t kHeaderBytes = 44;
  sound.format.Verify();
  const auto channels = static_cast<std::size_t>(sound.format.channels);
  const auto rate = static_cast<std::size_t>(sound.format.sampleRate);
  const std::size_t count = sound.GetFrameCount() * channels;
  if (count > (UINT32_MAX - kHeaderBytes) / 2) detail::Fail({"the sound is too long for a WAV file"});

  std::string bytes;
  bytes.reserve(kHeaderBytes + 2 * count);
  const auto put = [&bytes](std::size_t number, int size) {
    for (int i = 0; i < size; ++i) bytes.push_back(static_cast<char>(number >> (8 * i)));
  };
  bytes.append("RIFF");
  put(kHeaderBytes - 8 + 2 * count, 4);
  bytes.append("WAVEfmt ");
  put(16, 4);  // The size of this chunk.
  put(1, 2);   // PCM.
  put(channels, 2);
  put(rate, 4);
  put(2 * channels * rate, 4);
  put(2 * channels, 2);
  put(16, 2);  // Bits a sample.
  bytes.append("data");
  put(2 * count, 4);
  for (const std::int16_t sample : std::span(sound.samples).first(count))
    put(static_cast<std::uint16_t>(sample), 2);
  return bytes;
}

std::int16_t detail::QuantizeSample(float sample) {
  if (!std::isfinite(sample)) return 0;
  return static_cast<std::int16_t>(std::lrint(std::clamp(sample * 32768.0f, -32768.0f, 32767.0f)));
}

}  // namespace tumbler
