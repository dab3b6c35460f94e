#pragma once

#include <cstdint>
#include <string>

#include <tumbler/audio.hpp>
#include <tumbler/ecs.hpp>

namespace tumbler::detail {

/// Plays a level on the sound card, for as long as it lives.
class Speakers final : private ITickListener {
 public:
  /// Opens the sound card now, so that no frame waits for it. The lack of one is told at the first sound.
  explicit Speakers(Level& level);
  Speakers(const Speakers&) = delete;
  Speakers& operator=(const Speakers&) = delete;
  ~Speakers() override;

 private:
  void AfterFrame() override;

  Level& m_level;
  AudioEngine m_engine;
  AudioUpdateSystem* m_system;
  std::string m_complaint;
};

/// Mixes a level's sound into memory: a tick's worth for each tick, whatever the clock says.
class SoundRecorder final : private ITickListener {
 public:
  /// Unless it `isAlone`, it leaves the Speakers to say what is wrong with a sound.
  SoundRecorder(Level& level, bool isAlone);
  SoundRecorder(const SoundRecorder&) = delete;
  SoundRecorder& operator=(const SoundRecorder&) = delete;
  ~SoundRecorder() override;

  /// All that has been heard, as a WAV file.
  [[nodiscard]] std::string Finish();

 private:
  void BeforeTick() override;
  void AfterFrame() override;

  Level& m_level;
  AudioEngine m_engine;
  AudioUpdateSystem m_system;
  Sound m_sound;
  std::uint64_t m_ticks = 0;
  std::uint64_t m_mixedTicks = 0;
};

}  // namespace tumbler::detail
