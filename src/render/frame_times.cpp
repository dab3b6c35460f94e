#include "frame_times.hpp"

#include <algorithm>
#include <cstdio>
#include <numeric>
#include <utility>

namespace tumbler::detail {

void FrameTimes::NoteFrame() {
  const Clock::time_point earlier = std::exchange(m_last, Clock::now());
  m_milliseconds[m_count++ % m_milliseconds.size()] =
      std::chrono::duration<float, std::milli>(m_last - earlier).count();
}

void FrameTimes::Draw(GraphicsEngine& engine) const {
  constexpr float kSmooth = 17.5f;  // A frame at 60 a second, with some slack.
  constexpr float kBarWidth = 2.0f;
  constexpr glm::vec2 kGraphFoot(16.0f, 104.0f);
  constexpr float kGraphHeight = 50.0f;
  const float scale = engine.GetScale();
  DrawList& overlay = engine.GetOverlay();
  const float width = kBarWidth * static_cast<float>(m_milliseconds.size());
  overlay.AddRect(scale * glm::vec2(8.0f), scale * (kGraphFoot + glm::vec2(width + 8.0f, 8.0f)),
                  {0.0f, 0.0f, 0.0f, 0.7f});

  const float worst = std::ranges::max(m_milliseconds);
  for (std::size_t i = 0; i < m_milliseconds.size(); ++i) {
    const float length = m_milliseconds[(m_count + i) % m_milliseconds.size()];
    const glm::vec2 foot = kGraphFoot + glm::vec2(kBarWidth * static_cast<float>(i), 0.0f);
    overlay.AddRect(
        scale * (foot - glm::vec2(0.0f, kGraphHeight * length / std::max(worst, 2 * kSmooth))),
        scale * (foot + glm::vec2(kBarWidth, 0.0f)),
        length <= kSmooth ? glm::vec4(0.1f, 0.7f, 0.15f, 1.0f) : glm::vec4(0.9f, 0.35f, 0.05f, 1.0f));
  }

  const double mean = std::accumulate(m_milliseconds.begin(), m_milliseconds.end(), 0.0) /
                      static_cast<double>(std::clamp<std::size_t>(m_count, 1, m_milliseconds.size()));
  const FrameStats& stats = engine.GetStats();
  std::array<char, 160> caption{};
  std::snprintf(caption.data(), caption.size(), "%.1f ms (%.0f fps), worst %.1f\n%zu draws in %.2f ms of CPU",
                mean, 1000 / mean, static_cast<double>(worst), stats.GetDrawCalls(), 1000 * stats.cpuSeconds);
  overlay.AddText(engine.GetFonts().Layout(caption.data(), {.size = 14.0f * scale}),
                  scale * glm::vec2(16.0f, 14.0f), glm::vec4(1.0f));
}

}  // namespace tumbler::detail
