# Defines IcuI18n::IcuI18n: the part of ICU that knows each language's plurals and numbers.
include(${CMAKE_CURRENT_LIST_DIR}/find_c_library.cmake)
tumbler_find_c_library(IcuI18n unicode/upluralrules.h icui18n icuin)
