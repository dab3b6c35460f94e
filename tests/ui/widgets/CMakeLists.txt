if(NOT TARGET tumbler::cli)
  return()
endif()
tumbler_tests(widget SOURCES menu_test.cpp widget_test.cpp LINK tumbler::game tumbler::ui)
target_compile_options(widget_tests PRIVATE -Wno-missing-field-initializers)

# The command line's pictures and window, on a display of their own.
tumbler_tests(menu_window AS_ONE SOURCES menu_window_test.cpp LINK tumbler::cli tumbler::render_native
              LAUNCHER xvfb-run -a)
tumbler_draws_in_software(menu_window)
