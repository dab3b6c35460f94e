#include "solid_shapes.hpp"

#include <algorithm>

#include <tumbler/scene/transform.hpp>

#include "checks.hpp"
#include "digest.hpp"
#include "ground.hpp"
#include "hull.hpp"

namespace tumbler::detail::ai {
namespace {

using SolidShape = NavSolid::Shape;

bool HasMesh(const NavSolid& solid) {
  return solid.shape == SolidShape::Mesh || solid.shape == SolidShape::ConvexHull;
}

glm::vec3 GetCorner(const NavBox& box, int corner) {
  return {(corner & 1) != 0 ? box.max.x : box.min.x, (corner & 2) != 0 ? box.max.y : box.min.y,
          (corner & 4) != 0 ? box.max.z : box.min.z};
}

/// A sphere is the capsule whose half height is its radius.
std::vector<glm::vec3> OutlineCapsule(float radius, float halfHeight) {
  std::vector<glm::vec3> points;
  for (int latitude = 0; latitude <= 90; latitude += 15) {
    const auto [rise, width] = SinCos(static_cast<float>(latitude));
    for (int longitude = 0; longitude < 360; longitude += 30) {
      const glm::vec3 point =
          Yawed({radius * width, halfHeight - radius + radius * rise, 0.0f}, static_cast<float>(longitude));
      points.insert(points.end(), {point, {point.x, -point.y, point.z}});
    }
  }
  return points;
}

}  // namespace

const AssetLibrary& SolidShapes::GetLibrary() const {
  if (m_library == nullptr) Fail({"it needs a mesh, but the world has no AssetLibrary resource"});
  return *m_library;
}

SolidShapes::MeshFacts& SolidShapes::GetFacts(int meshIndex) {
  const std::uint64_t hash = GetLibrary().GetShapeHash(meshIndex);
  if (const auto known = m_meshes.find(hash); known != m_meshes.end()) return known->second;
  NavBox bounds{glm::vec3(kFarthest), glm::vec3(-kFarthest)};
  for (const glm::vec3& point : GetLibrary().GetMesh(meshIndex).positions)
    bounds = {glm::min(bounds.min, point), glm::max(bounds.max, point)};
  return m_meshes[hash] = {bounds};
}

std::uint64_t SolidShapes::GetDigest(const NavSolid& solid) const {
  Digest digest;
  digest.Add(static_cast<std::uint64_t>(solid.shape)).Add(solid.position).Add(solid.rotation).Add(solid.size);
  if (HasMesh(solid)) digest.Add(GetLibrary().GetShapeHash(solid.meshIndex));
  return digest.Get();
}

/// Scaled, but neither turned nor moved.
NavBox SolidShapes::GetOwnBounds(const NavSolid& solid) {
  CheckEnum(solid.shape, SolidShape::Cylinder, "its shape");
  CheckPoint(solid.position, "its position");
  RequireRange(solid.rotation, -kMost, kMost, "its rotation");
  CheckPoint(solid.size, "its size");
  if (HasMesh(solid)) {
    const NavBox& bounds = GetFacts(solid.meshIndex).bounds;
    const glm::vec3 a = bounds.min * solid.size;
    const glm::vec3 b = bounds.max * solid.size;
    for (const glm::vec3& corner : {a, b}) CheckPoint(corner, "the size of its mesh");
    return {glm::min(a, b), glm::max(a, b)};
  }
  glm::vec3 half = 0.5f * glm::abs(solid.size);
  if (solid.shape != SolidShape::Box) half.z = half.x;
  if (solid.shape == SolidShape::Sphere) half.y = half.x;
  if (solid.shape == SolidShape::Capsule) half.y = std::max(half.y, half.x);
  return {-half, half};
}

float SolidShapes::GetReach(const NavSolid& solid) {
  const NavBox own = GetOwnBounds(solid);
  return glm::length(glm::max(-own.min, own.max));
}

NavBox SolidShapes::GetBounds(const NavSolid& solid) {
  const NavBox own = GetOwnBounds(solid);
  const glm::mat4 placement = Transform{solid.position, solid.rotation}.GetWorldMatrix();
  NavBox bounds{glm::vec3(kMost), glm::vec3(-kMost)};
  for (int corner = 0; corner < 8; ++corner) {
    const glm::vec3 point = placement * glm::vec4(GetCorner(own, corner), 1.0f);
    bounds = {glm::min(bounds.min, point), glm::max(bounds.max, point)};
  }
  return bounds;
}

std::vector<glm::vec3> SolidShapes::GetTriangles(const NavSolid& solid) {
  const NavBox own = GetOwnBounds(solid);
  std::vector<glm::vec3> triangles;
  if (solid.shape == SolidShape::Mesh) {
    const Mesh& mesh = GetLibrary().GetMesh(solid.meshIndex);
    for (const std::uint32_t index : mesh.indices) triangles.push_back(mesh.positions[index]);
  } else if (solid.shape == SolidShape::ConvexHull) {
    std::vector<glm::vec3>& hull = GetFacts(solid.meshIndex).hull;
    if (hull.empty()) hull = WrapInHull(GetLibrary().GetMesh(solid.meshIndex).positions);
    triangles = hull;
  } else if (solid.shape == SolidShape::Box) {
    for (int corner = 0; corner < 8; ++corner) triangles.push_back(GetCorner(own, corner));
    triangles = WrapInHull(triangles);
  } else {
    triangles = WrapInHull(OutlineCapsule(own.max.x, own.max.y));
  }

  const glm::vec3 scale = HasMesh(solid) ? solid.size : glm::vec3(1.0f);
  const glm::mat4 placement = Transform{solid.position, solid.rotation, scale}.GetWorldMatrix();
  for (glm::vec3& point : triangles) point = placement * glm::vec4(point, 1.0f);
  if (scale.x * scale.y * scale.z < 0.0f) std::ranges::reverse(triangles);  // A mirror turns them inside out.
  return triangles;
}

}  // namespace tumbler::detail::ai
