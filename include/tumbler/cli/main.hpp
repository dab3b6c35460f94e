#pragma once

#include <tumbler/game.hpp>

#include <functional>

namespace tumbler {

/// Runs the `tumbler` command line. `setup` adds a program's own components and systems to the Game, before
/// any scene is read. Returns 0, 1 for bad input or a failed check, or 2 for a wrong call; an exception from
/// `setup` or a system is reported on stderr and gives 1.
int Main(int argc, char** argv, std::function<void(Game&)> setup = {});

}  // namespace tumbler
