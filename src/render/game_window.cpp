#include <tumbler/render/game_window.hpp>

#include "input_devices.hpp"
#include "video.hpp"

namespace tumbler {

struct GameWindow::State {
  [[nodiscard]] bool IsCaptured() const { return SDL_GetWindowRelativeMouseMode(window.get()); }
  void Capture(bool isCaptured) const { SDL_SetWindowRelativeMouseMode(window.get(), isCaptured); }

  /// Where one Poll sends what the devices report.
  struct Route {
    LocalInput& input;
    const DeviceFilter& filter;
  };

  [[nodiscard]] bool IsTaken(const Route& route, DeviceEvent event) const {
    if (!IsCaptured()) event.pointer = events.pointer;
    return route.filter && route.filter(event);
  }

  /// False if the filter took it.
  bool Report(const Route& route, const DeviceEvent& event) const {
    if (event.control == Control::None || IsTaken(route, event)) return false;
    route.input.SetControl(event.control, event.value, event.gamepad);
    return true;
  }

  void SetButton(const Route& route, Control control, bool isDown) {
    if (Report(route, {control, isDown ? 1.0f : 0.0f}) && isDown) events.pressed.push_back(control);
  }

  void Click(const Route& route, const SDL_MouseButtonEvent& button) {
    const Control control = detail::FromMouseButton(button.button);
    if (!IsCaptured()) SetPointer({button.x, button.y});
    const std::size_t earlier = events.pressed.size();
    if (!button.down || !capturesMouse || IsCaptured()) {
      SetButton(route, control, button.down);
    } else if (control == Control::None || !IsTaken(route, {control})) {
      Capture(true);  // The click that captures the mouse does nothing else.
    }
    if (button.down) isDragging = events.pressed.size() != earlier;
  }

  void SetPointer(glm::vec2 point) { events.pointer = point * SDL_GetWindowPixelDensity(window.get()); }

  void Move(const Route& route, const SDL_MouseMotionEvent& motion) {
    SetPointer({motion.x, motion.y});
    const glm::vec2 moved(motion.xrel, motion.yrel);
    if (!capturesMouse || IsCaptured()) {
      Report(route, {Control::MouseX, moved.x});
      Report(route, {Control::MouseY, -moved.y});
    }
    int height = 1;
    SDL_GetWindowSize(window.get(), nullptr, &height);
    if (motion.state != 0 && isDragging)
      ((motion.state & SDL_BUTTON_LMASK) != 0 ? events.drag : events.secondDrag) +=
          moved / static_cast<float>(height);
  }

  void Handle(const SDL_Event& event, const Route& route) {
    switch (event.type) {
      case SDL_EVENT_QUIT:
      case SDL_EVENT_WINDOW_CLOSE_REQUESTED:
        events.isCloseRequested = true;
        return;
      case SDL_EVENT_WINDOW_FOCUS_LOST:
        Capture(false);
        return route.input.ReleaseAll();
      case SDL_EVENT_WINDOW_MOUSE_LEAVE:
        return events.pointer.reset();
      case SDL_EVENT_KEY_DOWN:
      case SDL_EVENT_KEY_UP:
        if (event.key.scancode == SDL_SCANCODE_ESCAPE && event.key.down && !event.key.repeat) Capture(false);
        if (!event.key.repeat) SetButton(route, detail::ToControl(event.key.scancode), event.key.down);
        return;
      case SDL_EVENT_MOUSE_BUTTON_DOWN:
      case SDL_EVENT_MOUSE_BUTTON_UP:
        return Click(route, event.button);
      case SDL_EVENT_MOUSE_MOTION:
        return Move(route, event.motion);
      case SDL_EVENT_MOUSE_WHEEL:
        if (Report(route, {Control::MouseWheel, event.wheel.y})) events.wheel += event.wheel.y;
        return;
      default:
        return gamepads.Handle(event, [&](const DeviceEvent& report) { Report(route, report); });
    }
  }

  detail::Video video{detail::Video::Need::Display};
  detail::Gamepads gamepads;
  std::unique_ptr<SDL_Window, decltype(&SDL_DestroyWindow)> window{nullptr, SDL_DestroyWindow};
  WindowEvents events;
  bool waitsForDisplay = true;
  bool capturesMouse = false;
  bool isDragging = false;  ///< The last press of a mouse button went to the game.
};

GameWindow::GameWindow(const WindowOptions& options) : m_state(std::make_unique<State>()) {
  m_state->waitsForDisplay = options.waitsForDisplay;
  m_state->window.reset(SDL_CreateWindow(options.title.c_str(), static_cast<int>(options.size.x),
                                         static_cast<int>(options.size.y),
                                         SDL_WINDOW_RESIZABLE | SDL_WINDOW_HIGH_PIXEL_DENSITY));
  if (m_state->window == nullptr) detail::FailWithSdl("the window could not be opened");
}

GameWindow::~GameWindow() = default;

bool GameWindow::IsDisplayAvailable() {
  try {
    const detail::Video video(detail::Video::Need::Display);
    return true;
  } catch (const Error&) {
    return false;
  }
}

const WindowEvents& GameWindow::Poll(LocalInput& input, const DeviceFilter& filter) {
  m_state->events = {.pointer = m_state->events.pointer};
  for (SDL_Event event; SDL_PollEvent(&event);) m_state->Handle(event, {input, filter});
  return m_state->events;
}

void GameWindow::SetCapturesMouse(bool capturesMouse) {
  if (std::exchange(m_state->capturesMouse, capturesMouse) && !capturesMouse) m_state->Capture(false);
}

void GameWindow::CaptureMouse() {
  if (m_state->capturesMouse) m_state->Capture(true);
}

bool GameWindow::IsMouseCaptured() const { return m_state->IsCaptured(); }

glm::uvec2 GameWindow::GetPixelSize() const {
  glm::ivec2 size(0);
  SDL_GetWindowSizeInPixels(GetNative(), &size.x, &size.y);
  return size;
}

float GameWindow::GetScale() const { return SDL_GetWindowDisplayScale(GetNative()); }

bool GameWindow::IsMinimized() const {
  return (SDL_GetWindowFlags(GetNative()) & (SDL_WINDOW_MINIMIZED | SDL_WINDOW_HIDDEN)) != 0;
}

bool GameWindow::WaitsForDisplay() const { return m_state->waitsForDisplay; }

SDL_Window* GameWindow::GetNative() const { return m_state->window.get(); }

}  // namespace tumbler
