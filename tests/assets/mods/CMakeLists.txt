if(TARGET tumbler::cli)
  tumbler_tests(mods DETERMINISM SOURCES mod_test.cpp LINK tumbler::game LibZip::LibZip)
endif()
