#pragma once

#include <string>

#include <tumbler/reflect/schema.hpp>

namespace tumbler::detail::gameplay {

void DescribeAbilityFlags(Schema& schema);
void DescribeAuras(Schema& schema);
void DescribeCasts(Schema& schema);
void DescribeDestruction(Schema& schema);
void DescribeExplosions(Schema& schema);
void DescribeProjectiles(Schema& schema);
void DescribeSpawnPoints(Schema& schema);

/// Adds a field that must name a definition of some kind. It is the type's one check.
template <class T>
TypeBuilder<T> AddRequiredName(TypeBuilder<T> type, const char* kind, std::string T::* member) {
  return type.Field(kind, member).Asset(kind).Validate([kind, member](const T& value) {
    return (value.*member).empty() ? std::string("it names no ").append(kind) : std::string();
  });
}

}  // namespace tumbler::detail::gameplay
