#include "pace.hpp"

#include <algorithm>
#include <cmath>

namespace tumbler::detail::net {
namespace {

constexpr double kStampsInTick = 16.0;

}  // namespace

void Pace::Advance(double ticks) {
  constexpr double kLongestFrame = 15.0;
  m_clock += ticks;
  m_frame += 0.05 * (std::min(ticks, kLongestFrame) - m_frame);
}

std::uint64_t Pace::Stamp() {
  return m_stamped = std::max(m_stamped + 1, static_cast<std::uint64_t>(m_clock * kStampsInTick));
}

void Pace::Hear(const Timing& timing) {
  if (timing.clientClock <= m_heard || timing.clientClock > m_stamped) return;
  m_heard = timing.clientClock;
  const double offset = static_cast<double>(timing.arrival) - static_cast<double>(m_heard) / kStampsInTick;
  // One message that was held up says little. Several in a row say that the route or the server has changed.
  constexpr double kFarTicks = 10.0;
  constexpr int kMostOutliers = 5;
  m_outliers = m_offset && std::abs(offset - *m_offset) > kFarTicks ? m_outliers + 1 : 0;
  if (!m_offset || m_outliers >= kMostOutliers) m_offset = offset;
  // It keeps near the slowest of late, since being early costs less than being late.
  if (m_outliers == 0) *m_offset += (offset > *m_offset ? 0.3 : 0.02) * (offset - *m_offset);
}

std::optional<double> Pace::GetWantedTick() const {
  // Enough for two messages in a row to be lost.
  constexpr double kSpareTicks = 3.0;
  if (!m_offset) return std::nullopt;
  return m_clock + *m_offset + m_frame + kSpareTicks;
}

}  // namespace tumbler::detail::net
