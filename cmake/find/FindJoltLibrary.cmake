# Defines JoltLibrary::JoltLibrary: Jolt's own package, made fit for any build type.
#
# Jolt exports definitions that follow the consumer's build type, although they must match the library's. Where
# the library was built only as Distribution, those are dropped.
include(FindPackageHandleStandardArgs)

find_package(Jolt CONFIG QUIET)
find_package_handle_standard_args(JoltLibrary REQUIRED_VARS Jolt_CONFIG)

if(JoltLibrary_FOUND AND NOT TARGET JoltLibrary::JoltLibrary)
  get_target_property(_tumbler_jolt_builds Jolt::Jolt IMPORTED_CONFIGURATIONS)
  if(_tumbler_jolt_builds STREQUAL "DISTRIBUTION")
    get_target_property(_tumbler_jolt_definitions Jolt::Jolt INTERFACE_COMPILE_DEFINITIONS)
    string(REGEX REPLACE "\\$<\\$<CONFIG:[^>]*>:[^>]*>" "" _tumbler_jolt_definitions "${_tumbler_jolt_definitions}")
    set_property(TARGET Jolt::Jolt PROPERTY INTERFACE_COMPILE_DEFINITIONS ${_tumbler_jolt_definitions} JPH_NO_DEBUG)
  endif()
  add_library(JoltLibrary::JoltLibrary INTERFACE IMPORTED)
  target_link_libraries(JoltLibrary::JoltLibrary INTERFACE Jolt::Jolt)
  # The sanitizer's check of dynamic types needs RTTI, which Jolt is built without.
  target_compile_options(JoltLibrary::JoltLibrary INTERFACE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-fno-sanitize=vptr>)
endif()
