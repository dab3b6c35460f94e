#include "frame_loop.hpp"

#include <algorithm>
#include <chrono>
#include <string>
#include <thread>

#include "output.hpp"
#include "process.hpp"

namespace tumbler::detail {
namespace {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

/// Longer frames would be taken for stalls, and lose time.
constexpr double kLongestFrame = 0.8 * Level::kMaxCatchUp;

double GetFrameSeconds(const Level& level, std::optional<double> fps) {
  return std::min(fps && *fps > 0 ? 1 / *fps : level.GetStep(), kLongestFrame);
}

/// Cuts a frame short if it would hold more than `ticks`.
double FitFrame(const Level& level, double seconds, std::uint64_t ticks) {
  const double left = std::max(0.0, static_cast<double>(ticks) - level.GetAlpha()) * level.GetStep();
  return std::min(seconds, left / level.GetTimeScale());
}

/// One line on stderr, rewritten in place and wiped at the end. Nothing unless stderr is a terminal.
class Progress {
 public:
  explicit Progress(std::string suffix) : m_suffix(std::move(suffix)) {}
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() {
    if (m_width != 0) std::fprintf(stderr, "\r%*s\r", m_width, "");
  }

  void Show(std::uint64_t tick) {
    if (!m_isShown || Clock::now() < m_due) return;
    m_due = Clock::now() + kInterval;
    m_width = std::fprintf(stderr, "\rtick %s%s", std::to_string(tick).c_str(), m_suffix.c_str());
  }

 private:
  static constexpr std::chrono::milliseconds kInterval{200};

  std::string m_suffix;
  bool m_isShown = IsTerminal(stderr);
  Clock::time_point m_due = Clock::now() + kInterval;
  int m_width = 0;
};

}  // namespace

std::uint64_t RunFlatOut(Level& level, std::uint64_t ticks, std::optional<double> fps) {
  const double frame = GetFrameSeconds(level, fps);
  Progress progress(" of " + std::to_string(ticks));
  std::uint64_t done = 0;
  while (done < ticks && !IsStopRequested()) {
    // No one is there to unpause it, and the ticks were asked for.
    if (level.IsPaused()) {
      level.Tick();
      ++done;
    }
    done += static_cast<std::uint64_t>(level.Advance(FitFrame(level, frame, ticks - done)));
    progress.Show(done);
  }
  return done;
}

std::uint64_t RunInRealTime(Level& level, std::optional<std::uint64_t> ticks, std::optional<double> fps,
                            const std::function<bool()>& startFrame,
                            const std::function<int(double)>& advance) {
  const double frameSeconds = fps == 0.0 ? 0 : GetFrameSeconds(level, fps);
  const auto frame = std::chrono::duration_cast<Clock::duration>(Seconds(frameSeconds));
  Progress progress("; Ctrl-C stops");
  std::uint64_t done = 0;
  Clock::time_point last = Clock::now();
  const std::uint64_t most = ticks.value_or(UINT64_MAX);
  for (auto due = last + frame; done < most && !IsStopRequested(); due = std::max(due + frame, last)) {
    std::this_thread::sleep_until(due);
    if (!startFrame()) break;
    const Clock::time_point previous = std::exchange(last, Clock::now());
    done +=
        static_cast<std::uint64_t>(advance(FitFrame(level, Seconds(last - previous).count(), most - done)));
    progress.Show(level.GetTickCount());
  }
  return done;
}

void ShowProgressOf(Level& level, std::uint64_t lastTickCount, const std::function<void()>& work) {
  struct Listener final : ITickListener {
    Listener(const Level& watched, std::string suffix) : level(watched), progress(std::move(suffix)) {}
    void AfterTick() override { progress.Show(level.GetTickCount()); }

    const Level& level;
    Progress progress;
  } listener(level, " of " + std::to_string(lastTickCount));
  level.AddListener(listener);
  const OnExit remove([&] { level.RemoveListener(listener); });
  work();
}

}  // namespace tumbler::detail
