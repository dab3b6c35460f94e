#pragma once

#include <cstdint>
#include <optional>

#include "protocol.hpp"

namespace tumbler::detail::net {

/// Works out which tick a client should be at, for its input to reach the server just before it is needed.
/// The server says at which tick each reading of our clock arrived, and that does not depend on where we are,
/// so there is no feedback to swing.
class Pace {
 public:
  void Advance(double ticks);
  /// For a message. It rises with each call.
  [[nodiscard]] std::uint64_t Stamp();
  void Hear(const Timing& timing);

  /// Ticks since the start.
  [[nodiscard]] double GetClock() const { return m_clock; }
  /// Nothing until the server has answered.
  [[nodiscard]] std::optional<double> GetWantedTick() const;

 private:
  double m_clock = 0.0;
  double m_frame = 1.0;  ///< The usual length of one, in ticks.
  std::optional<double> m_offset;
  std::uint64_t m_stamped = 0;
  std::uint64_t m_heard = 0;
  int m_outliers = 0;
};

}  // namespace tumbler::detail::net
