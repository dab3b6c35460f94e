find_package(LibZip REQUIRED)
find_path(TUMBLER_TEST_MODELS glTF2/BoxTextured-glTF/BoxTextured.gltf PATH_SUFFIXES share/assimp/models
          PATHS /usr /usr/local REQUIRED DOC "The models folder of assimp's tests")

tumbler_tests(assets SOURCES file_system_test.cpp image_test.cpp model_test.cpp LINK LibZip::LibZip)
target_compile_definitions(assets_tests PRIVATE TUMBLER_TEST_MODELS="${TUMBLER_TEST_MODELS}")
