#pragma once

#include <map>
#include <string>

#include <tumbler/ecs.hpp>

namespace tumbler {

/// The game's own named numbers, a resource. One that was never set is 0. A flag is one that is not 0.
struct Variables {
  std::map<std::string, double> values{};
};

/// The same for one entity, such as its skills.
struct VariablesComponent {
  std::map<std::string, double> values{};
};

[[nodiscard]] double GetVariable(const World& world, const std::string& name);
[[nodiscard]] double GetVariable(const World& world, EntityID entity, const std::string& name);

/// Throws Error if the value is not finite.
void SetVariable(World& world, const std::string& name, double value);
/// Does nothing if the entity is gone.
void SetVariable(World& world, EntityID entity, const std::string& name, double value);

}  // namespace tumbler
