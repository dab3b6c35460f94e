#pragma once

#include <tumbler/game.hpp>

#include <functional>

namespace tumbler {

class RenderSystem;

/// Runs the `tumbler` command line. `setup` adds a program's own components and systems to the Game, before
/// any scene is read. Returns 0, 1 for bad input or a failed check, or 2 for a wrong call; an exception from
/// `setup` or a system is reported on stderr and gives 1.
///
/// `setupRendering` follows it if there is a window or a screenshot, to add shaders, passes and frame systems
/// that draw.
int Main(int argc, char** argv, std::function<void(Game&)> setup = {},
         std::function<void(Game&, RenderSystem&)> setupRendering = {});

}  // namespace tumbler
