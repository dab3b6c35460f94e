# An outside project that takes only the ECS, in the way that HOW names.
cmake_minimum_required(VERSION 3.25)
project(ecs_only LANGUAGES CXX)

if(HOW STREQUAL "find_package")
  find_package(tumbler 0.1 REQUIRED COMPONENTS ecs)
elseif(HOW STREQUAL "add_subdirectory")
  add_subdirectory(${SOURCE} tumbler)
else()
  include(FetchContent)
  FetchContent_Declare(tumbler GIT_REPOSITORY ${SOURCE} GIT_TAG main)
  FetchContent_MakeAvailable(tumbler)
endif()

add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE tumbler::ecs)
