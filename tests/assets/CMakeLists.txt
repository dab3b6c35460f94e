find_package(LibZip REQUIRED)
find_path(TUMBLER_TEST_MODELS glTF2/BoxTextured-glTF/BoxTextured.gltf PATH_SUFFIXES share/assimp/models
          PATHS /usr /usr/local REQUIRED DOC "The models folder of assimp's tests")

find_package(SndFileLibrary REQUIRED)
find_path(TUMBLER_TEST_SOUNDS bell.oga PATH_SUFFIXES share/sounds/freedesktop/stereo
          PATHS /usr /usr/local REQUIRED DOC "The sounds of sound-theme-freedesktop")

tumbler_tests(assets SOURCES file_system_test.cpp heightmap_test.cpp image_test.cpp model_test.cpp rig_test.cpp
                             sound_test.cpp sprite_sheet_test.cpp tiled_test.cpp
              LINK LibZip::LibZip SndFileLibrary::SndFileLibrary)
target_compile_definitions(assets_tests PRIVATE TUMBLER_TEST_SOUNDS="${TUMBLER_TEST_SOUNDS}")
target_compile_definitions(assets_tests PRIVATE TUMBLER_TEST_MODELS="${TUMBLER_TEST_MODELS}")

add_subdirectory(mods)
