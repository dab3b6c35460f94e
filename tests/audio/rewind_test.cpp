#include <gmock/gmock.h>

#include <tumbler/appearance/sound.hpp>
#include <tumbler/audio.hpp>
#include <tumbler/game/game.hpp>
#include <tumbler/reflect/scene_file.hpp>
#include <tumbler/scene/active.hpp>
#include <tumbler/scene/labels.hpp>
#include <tumbler/state/rollback_check.hpp>

#include "audio/signals.hpp"
#include "support/temp_folder.hpp"

namespace tumbler::test {
namespace {

struct Band : Game {
  explicit Band(double step = kDefaultStep) : Game(step) {
    engine.AddSound("beep", MakeTone(1000, 0.03));
    engine.AddSound("tone", MakeTone(440));
    engine.AddSound("scale", MakeScale(4));
    GetSystems().AddSystem(
        "Script", [this](Commands& later) { later.Run([this](World& at) { script(at.GetRunningTick()); }); });
    GetFrameSystems().AddSystem<AudioUpdateSystem>(&engine, this);
  }

  EntityID Place(AudioSourceComponent source) { return world.Spawn(Transform{}, std::move(source)); }

  Signal Hear(double seconds, int fps = 60, const std::function<void()>& afterFrame = [] {}) {
    Recording heard;
    for (int frame = 0; frame < std::lround(seconds * fps); ++frame) {
      Advance(1.0 / fps);
      heard.Append(engine.Mix(static_cast<std::size_t>(kRate / fps)));
      afterFrame();
    }
    return heard.left;
  }

  void RollBack(const Snapshot& snapshot) {
    Restore(snapshot);
    while (IsResimulating()) Tick();
  }

  /// Three beeps, started in each of the three ways.
  void ScriptBeeps() {
    script = [this, bell = Place({.soundFile = "beep", .playOnAwake = false})](std::uint64_t tick) {
      if (tick == 5) world.Send(SoundEvent{"beep"});
      if (tick == 15) world.GetComponent<AudioSourceComponent>(bell).Play();
      if (tick == 25) Place({.soundFile = "beep"});
    };
  }

  AudioEngine engine{{.output = AudioOptions::Output::Memory}};
  World& world = GetWorld();
  std::function<void(std::uint64_t tick)> script = [](std::uint64_t) {};
};

TEST(AudioRewind, RollbackAfterEveryFrameChangesNoSample) {
  Band straight;
  straight.ScriptBeeps();
  const Signal expected = straight.Hear(1);
  EXPECT_EQ(expected.CountOnsets(), 3);

  Band rolled;
  rolled.ScriptBeeps();
  const Snapshot start = rolled.TakeSnapshot();
  EXPECT_TRUE(rolled.Hear(1, 60, [&] { rolled.RollBack(start); }).samples == expected.samples);
  EXPECT_EQ(rolled.GetStateHash(), straight.GetStateHash());
}

TEST(AudioRewind, FramesInTheMiddleOfARollbackRepeatNothing) {
  Band band;
  band.ScriptBeeps();
  const Snapshot start = band.TakeSnapshot();
  band.Hear(1);
  for (band.Restore(start); band.IsResimulating(); band.Tick())
    band.GetFrameSystems().UpdateAll(band.world, 0.01f);
  EXPECT_EQ(band.Hear(0.5).GetPeak(), 0);
}

TEST(AudioRewind, SourceThatARollbackGivesAnotherIdIsNotHeardAgain) {
  Band band;
  bool isCorrected = false;
  EntityID shot;
  band.script = [&](std::uint64_t tick) {
    if (tick == 2 && isCorrected) band.Place({});
    if (tick == 3) shot = band.Place({.soundFile = "beep"});
  };
  const Snapshot start = band.TakeSnapshot();
  EXPECT_EQ(band.Hear(0.1).CountOnsets(), 1);
  const EntityID predicted = shot;
  isCorrected = true;
  band.RollBack(start);
  ASSERT_NE(shot, predicted);
  EXPECT_EQ(band.Hear(0.5).GetPeak(), 0);
}

TEST(AudioRewind, SoundsWaitForConfirmedTicksSoAMispredictionIsNeverHeard) {
  for (const bool wasRight : {true, false}) {
    Band band;
    band.ScriptBeeps();
    band.SetConfirmedTickCount(0);
    const Snapshot start = band.TakeSnapshot();
    EXPECT_EQ(band.Hear(0.5).GetPeak(), 0);
    if (!wasRight) band.script = [](std::uint64_t) {};
    band.RollBack(start);
    std::uint64_t confirmed = 0;
    EXPECT_EQ(band.Hear(1, 60, [&] { band.SetConfirmedTickCount(++confirmed); }).CountOnsets(),
              wasRight ? 3 : 0);
  }
}

TEST(AudioRewind, SourceRestartedFasterThanTicksAreConfirmedIsHeardEachTime) {
  Band band;
  const EntityID gun = band.Place({.soundFile = "beep", .playOnAwake = false});
  band.script = [&](std::uint64_t tick) {
    if (tick % 5 == 0 && tick <= 30) band.world.GetComponent<AudioSourceComponent>(gun).Play();
  };
  const auto confirm = [&] {
    band.SetConfirmedTickCount(std::max<std::uint64_t>(band.GetTickCount(), 8) - 8);
  };
  confirm();
  EXPECT_EQ(band.Hear(1, 60, confirm).CountOnsets(), 6);
}

TEST(AudioRewind, AmongTheTickSystemsARollbackRepeatsNothingEither) {
  Band band;
  band.GetFrameSystems().RemoveSystem("AudioUpdateSystem");
  band.GetSystems().In(Phase::Late).AddSystem<AudioUpdateSystem>(&band.engine);
  band.ScriptBeeps();
  const RollbackCheck check(band.GetState());
  EXPECT_EQ(band.Hear(1).CountOnsets(), 3);
}

TEST(AudioRewind, RewindThatThePlayerSeesIsHeardAgain) {
  Band band;
  band.ScriptBeeps();
  const Snapshot start = band.TakeSnapshot();
  band.Hear(1);
  band.Restore(start);
  EXPECT_EQ(band.Hear(1).CountOnsets(), 3);
}

TEST(AudioRewind, DopplerIsSteadyAtAnyFrameRateAndThroughRestores) {
  for (const auto& [fps, step] : {std::pair(30, 1.0 / 60), {150, 1.0 / 60}, {60, 1.0 / 25}}) {
    Band band(step);
    const EntityID car =
        band.Place({.soundFile = "tone", .loop = true, .minDistance = 20, .maxDistance = 200});
    band.script = [&](std::uint64_t tick) {
      const double seconds = static_cast<double>(tick) * band.GetStep();
      band.world.GetComponent<Transform>(car).position.z = static_cast<float>(34.3 * seconds - 100);
    };
    band.Hear(0.2, fps);
    const Snapshot earlier = band.TakeSnapshot();
    const RollbackCheck check(band.GetState());
    const Signal heard = band.Hear(1, fps);
    for (int i = 0; i < 50; ++i)
      EXPECT_NEAR(heard.Between(i * 0.02, i * 0.02 + 0.02).GetHertz(), 489, 2) << fps;
    band.Restore(earlier);
    EXPECT_NEAR(band.Hear(0.2, fps).Between(0.04, 0.2).GetHertz(), 489, 4.89) << fps;
  }
}

TEST(AudioRewind, LoadFindsMusicAtItsPlaceAndLeavesFinishedSoundsFinished) {
  const TempFolder folder;
  const std::string music = folder.Write("scale.wav", EncodeWav(MakeScale(4))).string();
  const std::string beep = folder.Write("beep.wav", EncodeWav(MakeTone(1000, 0.2))).string();
  Band band;
  band.Place({.soundFile = music});
  band.Place({.soundFile = beep});
  band.Hear(1.5);
  band.Save(folder / "a.save");
  EXPECT_EQ(band.Hear(3).After(2.6).GetPeak(), 0);

  Band other;
  for (Band* loader : {&band, &other}) {
    loader->Load(folder / "a.save");
    const Signal heard = loader->Hear(1);
    EXPECT_NEAR(heard.Between(0.05, 0.45).GetHertz(), 600, 1);
    EXPECT_NEAR(heard.After(0.5).GetHertz(), 800, 1);
    EXPECT_LT(heard.Between(0.05, 0.2).GetPart(1000), 0.002);
  }
}

TEST(AudioRewind, RestartedScenePlaysItsSoundsAgainWithOrWithoutTheClock) {
  for (const bool hasClock : {true, false}) {
    Band band;
    if (!hasClock) band.GetSystems().RemoveSystem("SoundClockSystem");
    const Snapshot blank = band.TakeSnapshot();
    for (int run = 0; run < 2; ++run) {
      band.GetState().JumpTo(blank);
      band.Place({.soundFile = "beep"});
      EXPECT_EQ(band.Hear(0.2).CountOnsets(), 1) << hasClock << run;
    }
  }
}

TEST(AudioRewind, SeekLandsInTheMusicAndSkipsTheOneShotsOnTheWay) {
  const TempFolder folder;
  Band band;
  band.Place({.soundFile = folder.Write("scale.wav", EncodeWav(MakeScale(4))).string()});
  band.script = [&](std::uint64_t tick) {
    if (tick == 60) band.world.Send(SoundEvent{"tone"});
  };
  band.GetReplays().StartRecording();
  band.Hear(4.5);
  band.GetReplays().Play(band.GetReplays().StopRecording());
  for (const auto& [seconds, hertz] : {std::pair(3.2, 1000), {0.2, 400}, {2.2, 800}}) {
    band.GetReplays().SeekSeconds(seconds);
    const Signal heard = band.Hear(0.5).After(0.1);
    EXPECT_NEAR(heard.GetHertz(), hertz, 1);
    EXPECT_LT(heard.GetPart(440), 0.002);
  }
}

TEST(AudioRewind, PauseHoldsTheWorldsSoundsButNotTheMusic) {
  Band band;
  band.Place({.soundFile = "scale"});
  band.Place({.soundFile = "tone", .loop = true, .group = SoundGroup::Music});
  band.Hear(0.5);
  band.SetPaused(true);
  EXPECT_NEAR(band.Hear(2).After(0.1).GetHertz(), 440, 1);
  band.SetPaused(false);
  EXPECT_GT(band.Hear(0.4).After(0.1).GetPart(400), 0.1);
}

TEST(AudioRewind, ClockCountsTheFilesSecondsWhileStartedAndActive) {
  Band band;
  const EntityID fast = band.Place({.pitch = 2});
  const EntityID waiting = band.Place({.playOnAwake = false});
  const EntityID parked = band.world.Spawn(AudioSourceComponent{}, ActiveComponent{false});
  band.Hear(1);
  EXPECT_NEAR(band.world.GetComponent<AudioSourceComponent>(fast).time, 2, 1e-5);
  EXPECT_EQ(band.world.GetComponent<AudioSourceComponent>(waiting).time, 0);
  EXPECT_EQ(band.world.GetComponent<AudioSourceComponent>(parked).time, 0);
}

TEST(AudioRewind, SceneFileIsHeardAndHearingItChangesNoHash) {
  const TempFolder folder;
  folder.Write("sounds/scale.wav", EncodeWav(MakeScale(4)));
  const auto scene = folder.Write("scene.json", R"({"entities": [
    {"components": {"Transform": {}, "AudioListenerComponent": {"isActive": true, "volumeScale": 0.5}}},
    {"components": {"Transform": {"position": [99, 0, 0]}, "AudioReverbZoneComponent":
      {"innerRadius": 1, "outerRadius": 2, "preset": "Cave", "decayTime": 2}}},
    {"name": "Radio", "components": {"Transform": {"position": [0, 0, -2]}, "AudioSourceComponent":
      {"soundFile": "sounds/scale.wav", "volume": 0.5, "pitch": 0.5, "loop": true, "is3D": true, "minDistance": 2,
       "maxDistance": 9, "playOnAwake": true, "group": "Ambience", "priority": 3, "time": 2}}}]})");
  Band heard;
  Band unheard;
  unheard.GetFrameSystems().RemoveSystem("AudioUpdateSystem");
  for (Band* band : {&heard, &unheard}) band->LoadScene(scene);
  heard.world.SetResource(AudioVolumes{.master = 0.5f});
  heard.world.Send(SoundEvent{.soundFile = "beep", .volume = 0});
  const Signal sound = heard.Hear(0.5).After(0.1);
  EXPECT_NEAR(sound.GetHertz(), 400, 1);
  EXPECT_NEAR(sound.GetPeak(), 0.25 * 0.125 * 0.6, 0.004);
  unheard.Hear(0.5);
  EXPECT_NE(
      heard.world.GetComponent<AudioSourceComponent>(FindByName(heard.world, "Radio")).audioSourceHandle,
      SoundHandle::None);
  EXPECT_EQ(heard.GetStateHash(), unheard.GetStateHash());
  EXPECT_THAT(DumpSceneText(heard.world, heard.GetSchema()), testing::Not(testing::HasSubstr("Handle")));
}

}  // namespace
}  // namespace tumbler::test
