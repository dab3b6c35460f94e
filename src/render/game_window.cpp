#include <tumbler/render/game_window.hpp>

#include "input_devices.hpp"
#include "video.hpp"

namespace tumbler {

struct GameWindow::State {
  [[nodiscard]] bool IsCaptured() const { return SDL_GetWindowRelativeMouseMode(window.get()); }
  void Capture(bool isCaptured) const { SDL_SetWindowRelativeMouseMode(window.get(), isCaptured); }

  void SetButton(LocalInput& input, Control control, bool isDown) {
    if (control == Control::None) return;
    if (isDown) events.pressed.push_back(control);
    input.SetControl(control, isDown ? 1.0f : 0.0f);
  }

  void Move(LocalInput& input, const SDL_MouseMotionEvent& motion) {
    const glm::vec2 moved(motion.xrel, motion.yrel);
    if (!capturesMouse || IsCaptured()) {
      input.SetControl(Control::MouseX, moved.x);
      input.SetControl(Control::MouseY, -moved.y);
    }
    int height = 1;
    SDL_GetWindowSize(window.get(), nullptr, &height);
    if (motion.state != 0)
      ((motion.state & SDL_BUTTON_LMASK) != 0 ? events.drag : events.secondDrag) +=
          moved / static_cast<float>(height);
    events.pointer = glm::vec2(motion.x, motion.y) * SDL_GetWindowPixelDensity(window.get());
  }

  void Handle(const SDL_Event& event, LocalInput& input) {
    switch (event.type) {
      case SDL_EVENT_QUIT:
      case SDL_EVENT_WINDOW_CLOSE_REQUESTED:
        events.isCloseRequested = true;
        return;
      case SDL_EVENT_WINDOW_FOCUS_LOST:
        Capture(false);
        return input.ReleaseAll();
      case SDL_EVENT_WINDOW_MOUSE_LEAVE:
        return events.pointer.reset();
      case SDL_EVENT_KEY_DOWN:
      case SDL_EVENT_KEY_UP:
        if (event.key.scancode == SDL_SCANCODE_ESCAPE) Capture(false);
        if (!event.key.repeat) SetButton(input, detail::ToControl(event.key.scancode), event.key.down);
        return;
      case SDL_EVENT_MOUSE_BUTTON_DOWN:
        // The click that captures the mouse does nothing else.
        if (capturesMouse && !IsCaptured()) return Capture(true);
        [[fallthrough]];
      case SDL_EVENT_MOUSE_BUTTON_UP:
        return SetButton(input, detail::FromMouseButton(event.button.button), event.button.down);
      case SDL_EVENT_MOUSE_MOTION:
        return Move(input, event.motion);
      case SDL_EVENT_MOUSE_WHEEL:
        events.wheel += event.wheel.y;
        return input.SetControl(Control::MouseWheel, event.wheel.y);
      default:
        return gamepads.Handle(event, input);
    }
  }

  detail::Video video{detail::Video::Need::Display};
  detail::Gamepads gamepads;
  std::unique_ptr<SDL_Window, decltype(&SDL_DestroyWindow)> window{nullptr, SDL_DestroyWindow};
  WindowEvents events;
  bool waitsForDisplay = true;
  bool capturesMouse = false;
};

GameWindow::GameWindow(const WindowSettings& settings) : m_state(std::make_unique<State>()) {
  m_state->waitsForDisplay = settings.waitsForDisplay;
  m_state->window.reset(SDL_CreateWindow(settings.title.c_str(), static_cast<int>(settings.size.x),
                                         static_cast<int>(settings.size.y),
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

const WindowEvents& GameWindow::Poll(LocalInput& input) {
  m_state->events = {.pointer = m_state->events.pointer};
  for (SDL_Event event; SDL_PollEvent(&event);) m_state->Handle(event, input);
  return m_state->events;
}

void GameWindow::SetCapturesMouse(bool capturesMouse) {
  if (std::exchange(m_state->capturesMouse, capturesMouse) && !capturesMouse) m_state->Capture(false);
}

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
