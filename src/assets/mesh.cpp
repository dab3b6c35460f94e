#include <tumbler/assets/mesh.hpp>

#include <meshoptimizer.h>

#include <algorithm>
#include <cmath>

#include <glm/geometric.hpp>

#include <tumbler/ecs/error.hpp>

namespace tumbler {
namespace {

template <class Vector>
void VerifyAttribute(const std::vector<Vector>& values, std::size_t count, const char* name) {
  if (!values.empty() && values.size() != count) {
    detail::Fail(
        {"it has ", std::to_string(count), " positions but ", std::to_string(values.size()), " ", name});
  }
  for (const Vector& value : values) {
    for (int i = 0; i < Vector::length(); ++i) {
      if (!std::isfinite(value[i])) detail::Fail({"one of its ", name, " is not finite"});
    }
  }
}

}  // namespace

void Mesh::Verify() const {
  VerifyAttribute(positions, positions.size(), "positions");
  VerifyAttribute(normals, positions.size(), "normals");
  VerifyAttribute(uvs, positions.size(), "texture coordinates");
  VerifyAttribute(secondUvs, positions.size(), "second texture coordinates");
  VerifyAttribute(colors, positions.size(), "colours");
  VerifyAttribute(joints, positions.size(), "sets of joints");
  VerifyAttribute(weights, positions.size(), "sets of weights");
  if (joints.size() != weights.size()) detail::Fail({"it has joints or weights without the other"});
  for (const MorphTarget& target : morphTargets) {
    VerifyAttribute(target.positions, positions.size(), "morphed positions");
    VerifyAttribute(target.normals, positions.size(), "morphed normals");
  }
  if (indices.size() % 3 != 0)
    detail::Fail({"its ", std::to_string(indices.size()), " indices do not make whole triangles"});
  for (const std::uint32_t index : indices) {
    if (index < positions.size()) continue;
    detail::Fail({"it has the index ", std::to_string(index), " but only ", std::to_string(positions.size()),
                  " vertices"});
  }
  for (const Part& part : parts) {
    if (std::size_t{part.firstIndex} + part.indexCount > indices.size())
      detail::Fail({"one of its parts ends past its indices"});
  }
}

void Mesh::ComputeNormals() {
  normals.assign(positions.size(), glm::vec3(0.0f));
  for (std::size_t i = 0; i + 2 < indices.size(); i += 3) {
    const glm::vec3& first = positions.at(indices[i]);
    const glm::vec3 normal =
        glm::cross(positions.at(indices[i + 1]) - first, positions.at(indices[i + 2]) - first);
    for (std::size_t corner = i; corner < i + 3; ++corner) normals[indices[corner]] += normal;
  }
  for (glm::vec3& normal : normals) {
    const float length = glm::length(normal);
    normal = length > 0.0f && std::isfinite(length) ? normal / length : glm::vec3(0.0f, 1.0f, 0.0f);
  }
}

Mesh Simplify(Mesh mesh, float share) {
  constexpr float kMostError = 0.03f;  // Of the mesh's size.
  mesh.Verify();
  if (mesh.indices.empty() || !(share < 1.0f)) return mesh;
  if (mesh.parts.empty()) mesh.parts.push_back({0, static_cast<std::uint32_t>(mesh.indices.size())});
  // Neighbouring parts must still meet.
  const unsigned options = mesh.parts.size() > 1 ? unsigned{meshopt_SimplifyLockBorder} : 0U;

  std::vector<std::uint32_t> indices;
  for (Mesh::Part& part : mesh.parts) {
    const std::size_t first = indices.size();
    const std::size_t count = std::size_t{part.indexCount} / 3 * 3;
    indices.resize(first + count);
    const auto wanted = static_cast<std::size_t>(static_cast<float>(count) * std::max(share, 0.0f));
    const std::size_t kept = meshopt_simplify(indices.data() + first, mesh.indices.data() + part.firstIndex,
                                              count, &mesh.positions[0].x, mesh.positions.size(),
                                              sizeof(glm::vec3), wanted, kMostError, options, nullptr);
    indices.resize(first + kept);
    part.firstIndex = static_cast<std::uint32_t>(first);
    part.indexCount = static_cast<std::uint32_t>(kept);
  }
  mesh.indices = std::move(indices);
  return mesh;
}

}  // namespace tumbler
