#pragma once

#include <cstdint>
#include <vector>

#include "targets.hpp"

namespace tumbler::detail::gameplay {

/// The first rays of all the shots of an update. They are cast together, neighbours one after another, so
/// that they share their searches. No result depends on that order.
class Volley {
 public:
  static constexpr std::uint32_t kMiss = 0xFFFFFFFF;

  struct Leg {
    Attack attack;
    Ray ray;             ///< With no length, it is not cast.
    float chord = 0.0f;  ///< The length that it would have if the shot's range had no end.
    std::uint32_t hit = kMiss;
  };

  void Clear() { m_legs.clear(); }
  void Add(const Leg& leg) { m_legs.push_back(leg); }
  void Cast(const Tracer& tracer);

  /// In the order in which they were added.
  [[nodiscard]] const std::vector<Leg>& GetLegs() const { return m_legs; }
  /// For Tracer::Finish.
  [[nodiscard]] const QueryHit* FindHit(const Leg& leg) const {
    return leg.hit != kMiss ? &m_hits[leg.hit] : nullptr;
  }

 private:
  void OrderByPlace();

  std::vector<Leg> m_legs;
  std::vector<std::uint32_t> m_unordered;
  std::vector<std::uint32_t> m_order;
  std::vector<std::uint32_t> m_cellStarts;
  std::vector<RayQuery> m_queries;
  std::vector<QueryHit> m_hits;
};

}  // namespace tumbler::detail::gameplay
