#include <tumbler/reflect/file.hpp>
#include <tumbler/state/input_tape.hpp>

#include "coverage.hpp"
#include "replay_session.hpp"

namespace tumbler {

using detail::Fail;

ReplaySystem::ReplaySystem(SimulationState& state) : m_state(&state), m_level(state.GetLevel()) {
  if (m_level == nullptr) Fail({"ReplaySystem: the state needs a Level"});
  m_level->AddListener(*this);
}

ReplaySystem::~ReplaySystem() {
  if (IsPlaying()) m_level->SetReplaying(false);
  m_level->RemoveListener(*this);
}

void ReplaySystem::StartRecording(RecordingOptions options) {
  if (IsPlaying()) Fail({"StartRecording: a replay is playing; call StopPlaying first"});
  if (options.stateInterval == 0) Fail({"StartRecording: the interval between states must be 1 or more"});
  Replay replay;
  replay.m_header = {.kind = ArchiveKind::Replay,
                     .simulationVersion = m_state->GetSimulationVersion(),
                     .tickCount = m_level->GetTickCount(),
                     .assetRoot = PathToUtf8(m_state->GetAssetRoot()),
                     .metadata = std::move(options.metadata)};
  replay.m_states.push_back({m_level->GetTickCount(), m_state->SaveToBytes()});
  replay.m_hashes.push_back(m_state->GetHash());
  m_recording = std::make_unique<Recording>(std::move(replay), std::move(options), *m_state);
}

bool ReplaySystem::IsRecording() const {
  if (m_recording == nullptr || m_recording->hasEnded) return false;
  const std::uint64_t now = m_level->GetTickCount();
  const Replay& replay = m_recording->replay;
  return now >= replay.GetFirstTickCount() && now <= replay.GetLastTickCount();
}

Replay ReplaySystem::StopRecording() {
  if (m_recording == nullptr) Fail({"StopRecording: nothing is being recorded"});
  if (IsPlaying() && m_playback->owned == nullptr) StopPlaying();
  if (IsRecording()) ForgetAfter(m_level->GetTickCount());

  // With the last state stored, Verify can always say what differs. A tick that threw has left none.
  Replay& replay = m_recording->replay;
  if (replay.m_states.back().tick != replay.GetLastTickCount() && !m_level->IsTicking() &&
      m_state->GetHash() == replay.m_hashes.back()) {
    RecordState();
  }
  return std::move(std::exchange(m_recording, nullptr)->replay);
}

/// After a rewind, what was recorded from there on did not happen.
void ReplaySystem::ForgetAfter(std::uint64_t tickCount) {
  Replay& replay = m_recording->replay;
  replay.m_hashes.resize(static_cast<std::size_t>(tickCount - replay.GetFirstTickCount()) + 1);
  for (auto* moments : {&replay.m_inputs, &replay.m_states}) {
    while (!moments->empty() && moments->back().tick > tickCount) moments->pop_back();
  }
}

void ReplaySystem::RecordTick() {
  Replay& replay = m_recording->replay;
  const std::uint64_t tick = m_level->GetTickCount();
  const std::uint64_t offset = tick - replay.GetFirstTickCount();
  ForgetAfter(tick - 1);
  const std::uint64_t hash = m_state->GetHash();
  RecordInput(tick);
  replay.m_hashes.push_back(hash);
  if (offset % m_recording->options.stateInterval == 0) RecordState();
}

void ReplaySystem::RecordInput(std::uint64_t tick) {
  Recording& recording = *m_recording;
  recording.input.clear();
  const auto* tape = m_state->GetWorld().TryGetResource<InputTape>();
  if (const AnyValue* record = tape != nullptr ? tape->Find(tick) : nullptr) {
    const ValueType* type = detail::FindDescription(m_state->GetSchema(), record->GetType());
    if (type == nullptr) Fail({"cannot record the input: ", record->GetType().name, " is not in the Schema"});
    if (recording.inputType == nullptr) {
      recording.replay.m_inputLayout = detail::EncodeLayout(*type);
      recording.inputType = type;
    }
    if (type != recording.inputType) Fail({"cannot record the input: its type has changed to ", type->name});
    ByteWriter out(recording.input);
    detail::WriteValues(out, recording.plans.Get(*type), record->GetData(), 1, detail::ValueForm::File);
  }
  std::vector<Replay::Moment>& inputs = recording.replay.m_inputs;
  if (inputs.empty() ? !recording.input.empty() : recording.input != inputs.back().bytes)
    inputs.push_back({tick, recording.input});
}

void ReplaySystem::RecordState() {
  // It only shortens seeks, so it is not worth stopping the game for.
  if (!m_state->FindUndescribedTypes().empty()) return;
  Replay& replay = m_recording->replay;
  replay.m_states.push_back({m_level->GetTickCount(), m_state->SaveToBytes()});

  RecordingOptions& options = m_recording->options;
  std::uint64_t bytes = 0;
  for (const Replay::Moment& state : replay.m_states) bytes += state.bytes.size();
  if (bytes <= options.stateBytes || replay.m_states.size() <= 2) return;
  options.stateInterval *= 2;
  const std::uint64_t first = replay.GetFirstTickCount();
  std::erase_if(replay.m_states, [&, last = m_level->GetTickCount()](const Replay::Moment& state) {
    return (state.tick - first) % options.stateInterval != 0 && state.tick != last;
  });
}

}  // namespace tumbler
