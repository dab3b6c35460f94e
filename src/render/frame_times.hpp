#pragma once

#include <array>
#include <chrono>

#include <tumbler/render/graphics_engine.hpp>

namespace tumbler::detail {

/// The lengths of the last frames by the clock, as a graph and a caption.
class FrameTimes {
 public:
  void NoteFrame();
  /// Into the engine's overlay. Throws Error if there is no default font.
  void Draw(GraphicsEngine& engine) const;

 private:
  using Clock = std::chrono::steady_clock;

  std::array<float, 120> m_milliseconds{};
  std::size_t m_count = 0;
  Clock::time_point m_last = Clock::now();
};

}  // namespace tumbler::detail
