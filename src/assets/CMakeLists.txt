tumbler_module(assets
  SOURCES asset_library.cpp bone_pose.cpp dds.cpp gltf_file.cpp gltf_mesh.cpp gltf_model.cpp gltf_rig.cpp
          height_field.cpp heightmap.cpp heightmap_store.cpp image.cpp image_filters.cpp mesh.cpp model.cpp
          model_checks.cpp module.cpp mounts.cpp shapes.cpp sound.cpp virtual_file_system.cpp
  USES ecs reflect scene
  PACKAGES LibZip meshoptimizer SndFileLibrary Stb TinyGltfLibrary XxHash
  PRIVATE LibZip::LibZip meshoptimizer::meshoptimizer SndFileLibrary::SndFileLibrary Stb::Stb
          TinyGltfLibrary::TinyGltfLibrary XxHash::XxHash)

if(TARGET tumbler_assets)
  add_subdirectory(mods)
  add_subdirectory(tiled)
endif()
