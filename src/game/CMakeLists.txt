tumbler_module(game
  SOURCES game.cpp rewind_system.cpp world_edit.cpp
  USES ecs jobs reflect state input scene assets appearance physics animation gameplay ai script net)
