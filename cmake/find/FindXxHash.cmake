# Defines XxHash::XxHash.
include(${CMAKE_CURRENT_LIST_DIR}/find_c_library.cmake)
tumbler_find_c_library(XxHash xxhash.h xxhash)
