#include <gtest/gtest.h>

#include <algorithm>
#include <atomic>
#include <future>
#include <latch>
#include <memory>
#include <string>
#include <thread>
#include <tumbler/jobs.hpp>
#include <vector>

#include "support/throws_error.hpp"

namespace tumbler::test {
namespace {

/// Holds the result until its error has been read. Otherwise a worker may be the one to free the error, which
/// is ordered by a count in the standard library that the thread sanitizer cannot see.
void ExpectError(std::future<void> result, const std::string& text) {
  const std::shared_future<void> held = result.share();
  EXPECT_THAT([&] { held.get(); }, ThrowsError(text));
}

TEST(JobSystem, AMillionIndicesAreEachVisitedOnceOnSeveralThreads) {
  JobSystem jobs(4);
  std::vector<int> visits(1'000'000);
  std::vector<std::thread::id> threads(visits.size());
  std::latch bothEnds(2);  // The thread with the first index cannot also take the last.
  jobs.ParallelFor(visits.size(), [&](std::size_t i) {
    if (i == 0 || i == visits.size() - 1) bothEnds.arrive_and_wait();
    ++visits[i];
    threads[i] = std::this_thread::get_id();
  });
  EXPECT_EQ(std::ranges::count(visits, 1), 1'000'000);
  EXPECT_NE(threads.front(), threads.back());
}

TEST(JobSystem, ThreadCountIncludesTheCaller) {
  EXPECT_EQ(JobSystem().GetThreadCount(), std::max(1U, std::thread::hardware_concurrency()));
  for (const std::size_t count : {1U, 3U}) {
    JobSystem jobs(count);
    std::vector<std::thread::id> threads(count);
    std::latch all(static_cast<std::ptrdiff_t>(count));
    jobs.Run(count, [&](std::size_t task) {
      threads[task] = std::this_thread::get_id();
      all.arrive_and_wait();
    });
    EXPECT_EQ(jobs.GetThreadCount(), count);
    EXPECT_EQ(std::ranges::count(threads, std::this_thread::get_id()), 1);
  }
  EXPECT_THAT([] { const JobSystem jobs(100'000); }, ThrowsError("100000 threads", "1024"));
}

TEST(JobSystem, ParallelForCoversExactlyItsRange) {
  JobSystem jobs(3);
  for (std::size_t end = 0; end < 200; ++end) {
    std::atomic<std::size_t> sum = 0;
    jobs.ParallelFor(10, end, [&](std::size_t i) { sum += i; });
    ASSERT_EQ(sum, end > 10 ? end * (end - 1) / 2 - 45 : 0);
  }
}

TEST(JobSystem, LoopsNestAndMayComeFromSeveralThreads) {
  JobSystem jobs(3);
  std::atomic<int> count = 0;
  const auto nest = [&] {
    jobs.ParallelFor(50, [&](std::size_t) { jobs.ParallelFor(50, [&](std::size_t) { ++count; }); });
  };
  std::thread other(nest);
  jobs.Submit(nest);
  nest();
  other.join();
  jobs.WaitForAll();
  EXPECT_EQ(count, 7500);
}

TEST(JobSystem, LowestTasksExceptionReachesTheCaller) {
  for (const std::size_t threads : {1U, 4U}) {
    JobSystem jobs(threads);
    const auto task = [](std::size_t i) {
      if (i % 10 == 7) throw Error("task " + std::to_string(i) + ".");
    };
    EXPECT_THAT([&] { jobs.Run(100, task); }, ThrowsError("task 7."));
    EXPECT_NO_THROW(jobs.Run(7, task));
  }
}

TEST(JobSystem, FutureGivesTheResultOrTheException) {
  for (const std::size_t threads : {1U, 2U}) {
    JobSystem jobs(threads);
    EXPECT_EQ(jobs.Submit([value = std::make_unique<int>(6)] { return *value * 7; }).get(), 42);
    ExpectError(jobs.Submit([] { throw Error("failed"); }), "failed");
  }
}

TEST(JobSystem, WaitingAndDestructionCoverJobsThatJobsSubmit) {
  std::atomic<int> count = 0;
  {
    JobSystem jobs(3);
    const auto submitMany = [&] {
      for (int i = 0; i < 100; ++i) jobs.Submit([&] { jobs.Submit([&] { ++count; }); });
    };
    submitMany();
    jobs.WaitForAll();
    EXPECT_EQ(count, 100);
    submitMany();
  }
  EXPECT_EQ(count, 200);
}

TEST(JobSystem, JobThatWaitsForAllIsRefused) {
  JobSystem jobs(2);
  ExpectError(jobs.Submit([&] { jobs.WaitForAll(); }), "WaitForAll");
}

}  // namespace
}  // namespace tumbler::test
