#include "spline_cache.hpp"

namespace tumbler::detail {

void SplineCache::Refresh(const World& world) {
  world.GetEntitiesWith<SplineComponent, Optional<Transform>>().each(
      [&](EntityID entity, const SplineComponent& spline, const Transform* pose) {
        Entry& entry = FindOrAdd(entity.GetSlot());
        entry.frame = pose != nullptr ? Frame(*pose) : Frame();
        const glm::vec3& scale = entry.frame.GetPose().scale;
        if (entry.source == spline && entry.scale == scale) return;
        entry.path.Measure(spline, scale);
        entry.source = spline;
        entry.scale = scale;
      });
}

SplineCache::Entry& SplineCache::FindOrAdd(std::uint32_t slot) {
  if (slot >= m_entryBySlot.size()) m_entryBySlot.resize(std::size_t{slot} + 1);
  if (m_entryBySlot[slot] == 0) {
    m_entries.emplace_back();
    m_entryBySlot[slot] = static_cast<std::uint32_t>(m_entries.size() - 1);
  }
  return m_entries[m_entryBySlot[slot]];
}

}  // namespace tumbler::detail
