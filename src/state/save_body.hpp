#pragma once

// The body of a save. docs/file-formats.md has the bytes.

#include <string>
#include <string_view>

#include <tumbler/state/simulation_state.hpp>

#include "reading.hpp"
#include "snapshot_data.hpp"

namespace tumbler::detail {

/// How a file names a member of a set. A transient type may have no name but the compiler's.
enum class MemberName : std::uint8_t { Schema, Cpp };

/// Every type that holds state must be described.
[[nodiscard]] std::string WriteSaveBody(const SnapshotData& data, const SimulationState& state,
                                        ValuePlans& plans);

/// A prefab's saved fields alone, by which to tell whether two are the same. Empty if it cannot be saved.
[[nodiscard]] std::string EncodePrefab(const Prefab& prefab, const Schema& schema, ValuePlans& plans);

/// Checks everything, so that restoring the result cannot corrupt a world.
void ReadSaveBody(const Archive& save, const SimulationState& state, Reading& reading, SnapshotData& data);

}  // namespace tumbler::detail
