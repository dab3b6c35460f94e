if(TARGET tumbler::game)
  tumbler_tests(combat DETERMINISM
    SOURCES ability_test.cpp aura_test.cpp destruction_test.cpp impact_test.cpp projectile_test.cpp
            scenes_test.cpp spawn_point_test.cpp
    LINK tumbler::game)
endif()
