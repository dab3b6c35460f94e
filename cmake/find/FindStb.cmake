# Defines Stb::Stb: stb_image and stb_image_write, compiled and not as headers alone.
include(${CMAKE_CURRENT_LIST_DIR}/find_c_library.cmake)
tumbler_find_c_library(Stb stb/stb_image.h stb)
