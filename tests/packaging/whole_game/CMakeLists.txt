# An outside project that takes every module, in the way that HOW names.
cmake_minimum_required(VERSION 3.25)
project(whole_game LANGUAGES CXX)

if(HOW STREQUAL "find_package")
  find_package(tumbler REQUIRED COMPONENTS cli)
else()
  add_subdirectory(${SOURCE} tumbler)
endif()

add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE tumbler::cli)
tumbler_shaders(consumer FILES plain.frag)
