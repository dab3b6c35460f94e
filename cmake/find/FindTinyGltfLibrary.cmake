# Defines TinyGltfLibrary::TinyGltfLibrary: tinygltf, compiled and not as a header alone.
include(${CMAKE_CURRENT_LIST_DIR}/find_c_library.cmake)
tumbler_find_c_library(TinyGltfLibrary tiny_gltf.h tinygltf)
