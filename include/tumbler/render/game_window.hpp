#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <glm/vec2.hpp>

#include <tumbler/input/device_event.hpp>

struct SDL_Window;

namespace tumbler {

class LocalInput;

struct WindowOptions {
  std::string title = "Tumbler";
  glm::uvec2 size{1280,
                  720};  ///< In the desktop's units, of which a dense display may have two pixels to one.
  bool waitsForDisplay = true;  ///< Shows a frame at each refresh of the display, and no more.
};

/// What has happened since the last Poll, for the program's own use beside the players' input.
struct WindowEvents {
  bool isCloseRequested = false;
  std::vector<Control> pressed{};  ///< Keys and mouse buttons.
  // The mouse's movement with its left button down, and with another, as shares of the window's height.
  glm::vec2 drag{0.0f};
  glm::vec2 secondDrag{0.0f};
  float wheel = 0.0f;
  std::optional<glm::vec2> pointer{};  ///< In pixels, while the mouse is over the window.
};

using DeviceFilter = std::function<bool(const DeviceEvent& event)>;

/// A resizable window, with the keyboard, mouse and gamepads. A program has one, on its main thread, and
/// makes it before any GraphicsEngine.
class GameWindow {
 public:
  /// Throws Error if there is no display.
  explicit GameWindow(const WindowOptions& options = {});
  GameWindow(const GameWindow&) = delete;
  GameWindow& operator=(const GameWindow&) = delete;
  ~GameWindow();

  [[nodiscard]] static bool IsDisplayAvailable();

  /// Call it once a frame. It passes the devices on to `input`, and lets go of them all when the window loses
  /// the focus. Each gamepad takes the lowest free number when it is plugged in.
  /// `filter` is offered each report first, and returns true to keep it from `input` and from the result.
  const WindowEvents& Poll(LocalInput& input, const DeviceFilter& filter = {});

  /// With this on, a click hides the mouse and holds it in the window until Escape or a loss of focus, and
  /// its movement counts as input only meanwhile.
  void SetCapturesMouse(bool capturesMouse);
  /// Does what that click would, as when a menu has closed.
  void CaptureMouse();
  [[nodiscard]] bool IsMouseCaptured() const;

  [[nodiscard]] glm::uvec2 GetPixelSize() const;
  /// How much larger than usual text should be drawn, in pixels.
  [[nodiscard]] float GetScale() const;
  [[nodiscard]] bool IsMinimized() const;
  [[nodiscard]] bool WaitsForDisplay() const;
  [[nodiscard]] SDL_Window* GetNative() const;

 private:
  struct State;

  std::unique_ptr<State> m_state;
};

}  // namespace tumbler
