# Defines DetourCrowdLibrary::DetourCrowdLibrary.
include(${CMAKE_CURRENT_LIST_DIR}/find_c_library.cmake)
tumbler_find_c_library(DetourCrowdLibrary recastnavigation/DetourCrowd.h DetourCrowd)
