add_executable(tumbler_app main.cpp)
set_target_properties(tumbler_app PROPERTIES OUTPUT_NAME tumbler)
target_link_libraries(tumbler_app PRIVATE tumbler::cli)
tumbler_warnings(tumbler_app)
