#include "video.hpp"

#include <SDL3/SDL.h>

#include <tumbler/ecs/error.hpp>

namespace tumbler::detail {

void FailWithSdl(std::string_view what) { Fail({what, ": ", SDL_GetError()}); }

Video::Video(Need need) {
  SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
  if (need == Need::Nothing) SDL_SetHintWithPriority(SDL_HINT_VIDEO_DRIVER, "offscreen", SDL_HINT_OVERRIDE);
  const bool hasStarted = SDL_InitSubSystem(SDL_INIT_VIDEO);
  if (need == Need::Nothing) SDL_ResetHint(SDL_HINT_VIDEO_DRIVER);
  if (!hasStarted) FailWithSdl(need == Need::Display ? "there is no display" : "SDL could not start");

  const std::string_view driver = SDL_GetCurrentVideoDriver();
  if (need == Need::Display && (driver == "offscreen" || driver == "dummy")) {
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
    Fail({"there is no display"});
  }
}

Video::~Video() { SDL_QuitSubSystem(SDL_INIT_VIDEO); }

}  // namespace tumbler::detail
