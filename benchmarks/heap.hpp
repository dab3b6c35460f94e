#pragma once

// The operating system's view of memory. Written for Linux with glibc.

#include <cstddef>
#include <functional>

namespace bench {

/// Stops the heap from handing memory back, so that later rounds pay no page faults.
void KeepHeapWarm();

std::size_t GetAllocatedBytes();
std::size_t GetResidentBytes();

/// Runs `fn` in a copy of this process, whose heap is thrown away afterwards.
void RunApart(const std::function<void()>& fn);

}  // namespace bench
