#include <tumbler/assets/mesh.hpp>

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
  VerifyAttribute(colors, positions.size(), "colours");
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

}  // namespace tumbler
