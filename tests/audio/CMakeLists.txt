if(NOT TARGET tumbler::game)
  return()
endif()
find_path(TUMBLER_TEST_SOUNDS bell.oga PATH_SUFFIXES share/sounds/freedesktop/stereo
          PATHS /usr /usr/local REQUIRED DOC "The sounds of sound-theme-freedesktop")

tumbler_tests(audio
  SOURCES engine_test.cpp rewind_test.cpp world_test.cpp
  LINK tumbler::audio_native tumbler::game
  ENVIRONMENT ALSOFT_DRIVERS=null)
target_compile_definitions(audio_tests PRIVATE TUMBLER_TEST_SOUNDS="${TUMBLER_TEST_SOUNDS}")
