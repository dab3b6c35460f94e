cmake_minimum_required(VERSION 3.25)
project(@NAME@ LANGUAGES CXX)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE RelWithDebInfo CACHE STRING "Build type" FORCE)
endif()

# The hint is the copy that made this project. To use another, pass -Dtumbler_DIR.
find_package(tumbler REQUIRED COMPONENTS cli HINTS [==[@PACKAGE@]==])

add_executable(game main.cpp)
set_target_properties(game PROPERTIES OUTPUT_NAME @NAME@)
target_link_libraries(game PRIVATE tumbler::cli)

# So that editors complete your own components too.
add_custom_command(TARGET game POST_BUILD COMMAND game schema > ${PROJECT_SOURCE_DIR}/scene.schema.json VERBATIM)
