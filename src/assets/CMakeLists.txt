tumbler_module(assets
  SOURCES asset_library.cpp gltf_file.cpp gltf_mesh.cpp mesh.cpp model.cpp module.cpp mounts.cpp shapes.cpp
          virtual_file_system.cpp
  USES ecs reflect scene
  PACKAGES LibZip TinyGltfLibrary XxHash
  PRIVATE LibZip::LibZip TinyGltfLibrary::TinyGltfLibrary XxHash::XxHash)
