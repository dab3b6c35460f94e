#include <tumbler/state/snapshot.hpp>

#include <tumbler/state/simulation_state.hpp>

#include "snapshot_data.hpp"

namespace tumbler {

bool Snapshot::IsEmpty() const { return m_data == nullptr || !m_data->isComplete; }

std::uint64_t Snapshot::GetTickCount() const { return GetData().tickCount; }

const detail::SnapshotData& Snapshot::GetData() const {
  if (IsEmpty()) throw Error("the snapshot is empty; call TakeSnapshot first");
  return *m_data;
}

SnapshotRing::SnapshotRing(std::size_t capacity) : m_places(capacity) {
  if (capacity == 0) throw Error("SnapshotRing: the capacity must be 1 or more");
}

const Snapshot& SnapshotRing::Push(const SimulationState& state) {
  if (state.GetLevel() == nullptr) throw Error("SnapshotRing: it goes by ticks, so the state needs a Level");
  const std::uint64_t tickCount = state.GetLevel()->GetTickCount();
  for (Place& place : m_places) place.isFilled = place.isFilled && place.snapshot.GetTickCount() < tickCount;
  Place& place = m_places[tickCount % m_places.size()];
  place.isFilled = false;
  state.TakeSnapshot(place.snapshot);
  place.isFilled = true;
  return place.snapshot;
}

const Snapshot* SnapshotRing::Find(std::uint64_t tickCount) const {
  const Place& place = m_places[tickCount % m_places.size()];
  return place.isFilled && place.snapshot.GetTickCount() == tickCount ? &place.snapshot : nullptr;
}

void SnapshotRing::Clear() {
  for (Place& place : m_places) place.isFilled = false;
}

}  // namespace tumbler
