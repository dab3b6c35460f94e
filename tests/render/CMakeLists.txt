# The software driver takes seconds to compile its pipelines, so the tests of each program share one process.
tumbler_tests(render AS_ONE
  SOURCES effect_test.cpp fixture.cpp flat_test.cpp light_test.cpp material_test.cpp mesh_test.cpp skin_test.cpp
          terrain_test.cpp tiled_test.cpp view_test.cpp water_test.cpp weather_test.cpp
  LINK tumbler::game tumbler::render_native)
tumbler_uses_creature(render_tests)
find_path(TUMBLER_TILED_EXAMPLES desert.tmx PATH_SUFFIXES share/doc/tiled/examples PATHS /usr /usr/local REQUIRED
          DOC "The examples folder of Tiled")
set_source_files_properties(tiled_test.cpp PROPERTIES COMPILE_DEFINITIONS TUMBLER_TILED_EXAMPLES="${TUMBLER_TILED_EXAMPLES}")
tumbler_shaders(render_tests FILES shaders/layers.frag shaders/swap.frag shaders/tint.frag shaders/whole.vert)
target_compile_options(render_tests PRIVATE -Wno-missing-field-initializers)

# The command line's window and screenshots, on a display of their own.
tumbler_tests(window AS_ONE SOURCES window_test.cpp LINK tumbler::cli tumbler::render_native LAUNCHER xvfb-run -a)
target_compile_options(window_tests PRIVATE -Wno-missing-field-initializers)

tumbler_draws_in_software(render window)
