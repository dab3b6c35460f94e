#pragma once

#include <cmath>
#include <set>
#include <string_view>
#include <vector>

#include <tumbler/ai/ai_system.hpp>

namespace tumbler::detail::ai {

/// Coordinates past this have lost their centimetres.
inline constexpr float kFarthest = 1e6f;
inline constexpr float kFastest = 1000.0f;
/// For durations and other amounts with no natural limit.
inline constexpr float kMost = 1e9f;

// Each check throws Error.

[[noreturn]] void FailCheck(float value, float min, float max, std::string_view name);

inline void CheckRange(float value, float min, float max, std::string_view name) {
  if (!(value >= min && value <= max)) FailCheck(value, min, max, name);
}

inline void CheckRange(const glm::vec3& value, float min, float max, std::string_view name) {
  for (int axis = 0; axis < 3; ++axis) CheckRange(value[axis], min, max, name);
}

inline void CheckPoint(const glm::vec3& point, std::string_view name) {
  CheckRange(point, -kFarthest, kFarthest, name);
}

template <class Enum>
void CheckEnum(Enum value, Enum last, std::string_view name) {
  if (static_cast<unsigned>(value) > static_cast<unsigned>(last)) Fail({name, " is unknown"});
}

/// Whether CheckPoint would pass.
[[nodiscard]] inline bool IsUsable(const glm::vec3& point) {
  return std::abs(point.x) <= kFarthest && std::abs(point.y) <= kFarthest && std::abs(point.z) <= kFarthest;
}

/// What is wrong now. Whatever failed is tried again at each update, so the list is made anew each time.
class AIErrorLog {
 public:
  void Begin() { m_errors.clear(); }
  void Add(const World& world, EntityID entity, std::string_view cause);
  /// Ends the list, and returns the errors that no list has had before. It remembers further back than the
  /// last, since a patrol meets its bad waypoint once a lap.
  std::vector<AIError> End(const World& world);

  /// Runs `work`, and lists any Error that it throws. False if it did.
  template <class Work>
  bool Try(const World& world, EntityID entity, Work work) {
    try {
      work();
      return true;
    } catch (const Error& error) {
      Add(world, entity, error.what());
      return false;
    }
  }

  [[nodiscard]] const std::vector<AIError>& GetErrors() const { return m_errors; }

 private:
  std::vector<AIError> m_errors;
  std::set<AIError> m_reported;
};

}  // namespace tumbler::detail::ai
