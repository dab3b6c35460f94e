#pragma once

#include <algorithm>
#include <cstddef>

#include <tumbler/ecs/executor.hpp>

namespace tumbler::detail {

/// Splits a list among an executor's threads. A result must not depend on where the parts begin.
class Parts {
 public:
  /// `executor` may be null. No part is shorter than `least`, which is what is worth waking a thread for.
  Parts(IExecutor* executor, std::size_t length, std::size_t least) : m_executor(executor), m_length(length) {
    constexpr std::size_t kPartsAThread = 4;
    const std::size_t threads = executor != nullptr ? executor->GetThreadCount() : 1;
    if (threads > 1) m_count = std::clamp<std::size_t>(length / least, 1, threads * kPartsAThread);
  }

  [[nodiscard]] std::size_t GetCount() const { return m_count; }

  /// Calls work(part, begin, end) for each, on any thread.
  template <class Work>
  void Run(const Work& work) const {
    const auto run = [&](std::size_t part) {
      work(part, m_length * part / m_count, m_length * (part + 1) / m_count);
    };
    m_count == 1 ? run(0) : m_executor->Run(m_count, run);
  }

  /// Calls work(i) for each place in the list.
  template <class Work>
  void ForEach(const Work& work) const {
    Run([&work](std::size_t, std::size_t begin, std::size_t end) {
      for (std::size_t i = begin; i < end; ++i) work(i);
    });
  }

 private:
  IExecutor* m_executor;
  std::size_t m_length;
  std::size_t m_count = 1;
};

}  // namespace tumbler::detail
