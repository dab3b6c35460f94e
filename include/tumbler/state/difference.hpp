#pragma once

#include <cstdint>
#include <string>

#include <tumbler/ecs/entity_id.hpp>

namespace tumbler {

/// The first place where two states differ.
struct Difference {
  std::uint64_t tickCount = 0;
  EntityID entity{};  ///< Null if it is not in an entity.
  std::string entityName{};
  std::string type{};   ///< A component, resource or event by its Schema name, or what else differs.
  std::string field{};  ///< Such as "position[1]"; empty if it is the whole thing.
  std::string expected{};
  std::string actual{};

  /// `tick 41: entity "Bus" (7v1): Transform.position[1] is 2.5, expected 2`
  [[nodiscard]] std::string ToString() const;
};

}  // namespace tumbler
