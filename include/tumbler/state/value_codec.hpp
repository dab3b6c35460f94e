#pragma once

#include <string>
#include <string_view>

#include <tumbler/reflect/schema.hpp>
#include <tumbler/state/migrations.hpp>

namespace tumbler {

/// One struct as bytes that hold its layout too, so that a later version of the program can read them.
/// Throws Error if the type is not in the schema.
[[nodiscard]] std::string EncodeValue(const Schema& schema, const TypeInfo& type, const void* value);

/// Empty if the migrations drop the type. Throws Error if the bytes are damaged, or no longer fit the type.
[[nodiscard]] AnyValue DecodeValue(const Schema& schema, std::string_view bytes,
                                   const Migrations& migrations = {});

}  // namespace tumbler
