#pragma once

#include <tumbler/ecs.hpp>

#include <chrono>
#include <cstddef>
#include <map>
#include <string>
#include <vector>

namespace tumbler::detail {

/// Times a level's tick and frame systems for as long as it lives.
class Profile {
 public:
  explicit Profile(Level& level);
  Profile(const Profile&) = delete;
  Profile& operator=(const Profile&) = delete;
  ~Profile();

  /// A line for each system, the costliest first.
  [[nodiscard]] std::string MakeTable() const;

  /// JSON in the Trace Event format, which Perfetto and chrome://tracing open.
  [[nodiscard]] std::string MakeTrace() const;

  /// True if the run outlasted the trace, which then holds its beginning.
  [[nodiscard]] bool IsTraceCut() const { return m_isTraceCut; }

 private:
  using Clock = SystemManager::Clock;

  /// Keeps a trace near 50 MB, and a run that lasts for days in bounded memory.
  static constexpr std::size_t kMaxSpans = 500'000;

  struct Totals {
    std::uint64_t runs = 0;
    std::chrono::nanoseconds total{};
    std::chrono::nanoseconds worst{};
  };

  struct Span {
    const std::string* name;
    Clock::time_point start;
    std::chrono::nanoseconds duration;
  };

  void Record(const ISystem& system, Clock::time_point start, std::chrono::nanoseconds duration);

  Level& m_level;
  Clock::time_point m_start = Clock::now();
  std::map<std::string, Totals, std::less<>> m_totals;  // By name, since a system may be removed mid-run.
  std::vector<Span> m_spans;
  bool m_isTraceCut = false;
};

}  // namespace tumbler::detail
