# Defines HttpLibrary::HttpLibrary: cpp-httplib by its own package, or else by pkg-config, whose definitions must
# match those that the library was compiled with.
include(FindPackageHandleStandardArgs)

find_package(httplib CONFIG QUIET)
find_package(PkgConfig QUIET)
find_package(Threads QUIET)
if(TARGET httplib::httplib)
  set(HttpLibrary_TARGET httplib::httplib)
elseif(PKG_CONFIG_FOUND)
  pkg_check_modules(CppHttplib QUIET IMPORTED_TARGET cpp-httplib)
  if(TARGET PkgConfig::CppHttplib)
    set(HttpLibrary_TARGET PkgConfig::CppHttplib)
  endif()
endif()
find_package_handle_standard_args(HttpLibrary REQUIRED_VARS HttpLibrary_TARGET Threads_FOUND)

if(HttpLibrary_FOUND AND NOT TARGET HttpLibrary::HttpLibrary)
  add_library(HttpLibrary::HttpLibrary INTERFACE IMPORTED)
  target_link_libraries(HttpLibrary::HttpLibrary INTERFACE ${HttpLibrary_TARGET} Threads::Threads)
endif()
