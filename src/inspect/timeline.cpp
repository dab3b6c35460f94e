#include "timeline.hpp"

#include <algorithm>

namespace tumbler::detail::inspect {
namespace {

std::size_t ReckonSnapshotBytes(const World& world) {
  std::size_t bytes = 1 + sizeof(std::uint32_t) * world.GetEntityCount();
  for (const auto& pool : StoreOf(world).GetPools()) bytes += pool->GetCount() * pool->GetType().size;
  return bytes;
}

}  // namespace

void SnapshotTimeline::Record(const SimulationState& state) {
  const std::uint64_t tick = state.GetLevel()->GetTickCount();
  while (!IsEmpty() && GetLast() >= tick) m_snapshots.pop_back();
  if (!IsEmpty() && GetLast() + 1 != tick) Clear();
  // Two at least, to show what one tick changed.
  const std::size_t most =
      std::max<std::size_t>(2, std::min(m_mostTicks, m_mostBytes / ReckonSnapshotBytes(state.GetWorld())));
  Snapshot snapshot;
  for (; m_snapshots.size() >= most; m_snapshots.pop_front()) snapshot = std::move(m_snapshots.front());
  state.TakeSnapshot(snapshot);
  m_snapshots.push_back(std::move(snapshot));
}

const Snapshot* SnapshotTimeline::Find(std::uint64_t tick) const {
  return !IsEmpty() && tick >= GetFirst() && tick <= GetLast() ? &m_snapshots[tick - GetFirst()] : nullptr;
}

}  // namespace tumbler::detail::inspect
