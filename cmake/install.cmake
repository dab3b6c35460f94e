# Install and package rules. Each module is exported to a file of its own, so that asking for one does not
# need another's libraries.

include(CMakePackageConfigHelpers)

get_property(TUMBLER_BUILT_MODULES GLOBAL PROPERTY TUMBLER_BUILT_MODULES)

set(TUMBLER_MODULE_NEEDS "")
foreach(module IN LISTS TUMBLER_BUILT_MODULES)
  get_property(extras GLOBAL PROPERTY TUMBLER_${module}_EXTRAS)
  install(TARGETS tumbler_${module} ${extras} EXPORT tumbler-${module})
  install(EXPORT tumbler-${module} NAMESPACE tumbler:: DESTINATION ${TUMBLER_PACKAGE_FOLDER})
  export(EXPORT tumbler-${module} NAMESPACE tumbler:: FILE tumbler-${module}.cmake)
  install(FILES include/tumbler/${module}.hpp DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/tumbler)
  install(DIRECTORY include/tumbler/${module} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/tumbler)

  get_property(uses GLOBAL PROPERTY TUMBLER_${module}_USES)
  get_property(packages GLOBAL PROPERTY TUMBLER_${module}_PACKAGES)
  string(APPEND TUMBLER_MODULE_NEEDS "set(_tumbler_${module}_uses \"${uses}\")\n"
                                     "set(_tumbler_${module}_packages \"${packages}\")\n")
endforeach()

configure_file(cmake/tumbler-config.cmake.in tumbler-config.cmake @ONLY)
# Programs written for one release work with every later one.
write_basic_package_version_file(tumbler-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/tumbler-config.cmake ${PROJECT_BINARY_DIR}/tumbler-config-version.cmake
        DESTINATION ${TUMBLER_PACKAGE_FOLDER})

install(DIRECTORY cmake/find DESTINATION ${TUMBLER_PACKAGE_FOLDER})
install(FILES cmake/shaders.cmake DESTINATION ${TUMBLER_PACKAGE_FOLDER})

# The build folder is a package too, so a game can link a checkout's libraries with nothing installed.
file(COPY cmake/find cmake/shaders.cmake DESTINATION ${PROJECT_BINARY_DIR})
file(CONFIGURE OUTPUT tumbler-build-folder.cmake @ONLY CONTENT [=[
list(APPEND CMAKE_PREFIX_PATH [==[@CMAKE_PREFIX_PATH@]==])
foreach(_tumbler_package IN ITEMS Taskflow nlohmann_json CLI11)
  find_package(${_tumbler_package} QUIET)
endforeach()
]=])

if(TARGET tumbler_app)
  install(TARGETS tumbler_app)
  # Few systems have these, so shared ones go with the command line. They have a folder of their own, where they can
  # shadow no other copy.
  foreach(package IN ITEMS JoltLibrary meshoptimizer SDL3)
    find_package(${package} REQUIRED)
  endforeach()
  foreach(library IN ITEMS Jolt::Jolt meshoptimizer::meshoptimizer SDL3::SDL3-shared)
    if(TARGET ${library})
      get_target_property(type ${library} TYPE)
      if(type STREQUAL "SHARED_LIBRARY")
        install(IMPORTED_RUNTIME_ARTIFACTS ${library} LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR}/tumbler)
      endif()
    endif()
  endforeach()
  # conda-forge's SDL needs the libiconv beside it.
  file(GLOB iconv ${SDL3_DIR}/../../libiconv.so.*)
  install(FILES ${iconv} DESTINATION ${CMAKE_INSTALL_LIBDIR}/tumbler)
  file(RELATIVE_PATH to_libraries ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR}/tumbler)
  set_target_properties(tumbler_app PROPERTIES
                        INSTALL_RPATH "$<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>/${to_libraries}")
  install(DIRECTORY examples/ DESTINATION ${CMAKE_INSTALL_DATADIR}/tumbler/examples
          PATTERN CMakeLists.txt EXCLUDE)
endif()
install(FILES scripts/gdb_printers.py DESTINATION ${CMAKE_INSTALL_DATADIR}/tumbler)
install(FILES LICENSE README.md DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR})

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
  set(CPACK_SOURCE_IGNORE_FILES "/\\\\.git/" "/\\\\.deps/" "/build/")
  include(CPack)
endif()
