# The page's three files are joined, and become the bytes of an array.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS page/page.html page/page.css page/page.js)
file(READ page/page.css style)
file(READ page/page.js script)
configure_file(page/page.html page.html @ONLY)
file(READ ${CMAKE_CURRENT_BINARY_DIR}/page.html bytes HEX)
string(REGEX REPLACE ".." "0x\\0," bytes "${bytes}")
file(CONFIGURE OUTPUT page_bytes.inc CONTENT "${bytes}\n")

tumbler_module(inspect
  SOURCES remote_debug_system.cpp timeline.cpp web_server.cpp world_views.cpp
  USES ecs reflect state input scene game
  PACKAGES HttpLibrary nlohmann_json
  PRIVATE HttpLibrary::HttpLibrary
  HEADERS_OF nlohmann_json::nlohmann_json)

if(TARGET tumbler_inspect)
  target_include_directories(tumbler_inspect PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
endif()
