#include "gpu_mesh.hpp"

namespace tumbler::detail {

GpuMesh::GpuMesh(Device& device, const AssetLibrary& library, const Mesh& mesh, Use use) : m_use(use) {
  for (const Mesh::Part& part : mesh.parts)
    m_parts.push_back({part.firstIndex, part.indexCount, library.GetMaterialIndex(part.material)});
  if (mesh.parts.empty()) m_parts.push_back({0, ToU32(mesh.indices.size())});
  std::erase_if(m_parts, [](const Part& part) { return part.indexCount == 0; });
  m_indices.Assign(device, mesh.indices);
  SetVertices(device, mesh);
  SetInfluences(device, mesh);
}

// A head with the room that a vertex's skin takes and the number of targets. Then for each vertex its joints
// and weights, if it has a skin, and each target's position and normal.
void GpuMesh::SetInfluences(Device& device, const Mesh& mesh) {
  const bool hasSkin = !mesh.joints.empty();
  std::vector<glm::vec4> influences{
      {hasSkin ? 2.0f : 0.0f, static_cast<float>(mesh.morphTargets.size()), 0.0f, 0.0f}};
  m_morphReaches.resize(mesh.morphTargets.size(), glm::vec3(0.0f));
  for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
    const Bounds point{mesh.positions[vertex], mesh.positions[vertex]};
    float unmoved = 1.0f;
    if (hasSkin) influences.insert(influences.end(), {glm::vec4(mesh.joints[vertex]), mesh.weights[vertex]});
    for (int i = 0; hasSkin && i < 4; ++i) {
      if (mesh.weights[vertex][i] == 0.0f) continue;
      const std::size_t joint = mesh.joints[vertex][i];
      m_jointBounds.resize(std::max(m_jointBounds.size(), joint + 1));
      m_jointBounds[joint].Add(point);
      unmoved -= mesh.weights[vertex][i];
    }
    constexpr float kRounding = 1e-4f;
    if (unmoved > kRounding) m_jointlessBounds.Add(point);
    for (std::size_t i = 0; i < mesh.morphTargets.size(); ++i) {
      const Mesh::MorphTarget& target = mesh.morphTargets[i];
      const glm::vec3 move = target.positions.empty() ? glm::vec3(0.0f) : target.positions[vertex];
      influences.emplace_back(move, 0.0f);
      influences.emplace_back(target.normals.empty() ? glm::vec3(0.0f) : target.normals[vertex], 0.0f);
      m_morphReaches[i] = glm::max(m_morphReaches[i], glm::abs(move));
    }
  }
  m_influences.Assign(device, influences);
}

Bounds GpuMesh::MeasureDeformed(std::span<const glm::mat3x4> joints,
                                std::span<const float> morphWeights) const {
  glm::vec3 reach(0.0f);
  for (std::size_t i = 0; i < std::min(morphWeights.size(), m_morphReaches.size()); ++i)
    reach += std::abs(morphWeights[i]) * m_morphReaches[i];
  Bounds all;
  const auto add = [&](const Bounds& bounds, const glm::mat3x4& rows) {
    if (!bounds.IsEmpty()) all.Add(Bounds{bounds.min - reach, bounds.max + reach}.Place(rows));
  };
  add(m_jointlessBounds, glm::mat3x4(1.0f));
  for (std::size_t i = 0; i < m_jointBounds.size(); ++i)
    add(m_jointBounds[i], joints.empty() ? glm::mat3x4(1.0f) : joints[std::min(i, joints.size() - 1)]);
  return all;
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
  SDL_GPUBuffer* const influences = m_influences.Get();
  SDL_BindGPUVertexStorageBuffers(pass, 2, &influences, 1);
}

}  // namespace tumbler::detail
