#pragma once

// A Prefab patches references with a function per component; staged entities hold
// stand-ins instead, which can be written to a file.

#include <tumbler/reflect/schema.hpp>

#include <vector>

namespace tumbler::detail {

/// Calls `visit` on every reference in those of an entity's components that the schema describes.
void ForEachEntityID(StagedEntity& entity, const Schema& schema, const std::function<void(EntityID&)>& visit);

/// The result does not depend on `schema` staying alive.
[[nodiscard]] Prefab MakePrefab(std::vector<StagedEntity> entities, const Schema& schema);

/// Throws Error for a component that cannot be copied, or that holds references but is not in the schema.
[[nodiscard]] std::vector<StagedEntity> StagePrefab(const Prefab& prefab, const Schema& schema);

/// Whether every stand-in in the entities is for one of them, as MakePrefab needs.
[[nodiscard]] bool AreReferencesWithin(std::vector<StagedEntity>& entities, const Schema& schema);

/// The sizes of all its components together.
[[nodiscard]] std::size_t MeasureBytes(const Prefab& prefab);

}  // namespace tumbler::detail
