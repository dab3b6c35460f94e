# Defines Zstd::Zstd.
include(${CMAKE_CURRENT_LIST_DIR}/find_c_library.cmake)
tumbler_find_c_library(Zstd zstd.h zstd zstd_static)
