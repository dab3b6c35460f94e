# Sets Glslc_EXECUTABLE: the compiler of GLSL to SPIR-V.
include(FindPackageHandleStandardArgs)

find_program(Glslc_EXECUTABLE glslc)
find_package_handle_standard_args(Glslc REQUIRED_VARS Glslc_EXECUTABLE)
