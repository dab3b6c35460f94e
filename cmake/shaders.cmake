# tumbler_shaders(<target> FILES file...)
#
# Compiles GLSL to SPIR-V with glslc as part of the build, and gives the target a header "shaders.hpp" that holds the
# code: sky_light.frag becomes the array shaders::kSkyLightFrag. The files may include <tumbler/render/shaders/...>.
# With NAMESPACE, the arrays are in that namespace instead.
function(tumbler_shaders target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "NAMESPACE" "FILES")
  if(NOT arg_NAMESPACE)
    set(arg_NAMESPACE shaders)
  endif()
  find_program(Glslc_EXECUTABLE glslc REQUIRED)
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/${target}_shaders)
  set(includes "$<TARGET_PROPERTY:tumbler::ecs,INTERFACE_INCLUDE_DIRECTORIES>")
  set(arrays "")
  foreach(file IN LISTS arg_FILES)
    cmake_path(ABSOLUTE_PATH file)
    cmake_path(GET file FILENAME name)
    add_custom_command(
      OUTPUT ${folder}/${name}.inc
      COMMAND ${Glslc_EXECUTABLE} -O -mfmt=num "-I$<JOIN:$<FILTER:${includes},INCLUDE,.>,;-I>" -MD -MF ${folder}/${name}.d
              -o ${folder}/${name}.inc ${file}
      DEPENDS ${file}
      DEPFILE ${folder}/${name}.d
      COMMENT "Compiling shader ${name}"
      COMMAND_EXPAND_LISTS VERBATIM)
    target_sources(${target} PRIVATE ${folder}/${name}.inc)

    set(constant k)
    string(REGEX MATCHALL "[A-Za-z0-9]+" words ${name})
    foreach(word IN LISTS words)
      string(SUBSTRING ${word} 0 1 first)
      string(SUBSTRING ${word} 1 -1 rest)
      string(TOUPPER ${first} first)
      string(APPEND constant ${first}${rest})
    endforeach()
    string(APPEND arrays "inline constexpr std::uint32_t ${constant}[] = {\n#include \"${name}.inc\"\n};\n")
  endforeach()
  file(CONFIGURE OUTPUT ${folder}/shaders.hpp
       CONTENT "#pragma once\n#include <cstdint>\nnamespace ${arg_NAMESPACE} {\n${arrays}}\n")
  target_include_directories(${target} PRIVATE ${folder})
endfunction()
