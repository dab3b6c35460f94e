tumbler_module(script
  SOURCES array.cpp asset_names.cpp engine.cpp maths_api.cpp members.cpp module.cpp program.cpp references.cpp
          runtime.cpp schema_api.cpp script_system.cpp source.cpp string_api.cpp tile_api.cpp values.cpp
          vocabulary_api.cpp world_api.cpp
  USES ecs reflect input scene assets appearance physics gameplay
  PACKAGES AngelScriptLibrary
  PRIVATE AngelScriptLibrary::AngelScriptLibrary)
