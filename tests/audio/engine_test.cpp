#include <limits>
#include <thread>

#include <tumbler/audio/native.hpp>

#include "audio/signals.hpp"
#include "support/temp_folder.hpp"
#include "support/throws_error.hpp"

namespace tumbler::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr auto kMemory = AudioOptions::Output::Memory;

struct Mixer : AudioEngine {
  explicit Mixer(const AudioOptions& options = {.output = kMemory}) : AudioEngine(options) {
    SetErrorHandler([this](const std::string& message) { messages.push_back(message); });
    AddSound("tone", MakeTone(440));
  }

  Recording Hear(double seconds) { return Recording(Mix(ToFrames(seconds))); }
  [[nodiscard]] std::string Write(const char* name, const Sound& sound) const {
    return folder.Write(name, EncodeWav(sound)).string();
  }

  TempFolder folder;
  std::vector<std::string> messages;
};

TEST(AudioEngine, PlaysAFileOnceFromItsFirstSample) {
  Mixer mixer;
  const SoundHandle sound = mixer.PlaySound(mixer.Write("a.wav", MakeTone(440, 0.5)));
  EXPECT_TRUE(mixer.IsPlaying(sound));
  const Recording heard = mixer.Hear(1);
  EXPECT_NEAR(heard.left.Between(0, 0.5).GetHertz(), 440, 1);
  EXPECT_NEAR(heard.left.Between(0, 0.004).GetPeak(), heard.right.GetPeak(), 0.005);
  EXPECT_EQ(heard.left.After(0.51).GetPeak(), 0);
  EXPECT_FALSE(mixer.IsPlaying(sound));
  EXPECT_EQ(mixer.GetStats().voices, 0U);
}

TEST(AudioEngine, KeepsThePitchOfAFileAtAnotherRate) {
  Mixer mixer({.output = kMemory, .sampleRate = kRate / 2});
  mixer.PlaySound("tone");
  EXPECT_EQ(mixer.Mix(1).format.sampleRate, kRate / 2);
  EXPECT_NEAR(mixer.Hear(0.25).left.GetHertz() / 2, 440, 1);
}

TEST(AudioEngine, StereoKeepsItsSidesUnlessItIsPlaced) {
  for (const float streamAbove : {10.0f, 0.0f}) {
    Mixer mixer({.output = kMemory, .streamAboveSeconds = streamAbove});
    const std::string file = mixer.Write("a.wav", MakeStereo(MakeTone(400), MakeTone(1000)));
    const SoundHandle sound = mixer.PlaySound(file);
    const Recording flat = mixer.Hear(0.2);
    EXPECT_NEAR(flat.left.GetPart(400), 0.25, 0.01);
    EXPECT_LT(flat.left.GetPart(1000), 0.002);

    mixer.ChangeSound(sound, {.is3D = true, .position = {1, 0, 0}});
    const Recording placed = mixer.Hear(0.4);
    EXPECT_GT(placed.right.After(0.2).GetPart(400), 0.05);
    EXPECT_GT(placed.right.After(0.2).GetDecibels(), placed.left.After(0.2).GetDecibels() + 6);
  }
}

TEST(AudioEngine, StoppingPausingAndResumingDoNotClick) {
  Mixer mixer;
  const SoundHandle sound = mixer.PlaySound("tone", {.loop = true});
  Recording heard = mixer.Hear(0.1006);  // A crest.
  const double steady = heard.left.GetLargestStep();
  mixer.SetPaused(sound, true);
  heard.Append(mixer.Mix(ToFrames(0.2)));
  mixer.SetPaused(sound, false);
  heard.Append(mixer.Mix(ToFrames(0.2)));
  mixer.StopAllSounds();
  heard.Append(mixer.Mix(ToFrames(0.2)));
  EXPECT_EQ(heard.left.CountOnsets(), 2);
  EXPECT_LT(heard.left.GetLargestStep(), 1.2 * steady);
  EXPECT_EQ(heard.left.After(0.55).GetPeak(), 0);
}

TEST(AudioEngine, EachGroupHasItsOwnVolumeUnderTheMaster) {
  const std::pair<SoundGroup, double> groups[] = {{SoundGroup::Effects, 0.9},
                                                  {SoundGroup::Ambience, 0.7},
                                                  {SoundGroup::Dialogue, 0.5},
                                                  {SoundGroup::Music, 0.3},
                                                  {SoundGroup::Interface, 0.1}};
  for (const auto& [group, volume] : groups) {
    Mixer mixer;
    mixer.PlaySound("tone", {.group = group});
    const double full = mixer.Hear(0.1).left.GetPeak();
    mixer.SetVolumes({0.5f, 0.9f, 0.7f, 0.5f, 0.3f, 0.1f});
    EXPECT_NEAR(mixer.Hear(0.2).left.After(0.1).GetPeak() / full, 0.5 * volume, 0.005);
  }
}

TEST(AudioEngine, LongFileIsStreamedAndLoopsWithoutAGap) {
  Mixer mixer;
  const std::string file = mixer.Write("music.wav", MakeTone(440, 10.05));
  mixer.PlaySound(file, {.loop = true}, 9.0);
  const Signal heard = mixer.Hear(13).left;
  EXPECT_EQ(mixer.GetStats().decodedBytes, 2 * ToFrames(1)) << "only the added tone";
  EXPECT_GT(mixer.GetStats().encodedBytes, 2 * ToFrames(10));
  EXPECT_NEAR(heard.After(0.1).GetPart(440), heard.GetPeak(), 0.001) << "a slip would shift the phase";
  EXPECT_GT(heard.GetPeak(), 0.1);
  EXPECT_LT(heard.GetLargestStep(), 1.05 * heard.Between(0.1, 0.5).GetLargestStep());
}

TEST(AudioEngine, StreamedOggIsTheSameAsDecodedOgg) {
  Mixer whole;
  Mixer streamed({.output = kMemory, .streamAboveSeconds = 0});
  for (Mixer* mixer : {&whole, &streamed})
    mixer->PlaySound(TUMBLER_TEST_SOUNDS "/complete.oga", {.loop = true});
  const Recording expected = whole.Hear(4);
  const Recording heard = streamed.Hear(4);
  EXPECT_GT(expected.left.After(3).GetPeak(), 0.05);
  for (std::size_t i = 0; i < ToFrames(4); ++i)
    ASSERT_NEAR(heard.left.samples[i], expected.left.samples[i], 0.01) << i;
}

TEST(AudioEngine, LoopThatIsTurnedOffPlaysToItsEnd) {
  for (const float streamAbove : {10.0f, 0.0f}) {
    Mixer mixer({.output = kMemory, .streamAboveSeconds = streamAbove});
    const SoundHandle sound = mixer.PlaySound(mixer.Write("a.wav", MakeTone(440)), {.loop = true});
    mixer.Hear(1.5);
    mixer.ChangeSound(sound, {});
    const Signal heard = mixer.Hear(1).left;
    EXPECT_GT(heard.Between(0.45, 0.49).GetPeak(), 0.1);
    EXPECT_EQ(heard.After(0.52).GetPeak(), 0);
    EXPECT_FALSE(mixer.IsPlaying(sound));
  }
}

TEST(AudioEngine, MostAudibleSoundsGetTheVoicesAfterPriority) {
  Mixer mixer({.output = kMemory, .voices = 2});
  for (const int hertz : {300, 500, 700, 900}) mixer.AddSound(std::to_string(hertz), MakeTone(hertz));
  mixer.PlaySound("300", {.is3D = true, .position = {0, 0, -10}});
  mixer.PlaySound("500", {.volume = 0.5f});
  mixer.PlaySound("700", {.is3D = true, .position = {0, 0, -1}});
  Signal heard = mixer.Hear(0.2).left.After(0.1);
  EXPECT_LT(heard.GetPart(300), 1e-4);
  EXPECT_GT(heard.GetPart(500), 0.05);
  EXPECT_GT(heard.GetPart(700), 0.05);
  EXPECT_EQ(mixer.GetStats().sounds, 3U);
  EXPECT_EQ(mixer.GetStats().voices, 2U);

  mixer.PlaySound("900", {.volume = 0.1f, .priority = 1});
  heard = mixer.Hear(0.2).left.After(0.1);
  EXPECT_LT(heard.GetPart(500), 1e-4);
  EXPECT_GT(heard.GetPart(700), 0.05);
  EXPECT_GT(heard.GetPart(900), 0.01);
}

TEST(AudioEngine, StolenLoopComesBackWhereItWouldHaveBeen) {
  for (const float streamAbove : {10.0f, 0.0f}) {
    Mixer mixer({.output = kMemory, .voices = 1, .streamAboveSeconds = streamAbove});
    mixer.AddSound("alarm", MakeTone(3000, 4));
    mixer.PlaySound(mixer.Write("scale.wav", MakeScale(3)), {.volume = 0.5f, .loop = true});
    mixer.Hear(0.5);
    mixer.PlaySound("alarm");
    EXPECT_NEAR(mixer.Hear(4).left.After(0.1).GetHertz(), 3000, 5);
    const Signal heard = mixer.Hear(1).left;
    EXPECT_NEAR(heard.Between(0.1, 0.49).GetHertz(), 600, 1);
    EXPECT_NEAR(heard.Between(0.51, 1).GetHertz(), 800, 1);
  }
}

TEST(AudioEngine, CrowdIsLimitedAndDoesNotClip) {
  Mixer mixer;
  for (int i = 0; i < 2000; ++i) mixer.PlaySound("tone");
  const Signal heard = mixer.Hear(0.5).left.After(0.25);
  EXPECT_EQ(mixer.GetStats().voices, 64U);
  EXPECT_GT(heard.GetPeak(), 0.5);
  EXPECT_LT(heard.GetPart(3 * 440), 0.02) << "clipping would make a square wave";
}

TEST(AudioEngine, BadFilesGiveOneMessageEachUntilUnloaded) {
  Mixer mixer;
  const std::string missing = (mixer.folder / "none.wav").string();
  const std::string corrupt = mixer.folder.Write("bad.ogg", "OggS and no more").string();
  for (int i = 0; i < 3; ++i) {
    EXPECT_EQ(mixer.PlaySound(missing), SoundHandle::None);
    EXPECT_FALSE(mixer.Preload(corrupt));
  }
  EXPECT_THAT(mixer.messages, ElementsAre(HasSubstr("none.wav: there is no such file"),
                                          HasSubstr("bad.ogg: the sound is damaged")));
  EXPECT_EQ(mixer.Write("none.wav", MakeTone(440, 0.1)), missing);
  mixer.UnloadUnused();
  mixer.PlaySound(missing);
  mixer.UnloadUnused();
  EXPECT_GT(mixer.Hear(0.2).left.GetPeak(), 0.1);
  EXPECT_EQ(mixer.GetStats().decodedBytes, 2 * ToFrames(1.1));
  mixer.UnloadUnused();
  EXPECT_EQ(mixer.GetStats().decodedBytes, 2 * ToFrames(1));
}

TEST(AudioEngine, StreamThatTurnsOutDamagedEndsWithOneMessage) {
  Mixer mixer({.output = kMemory, .streamAboveSeconds = 0});
  std::ostringstream bytes;
  bytes << std::ifstream(TUMBLER_TEST_SOUNDS "/alarm-clock-elapsed.oga", std::ios::binary).rdbuf();
  const std::string file = mixer.folder.Write("holed.ogg", bytes.str().erase(30'000, 20'000)).string();
  const SoundHandle sound = mixer.PlaySound(file, {.loop = true});
  EXPECT_GT(mixer.Hear(8).left.GetPeak(), 0.01);
  EXPECT_FALSE(mixer.IsPlaying(sound));
  EXPECT_EQ(mixer.PlaySound(file), SoundHandle::None);
  EXPECT_THAT(mixer.messages, ElementsAre(HasSubstr("holed.ogg: the sound is damaged")));
}

TEST(AudioEngine, WildNumbersNeitherCrashNorBlastNorLinger) {
  constexpr float kInfinity = std::numeric_limits<float>::infinity();
  Mixer mixer;
  for (const float wild : {std::nanf(""), kInfinity, -kInfinity, 3e38f, -3e38f, -1.0f, 0.0f}) {
    for (int field = 0; field < 13; ++field) {
      SoundOptions sound{.loop = true, .is3D = true, .position = {0, 0, -1}};
      SoundListener listener;
      SoundReverb reverb;
      AudioVolumes volumes;
      float start = 0;
      float* const fields[] = {&sound.volume,
                               &sound.pitch,
                               &sound.position.z,
                               &sound.velocity.z,
                               &sound.minDistance,
                               &sound.maxDistance,
                               &listener.position.x,
                               &listener.rotation.w,
                               &listener.velocity.z,
                               &reverb.decayTime,
                               &reverb.level,
                               &volumes.master,
                               &start};
      *fields[field] = wild;
      mixer.SetListener(listener);
      mixer.SetReverbs({&reverb, 1});
      mixer.SetVolumes(volumes);
      mixer.PlaySound("tone", sound, start);
      EXPECT_LT(mixer.Hear(0.04).left.GetPeak(), 0.99) << wild << " in field " << field;
      mixer.StopAllSounds();
      mixer.SetReverbs({});
      mixer.Hear(0.04);
    }
  }
  EXPECT_THAT(mixer.messages, testing::Contains("tone: the sound's volume is not finite, so it is silent"));
  mixer.PlaySound("tone");
  EXPECT_NEAR(mixer.Hear(0.2).left.GetHertz(), 440, 1);
}

TEST(AudioEngine, WithNoSoundCardThereIsOneMessageAndSoundsKeepTime) {
  Mixer mixer({.deviceName = "Gramophone"});
  const SoundHandle sound = mixer.PlaySound("tone");
  mixer.PlaySound("tone");
  for (int i = 0; i < 9; ++i) mixer.Update(0.1f);
  EXPECT_TRUE(mixer.IsPlaying(sound));
  for (int i = 0; i < 3; ++i) mixer.Update(0.1f);
  EXPECT_FALSE(mixer.IsPlaying(sound));
  EXPECT_FALSE(mixer.Open());
  EXPECT_EQ(NativeAudio::GetContext(mixer), nullptr);
  EXPECT_THAT(mixer.messages,
              ElementsAre("The sound device \"Gramophone\" cannot be opened, so there will be no sound."));
}

TEST(AudioEngine, PlaysOnADeviceAndLeavesNoContextCurrent) {
  Mixer mixer(AudioOptions{});
  const SoundHandle sound = mixer.PlaySound("tone", {.loop = true});
  mixer.Update(0.01f);
  EXPECT_TRUE(mixer.IsPlaying(sound));
  EXPECT_EQ(mixer.GetStats().voices, 1U);
  EXPECT_EQ(alcGetCurrentContext(), nullptr);
  EXPECT_THAT(mixer.messages, testing::IsEmpty());
  EXPECT_THAT([&] { return mixer.Mix(1); }, ThrowsError("Mix:", "Memory"));

  ALCcontext* context = NativeAudio::GetContext(mixer);
  alcMakeContextCurrent(context);
  EXPECT_EQ(alGetError(), AL_NO_ERROR);
  alcMakeContextCurrent(nullptr);
}

TEST(AudioEngine, TwoEnginesNeverMeetOnOneThreadOrTwo) {
  const auto play = [](Mixer& mixer, float pitch) {
    mixer.PlaySound("tone", {.pitch = pitch});
    return mixer.Mix(ToFrames(0.5)).samples;
  };
  Mixer first;
  const auto expected = play(first, 1);
  Mixer second;
  Mixer third;
  std::vector<std::int16_t> other;
  std::thread thread([&] { other = play(third, 2); });
  EXPECT_EQ(play(second, 1), expected);
  thread.join();
  EXPECT_NEAR(Recording(Sound{{kRate, 2}, other}).left.GetHertz(), 880, 2);
  EXPECT_NEAR(first.Hear(0.4).left.GetHertz(), 440, 1);
}

TEST(AudioEngine, MisuseThrows) {
  EXPECT_THAT([] { AudioEngine({.voices = 0}); }, ThrowsError("voices must be from 1 to 1024, not 0"));
  EXPECT_THAT([] { AudioEngine({.sampleRate = 5}); }, ThrowsError("sampleRate"));
  EXPECT_THAT([] { AudioEngine().AddSound("a", {}); }, ThrowsError("AddSound \"a\"", "no samples"));
  EXPECT_THAT([] { AudioEngine().AddSound("a", {{kRate, 0}, {1}}); }, ThrowsError("0 channels"));
}

}  // namespace
}  // namespace tumbler::test
