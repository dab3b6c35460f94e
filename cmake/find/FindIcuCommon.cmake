# Defines IcuCommon::IcuCommon: the part of ICU that knows letters, directions and line breaks.
include(${CMAKE_CURRENT_LIST_DIR}/find_c_library.cmake)
tumbler_find_c_library(IcuCommon unicode/ubidi.h icuuc)
