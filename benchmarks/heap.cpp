#include "heap.hpp"

#include <malloc.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <fstream>
#include <limits>
#include <stdexcept>
#include <string>

namespace bench {

void KeepHeapWarm() {
  mallopt(M_MMAP_MAX, 0);
  mallopt(M_TRIM_THRESHOLD, std::numeric_limits<int>::max());
}

std::size_t GetAllocatedBytes() {
  const struct mallinfo2 heap = mallinfo2();
  return heap.uordblks + heap.hblkhd;
}

std::size_t GetResidentBytes() {
  std::ifstream totals("/proc/self/smaps_rollup");
  for (std::string word; totals >> word;) {
    std::size_t kilobytes = 0;
    if (word == "Anonymous:" && totals >> kilobytes) return kilobytes * 1024;
  }
  throw std::runtime_error("cannot read the resident memory from /proc/self/smaps_rollup");
}

void RunApart(const std::function<void()>& fn) {
  std::fflush(stdout);
  const pid_t child = fork();
  if (child == 0) {
    prctl(PR_SET_THP_DISABLE, 1, 0, 0, 0);  // Or memory would be counted in steps of 2 MB.
    malloc_trim(0);
    fn();
    std::fflush(stdout);
    _exit(0);
  }
  int status = 0;
  if (child < 0 || waitpid(child, &status, 0) < 0 || status != 0)
    throw std::runtime_error("a measurement failed");
}

}  // namespace bench
