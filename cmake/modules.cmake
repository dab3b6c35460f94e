# How a module, and any other target of ours, is declared.

# Turns on the project's warnings for one of its own targets. They are never passed on to consumers.
function(tumbler_warnings target)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF
                        COMPILE_WARNING_AS_ERROR ${TUMBLER_WARNINGS_AS_ERRORS})
  if(MSVC)
    target_compile_options(${target} PRIVATE /W4)
  else()
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wconversion -Wshadow -Wpedantic)
  endif()
endfunction()

# tumbler_module(<name> [SOURCES file...] [USES module...] [PACKAGES package...]
#                [PUBLIC target...] [PRIVATE target...] [HEADERS_OF target...] [NATIVE target])
#
# Declares tumbler::<name>, or leaves it out with a message if a package or a lower module is absent.
# HEADERS_OF names header-only libraries that only the sources see, so an installed copy does not need them.
# With NATIVE there is also tumbler::<name>_native, which links that library for users of the module's native.hpp.
function(tumbler_module name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "NATIVE" "SOURCES;USES;PACKAGES;PUBLIC;PRIVATE;HEADERS_OF")
  set(missing "")
  foreach(package IN LISTS arg_PACKAGES)
    find_package(${package} QUIET)
    if(NOT ${package}_FOUND)
      list(APPEND missing ${package})
    endif()
  endforeach()
  set_property(GLOBAL PROPERTY TUMBLER_${name}_USES ${arg_USES})
  list(TRANSFORM arg_USES PREPEND tumbler::)
  foreach(lower IN LISTS arg_USES)
    if(NOT TARGET ${lower})
      list(APPEND missing ${lower})
    endif()
  endforeach()
  if(missing)
    list(JOIN missing ", " missing)
    if(TUMBLER_REQUIRE_ALL)
      message(FATAL_ERROR "tumbler::${name} needs ${missing}; run scripts/setup")
    endif()
    message(STATUS "tumbler::${name} is left out: it needs ${missing}")
    return()
  endif()

  set(target tumbler_${name})
  if(arg_SOURCES)
    set(scope PUBLIC)
    add_library(${target} STATIC ${arg_SOURCES})
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    list(TRANSFORM arg_HEADERS_OF REPLACE ".+" "$<BUILD_INTERFACE:\\0>")
    target_link_libraries(${target} PRIVATE ${arg_PRIVATE} ${arg_HEADERS_OF})
    # For src/<module>/shared: what a module offers to higher ones, and not to users.
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src)
    tumbler_warnings(${target})
  else()
    set(scope INTERFACE)
    add_library(${target} INTERFACE)
  endif()
  add_library(tumbler::${name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
  target_compile_features(${target} ${scope} cxx_std_20)
  target_include_directories(${target} ${scope} $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                             $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  target_link_libraries(${target} ${scope} ${arg_USES} ${arg_PUBLIC})
  set_property(GLOBAL APPEND PROPERTY TUMBLER_BUILT_MODULES ${name})
  if(arg_NATIVE)
    add_library(${target}_native INTERFACE)
    add_library(tumbler::${name}_native ALIAS ${target}_native)
    set_target_properties(${target}_native PROPERTIES EXPORT_NAME ${name}_native)
    target_link_libraries(${target}_native INTERFACE ${target} ${arg_NATIVE})
    set_property(GLOBAL PROPERTY TUMBLER_${name}_EXTRAS ${target}_native)
  endif()

  # What a user of an installed copy must find: the package whose name each linked target starts with.
  set(linked ${arg_PUBLIC} ${arg_PRIVATE})
  list(TRANSFORM linked REPLACE "::.*" "")
  set_property(GLOBAL PROPERTY TUMBLER_${name}_PACKAGES ${linked})
endfunction()
