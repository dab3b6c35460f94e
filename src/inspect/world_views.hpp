#pragma once

// What the API says of a world. Each takes a bounded time, however large the world is.

#include <nlohmann/json.hpp>

#include <tumbler/ecs/level.hpp>
#include <tumbler/reflect/schema.hpp>

namespace tumbler::detail::inspect {

using Json = nlohmann::ordered_json;

struct EntityQuery {
  EntityID parent{};     ///< If null, and with no search, those that have none.
  std::string search{};  ///< A part of a name or tag, an id, or a component's name.
  std::size_t from = 0;  ///< What the last page gave as "next".
  std::size_t limit = 0;
};

[[nodiscard]] Json ListEntities(const World& world, const Schema& schema, const EntityQuery& query);
[[nodiscard]] Json DescribeEntity(const World& world, const Schema& schema, EntityID entity);
[[nodiscard]] Json DescribeResources(const World& world, const Schema& schema);
[[nodiscard]] Json ListTypes(const Schema& schema);
[[nodiscard]] Json ListSystems(const Level& level);

}  // namespace tumbler::detail::inspect
