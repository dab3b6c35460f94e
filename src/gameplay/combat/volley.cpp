#include "volley.hpp"

#include <numeric>

namespace tumbler::detail::gameplay {
namespace {

constexpr std::uint32_t kVolleyCellsAcross = 32;
constexpr std::uint32_t kVolleyLayers = 4;
constexpr float kVolleyCellSize = 5.0f;

/// In a grid that wraps round.
std::uint32_t GetVolleyCell(const glm::vec3& point) {
  // Far enough from zero for the cells on both sides of it to be whole.
  const glm::vec3 cell = point * (1.0f / kVolleyCellSize) + 65536.0f;
  const auto wrap = [](float at) { return static_cast<std::uint32_t>(static_cast<std::int64_t>(at)); };
  const std::uint32_t row =
      wrap(cell.y) % kVolleyLayers * kVolleyCellsAcross + wrap(cell.x) % kVolleyCellsAcross;
  return row * kVolleyCellsAcross + wrap(cell.z) % kVolleyCellsAcross;
}

}  // namespace

void Volley::OrderByPlace() {
  constexpr std::size_t kFewestToOrder = 256;
  m_order.clear();
  for (std::uint32_t i = 0; i < m_legs.size(); ++i) {
    if (m_legs[i].ray.maxDistance > 0.0f) m_order.push_back(i);
  }
  if (m_order.size() < kFewestToOrder) return;
  m_cellStarts.assign(kVolleyLayers * kVolleyCellsAcross * kVolleyCellsAcross + 1, 0);
  for (const std::uint32_t i : m_order) ++m_cellStarts[GetVolleyCell(m_legs[i].ray.origin) + 1];
  std::partial_sum(m_cellStarts.begin(), m_cellStarts.end(), m_cellStarts.begin());
  m_unordered.assign(m_order.begin(), m_order.end());
  for (const std::uint32_t i : m_unordered) m_order[m_cellStarts[GetVolleyCell(m_legs[i].ray.origin)]++] = i;
}

void Volley::Cast(const Tracer& tracer) {
  constexpr std::size_t kBatch = 256;
  OrderByPlace();
  m_hits.clear();
  for (std::size_t first = 0; first < m_order.size(); first += kBatch) {
    const auto batch = std::span(m_order).subspan(first, std::min(kBatch, m_order.size() - first));
    m_queries.resize(batch.size());
    for (std::size_t i = 0; i < batch.size(); ++i)
      m_queries[i] = Tracer::Ask(m_legs[batch[i]].attack, m_legs[batch[i]].ray);
    tracer.Cast(m_queries);
    for (std::size_t i = 0; i < batch.size(); ++i) {
      const std::optional<QueryHit>& hit = m_queries[i].hit;
      if (!hit) continue;
      m_legs[batch[i]].hit = static_cast<std::uint32_t>(m_hits.size());
      m_hits.push_back(*hit);
    }
  }
}

}  // namespace tumbler::detail::gameplay
