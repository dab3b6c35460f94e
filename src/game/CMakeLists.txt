tumbler_module(game
  SOURCES game.cpp rewind_system.cpp
  USES ecs jobs reflect state input scene assets appearance physics animation gameplay ai script)
