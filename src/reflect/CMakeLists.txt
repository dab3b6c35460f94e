tumbler_module(reflect
  SOURCES
    asset_finder.cpp
    asset_kind.cpp
    dump_index.cpp
    file.cpp
    hierarchy.cpp
    json_document.cpp
    json_schema.cpp
    layout.cpp
    mounted_files.cpp
    number_range.cpp
    named_assets.cpp
    prefab_conversion.cpp
    scene_dump.cpp
    scene_load.cpp
    scene_plan.cpp
    scene_source.cpp
    schema.cpp
    source_text.cpp
    staged_entity.cpp
    staged_scene.cpp
    text.cpp
    type_builder.cpp
    type_table.cpp
    value_json.cpp
    value_reader.cpp
    value_type.cpp
    value_writer.cpp
  USES ecs
  PACKAGES nlohmann_json
  HEADERS_OF nlohmann_json::nlohmann_json)
