#include "write_marks.hpp"

#if __has_include(<linux/userfaultfd.h>)
#include <linux/userfaultfd.h>
#endif

#ifdef UFFDIO_WRITEPROTECT
#include <fcntl.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <map>
#include <mutex>
#include <span>
#endif

namespace tumbler::detail {

#ifdef UFFDIO_WRITEPROTECT
namespace {

// Pages are write-protected through userfaultfd, in the mode where the kernel lifts the protection itself at
// the first write. PAGEMAP_SCAN(2const) then lists those that still have it. The numbers and layouts are the
// kernel's; headers from before 6.7 lack them.
constexpr int kUserModeOnly = 1;
constexpr std::uint64_t kResolvesFaultsItself = std::uint64_t{1} << 15;
constexpr std::uint64_t kIsWatched = 1;
constexpr std::uint64_t kIsWritten = 2;
constexpr std::uint64_t kIsPresent = 8;

struct PageRun {
  std::uint64_t begin;
  std::uint64_t end;
  std::uint64_t kinds;
};

struct PageQuery {
  std::uint64_t size = sizeof(PageQuery);
  std::uint64_t flags = 0;
  std::uint64_t begin = 0;
  std::uint64_t end = 0;
  std::uint64_t reached = 0;
  std::uint64_t runs = 0;
  std::uint64_t runCount = 0;
  std::uint64_t mostPages = 0;
  std::uint64_t inverted = kIsWritten;
  /// Present, since a page that was given back to the system reads as zeros without having been written.
  std::uint64_t required = kIsWatched | kIsWritten | kIsPresent;
  std::uint64_t anyOf = 0;
  std::uint64_t reported = kIsWatched;
};

/// Each claim may split a mapping in three, and a process may have 65,530.
constexpr std::size_t kMostClaims = 4096;

struct Kernel {
  Kernel() {
    if (std::getenv("TUMBLER_NO_WRITE_WATCH") != nullptr) return;
    faults = static_cast<int>(syscall(SYS_userfaultfd, O_CLOEXEC | kUserModeOnly));
    if (faults < 0) return;
    uffdio_api wanted{.api = UFFD_API, .features = kResolvesFaultsItself, .ioctls = 0};
    if (ioctl(faults, UFFDIO_API, &wanted) == 0) pages = open("/proc/self/pagemap", O_RDONLY | O_CLOEXEC);
    if (pages < 0) close(faults);
  }

  int faults = -1;
  int pages = -1;
  pid_t process = getpid();
  std::mutex mutex;
  std::map<std::uintptr_t, AddressRange> claims;  ///< By their ends.
};

/// Null in a forked child too, where the files still speak of the parent's memory.
Kernel* FindKernel() {
  // Never destroyed, since a static object may hold a claim.
  static auto* const kernel = new Kernel;
  return kernel->pages >= 0 && kernel->process == getpid() ? kernel : nullptr;
}

/// Every page that holds a byte of the range.
AddressRange GetPages(AddressRange range) {
  static const auto size = static_cast<std::uintptr_t>(sysconf(_SC_PAGESIZE));
  return {range.begin & ~(size - 1), (range.end + size - 1) & ~(size - 1)};
}

/// The pages of a claimed range that hold no byte of another.
AddressRange GetUnsharedPages(const Kernel& kernel, AddressRange range) {
  AddressRange pages = GetPages(range);
  const auto own = kernel.claims.find(range.end);
  if (own != kernel.claims.begin()) pages.begin = std::max(pages.begin, GetPages(std::prev(own)->second).end);
  if (std::next(own) != kernel.claims.end())
    pages.end = std::min(pages.end, GetPages(std::next(own)->second).begin);
  return {pages.begin, std::max(pages.begin, pages.end)};
}

uffdio_range ToKernel(AddressRange pages) { return {pages.begin, pages.end - pages.begin}; }

}  // namespace

bool ClaimWriteMarks(AddressRange range) {
  Kernel* kernel = FindKernel();
  if (kernel == nullptr) return false;
  const std::scoped_lock lock(kernel->mutex);
  const auto next = kernel->claims.upper_bound(range.begin);
  const bool isTaken = next != kernel->claims.end() && next->second.begin < range.end;
  return !isTaken && kernel->claims.size() < kMostClaims && kernel->claims.emplace(range.end, range).second;
}

bool ClearWriteMarks(AddressRange range) {
  Kernel* kernel = FindKernel();
  if (kernel == nullptr) return false;
  const std::scoped_lock lock(kernel->mutex);
  const uffdio_range pages = ToKernel(GetUnsharedPages(*kernel, range));
  // Registered each time, since the memory may have been mapped anew.
  uffdio_register watch{.range = pages, .mode = UFFDIO_REGISTER_MODE_WP, .ioctls = 0};
  uffdio_writeprotect protect{.range = pages, .mode = UFFDIO_WRITEPROTECT_MODE_WP};
  return ioctl(kernel->faults, UFFDIO_REGISTER, &watch) == 0 &&
         ioctl(kernel->faults, UFFDIO_WRITEPROTECT, &protect) == 0;
}

void ReleaseWriteMarks(AddressRange range) {
  Kernel* kernel = FindKernel();
  if (kernel == nullptr) return;
  const std::scoped_lock lock(kernel->mutex);
  uffdio_range pages = ToKernel(GetUnsharedPages(*kernel, range));
  ioctl(kernel->faults, UFFDIO_UNREGISTER, &pages);  // Fails if it is no longer mapped, which is as good.
  kernel->claims.erase(range.end);
}

void ForEachUnmarked(AddressRange range, FunctionRef<void(AddressRange)> visit) {
  const Kernel* kernel = FindKernel();
  const AddressRange pages = GetPages(range);
  std::array<PageRun, 64> runs{};
  PageQuery query{.begin = pages.begin,
                  .end = pages.end,
                  .runs = reinterpret_cast<std::uintptr_t>(runs.data()),
                  .runCount = runs.size()};
  for (; kernel != nullptr && query.begin < query.end; query.begin = query.reached) {
    const int count = ioctl(kernel->pages, _IOWR('f', 16, PageQuery), &query);
    if (count <= 0) return;
    for (const PageRun& run : std::span(runs).first(static_cast<std::size_t>(count)))
      visit({static_cast<std::uintptr_t>(run.begin), static_cast<std::uintptr_t>(run.end)});
  }
}

#else

bool ClaimWriteMarks(AddressRange /*range*/) { return false; }
bool ClearWriteMarks(AddressRange /*range*/) { return false; }
void ReleaseWriteMarks(AddressRange /*range*/) {}
void ForEachUnmarked(AddressRange /*range*/, FunctionRef<void(AddressRange)> /*visit*/) {}

#endif

}  // namespace tumbler::detail
