#include <algorithm>
#include <cmath>

#include <tumbler/state/input_tape.hpp>

#include "replay_session.hpp"
#include "restore.hpp"

namespace tumbler {

using detail::Fail;

namespace {

std::uint64_t ToTicks(std::string_view operation, double seconds, const Level& level) {
  if (std::isnan(seconds)) Fail({operation, ": the time is not a number"});
  return static_cast<std::uint64_t>(std::clamp(std::round(seconds / level.GetStep()), 0.0, 0x1p62));
}

}  // namespace

AnyValue ReplaySystem::Playback::DecodeInput(const Replay::Moment& input) {
  if (input.bytes.empty()) return {};
  if (!inputDecoder) inputDecoder.emplace(replay->m_inputLayout, reading);
  reading.budget.Refill();
  ByteReader in(input.bytes);
  AnyValue record = inputDecoder->ReadOne(in);
  in.ExpectEnd();
  return record;
}

void ReplaySystem::BeforeTick() {
  if (IsPlaying() && !m_playback->isSeeking) AfterFrame();
  if (!IsPlaying()) {
    if (m_recording != nullptr && !IsRecording()) m_recording->hasEnded = true;
    return;
  }
  const Replay& replay = *m_playback->replay;
  const std::uint64_t tick = m_level->GetTickCount() + 1;
  const Replay::Moment* input = Replay::FindLatest(replay.m_inputs, tick);
  if (input == nullptr || tick > replay.GetLastTickCount()) return;
  AnyValue record = m_playback->DecodeInput(*input);
  if (record.HasValue()) InputTape::Of(m_state->GetWorld()).Supply(tick, std::move(record));
}

void ReplaySystem::AfterTick() {
  if (!IsPlaying()) {
    if (m_recording != nullptr && !m_recording->hasEnded) RecordTick();
    return;
  }
  CheckHash();
  if (!m_playback->isSeeking) Settle();
}

void ReplaySystem::AfterLoad() {
  if (m_recording != nullptr) m_recording->hasEnded = true;
  if (IsPlaying()) m_playback->present = {};
  StopPlaying();
}

void ReplaySystem::Begin(std::unique_ptr<Playback> playback, double speed) {
  playback->timeScale = m_level->GetTimeScale();
  playback->wasPaused = m_level->IsPaused();
  m_level->SetTimeScale(speed);
  m_level->SetReplaying(true);
  m_playback = std::move(playback);
}

void ReplaySystem::CheckHash() {
  Playback& playback = *m_playback;
  const Replay& replay = *playback.replay;
  const std::uint64_t now = m_level->GetTickCount();
  if (!playback.isVerifiable || now < replay.GetFirstTickCount() || now > replay.GetLastTickCount()) return;
  if (playback.firstMismatch && *playback.firstMismatch <= now) return;
  if (m_state->GetHash() != replay.GetHash(now)) playback.firstMismatch = now;
}

void ReplaySystem::Settle() { m_level->SetPaused(m_playback->isPaused || IsAtEnd()); }

// Not in its last tick, whose events the frame systems have yet to see.
void ReplaySystem::AfterFrame() {
  if (IsAtEnd() && m_playback->owned == nullptr) StopPlaying();
}

Snapshot ReplaySystem::DecodeState(const Replay& replay, const Replay::Moment& stored,
                                   std::vector<std::string>& notices) const {
  return detail::InContext("the state at tick " + std::to_string(stored.tick), [&] {
    Archive save = UnpackArchive(stored.bytes, ArchiveKind::Save, m_state->GetSizeLimit());
    if (save.header.tickCount != stored.tick) detail::FailDamaged("it is of another tick");
    save.header.folder = replay.m_header.folder;
    return m_state->Decode(save, replay.m_folder, notices);
  });
}

LoadReport ReplaySystem::Play(Replay replay) {
  auto owned = std::make_unique<const Replay>(std::move(replay));
  auto playback = std::make_unique<Playback>(*owned, *m_state);
  LoadReport report{owned->GetHeader(), {}};
  for (const Replay::Moment& input : owned->m_inputs) {
    detail::InContext("the input of tick " + std::to_string(input.tick),
                      [&] { return playback->DecodeInput(input); });
  }
  m_state->Adopt(DecodeState(*owned, owned->m_states.front(), report.notices));

  playback->isVerifiable = report.header.simulationVersion == m_state->GetSimulationVersion();
  if (!playback->isVerifiable)
    report.notices.emplace_back("The replay plays unverified, and may go differently.");
  playback->owned = std::move(owned);
  Begin(std::move(playback), 1.0);
  CheckHash();
  Settle();
  return report;
}

void ReplaySystem::StopPlaying() {
  if (m_playback == nullptr) return;
  if (!m_playback->present.IsEmpty()) m_state->JumpTo(m_playback->present);
  m_level->SetReplaying(false);
  m_level->SetTimeScale(m_playback->timeScale);
  m_level->SetPaused(m_playback->wasPaused);
  m_playback.reset();
}

bool ReplaySystem::IsAtEnd() const {
  if (!IsPlaying()) return false;
  const Playback& playback = *m_playback;
  return m_level->GetTickCount() >=
         (playback.present.IsEmpty() ? playback.replay->GetLastTickCount() : playback.present.GetTickCount());
}

ReplaySystem::Playback& ReplaySystem::GetPlayback(std::string_view operation) const {
  if (!IsPlaying()) Fail({operation, ": no replay is playing"});
  return *m_playback;
}

const Replay& ReplaySystem::GetReplay() const { return *GetPlayback("GetReplay").replay; }

void ReplaySystem::Seek(std::uint64_t tickCount) {
  const Replay& replay = *GetPlayback("Seek").replay;
  tickCount = std::clamp(tickCount, replay.GetFirstTickCount(), replay.GetLastTickCount());
  const Replay::Moment& stored = *Replay::FindLatest(replay.m_states, tickCount);
  const std::uint64_t now = m_level->GetTickCount();
  if (now < stored.tick || now > tickCount) RestoreState(stored);
  SimulateTo(tickCount);
  Settle();
}

void ReplaySystem::RestoreState(const Replay::Moment& stored) {
  std::vector<std::string> repeatedNotices;
  m_state->JumpTo(DecodeState(*m_playback->replay, stored, repeatedNotices));
  CheckHash();
}

void ReplaySystem::SimulateTo(std::uint64_t tickCount) {
  m_playback->isSeeking = true;
  const detail::OnExit end([this] {
    if (IsPlaying()) m_playback->isSeeking = false;
    m_level->ForgetFuture();
  });
  // No one is to see these ticks, so they count as simulated again.
  const std::uint64_t now = m_level->GetTickCount();
  m_level->SetTickCount(tickCount);
  m_level->SetTickCount(now);
  for (std::uint64_t tick = now; tick < tickCount; ++tick) {
    m_level->Tick();
    if (!IsPlaying()) Fail({"the replay was stopped in the middle of a seek"});
  }
  detail::SkipFrameEvents(m_state->GetWorld(), m_level);
}

void ReplaySystem::SeekSeconds(double seconds) {
  Seek(GetPlayback("SeekSeconds").replay->GetFirstTickCount() + ToTicks("SeekSeconds", seconds, *m_level));
}

void ReplaySystem::SetPaused(bool isPaused) {
  GetPlayback("SetPaused").isPaused = isPaused;
  Settle();
}

void ReplaySystem::SetSpeed(double speed) {
  static_cast<void>(GetPlayback("SetSpeed"));
  m_level->SetTimeScale(speed);
}

void ReplaySystem::SetView(ReplayView view) { GetPlayback("SetView").view = view; }
ReplayView ReplaySystem::GetView() const { return IsPlaying() ? m_playback->view : ReplayView(); }
bool ReplaySystem::IsVerifiable() const { return GetPlayback("IsVerifiable").isVerifiable; }

std::optional<std::uint64_t> ReplaySystem::GetFirstMismatch() const {
  return GetPlayback("GetFirstMismatch").firstMismatch;
}

std::optional<ReplayMismatch> ReplaySystem::Verify() {
  const Replay& replay = *GetPlayback("Verify").replay;
  if (!IsVerifiable()) {
    Fail({"the replay cannot be verified: it is from simulation version ",
          detail::QuoteName(replay.GetHeader().simulationVersion), ", and this is ",
          detail::QuoteName(m_state->GetSimulationVersion())});
  }
  m_playback->firstMismatch.reset();
  RestoreState(replay.m_states.front());
  std::optional<Difference> difference;
  for (const Replay::Moment& stored : replay.m_states) {
    SimulateTo(stored.tick);
    std::vector<std::string> repeatedNotices;
    difference = m_state->FindDifference(DecodeState(replay, stored, repeatedNotices));
    if (difference || m_playback->firstMismatch) break;
  }
  if (!difference && !m_playback->firstMismatch) SimulateTo(replay.GetLastTickCount());

  std::optional<ReplayMismatch> mismatch;
  if (difference || m_playback->firstMismatch)
    mismatch = {m_playback->firstMismatch.value_or(m_level->GetTickCount()), difference};
  Settle();
  return mismatch;
}

std::string ReplayMismatch::ToString() const {
  const std::string text = "the replay first differs from its recording at tick " + std::to_string(tickCount);
  return difference ? text + "; at the next stored state, " + difference->ToString() : text;
}

void ReplaySystem::StartKillCam(const KillCamOptions& options) {
  if (IsPlaying() || !IsRecording())
    Fail({"StartKillCam: it needs a recording in progress and no replay playing"});
  const std::uint64_t now = m_level->GetTickCount();
  const std::uint64_t start = now - std::min(now, ToTicks("StartKillCam", options.seconds, *m_level));
  auto playback = std::make_unique<Playback>(m_recording->replay, *m_state);
  playback->present = m_state->TakeSnapshot();
  if (options.target) playback->view = {ReplayView::Mode::Follow, options.target};
  Begin(std::move(playback), options.speed);
  try {
    Seek(start);
  } catch (...) {
    StopPlaying();
    throw;
  }
}

}  // namespace tumbler
