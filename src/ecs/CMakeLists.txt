tumbler_module(ecs)

# Fusing a multiply and an add changes the result, and compilers choose where to do it by build type.
target_compile_options(tumbler_ecs INTERFACE
  $<$<AND:$<COMPILE_LANG_AND_ID:CXX,GNU,Clang,AppleClang>,$<NOT:$<STREQUAL:${CMAKE_CXX_SIMULATE_ID},MSVC>>>:-ffp-contract=off>)
