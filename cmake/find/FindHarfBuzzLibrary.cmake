# Defines HarfBuzzLibrary::HarfBuzzLibrary.
include(${CMAKE_CURRENT_LIST_DIR}/find_c_library.cmake)
tumbler_find_c_library(HarfBuzzLibrary harfbuzz/hb.h harfbuzz)
