#include <sndfile.h>

#include <cmath>
#include <limits>

#include <tumbler/assets/asset_library.hpp>
#include <tumbler/assets/sound.hpp>
#include <tumbler/reflect/file.hpp>

#include "support/temp_folder.hpp"
#include "support/throws_error.hpp"

namespace tumbler::test {
namespace {

class SoundFiles : public testing::Test {
 public:
  /// Written by libsndfile and not by EncodeWav.
  [[nodiscard]] std::string Write(const std::string& name, int format, int channels,
                                  const std::vector<float>& samples, int rate = 48'000) const {
    std::string path = PathToUtf8(folder / name);
    SF_INFO info{0, rate, channels, format, 0, 0};
    SNDFILE* file = sf_open(path.c_str(), SFM_WRITE, &info);
    sf_write_float(file, samples.data(), static_cast<sf_count_t>(samples.size()));
    sf_close(file);
    return path;
  }

  /// A second of stereo, whose right channel is the left upside down.
  static std::vector<float> MakeWave() {
    std::vector<float> samples;
    for (int i = 0; i < 48'000; ++i) {
      samples.push_back(0.5f * std::sin(0.05f * static_cast<float>(i)));
      samples.push_back(-samples.back());
    }
    return samples;
  }

  TempFolder folder;
  AssetLibrary library;
};

TEST_F(SoundFiles, EachFormatGivesItsSamplesWholeOrFromAnyFrame) {
  const std::vector<float> wave = MakeWave();
  for (const auto& [format, tolerance] : {std::pair(SF_FORMAT_WAV | SF_FORMAT_PCM_24, 1),
                                          {SF_FORMAT_WAV | SF_FORMAT_FLOAT, 1},
                                          {SF_FORMAT_FLAC | SF_FORMAT_PCM_16, 2},
                                          {SF_FORMAT_OGG | SF_FORMAT_VORBIS, 1500},
                                          {SF_FORMAT_OGG | SF_FORMAT_OPUS, 1500}}) {
    SCOPED_TRACE(format);
    const std::string path = Write("wave", format, 2, wave);
    const Sound sound = ReadSound(library, path);
    EXPECT_EQ(sound.format.sampleRate, 48'000);
    EXPECT_EQ(sound.format.channels, 2);
    ASSERT_EQ(sound.samples.size(), wave.size());
    for (std::size_t i = 4000; i < wave.size() - 4000; ++i)
      ASSERT_NEAR(sound.samples[i], wave[i] * 32768, tolerance) << i;

    SoundStream stream(library, path);
    stream.Seek(30'001);
    std::vector<std::int16_t> rest(wave.size());
    EXPECT_EQ(stream.Read(rest), 17'999U);
    EXPECT_EQ(stream.Read(rest), 0U);
    for (std::size_t i = 0; i < 1000; ++i) ASSERT_NEAR(rest[i], wave[60'002 + i] * 32768, tolerance) << i;
    EXPECT_THAT([&] { stream.Seek(48'000); }, ThrowsError("wave: there is no frame 48000"));
  }
}

TEST_F(SoundFiles, RealOggFilesDecode) {
  int count = 0;
  for (const auto& file : std::filesystem::directory_iterator(TUMBLER_TEST_SOUNDS)) {
    const Sound sound = ReadSound(library, PathToUtf8(file.path()));
    EXPECT_GT(std::ranges::max(sound.samples), 300) << file.path();
    ++count;
  }
  EXPECT_GT(count, 10);
}

TEST_F(SoundFiles, EncodedWavReadsBackExactlyThroughAMount) {
  const Sound sound{{22'050, 2}, {0, 1, -1, 32767, -32768, 1234}};
  folder.Write("mod/a.wav", EncodeWav(sound));
  library.GetFileSystem().Mount(folder / "mod");
  const Sound read = ReadSound(library, "a.wav");
  EXPECT_EQ(read.samples, sound.samples);
  EXPECT_EQ(read.format.sampleRate, 22'050);
  EXPECT_EQ(read.format.channels, 2);
}

TEST_F(SoundFiles, WildFloatsAreClippedOrSilenced) {
  const std::string path = Write("wild.wav", SF_FORMAT_WAV | SF_FORMAT_FLOAT, 1,
                                 {3.0f, -1e38f, std::nanf(""), std::numeric_limits<float>::infinity()});
  EXPECT_THAT(ReadSound(library, path).samples, testing::ElementsAre(32767, -32768, 0, 0));
}

TEST_F(SoundFiles, BadFilesAreRefusedWithTheirNameAndCause) {
  const auto check = [&](const std::filesystem::path& path) {
    return [this, path] { CheckSound(library, PathToUtf8(path)); };
  };
  constexpr int kWav = SF_FORMAT_WAV | SF_FORMAT_PCM_16;
  EXPECT_THAT(check(folder / "none.wav"), ThrowsError("none.wav: there is no such file"));
  EXPECT_THAT(check(folder.Write("text.wav", "hello")),
              ThrowsError("text.wav: this is not a WAV, Ogg or FLAC"));
  EXPECT_THAT(check(folder.Write("stump.wav", "RIFF1234WAVE")),
              ThrowsError("stump.wav: the sound is damaged"));
  EXPECT_THAT(check(Write("empty.wav", kWav, 1, {})), ThrowsError("empty.wav: the sound has no samples"));
  EXPECT_THAT(check(Write("six.wav", kWav, 6, MakeWave())), ThrowsError("six.wav:", "6 channels"));
  EXPECT_THAT(check(Write("slow.wav", kWav, 1, MakeWave(), 10)), ThrowsError("slow.wav:", "not 10"));

  const std::string flac =
      library.ReadBytes(Write("a.flac", SF_FORMAT_FLAC | SF_FORMAT_PCM_16, 2, MakeWave()));
  const std::string wav = ReadFile(TUMBLER_SOURCE_DIR "/examples/arena/art/wind.wav", 1 << 20);
  EXPECT_THAT(check(folder.Write("half.wav", wav.substr(0, wav.size() / 2))),
              ThrowsError("half.wav: the sound is damaged"));
  EXPECT_THAT(check(folder.Write("cut.flac", flac.substr(0, flac.size() / 2))),
              ThrowsError("cut.flac: the sound is damaged"));
  const std::string ogg = library.ReadBytes(TUMBLER_TEST_SOUNDS "/complete.oga");
  for (const std::size_t size : {std::size_t{20}, std::size_t{2000}, ogg.size() - 1}) {
    EXPECT_THAT(check(folder.Write("cut.ogg", ogg.substr(0, size))),
                ThrowsError("cut.ogg: the sound is damaged"));
  }
}

TEST_F(SoundFiles, StatedLengthIsCheckedBeforeAnythingIsAllocated) {
  std::string flac = library.ReadBytes(Write("a.flac", SF_FORMAT_FLAC | SF_FORMAT_PCM_16, 2, MakeWave()));
  constexpr std::size_t kTopByteOfLength = 22;
  flac[kTopByteOfLength] = 0x20;
  EXPECT_THAT([&] { return ReadSound(library, PathToUtf8(folder.Write("long.flac", flac))); },
              ThrowsError("long.flac: the sound is too long to decode whole"));
  flac[kTopByteOfLength] = 0x7F;
  EXPECT_THAT([&] { return ReadSound(library, PathToUtf8(folder.Write("vast.flac", flac))); },
              ThrowsError("vast.flac:", "limit"));
}

}  // namespace
}  // namespace tumbler::test
