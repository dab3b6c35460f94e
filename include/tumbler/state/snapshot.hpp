#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

namespace tumbler {

namespace detail {
struct SnapshotData;
}

/// All simulated state at one moment, in memory. Copies are cheap and share what they hold.
class Snapshot {
 public:
  /// True until a state has been taken into it.
  [[nodiscard]] bool IsEmpty() const;
  /// Throws Error if it is empty.
  [[nodiscard]] std::uint64_t GetTickCount() const;

 private:
  friend class SimulationState;

  [[nodiscard]] const detail::SnapshotData& GetData() const;

  std::shared_ptr<detail::SnapshotData> m_data;
};

class SimulationState;

/// The snapshots of the last few ticks, for rollback. Once each place has been filled it reuses their memory.
class SnapshotRing {
 public:
  /// Throws Error if `capacity` is zero.
  explicit SnapshotRing(std::size_t capacity);

  /// Takes a snapshot of the present tick, and forgets those of later ticks, which belong to an abandoned
  /// future.
  const Snapshot& Push(const SimulationState& state);

  /// The snapshot taken when `tickCount` ticks had run, or null.
  [[nodiscard]] const Snapshot* Find(std::uint64_t tickCount) const;

  /// Forgets every snapshot but keeps their memory.
  void Clear();

 private:
  struct Place {
    Snapshot snapshot;
    bool isFilled = false;
  };

  std::vector<Place> m_places;
};

}  // namespace tumbler
