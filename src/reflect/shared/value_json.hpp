#pragma once

// One value of a running world in the JSON of scenes. An entity is its id, such as "12v3", and asset paths
// are absolute.

#include <string>
#include <string_view>

#include <tumbler/reflect/schema.hpp>

namespace tumbler::detail {

/// Null unless the text is an id.
[[nodiscard]] EntityID ParseEntityID(std::string_view text);

/// Throws Error, naming the field, for what a scene could not hold.
[[nodiscard]] std::string WriteValueJson(const Schema& schema, const ValueType& type, const void* value);

/// Reads fields over a struct, with a scene's checks. An entity may also go by its name. After an Error the
/// value is partly written.
void ReadValueJson(const World& world, const Schema& schema, const ValueType& type, void* value,
                   std::string_view json);

}  // namespace tumbler::detail
