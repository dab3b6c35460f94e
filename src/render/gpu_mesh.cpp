#include "gpu_mesh.hpp"

namespace tumbler::detail {

GpuMesh::GpuMesh(Device& device, const AssetLibrary& library, const Mesh& mesh, Use use) : m_use(use) {
  for (const Mesh::Part& part : mesh.parts)
    m_parts.push_back({part.firstIndex, part.indexCount, library.GetMaterialIndex(part.material)});
  if (mesh.parts.empty()) m_parts.push_back({0, ToU32(mesh.indices.size())});
  std::erase_if(m_parts, [](const Part& part) { return part.indexCount == 0; });
  m_indices.Assign(device, mesh.indices);
  SetVertices(device, mesh);
}

void GpuMesh::SetVertices(Device& device, const Mesh& mesh) {
  if (mesh.normals.size() != mesh.positions.size()) {
    Mesh withNormals = mesh;
    withNormals.ComputeNormals();
    return SetVertices(device, withNormals);
  }
  std::vector<MeshVertex> vertices(mesh.positions.size());
  for (std::size_t i = 0; i < vertices.size(); ++i) {
    const glm::vec2 uv = mesh.uvs.empty() ? glm::vec2(0.0f) : mesh.uvs[i];
    const glm::vec4 color = mesh.colors.empty() ? glm::vec4(1.0f) : glm::clamp(mesh.colors[i], 0.0f, 1.0f);
    vertices[i] = {mesh.positions[i],
                   mesh.normals[i],
                   {uv, mesh.secondUvs.empty() ? uv : mesh.secondUvs[i]},
                   glm::u16vec4(color * 65535.0f + 0.5f)};
  }
  m_vertices.Assign(device, vertices);
  for (Part& part : m_parts) {
    part.bounds = {};
    for (const std::uint32_t index : std::span(mesh.indices).subspan(part.firstIndex, part.indexCount))
      part.bounds.Add({mesh.positions[index], mesh.positions[index]});
  }
}

void GpuMesh::Bind(SDL_GPURenderPass* pass) const {
  const SDL_GPUBufferBinding vertices{m_vertices.Get(), 0};
  const SDL_GPUBufferBinding indices{m_indices.Get(), 0};
  SDL_BindGPUVertexBuffers(pass, 0, &vertices, 1);
  SDL_BindGPUIndexBuffer(pass, &indices, SDL_GPU_INDEXELEMENTSIZE_32BIT);
}

}  // namespace tumbler::detail
