#include "sound_outputs.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <optional>

#include "output.hpp"
#include "process.hpp"

namespace tumbler::detail {
namespace {

constexpr int kRecordedRate = 48'000;
/// The recording is kept in memory, where this many take 1.4 GB.
constexpr int kMostRecordedHours = 2;
constexpr double kMostRecordedFrames = kMostRecordedHours * 3600.0 * kRecordedRate;

}  // namespace

Speakers::Speakers(Level& level)
    : m_level(level),
      m_system(level.GetFrameSystems().In(Phase::Late).AddSystem<AudioUpdateSystem>(&m_engine, &level)) {
  // ALSA takes nine lines to say that there is no card. Whoever has asked for OpenAL's log gets them.
  std::optional<MutedStderr> muted;
  if (std::getenv("ALSOFT_LOGLEVEL") == nullptr) muted.emplace();
  m_engine.SetErrorHandler([this](const std::string& message) { m_complaint = message + "\n"; });
  m_engine.Open();
  m_engine.SetErrorHandler({});
  level.AddListener(*this);
}

Speakers::~Speakers() {
  m_level.RemoveListener(*this);
  m_level.GetFrameSystems().RemoveSystem(m_system->GetName());
}

void Speakers::AfterFrame() {
  if (!m_complaint.empty() && m_engine.GetStats().sounds != 0) Print(stderr, std::exchange(m_complaint, {}));
}

SoundRecorder::SoundRecorder(Level& level, bool isAlone)
    : m_level(level),
      m_engine({.output = AudioOptions::Output::Memory, .sampleRate = kRecordedRate}),
      m_system(&m_engine, &level),
      m_sound{{kRecordedRate, 2}} {
  if (!isAlone) m_engine.SetErrorHandler([](const std::string&) {});
  m_system.Prepare(level.GetWorld());
  level.AddListener(*this);
}

SoundRecorder::~SoundRecorder() { m_level.RemoveListener(*this); }

void SoundRecorder::BeforeTick() {
  if (!m_level.IsResimulating()) ++m_ticks;
}

void SoundRecorder::AfterFrame() {
  const std::uint64_t ticks = m_ticks - std::exchange(m_mixedTicks, m_ticks);
  m_system.Update(m_level.GetWorld(), static_cast<float>(static_cast<double>(ticks) * m_level.GetStep()));

  const double due = std::round(static_cast<double>(m_ticks) * m_level.GetStep() * kRecordedRate);
  const std::size_t frames =
      static_cast<std::size_t>(std::min(due, kMostRecordedFrames)) - m_sound.GetFrameCount();
  const Sound piece = m_engine.Mix(frames);
  m_sound.samples.insert(m_sound.samples.end(), piece.samples.begin(), piece.samples.end());
  if (frames != 0 && due >= kMostRecordedFrames) {
    Print(stderr, "--audio-out holds at most " + Counted(kMostRecordedHours, "hour", "hours") +
                      ", so the sound ends here.\n");
  }
}

std::string SoundRecorder::Finish() {
  if (m_mixedTicks != m_ticks) AfterFrame();
  return EncodeWav(m_sound);
}

}  // namespace tumbler::detail
