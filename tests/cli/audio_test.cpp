#include <tumbler/appearance/sound.hpp>

#include "audio/signals.hpp"
#include "fixture.hpp"
#include "support/determinism.hpp"
#include "support/shell.hpp"

namespace tumbler::test {
namespace {

using testing::HasSubstr;

class AudioOut : public CliTest {
 public:
  AudioOut() {
    folder.Write("tone.wav", EncodeWav(MakeTone(440)));
    folder.Write("beep.wav", EncodeWav(MakeTone(1000, 0.05)));
    WriteScene("tone.wav");
  }

  void WriteScene(const std::string& sound) const {
    folder.Write("scene.json", std::string(R"({"entities": [{"components": {"Counter": {},
      "Transform": {"position": [-2, 0, 0]}, "AudioSourceComponent": {"loop": true, "soundFile": ")")
                                   .append(sound)
                                   .append("\"}}}]}"));
  }

  /// Four beeps a second, on the right.
  static void AddBeeps(Game& game) {
    game.GetSystems().AddSystem("Beep", [](const Counter& counter, EventWriter<SoundEvent> sounds) {
      if (counter.count % 15 == 5) sounds.Send(SoundEvent{"beep.wav", {1, 0, 0}});
    });
  }

  /// Runs the program itself on a display of its own, with these OpenAL settings. Returns all it printed.
  [[nodiscard]] std::string RunProgram(const std::string& arguments, const char* settings) const {
    folder.Write("openal.conf", settings);
    const std::string command = std::string(
                                    "env -u SDL_VIDEO_DRIVER -u VK_DRIVER_FILES -u VK_ICD_FILENAMES -u "
                                    "WAYLAND_DISPLAY -u ALSOFT_DRIVERS "
                                    "ALSOFT_CONF=openal.conf ASAN_OPTIONS=detect_leaks=0 xvfb-run -a ")
                                    .append(Launcher::Quote(TUMBLER_PROGRAM))
                                    .append(" run --size 32x32 --ticks 30 >log 2>&1 ")
                                    .append(arguments);
    EXPECT_EQ(RunInShell(command), 0) << folder.Read("log");
    return folder.Read("log");
  }

  static Sound Read(const std::string& name) { return ReadSound(AssetLibrary(), name); }
};

TEST_F(AudioOut, IsSixteenBitStereoAsLongAsTheSimulatedTimeAtAnyFrameRate) {
  for (const char* fps : {"60", "7", "144"}) {
    const Outcome outcome = RunScene({"--ticks", "90", "--fps", fps, "--audio-out", "out.wav"});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.err, "");
    const Sound sound = Read("out.wav");
    EXPECT_EQ(sound.format.channels, 2);
    EXPECT_EQ(sound.format.sampleRate, kRate);
    EXPECT_EQ(folder.Read("out.wav").size(), 44 + 4 * ToFrames(1.5));
    const Recording heard(sound);
    EXPECT_NEAR(heard.left.GetHertz(), 440, 1);
    EXPECT_GT(heard.left.GetDecibels(), heard.right.GetDecibels() + 6);
  }
}

TEST_F(AudioOut, RollbackCheckAndReplayGiveTheSameSamplesAndTheSameHash) {
  const auto getHash = [](const Outcome& outcome) { return outcome.out.substr(outcome.out.size() - 17); };
  const Outcome silent = RunScene({"--ticks", "60", "--hash", "--record", "a.replay"}, AddBeeps);
  const Outcome plain = RunScene({"--ticks", "60", "--hash", "--audio-out", "plain.wav"}, AddBeeps);
  EXPECT_EQ(getHash(plain), getHash(silent));
  EXPECT_EQ(plain.err, "");
  EXPECT_NEAR(Recording(Read("plain.wav")).right.GetPart(1000), 4 * 0.05 * 0.25, 0.005);

  EXPECT_EQ(RunScene({"--ticks", "60", "--check-rollback", "--audio-out", "rolled.wav"}, AddBeeps).status, 0);
  EXPECT_TRUE(folder.Read("rolled.wav") == folder.Read("plain.wav"));
  const std::vector<std::string> replay = {"replay", "a.replay",    "--headless", "--ticks",
                                           "60",     "--audio-out", "b.wav"};
  EXPECT_EQ(Call(replay, AddBeeps).status, 0);
  EXPECT_TRUE(folder.Read("b.wav") == folder.Read("plain.wav"));
}

TEST_F(AudioOut, SaveOrSeekIsHeardFromThereOn) {
  RunScene({"--ticks", "60", "--save", "a.save", "--record", "a.replay"});
  Call({"run", "a.save", "--headless", "--ticks", "30", "--audio-out", "save.wav"});
  Call({"replay", "a.replay", "--headless", "--seek", "0.5", "--speed", "8", "--audio-out", "seek.wav"});
  for (const char* name : {"save.wav", "seek.wav"}) {
    EXPECT_EQ(Read(name).GetFrameCount(), ToFrames(0.5)) << name;
    EXPECT_NEAR(Recording(Read(name)).left.After(0.1).GetHertz(), 440, 1) << name;
  }
}

TEST_F(AudioOut, BadSoundIsNamedOnceInARunAndFailsACheck) {
  folder.Write("bad.wav", "RIFF and no more");
  for (const std::string name : {"bad.wav", "none.wav"}) {
    WriteScene(name);
    const Outcome run = RunScene({"--ticks", "60", "--audio-out", "out.wav"}, AddBeeps);
    EXPECT_EQ(run.status, 0);
    EXPECT_THAT(run.err, HasSubstr(name + ": "));
    EXPECT_EQ(std::ranges::count(run.err, '\n'), 1) << run.err;
    EXPECT_EQ(Recording(Read("out.wav")).right.CountOnsets(), 4);
    EXPECT_EQ(RunScene({"--ticks", "60"}).err, "") << "nothing is read for a run that no one hears";

    const Outcome check = Call({"check", "scene.json"});
    EXPECT_EQ(check.status, 1);
    EXPECT_THAT(check.err, testing::AllOf(HasSubstr("scene.json:2:"), HasSubstr(name)));
  }
  WriteScene("tone.wav");
  EXPECT_EQ(Call({"check", "scene.json"}).status, 0);
}

TEST_F(AudioOut, SceneWithSoundsIsDeterministic) {
  EXPECT_TRUE(IsDeterministic(folder.Write("sounds.json", R"({
    "resources": {"AudioVolumes": {"master": 0.5}},
    "entities": [{"components": {"AudioSourceComponent": {"soundFile": "tone.wav", "pitch": 1.1},
                                 "AudioListenerComponent": {}, "AudioReverbZoneComponent": {}}}]})"),
                              60));
}

TEST_F(AudioOut, WindowPlaysOnTheDeviceAndSaysOnceIfThereIsNone) {
  folder.Write("tone.json",
               R"({"entities": [{"components": {"AudioSourceComponent": {"soundFile": "tone.wav"}}}]})");
  const char* const card = "drivers = wave\nfrequency = 48000\nchannels = stereo\n[wave]\nfile = card.wav\n";
  EXPECT_THAT(RunProgram("tone.json --headless", card), HasSubstr("30 ticks"));
  EXPECT_FALSE(std::filesystem::exists("card.wav"));
  EXPECT_THAT(RunProgram("tone.json --audio-out out.wav", card), HasSubstr("30 ticks"));
  EXPECT_GT(Recording(Read("card.wav")).left.GetPeak(), 0.1);
  EXPECT_EQ(Read("out.wav").GetFrameCount(), ToFrames(0.5));

  const std::string printed = RunProgram("tone.json", "drivers = alsa\n[alsa]\ndevice = Gramophone\n");
  const std::string message = "No sound device can be opened, so there will be no sound.\n";
  EXPECT_THAT(printed, HasSubstr(message));
  EXPECT_EQ(printed.find(message), printed.rfind(message));
  EXPECT_THAT(printed, testing::Not(HasSubstr("Gramophone"))) << "that would be ALSA's own complaint";
}

TEST_F(AudioOut, WrongOutputIsRefusedBeforeTheRun) {
  EXPECT_THAT(RunScene({"--audio-out", "none/out.wav"}).err, HasSubstr("none/out.wav: cannot write"));
  EXPECT_THAT(RunScene({"--audio-out", "a", "--save", "a"}).err, HasSubstr("two outputs"));
  EXPECT_EQ(RunScene({"--audio-out", "-"}).status, 2);
  EXPECT_EQ(Call({"replay", "a.replay", "--verify", "--audio-out", "out.wav"}).status, 2);
}

}  // namespace
}  // namespace tumbler::test
