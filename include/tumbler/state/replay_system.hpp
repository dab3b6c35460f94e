#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include <tumbler/state/replay.hpp>
#include <tumbler/state/simulation_state.hpp>

namespace tumbler {

struct RecordingOptions {
  /// Ticks between stored states. A seek simulates up to this many.
  std::uint64_t stateInterval = 300;
  /// When the stored states pass this size, every other one is dropped and the interval doubles.
  std::uint64_t stateBytes = std::uint64_t{256} << 20;
  Metadata metadata{};
};

/// How a replay is to be looked at. It is for the frame system that places the camera.
struct ReplayView {
  enum class Mode { Recorded, Follow, Free };

  Mode mode = Mode::Recorded;
  EntityID target{};  ///< Whom to follow.
};

struct KillCamOptions {
  double seconds = 3.0;  ///< How far back it begins; less, if the recording is shorter.
  double speed = 0.5;
  EntityID target{};
};

/// Where a replay went otherwise than its recording.
struct ReplayMismatch {
  std::uint64_t tickCount = 0;             ///< The first whose hash differs.
  std::optional<Difference> difference{};  ///< At the next stored state, if it still shows there.

  [[nodiscard]] std::string ToString() const;
};

/// Records a Level and plays recordings in it. It listens to the level's ticks, so the usual calls of Advance
/// or Tick drive both. Call it between ticks; from a system, go through Level::Defer.
class ReplaySystem final : private ITickListener {
 public:
  /// Throws Error if the state has no Level.
  explicit ReplaySystem(SimulationState& state);
  ReplaySystem(const ReplaySystem&) = delete;
  ReplaySystem& operator=(const ReplaySystem&) = delete;
  ~ReplaySystem() override;

  // Recording. A rewind within the recording takes it back too.

  /// Discards any recording so far. Throws what SimulationState::Save would, or if a replay is playing.
  void StartRecording(RecordingOptions options = {});
  /// False again after a load, or a rewind to before the start. StopRecording still gives what came before.
  [[nodiscard]] bool IsRecording() const;
  /// Throws Error if nothing was recorded.
  [[nodiscard]] Replay StopRecording();

  // Playing. The level pauses at the end.

  /// Loads the replay's first state, as SimulationState::Load would, and ends any recording. Throws Error,
  /// and changes nothing, if the replay does not fit this program.
  LoadReport Play(Replay replay);
  /// Lets the game go on live from here; after a kill cam, from where it was.
  void StopPlaying();
  [[nodiscard]] bool IsPlaying() const { return m_playback != nullptr; }
  [[nodiscard]] bool IsAtEnd() const;
  [[nodiscard]] ReplayView GetView() const;

  // These throw Error unless a replay is playing.

  [[nodiscard]] const Replay& GetReplay() const;
  /// Goes to where `tickCount` ticks had run, or to the nearer end. Frame systems get no events from the way.
  void Seek(std::uint64_t tickCount);
  /// As Seek, in seconds from the start of the replay.
  void SeekSeconds(double seconds);
  void SetPaused(bool isPaused);
  /// 0.25 is slow motion and 4 fast forward.
  void SetSpeed(double speed);
  void SetView(ReplayView view);

  /// False if the replay is from another simulation version, and so plays unverified.
  [[nodiscard]] bool IsVerifiable() const;
  /// The lowest tick count at which the state has been seen to differ from the recording.
  [[nodiscard]] std::optional<std::uint64_t> GetFirstMismatch() const;
  /// Plays from the start flat out, checking every hash and stored state. At a mismatch it goes on to the
  /// next stored state, to name the entity and field. Throws Error if the replay is not verifiable.
  [[nodiscard]] std::optional<ReplayMismatch> Verify();

  /// Plays the last seconds of the recording in progress, then returns to the present and records on.
  /// Throws Error if nothing is being recorded.
  void StartKillCam(const KillCamOptions& options = {});

 private:
  struct Recording;
  struct Playback;

  void BeforeTick() override;
  void AfterTick() override;
  void AfterFrame() override;
  void AfterLoad() override;

  void ForgetAfter(std::uint64_t tickCount);
  void RecordTick();
  void RecordInput(std::uint64_t tick);
  void RecordState();

  [[nodiscard]] Playback& GetPlayback(std::string_view operation) const;
  [[nodiscard]] Snapshot DecodeState(const Replay& replay, const Replay::Moment& stored,
                                     std::vector<std::string>& notices) const;
  void Begin(std::unique_ptr<Playback> playback, double speed);
  void RestoreState(const Replay::Moment& stored);
  void CheckHash();
  /// Pauses or unpauses the level for where the replay now stands.
  void Settle();
  void SimulateTo(std::uint64_t tickCount);

  SimulationState* m_state;
  Level* m_level;
  std::unique_ptr<Recording> m_recording;
  std::unique_ptr<Playback> m_playback;
};

}  // namespace tumbler
