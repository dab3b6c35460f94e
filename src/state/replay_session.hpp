#pragma once

#include <optional>

#include <tumbler/state/replay_system.hpp>

#include "value_decoder.hpp"

namespace tumbler {

struct ReplaySystem::Recording {
  Recording(Replay start, RecordingOptions givenOptions, const SimulationState& state)
      : replay(std::move(start)), options(std::move(givenOptions)), plans(state.GetSchema()) {}

  Replay replay;
  RecordingOptions options;
  bool hasEnded = false;
  const ValueType* inputType = nullptr;
  detail::ValuePlans plans;
  std::string input;  ///< This tick's, before it is known to be a change.
};

struct ReplaySystem::Playback {
  Playback(const Replay& played, const SimulationState& state)
      : replay(&played), reading(state.GetSchema(), state.GetMigrations(), state.GetSizeLimit()) {}

  /// Empty if the tick had no record, or the program has dropped its type.
  AnyValue DecodeInput(const Replay::Moment& input);

  std::unique_ptr<const Replay> owned;  ///< Null in a kill cam, which plays the recording in progress.
  const Replay* replay;
  detail::Reading reading;
  std::optional<detail::ValueDecoder> inputDecoder;
  bool isVerifiable = true;
  bool isPaused = false;
  bool isSeeking = false;
  std::optional<std::uint64_t> firstMismatch;
  ReplayView view;

  // What to go back to.
  Snapshot present;  ///< Empty except in a kill cam.
  double timeScale = 1.0;
  bool wasPaused = false;
};

}  // namespace tumbler
