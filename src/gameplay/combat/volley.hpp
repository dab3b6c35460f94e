#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "targets.hpp"

namespace tumbler::detail::gameplay {

/// The first rays of all the shots of an update. They are cast together, neighbours one after another, so
/// that they share their searches. No result depends on that order.
class Volley {
 public:
  struct Leg {
    Attack attack;
    Ray ray;             ///< With no length, it is not cast.
    float chord = 0.0f;  ///< The length that it would have if the shot's range had no end.
  };

  /// Makes room for so many legs, each of which must then be set.
  void Start(std::size_t count);
  /// Different legs may be set on different threads.
  void Set(std::size_t index, const Leg& leg);
  void Cast(const Tracer& tracer, IExecutor* executor);

  /// Asks for a leg's memory, ahead of its use.
  void Expect(std::size_t index) const { Prefetch(&m_legs[index], 1); }
  [[nodiscard]] const Leg& GetLeg(std::size_t index) const { return m_legs[index]; }
  /// For Tracer::Finish.
  [[nodiscard]] const QueryHit* FindHit(std::size_t index) const {
    return m_hasHit[index] != 0 ? &m_hits[index] : nullptr;
  }

 private:
  struct Place {
    std::uint32_t cell;
    std::uint32_t leg;
  };

  void OrderByPlace();
  void CastInTurn(const Tracer& tracer, std::span<const Place> places);

  std::vector<Leg> m_legs;
  std::vector<Place> m_places;
  std::vector<Place> m_spare;
  std::vector<QueryHit> m_hits;
  std::vector<std::uint8_t> m_hasHit;
};

}  // namespace tumbler::detail::gameplay
