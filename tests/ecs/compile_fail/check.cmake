# Compiles SOURCE with CASE defined, and passes only on exactly one error, which contains WORDS.
execute_process(COMMAND ${CMAKE_COMMAND} -E env LC_ALL=C ${COMPILER} -std=c++20 -fsyntax-only -I${INCLUDE} -D${CASE} ${SOURCE}
                ERROR_VARIABLE output)
string(REPLACE ";" "," output "${output}")
string(REGEX MATCHALL ": error: [^\n]*" errors "${output}")
list(LENGTH errors count)
string(FIND "${errors}" "${WORDS}" position)
if(NOT count EQUAL 1 OR position EQUAL -1)
  message(FATAL_ERROR "expected one error that says \"${WORDS}\", got ${count}:\n${output}")
endif()
