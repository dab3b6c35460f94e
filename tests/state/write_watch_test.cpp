#include "../../src/state/shared/write_watch.hpp"

#include <gtest/gtest.h>

#ifdef __linux__
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstring>
#include <optional>
#include <thread>

namespace tumbler {
namespace {

using detail::Bit;
using detail::kAll;
using detail::Mask;
using detail::PageCells;

/// Two neighbours, whose words are each a page of the system's.
class WatchedMemory : public testing::Test {
 public:
  void SetUp() override {
    Map(nullptr, 0);
    if (!watch->Start(GetCells(0))) GTEST_SKIP() << "This system does not tell of writes";
  }
  void TearDown() override { munmap(bytes, size); }

  void Map(void* at, int flags) {
    bytes = static_cast<std::byte*>(
        mmap(at, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | flags, -1, 0));
    std::memset(bytes, 1, size);
  }

  [[nodiscard]] PageCells GetCells(std::size_t offset) const { return {bytes + offset, wordSize}; }
  void Write(std::size_t word) const { bytes[word * wordSize + 100] = std::byte{2}; }

  Mask Look() {
    watch->Poll();
    return watch->FindUnwritten(GetCells(0));
  }

  std::size_t wordSize = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
  std::size_t size = 3 * detail::kPageWords * wordSize;
  std::byte* bytes = nullptr;
  std::optional<detail::WriteWatch> watch{std::in_place};
};

TEST_F(WatchedMemory, CountsAsWrittenUntilItIsStartedAgain) {
  EXPECT_EQ(Look(), kAll);
  Write(0);
  Write(63);
  EXPECT_EQ(Look(), ~(Bit(0) | Bit(63)));
  EXPECT_EQ(Look(), ~(Bit(0) | Bit(63)));
  ASSERT_TRUE(watch->Start(GetCells(0)));
  EXPECT_EQ(Look(), kAll);
}

TEST_F(WatchedMemory, IsToldInMoreRunsThanOneAnswerHolds) {
  const PageCells next = GetCells(64 * wordSize);
  const PageCells last = GetCells(128 * wordSize);
  ASSERT_TRUE(watch->Start(next) && watch->Start(last));
  for (std::size_t word = 0; word < 192; word += 2) Write(word);
  watch->Poll();
  for (const PageCells& cells : {GetCells(0), next, last})
    EXPECT_EQ(watch->FindUnwritten(cells), 0xAAAA'AAAA'AAAA'AAAA);
}

TEST_F(WatchedMemory, IsWrittenByOtherThreadsAndByTheKernel) {
  std::thread([this] { Write(3); }).join();
  int ends[2];
  ASSERT_EQ(pipe(ends), 0);
  EXPECT_EQ(write(ends[1], "x", 1), 1);
  EXPECT_EQ(read(ends[0], bytes + 5 * wordSize, 1), 1);
  for (const int end : ends) close(end);
  EXPECT_EQ(Look(), ~(Bit(3) | Bit(5)));
}

TEST_F(WatchedMemory, CountsAsWrittenWhenGivenBackOrMappedAnew) {
  ASSERT_EQ(madvise(bytes + 7 * wordSize, wordSize, MADV_DONTNEED), 0);
  EXPECT_EQ(Look(), ~Bit(7));
  EXPECT_EQ(bytes[7 * wordSize], std::byte{0});
  EXPECT_EQ(Look(), ~Bit(7));

  Map(bytes, MAP_FIXED);
  EXPECT_EQ(Look(), 0U);
  ASSERT_TRUE(watch->Start(GetCells(0)));
  EXPECT_EQ(Look(), kAll);
}

TEST_F(WatchedMemory, HasOneWatcherAtATime) {
  detail::WriteWatch other;
  EXPECT_FALSE(other.Start(GetCells(0)));
  EXPECT_FALSE(other.Start(GetCells(63 * wordSize)));
  other.Poll();
  EXPECT_EQ(other.FindUnwritten(GetCells(0)), 0U);
  watch.reset();
  EXPECT_TRUE(other.Start(GetCells(0)));
}

TEST_F(WatchedMemory, IsLetGoWhenNobodyAsksAboutIt) {
  watch->Poll();
  watch->Poll();
  EXPECT_EQ(watch->FindUnwritten(GetCells(0)), 0U);
  EXPECT_TRUE(detail::WriteWatch().Start(GetCells(0)));
}

TEST_F(WatchedMemory, KeepsAWriteInAPageThatANeighbourStartsToWatch) {
  watch.emplace();
  const PageCells low = GetCells(wordSize / 2);
  ASSERT_TRUE(watch->Start(low));
  Write(64);
  detail::WriteWatch other;
  ASSERT_TRUE(other.Start(GetCells(64 * wordSize + wordSize / 2)));
  watch->Poll();
  EXPECT_EQ(watch->FindUnwritten(low), ~Bit(63));
}

TEST_F(WatchedMemory, IsUnknownToAForkedChildWhichLeavesItWatched) {
  const pid_t child = fork();
  if (child == 0) {
    Write(9);
    const bool isUnknown = Look() == 0;
    watch.reset();
    _exit(isUnknown ? 0 : 1);
  }
  int status = -1;
  waitpid(child, &status, 0);
  EXPECT_EQ(status, 0);
  EXPECT_EQ(Look(), kAll);
}

}  // namespace
}  // namespace tumbler
#endif
