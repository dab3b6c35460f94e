#pragma once

#include <chrono>

#include <tumbler/render.hpp>

#include "commands.hpp"
#include "scene_watcher.hpp"

namespace tumbler::detail {

class GameInterface;

/// A renderer and an interface attached to a Game: in a window, or else for one last frame.
class Presentation final : private ITickListener {
 public:
  /// Make it before the file is opened. Throws Error if there is nothing to draw with.
  Presentation(Game& game, const RunOptions& options, const Program& program);
  Presentation(const Presentation&) = delete;
  Presentation& operator=(const Presentation&) = delete;
  ~Presentation() override;

  [[nodiscard]] bool HasWindow() const { return m_window != nullptr; }
  /// With a window, before each frame: takes in the devices and any saved files. False once it is closed.
  bool StartFrame();

  /// Between frames: what the window shows or would show, as a PNG.
  [[nodiscard]] std::string TakePicture();

  /// Once the run is over: draws one more frame, with every texture loaded, and returns it as a PNG.
  [[nodiscard]] std::string TakeScreenshot();

 private:
  using Clock = std::chrono::steady_clock;

  void AfterFrame() override;
  void Steer(const WindowEvents& events);
  void Point(std::optional<glm::vec2> pointer);
  void PollFiles();

  Game& m_game;
  std::unique_ptr<GameWindow> m_window;
  GraphicsEngine m_engine;
  std::unique_ptr<GameInterface> m_interface;
  std::optional<SceneWatcher> m_watcher;
  RenderSystem* m_render = nullptr;
  Clock::time_point m_nextPoll;
  bool m_isOrbiting = false;
  bool m_wasPointerWanted = false;
  std::optional<int> m_pointingPlayer;
};

}  // namespace tumbler::detail
