#pragma once

// The operating system's marks on the pages of memory that have been written. Where it keeps none, or
// TUMBLER_NO_WRITE_WATCH is set, nothing can be claimed. Any thread may call these.
//
// A write through another mapping of shared memory leaves no mark.

#include <cstdint>

#include <tumbler/ecs/function_ref.hpp>

namespace tumbler::detail {

struct AddressRange {
  std::uintptr_t begin = 0;
  std::uintptr_t end = 0;
};

/// Takes the sole right to clear the range's marks.
[[nodiscard]] bool ClaimWriteMarks(AddressRange range);
/// Of a claimed range. A page that it shares with another keeps its mark, which that one may have yet to see.
[[nodiscard]] bool ClearWriteMarks(AddressRange range);
/// The memory may have been freed since it was claimed.
void ReleaseWriteMarks(AddressRange range);

/// Visits, from the lowest, the runs of pages that have not been written since their marks were cleared.
void ForEachUnmarked(AddressRange range, FunctionRef<void(AddressRange)> visit);

}  // namespace tumbler::detail
