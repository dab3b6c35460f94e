# Defines AngelScriptLibrary::AngelScriptLibrary.
include(${CMAKE_CURRENT_LIST_DIR}/find_c_library.cmake)
tumbler_find_c_library(AngelScriptLibrary angelscript.h angelscript)
if(TARGET AngelScriptLibrary::AngelScriptLibrary)
  # Debian builds it inside a namespace.
  set_target_properties(AngelScriptLibrary::AngelScriptLibrary PROPERTIES INTERFACE_COMPILE_DEFINITIONS AS_USE_NAMESPACE)
endif()
