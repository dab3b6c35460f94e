#pragma once

#include <optional>

#include <tumbler/reflect/schema.hpp>
#include <tumbler/state/difference.hpp>

#include "snapshot_data.hpp"

namespace tumbler::detail {

/// Finds a difference exactly when the two would have different hashes.
[[nodiscard]] std::optional<Difference> FindDifference(const SnapshotData& expected,
                                                       const SnapshotData& actual, const Schema& schema);

}  // namespace tumbler::detail
