#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <variant>
#include <vector>

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <tumbler/ecs/entity_id.hpp>

namespace tumbler {

/// What one member of a script holds. An enum is its name, a 64-bit integer is std::int64_t, any other number
/// is a double, an array is a List, and an object of a script's class is its Members.
struct ScriptValue {
  using List = std::vector<ScriptValue>;
  using Members = std::map<std::string, ScriptValue>;

  std::variant<std::monostate, double, std::int64_t, bool, std::string, EntityID, glm::vec2, glm::vec3,
               glm::vec4, List, Members>
      held;

  /// Null if it holds something else.
  template <class T>
  [[nodiscard]] T* TryGet() {
    return std::get_if<T>(&held);
  }
  template <class T>
  [[nodiscard]] const T* TryGet() const {
    return std::get_if<T>(&held);
  }

  template <class T>
  T& Emplace() {
    return held.emplace<T>();
  }
  void Reset() { Emplace<std::monostate>(); }

  friend bool operator==(const ScriptValue& a, const ScriptValue& b);
};

}  // namespace tumbler
