#pragma once

#include <array>

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec3.hpp>

namespace tumbler::detail {

/// How the simulation's time went between two frames.
struct MotionStep {
  enum class Kind {
    Ticks,    ///< Whole ticks, which may be none.
    Unknown,  ///< There is no Level, and the world may move less often than it is heard.
    Rewind,   ///< Positions have jumped, and speeds are taken to be as they were.
    Halt,     ///< No tick has run for a while.
  };

  Kind kind = Kind::Unknown;
  double seconds = 0.0;
};

/// Finds a velocity from positions. It is the median of the last three measures, so a teleport of any size,
/// which spoils only one, is never heard.
class MotionTracker {
 public:
  /// `position` must not depend on the world's origin.
  glm::vec3 Follow(const glm::dvec3& position, const MotionStep& step) {
    constexpr double kLongestWaitForMove = 0.04;
    constexpr double kFastest = 340.0;
    m_seconds += step.seconds;
    if (!m_hasPosition || step.kind == MotionStep::Kind::Rewind) Restart(position);
    if (step.kind == MotionStep::Kind::Halt) m_measures = {};
    const bool isWaiting =
        step.kind == MotionStep::Kind::Unknown && position == m_position && m_seconds < kLongestWaitForMove;
    if (m_seconds > 0.0 && !isWaiting) {
      const glm::dvec3 velocity = (position - m_position) / m_seconds;
      m_measures = {m_measures[1], m_measures[2],
                    glm::length(velocity) < kFastest ? glm::vec3(velocity) : glm::vec3(0.0f)};
      Restart(position);
    }
    const auto& [a, b, c] = m_measures;
    return glm::max(glm::min(a, b), glm::min(glm::max(a, b), c));
  }

 private:
  void Restart(const glm::dvec3& position) {
    m_position = position;
    m_hasPosition = true;
    m_seconds = 0.0;
  }

  glm::dvec3 m_position{0.0};
  bool m_hasPosition = false;
  double m_seconds = 0.0;
  std::array<glm::vec3, 3> m_measures{};
};

}  // namespace tumbler::detail
