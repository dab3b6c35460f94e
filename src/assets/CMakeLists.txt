tumbler_module(assets
  SOURCES asset_library.cpp bone_pose.cpp dds.cpp gltf_file.cpp gltf_mesh.cpp gltf_model.cpp gltf_rig.cpp
          height_field.cpp heightmap.cpp heightmap_store.cpp image.cpp image_filters.cpp mesh.cpp model.cpp
          model_checks.cpp module.cpp mounts.cpp shapes.cpp sound.cpp sprite_sheet.cpp tile_grid.cpp
          tileset.cpp virtual_file_system.cpp
  USES ecs reflect scene
  PACKAGES LibZip meshoptimizer pugixml SndFileLibrary Stb TinyGltfLibrary XxHash ZLIB Zstd
  PRIVATE LibZip::LibZip meshoptimizer::meshoptimizer pugixml::pugixml SndFileLibrary::SndFileLibrary Stb::Stb
          TinyGltfLibrary::TinyGltfLibrary XxHash::XxHash ZLIB::ZLIB Zstd::Zstd)

if(TARGET tumbler_assets)
  add_subdirectory(mods)
  add_subdirectory(tiled)
endif()
