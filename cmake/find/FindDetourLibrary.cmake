# Defines DetourLibrary::DetourLibrary.
include(${CMAKE_CURRENT_LIST_DIR}/find_c_library.cmake)
tumbler_find_c_library(DetourLibrary recastnavigation/DetourNavMesh.h Detour)
