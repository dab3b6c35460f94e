# Defines ENetLibrary::ENetLibrary.
include(${CMAKE_CURRENT_LIST_DIR}/find_c_library.cmake)
tumbler_find_c_library(ENetLibrary enet/enet.h enet)
