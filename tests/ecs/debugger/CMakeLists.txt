find_program(GDB_PROGRAM gdb REQUIRED)

add_executable(ecs_debugged program.cpp)
target_link_libraries(ecs_debugged PRIVATE tumbler::ecs)
target_compile_options(ecs_debugged PRIVATE -O0 -g)
tumbler_warnings(ecs_debugged)

add_test(NAME Debugger.PrintsEntitiesWorldsAndComponents
         COMMAND ${GDB_PROGRAM} -batch -nx -x ${PROJECT_SOURCE_DIR}/scripts/gdb_printers.py
                 -ex "break Stop" -ex run -ex "print hero" -ex "print nobody" -ex "print world" -ex "print registry"
                 -ex "print $tumbler_components(world, hero)" $<TARGET_FILE:ecs_debugged>)
string(JOIN ".*" expected
       "= 5000v1\n" "= null\n"
       "world of 5001 entities = {Health = 5001, Inventory = 5001, resource Health = {points = 3}, events Health = 1}"
       "world of 2 entities = {Health = 2}"
       "Health = {points = 80}\nInventory = {gold = 12,")
set_tests_properties(Debugger.PrintsEntitiesWorldsAndComponents PROPERTIES LABELS ecs PASS_REGULAR_EXPRESSION "${expected}")
