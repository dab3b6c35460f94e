#include "volley.hpp"

#include <array>
#include <numeric>

#include "scene/shared/parts.hpp"

namespace tumbler::detail::gameplay {
namespace {

constexpr float kVolleyCellSize = 4.0f;
constexpr unsigned kCellDigitBits = 9;
constexpr std::uint32_t kNotCast = 0xFFFFFFFF;

/// Puts a zero between each two of the lowest seven bits.
std::uint32_t SpreadBits(std::uint32_t bits) {
  bits = (bits & 0x0F) | (bits & 0x70) << 4;
  bits = (bits | bits << 2) & 0x3333;
  return (bits | bits << 1) & 0x5555;
}

/// Two digits along a Z-order curve over the ground, so that any stretch of the order is compact. Heights go
/// by layers four cells thick. The grid wraps round.
std::uint32_t GetVolleyCell(const glm::vec3& point) {
  // Far enough from zero for the cells on both sides of it to be whole, and the ground is inside a layer.
  const glm::vec3 cell = point * (1.0f / kVolleyCellSize) + glm::vec3(65536.0f, 65537.0f, 65536.0f);
  const auto wrap = [](float at) { return static_cast<std::uint32_t>(static_cast<std::int64_t>(at)); };
  return (wrap(cell.y) >> 2 & 15) << 14 | SpreadBits(wrap(cell.x)) << 1 | SpreadBits(wrap(cell.z));
}

}  // namespace

void Volley::Start(std::size_t count) {
  m_legs.resize(count);
  m_places.resize(count);
  m_hits.resize(count);
  m_hasHit.assign(count, 0);
}

void Volley::Set(std::size_t index, const Leg& leg) {
  m_legs[index] = leg;
  m_places[index] = {leg.ray.maxDistance > 0.0f ? GetVolleyCell(leg.ray.origin) : kNotCast,
                     static_cast<std::uint32_t>(index)};
}

void Volley::OrderByPlace() {
  constexpr std::size_t kFewestToOrder = 64;
  std::erase_if(m_places, [](const Place& place) { return place.cell == kNotCast; });
  if (m_places.size() < kFewestToOrder) return;
  m_spare.resize(m_places.size());
  for (const unsigned shift : {0U, kCellDigitBits}) {
    std::array<std::uint32_t, 1U << kCellDigitBits> next{};
    for (const Place& place : m_places) ++next[(place.cell >> shift) % next.size()];
    std::exclusive_scan(next.begin(), next.end(), next.begin(), 0U);
    for (const Place& place : m_places) m_spare[next[(place.cell >> shift) % next.size()]++] = place;
    m_places.swap(m_spare);
  }
}

void Volley::CastInTurn(const Tracer& tracer, std::span<const Place> places) {
  constexpr std::size_t kLegsAhead = 16;
  std::array<RayQuery, 256> queries;
  while (!places.empty()) {
    const std::size_t count = std::min(queries.size(), places.size());
    for (std::size_t i = 0; i < count; ++i) {
      Prefetch(&m_legs[places[std::min(i + kLegsAhead, places.size() - 1)].leg], sizeof(Leg));
      const Leg& leg = m_legs[places[i].leg];
      queries[i].ray = leg.ray;
      queries[i].filter = Tracer::Ask(leg.attack, leg.ray).filter;
    }
    tracer.Cast({queries.data(), count});
    for (std::size_t i = 0; i < count; ++i) {
      if (!queries[i].hit) continue;
      m_hits[places[i].leg] = *queries[i].hit;
      m_hasHit[places[i].leg] = 1;
    }
    places = places.subspan(count);
  }
}

void Volley::Cast(const Tracer& tracer, IExecutor* executor) {
  constexpr std::size_t kFewestRaysAPart = 512;
  OrderByPlace();
  Parts(executor, m_places.size(), kFewestRaysAPart)
      .Run([&](std::size_t, std::size_t begin, std::size_t end) {
        CastInTurn(tracer, std::span(m_places).subspan(begin, end - begin));
      });
}

}  // namespace tumbler::detail::gameplay
