# Defines RecastLibrary::RecastLibrary.
include(${CMAKE_CURRENT_LIST_DIR}/find_c_library.cmake)
tumbler_find_c_library(RecastLibrary recastnavigation/Recast.h Recast)
