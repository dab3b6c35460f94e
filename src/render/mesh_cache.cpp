#include "mesh_cache.hpp"

namespace tumbler::detail {

const GpuMesh& MeshCache::Get(int index, int level) {
  const GpuMesh*& cached = m_byIndex[{index, level}];
  if (cached != nullptr) return *cached;
  try {
    const Mesh& mesh = m_library.GetMesh(index);
    const float share = std::pow(3.0f, static_cast<float>(-level));
    m_meshes.push_back(level == 0 ? std::make_unique<GpuMesh>(*m_device, m_library, mesh)
                                  : std::make_unique<GpuMesh>(*m_device, m_library, Simplify(mesh, share)));
    cached = m_meshes.back().get();
  } catch (const Error& error) {
    return Replace(error);  // Not kept, since the library may yet load it.
  }
  return *cached;
}

const GpuMesh& MeshCache::Load(const std::string& name) {
  const GpuMesh*& cached = m_byName[name];
  try {
    if (cached == nullptr) cached = &Get(m_library.LoadMesh(name));
  } catch (const Error& error) {
    cached = &Replace(error);
  }
  return *cached;
}

const GpuMesh& MeshCache::Replace(const Error& error) {
  m_device->Report(error.what());
  if (m_placeholder == nullptr)
    m_placeholder = std::make_unique<GpuMesh>(*m_device, m_library, MakeCube(), GpuMesh::Use::Placeholder);
  return *m_placeholder;
}

}  // namespace tumbler::detail
