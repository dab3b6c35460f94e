#pragma once

#include <map>
#include <string>

#include <tumbler/reflect/schema.hpp>

namespace tumbler::detail {

/// What the asset fields of a world's components, resources and prefabs hold, each with its kind.
[[nodiscard]] std::map<std::string, std::string> ListNamedAssets(const World& world, const Schema& schema);

}  // namespace tumbler::detail
