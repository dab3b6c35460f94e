#include <tumbler/state/rollback_check.hpp>

namespace tumbler {

RollbackCheck::RollbackCheck(SimulationState& state) : m_state(&state), m_level(state.GetLevel()) {
  if (m_level == nullptr) throw Error("RollbackCheck: the state needs a Level");
  m_level->AddListener(*this);
}

RollbackCheck::~RollbackCheck() { m_level->RemoveListener(*this); }

void RollbackCheck::BeforeTick() {
  if (m_isChecking) return;
  // After a change from outside the systems, earlier ticks no longer lead here.
  const Snapshot* present = m_ring.Find(m_level->GetTickCount());
  if (present == nullptr || m_state->FindDifference(*present)) m_ring.Clear();
  m_ring.Push(*m_state);
}

void RollbackCheck::AfterTick() {
  if (m_isChecking) return;
  m_isChecking = true;
  const detail::OnExit end([this] { m_isChecking = false; });
  m_ring.Push(*m_state);

  // The depth varies, or a hidden counter whose period divides it would come out the same each time.
  const std::uint64_t now = m_level->GetTickCount();
  std::uint64_t depth = std::min(now, now % kMaxDepth + 1);
  while (depth > 0 && m_ring.Find(now - depth) == nullptr) --depth;
  m_state->Restore(*m_ring.Find(now - depth));
  while (m_level->GetTickCount() < now) {
    m_level->Tick();
    ++m_resimulated;
    const Snapshot& original = *m_ring.Find(m_level->GetTickCount());
    if (const auto difference = m_state->FindDifference(original)) {
      throw Error("rollback check failed after rewinding to tick " + std::to_string(now - depth) + ": " +
                  difference->ToString());
    }
    m_state->Restore(
        original);  // It may hold changes from outside that comparing cannot see, such as prefabs.
  }
}

}  // namespace tumbler
