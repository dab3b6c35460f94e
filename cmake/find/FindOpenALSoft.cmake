# Defines OpenALSoft::OpenALSoft. CMake's own FindOpenAL also takes other implementations, which lack the extensions.
include(${CMAKE_CURRENT_LIST_DIR}/find_c_library.cmake)
tumbler_find_c_library(OpenALSoft AL/alext.h openal OpenAL32)
