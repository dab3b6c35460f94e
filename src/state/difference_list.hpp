#pragma once

#include <tumbler/state/difference.hpp>

#include "coverage.hpp"

namespace tumbler::detail {

/// SimulationState::ListDifferences says what it lists.
[[nodiscard]] std::vector<Difference> ListDifferences(const SnapshotData& expected,
                                                      const SnapshotData& actual, const Schema& schema,
                                                      std::size_t most);

}  // namespace tumbler::detail
