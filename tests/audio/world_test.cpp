#include <set>

#include <tumbler/appearance/camera.hpp>
#include <tumbler/appearance/camera_2d.hpp>
#include <tumbler/audio.hpp>
#include <tumbler/scene/active.hpp>
#include <tumbler/scene/transform.hpp>
#include <tumbler/scene/world_origin.hpp>

#include "audio/signals.hpp"
#include "support/throws_error.hpp"

namespace tumbler::test {
namespace {

using Zone = AudioReverbZoneComponent;

/// A bare World and a bare SystemManager, with a listener at the origin.
struct Stage {
  static constexpr float kFrame = 1.0f / 60;

  Stage() {
    engine.AddSound("tone", MakeTone(440));
    engine.AddSound("beep", MakeTone(1000, 0.1));
    engine.AddSound("scale", MakeScale(3));
    engine.AddSound("click", {{}, std::vector<std::int16_t>(12, 30'000)});
    systems.AddSystem<AudioUpdateSystem>(&engine);
  }

  EntityID Place(glm::vec3 position, AudioSourceComponent source = {.soundFile = "tone", .loop = true}) {
    return world.Spawn(Transform{position}, std::move(source));
  }
  AudioSourceComponent& Source(EntityID entity) { return world.GetComponent<AudioSourceComponent>(entity); }
  Transform& Pose(EntityID entity) { return world.GetComponent<Transform>(entity); }

  Recording Hear(double seconds, const std::function<void(int frame)>& beforeFrame = [](int) {}) {
    Recording heard;
    for (int frame = 0; frame < std::lround(seconds * 60); ++frame) {
      beforeFrame(frame);
      systems.UpdateAll(world, kFrame);
      heard.Append(engine.Mix(kRate / 60));
    }
    return heard;
  }

  /// A tenth of a second, once any change has settled.
  Recording Settle() {
    Hear(0.1);
    return Hear(0.1);
  }
  double GetRightOverLeft() {
    const Recording heard = Settle();
    return heard.right.GetDecibels() - heard.left.GetDecibels();
  }
  Signal HearClick(SoundGroup group = SoundGroup::Effects) {
    Hear(0.1);
    world.Send(
        SoundEvent{.soundFile = "click", .position = Pose(ears).position, .volume = 1.5f, .group = group});
    return Hear(1.5).left;
  }

  AudioEngine engine{{.output = AudioOptions::Output::Memory}};
  World world;
  SystemManager systems;
  EntityID ears = world.Spawn(Transform{}, AudioListenerComponent{});
};

/// Seconds to drop 60 dB, from the slope early in the tail, before 16 bits run out.
double GetDecayTime(const Signal& click) {
  return 60 * 0.3 / (click.Between(0.1, 0.25).GetDecibels() - click.Between(0.4, 0.55).GetDecibels());
}

class AudioWorld : public testing::Test, public Stage {};

TEST_F(AudioWorld, ApproachingSourceIsShiftedUpAndALeavingOneDown) {
  const EntityID car = Place({0, 0, -40});
  const Signal heard = Hear(2.2, [&](int) { Pose(car).position.z += 34.3f * kFrame; }).left;
  EXPECT_NEAR(heard.Between(0.2, 1).GetHertz(), 489, 4.89);
  EXPECT_NEAR(heard.After(1.4).GetHertz(), 400, 4);
}

TEST_F(AudioWorld, MovingListenerHearsAShiftToo) {
  Place({0, 0, -40});
  EXPECT_NEAR(Hear(1, [&](int) { Pose(ears).position.z -= 34.3f * kFrame; }).left.After(0.2).GetHertz(), 484,
              2);
}

TEST_F(AudioWorld, TeleportsAndOriginShiftsCauseNoPitchJump) {
  const EntityID source = Place({0, 0, -5});
  const Signal heard = Hear(1, [&](int frame) {
                         if (frame == 10) Pose(source).position.z = -4.5f;
                         if (frame == 20) Pose(source).position.z = -20;
                         if (frame == 30) Pose(ears).position.z = -17;
                         if (frame >= 40) ShiftOrigin(world, {0, 0, 1});
                       }).left;
  for (int i = 0; i < 50; ++i) EXPECT_NEAR(heard.Between(i * 0.02, i * 0.02 + 0.02).GetHertz(), 440, 2) << i;
}

TEST_F(AudioWorld, FalloffIsSixDecibelsADoublingBetweenTheTwoDistances) {
  const EntityID source =
      Place({0, 0, -0.5f}, {.soundFile = "tone", .loop = true, .minDistance = 2, .maxDistance = 20});
  const auto getLevelAt = [&](float distance) {
    Pose(source).position.z = -distance;
    return Settle().left.GetDecibels();
  };
  const double full = getLevelAt(2);
  EXPECT_NEAR(getLevelAt(1), full, 0.1);
  EXPECT_NEAR(getLevelAt(4), full - 6, 0.2);
  EXPECT_NEAR(getLevelAt(8), full - 12, 0.2);
  EXPECT_LT(getLevelAt(19.9f), full - 45);
  EXPECT_LT(getLevelAt(20), -150);
  EXPECT_EQ(engine.GetStats().voices, 0U);
  Source(source).is3D = false;
  EXPECT_NEAR(getLevelAt(500), full, 1);
}

TEST_F(AudioWorld, SourceOnTheRightIsLouderThereAndTurningRoundSwapsTheSides) {
  Place({3, 0, 0});
  EXPECT_GT(GetRightOverLeft(), 6);
  Pose(ears).rotation.y = 180;
  EXPECT_LT(GetRightOverLeft(), -6);
  Pose(ears).rotation.y = -90;
  EXPECT_NEAR(GetRightOverLeft(), 0, 0.1);
  Pose(ears).rotation.y = -135;
  EXPECT_LT(GetRightOverLeft(), -3);
}

TEST_F(AudioWorld, FirstActiveListenerHearsOrElseTheActiveCamera) {
  Place({3, 0, 0});
  world.Spawn(Transform{{3, 0, 3}}, Camera{});
  world.Spawn(Transform{{6, 0, 0}}, Camera{.isActive = true});
  EXPECT_GT(GetRightOverLeft(), 6);
  world.GetComponent<AudioListenerComponent>(ears).isActive = false;
  EXPECT_LT(GetRightOverLeft(), -6);
  world.DestroyEntity(ears);
  EXPECT_LT(GetRightOverLeft(), -6);
}

TEST_F(AudioWorld, FlatCameraHearsIfNothingElseDoes) {
  Place({3, 0, 0});
  world.DestroyEntity(ears);
  world.Spawn(Transform{{6, 0, 0}}, Camera2D{});
  EXPECT_LT(GetRightOverLeft(), -6);
}

TEST_F(AudioWorld, WritesToVolumesAndPitchAreHeard) {
  const EntityID source = Place({0, 0, -1});
  const double full = Settle().left.GetDecibels();
  Source(source).volume = 2;
  EXPECT_NEAR(Settle().left.GetDecibels(), full + 6, 0.1);
  world.GetComponent<AudioListenerComponent>(ears).volumeScale = 0.25f;
  EXPECT_NEAR(Settle().left.GetDecibels(), full - 6, 0.1);
  world.SetResource(AudioVolumes{.music = 0.5f});
  Source(source).group = SoundGroup::Music;
  EXPECT_NEAR(Settle().left.GetDecibels(), full - 12, 0.1);
  Source(source).pitch = 1.5f;
  EXPECT_NEAR(Settle().left.GetHertz(), 660, 1);
}

TEST_F(AudioWorld, PlainWritesStartRestartSeekAndStopASource) {
  const EntityID entity = Place({}, {.soundFile = "scale", .playOnAwake = false});
  AudioSourceComponent& source = Source(entity);
  EXPECT_EQ(Hear(0.2).left.GetPeak(), 0);
  source.Play();
  EXPECT_NEAR(Hear(1.5).left.After(1.1).GetHertz(), 600, 1);
  EXPECT_TRUE(engine.IsPlaying(source.audioSourceHandle));
  source.Play();
  EXPECT_NEAR(Settle().left.GetHertz(), 400, 1);
  source.time = 2;
  EXPECT_NEAR(Settle().left.GetHertz(), 800, 1);
  source.soundFile = "tone";
  EXPECT_NEAR(Settle().left.GetHertz(), 440, 1);
  source.Stop();
  EXPECT_EQ(Settle().left.GetPeak(), 0);
  EXPECT_FALSE(engine.IsPlaying(source.audioSourceHandle));
}

TEST_F(AudioWorld, SourcePlaysOnceUnlessItLoopsAndEndsWithItsEntity) {
  const EntityID entity = Place({}, {.soundFile = "beep"});
  EXPECT_EQ(Hear(1).left.CountOnsets(), 1);
  world.SetComponent<AudioSourceComponent>(entity, AudioSourceComponent{.soundFile = "beep"});
  EXPECT_EQ(Hear(1).left.CountOnsets(), 1);
  Source(entity).loop = true;
  EXPECT_NEAR(Hear(1).left.After(0.5).GetHertz(), 1000, 1);
  world.DestroyEntity(entity);
  EXPECT_EQ(Settle().left.GetPeak(), 0);
  EXPECT_EQ(engine.GetStats().sounds, 0U);
}

TEST_F(AudioWorld, ParkedSourceIsSilentAndResumesWhereItWas) {
  const EntityID entity = Place({}, {.soundFile = "scale"});
  Hear(1.5);
  world.AddComponent<ActiveComponent>(entity, false);
  EXPECT_EQ(Hear(3).left.After(0.05).GetPeak(), 0);
  world.GetComponent<ActiveComponent>(entity).isActive = true;
  const Signal heard = Hear(1).left;
  EXPECT_NEAR(heard.Between(0.1, 0.49).GetHertz(), 600, 1);
  EXPECT_NEAR(heard.After(0.51).GetHertz(), 800, 1);
}

TEST_F(AudioWorld, PriorityOfASourceOrAnEventKeepsItsVoiceInACrowd) {
  Place({}, {.soundFile = "scale", .volume = 0.005f, .priority = 1});
  world.Send(SoundEvent{.soundFile = "beep", .volume = 0.005f, .priority = 1});
  for (int i = 0; i < 100; ++i) Place({}, {.soundFile = "tone", .volume = 0.02f});
  const Signal heard = Hear(0.1).left;
  EXPECT_GT(heard.GetPart(400), 5e-4);
  EXPECT_GT(heard.GetPart(1000), 5e-4);
}

TEST_F(AudioWorld, EventPlaysOnceAsItsFieldsSay) {
  const auto hear = [&](SoundEvent&& event) {
    event.soundFile = "beep";
    world.Send(std::move(event));
    return Hear(0.5);
  };
  const Recording plain = hear({.position = {2, 0, 0}});
  const double level = plain.right.GetDecibels();
  EXPECT_EQ(plain.right.CountOnsets(), 1);
  EXPECT_GT(level, plain.left.GetDecibels() + 6);
  EXPECT_NEAR(hear({.position = {2, 0, 0}, .volume = 0.5f}).right.GetDecibels(), level - 6, 0.1);
  EXPECT_NEAR(hear({.position = {2, 0, 0}, .minDistance = 2}).right.GetDecibels(), level + 6, 0.1);
  EXPECT_EQ(hear({.position = {2, 0, 0}, .maxDistance = 2}).right.GetPeak(), 0);
  EXPECT_NEAR(hear({.pitch = 0.5f}).right.Between(0.01, 0.19).GetHertz(), 500, 1);
  EXPECT_GT(hear({.position = {900, 0, 0}, .is3D = false}).left.GetPeak(), 0.1);
}

TEST_F(AudioWorld, EventFollowsAnEntityAndOutlivesIt) {
  const EntityID bee = world.Spawn(Transform{{2, 0, 0}});
  world.Send(SoundEvent{.soundFile = "tone", .follows = bee});
  EXPECT_GT(GetRightOverLeft(), 6);
  Pose(bee).position.x = -2;
  EXPECT_LT(GetRightOverLeft(), -6);
  world.DestroyEntity(bee);
  EXPECT_LT(GetRightOverLeft(), -6);
}

TEST_F(AudioWorld, OneShotsStayInPlaceWhenTheOriginShifts) {
  Pose(ears).position.x = 5000;
  world.Send(SoundEvent{"tone", {5002, 0, 0}});
  const double level = Settle().right.GetPart(440);
  world.Send(SoundEvent{"scale", {5002, 0, 0}});
  ShiftOrigin(world, {5000, 0, 0});
  world.Send(SoundEvent{"scale", {2, 0, 0}, 1, 2});
  const Signal heard = Settle().right;
  EXPECT_GT(level, 0.05);
  for (const double hertz : {440, 400, 800}) EXPECT_NEAR(heard.GetPart(hertz), level, 0.005) << hertz;
}

TEST_F(AudioWorld, EventsSentWhileTheSystemIsDisabledAreNeverHeard) {
  systems.GetSystem("AudioUpdateSystem")->SetEnabled(false);
  world.Send(SoundEvent{"beep"});
  Hear(0.1);
  systems.GetSystem("AudioUpdateSystem")->SetEnabled(true);
  EXPECT_EQ(Hear(0.2).left.GetPeak(), 0);
  EXPECT_THAT([] { AudioUpdateSystem(nullptr); }, ThrowsError("the AudioEngine is null"));
}

TEST_F(AudioWorld, ClicksTailDropsSixtyDecibelsInTheDecayTime) {
  const EntityID hall = world.Spawn(Transform{}, Zone{});
  EXPECT_NEAR(GetDecayTime(HearClick()), 1.5, 0.3);
  world.GetComponent<Zone>(hall).decayTime = 3;
  EXPECT_NEAR(GetDecayTime(HearClick()), 3, 0.6);
}

TEST_F(AudioWorld, ReverbIsFullInsideAndFadesToTheOuterRadius) {
  const EntityID hall = world.Spawn(Transform{{100, 0, 0}}, Zone{});
  const auto getTailAt = [&](float distance) {
    Pose(ears).position.x = 100 + distance;
    return HearClick().After(0.05);
  };
  const double full = getTailAt(0).GetDecibels();
  EXPECT_NEAR(getTailAt(5).GetDecibels(), full, 0.2);
  EXPECT_NEAR(getTailAt(10).GetDecibels(), full - 6, 0.5);
  EXPECT_EQ(getTailAt(20).GetPeak(), 0);
  Pose(ears).position.x = 100;
  EXPECT_EQ(HearClick(SoundGroup::Interface).After(0.05).GetPeak(), 0);
  world.AddComponent<ActiveComponent>(hall, false);
  EXPECT_EQ(getTailAt(0).GetPeak(), 0);
}

TEST_F(AudioWorld, SmallerZoneWinsInsideALargerOne) {
  world.Spawn(Transform{}, Zone{.innerRadius = 50, .outerRadius = 60, .decayTime = 3});
  world.Spawn(Transform{}, Zone{.decayTime = 1});
  EXPECT_NEAR(GetDecayTime(HearClick()), 1, 0.2);
  Pose(ears).position.x = 30;
  EXPECT_NEAR(GetDecayTime(HearClick()), 3, 0.6);
}

TEST(AudioReverb, EachPresetHasATailOfItsOwnAndKeepsTheDecayTime) {
  using enum Zone::Preset;
  std::set<std::vector<double>> tails;
  for (const Zone::Preset preset : {Generic, Room, Hall, Cave, Arena, Forest, Underwater}) {
    Stage stage;
    stage.world.Spawn(Zone{.preset = preset});
    const Signal tail = stage.HearClick().After(0.05);
    EXPECT_NEAR(GetDecayTime(tail.After(0.1)), 1.5, 0.3) << static_cast<int>(preset);
    EXPECT_GT(tail.GetPeak(), 1e-3) << static_cast<int>(preset);
    tails.insert(tail.samples);
  }
  EXPECT_EQ(tails.size(), 7U);
}

}  // namespace
}  // namespace tumbler::test
