#pragma once

#include <tumbler/assets/asset_library.hpp>

#include "gpu_mesh.hpp"

namespace tumbler::detail {

/// One library's meshes, each uploaded when it is first drawn.
class MeshCache {
 public:
  MeshCache(std::shared_ptr<Device> device, AssetLibrary library)
      : m_device(std::move(device)), m_library(std::move(library)) {}

  [[nodiscard]] const AssetLibrary& GetLibrary() const { return m_library; }
  [[nodiscard]] Device& GetDevice() const { return *m_device; }

  /// Each `level` above 0 has a third of the triangles. What cannot be read is reported, and gives a
  /// placeholder.
  const GpuMesh& Get(int index, int level = 0);
  /// The same by name.
  const GpuMesh& Load(const std::string& name);

 private:
  const GpuMesh& Replace(const Error& error);

  std::shared_ptr<Device> m_device;
  AssetLibrary m_library;
  std::map<std::pair<int, int>, const GpuMesh*> m_byIndex;
  std::map<std::string, const GpuMesh*> m_byName;
  std::vector<std::unique_ptr<GpuMesh>> m_meshes;
  std::unique_ptr<GpuMesh> m_placeholder;
};

}  // namespace tumbler::detail
