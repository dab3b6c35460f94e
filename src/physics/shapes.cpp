#include "shapes.hpp"

#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>

#include <algorithm>
#include <array>
#include <map>

#include <tumbler/physics/body_2d.hpp>
#include <tumbler/physics/soft_body.hpp>

#include "checks.hpp"
#include "polygon.hpp"

namespace tumbler::detail {
namespace {

void RequireSize(float size) { RequireRange(size, kSmallestSize, kLargestSize, "the collider's size"); }

/// Jolt rounds corners by this, which a small shape would show.
float GetRounding(float thinnest) { return std::min(JPH::cDefaultConvexRadius, 0.1f * thinnest); }

JPH::Ref<JPH::ConvexShape> MakeConvex(PartShape shape, const glm::vec3& size) {
  RequireSize(size.x);
  if (shape != PartShape::Sphere) RequireSize(size.y);
  if (shape == PartShape::Box) {
    RequireSize(size.z);
    return new JPH::BoxShape(0.5f * ToJolt(size), GetRounding(ToJolt(size).ReduceMin()));
  }
  if (shape == PartShape::Sphere || size.y - size.x < kSmallestSize)
    return new JPH::SphereShape(0.5f * size.x);
  return new JPH::CapsuleShape(0.5f * (size.y - size.x), 0.5f * size.x);
}

/// Gives vertices in one place one number, so that Jolt knows which triangles are neighbours.
std::vector<std::uint32_t> Weld(const Mesh& mesh, std::vector<glm::vec3>& places) {
  if (mesh.indices.empty()) Fail({"its mesh is empty"});
  std::map<std::array<float, 3>, std::uint32_t> known;
  std::vector<std::uint32_t> numbers;
  for (const glm::vec3& at : mesh.positions) {
    for (int axis = 0; axis < 3; ++axis)
      RequireRange(at[axis], -kLargestSize, kLargestSize, "a vertex of its mesh");
    const auto [entry, isNew] =
        known.try_emplace({at.x, at.y, at.z}, static_cast<std::uint32_t>(places.size()));
    if (isNew) places.push_back(at);
    numbers.push_back(entry->second);
  }
  return numbers;
}

JPH::ShapeRefC MakeTriangles(JPH::VertexList vertices, JPH::IndexedTriangleList triangles) {
  const JPH::MeshShapeSettings settings(std::move(vertices), std::move(triangles));
  if (settings.mIndexedTriangles.empty()) Fail({"its mesh is degenerate: no triangle has an area"});
  return CreateShape(settings);
}

JPH::ShapeRefC MakeHull(std::span<const glm::vec3> places) {
  JPH::ConvexHullShapeSettings settings;
  JPH::AABox bounds;
  for (const glm::vec3& place : places) bounds.Encapsulate(settings.mPoints.emplace_back(ToJolt(place)));
  const float size = bounds.GetSize().ReduceMax();
  // The hull is scaled afterwards, and its rounding with it, so neither can be in metres.
  settings.mMaxConvexRadius = 0.0f;
  settings.mHullTolerance = 1e-3f * size;
  const JPH::ShapeSettings::ShapeResult result = settings.Create();
  if (!result.IsValid() || !(result.Get()->GetVolume() > 1e-7f * size * size * size))
    Fail({"its mesh is degenerate: the hull has no volume"});
  return result.Get();
}

JPH::ShapeRefC MakePolygon(std::span<const glm::vec2> points, float depth) {
  RequireRange(static_cast<int>(points.size()), 3, static_cast<int>(Collider2D::kMaxPolygonPoints),
               "the number of a polygon's points");
  JPH::StaticCompoundShapeSettings compound;
  for (const std::vector<glm::vec2>& piece : SplitIntoConvex(points)) {
    JPH::ConvexHullShapeSettings hull;
    hull.mMaxConvexRadius = 0.0f;
    hull.mDensity = 1.0f / depth;
    for (const glm::vec2& point : piece) {
      for (const float side : {-0.5f, 0.5f}) hull.mPoints.emplace_back(point.x, point.y, side * depth);
    }
    compound.AddShape(JPH::Vec3::sZero(), JPH::Quat::sIdentity(), CreateShape(hull));
  }
  return CreateShape(compound);
}

JPH::ShapeRefC MakeEdge(std::span<const glm::vec2> points, float depth) {
  if (points.size() < 2) Fail({"an edge needs two points at least"});
  JPH::VertexList vertices;
  JPH::IndexedTriangleList triangles;
  // Two ribbons, back to back. The diagonals of their quads are kept away from the plane of the bodies.
  for (const float side : {-depth, depth}) {
    for (std::size_t i = 0; i < points.size(); ++i) {
      const auto next = static_cast<JPH::uint32>(vertices.size());
      vertices.emplace_back(points[i].x, points[i].y, side);
      vertices.emplace_back(points[i].x, points[i].y, -20.0f * side);
      if (i == 0) continue;
      triangles.emplace_back(next - 2, next - 1, next, 0);
      triangles.emplace_back(next - 1, next + 1, next, 0);
    }
  }
  return MakeTriangles(std::move(vertices), std::move(triangles));
}

}  // namespace

JPH::ShapeRefC CreateShape(const JPH::ShapeSettings& settings) {
  const JPH::ShapeSettings::ShapeResult result = settings.Create();
  if (!result.IsValid()) Fail({"its shape cannot be made: ", result.GetError()});
  return result.Get();
}

JPH::ShapeRefC MakePrimitive(PartShape shape, const glm::vec3& size) {
  return MakeConvex(shape, size).GetPtr();
}

JPH::ShapeRefC MakeMeshShape(PartShape shape, const Mesh& mesh) {
  std::vector<glm::vec3> places;
  const std::vector<std::uint32_t> numbers = Weld(mesh, places);
  if (shape == PartShape::ConvexHull) return MakeHull(places);
  JPH::VertexList vertices;
  for (const glm::vec3& place : places) vertices.emplace_back(place.x, place.y, place.z);
  JPH::IndexedTriangleList triangles;
  for (std::size_t i = 0; i < mesh.indices.size(); i += 3)
    triangles.emplace_back(numbers[mesh.indices[i]], numbers[mesh.indices[i + 1]],
                           numbers[mesh.indices[i + 2]], 0);
  return MakeTriangles(std::move(vertices), std::move(triangles));
}

JPH::ShapeRefC MakePlanarShape(const PartRecipe& part, std::span<const glm::vec2> points) {
  if (part.shape == PartShape::Polygon || part.shape == PartShape::Edge) {
    JPH::AABox bounds;
    for (const glm::vec2& point : points) {
      RequireRange(point.x, -kLargestSize, kLargestSize, "a point of the collider");
      RequireRange(point.y, -kLargestSize, kLargestSize, "a point of the collider");
      bounds.Encapsulate(JPH::Vec3(point.x, point.y, 0.0f));
    }
    const float depth = 2.0f * bounds.GetSize().ReduceMax();
    return part.shape == PartShape::Polygon ? MakePolygon(points, depth) : MakeEdge(points, 1.0f);
  }
  const glm::vec3& size = part.size;
  const float depth = std::min(2.0f * std::max(size.x, size.y), kLargestSize);
  const JPH::Ref<JPH::ConvexShape> shape = MakeConvex(part.shape, {size.x, size.y, depth});
  const float straight = part.shape == PartShape::Capsule ? std::max(size.y - size.x, 0.0f) : 0.0f;
  const float area =
      size.x * (part.shape == PartShape::Box ? size.y : 0.25f * JPH::JPH_PI * size.x + straight);
  shape->SetDensity(area / shape->GetVolume());
  return shape.GetPtr();
}

ClothModel MakeClothModel(const Recipe& recipe, const Mesh& mesh) {
  using Settings = JPH::SoftBodySharedSettings;
  RequireRange(recipe.cloth.stiffness, 0.0f, 1.0f, "stiffness");
  RequireRange(recipe.cloth.thickness, 0.002f, 1.0f, "thickness");
  RequireRange(recipe.cloth.iterations, 1, 100, "iterations");
  if (mesh.positions.size() > SoftBodyComponent::kMaxVertices)
    Fail({"its mesh has more than the ", std::to_string(SoftBodyComponent::kMaxVertices),
          " vertices that cloth may"});
  std::vector<glm::vec3> places;
  ClothModel model{new Settings(), Weld(mesh, places)};
  Settings& settings = *model.settings;
  for (const glm::vec3& place : places) {
    const glm::vec3 at = place * recipe.parts[0].size;
    settings.mVertices.emplace_back(JPH::Float3(at.x, at.y, at.z), JPH::Float3(0, 0, 0),
                                    static_cast<float>(places.size()) / recipe.body.mass);
  }
  for (const std::uint32_t pin : recipe.pins) {
    if (pin >= mesh.positions.size())
      Fail({"it pins vertex ", std::to_string(pin), ", but its mesh has only ",
            std::to_string(mesh.positions.size())});
    settings.mVertices[model.particleOfVertex[pin]].mInvMass = 0.0f;
  }
  for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
    const auto particle = [&](std::size_t corner) {
      return model.particleOfVertex[mesh.indices[i + corner]];
    };
    const auto at = [&](std::size_t corner) {
      return JPH::Vec3(settings.mVertices[particle(corner)].mPosition);
    };
    if (!(at(1) - at(0)).Cross(at(2) - at(0)).IsNearZero(1e-20f))
      settings.AddFace({particle(0), particle(1), particle(2)});
  }
  if (settings.mFaces.empty()) Fail({"its mesh is degenerate: no triangle has an area"});

  // Divided by the mass, so that cloth hangs the same whatever it weighs. Tethers to the pins stop the
  // stretch that few iterations would leave.
  const float slack = 1.0f - recipe.cloth.stiffness;
  const float compliance = 0.025f * slack * slack / recipe.body.mass;
  const Settings::VertexAttributes attributes(compliance, compliance, FLT_MAX,
                                              Settings::ELRAType::GeodesicDistance, 1.0f + slack * slack);
  settings.CreateConstraints(&attributes, 1, Settings::EBendType::None);
  settings.Optimize();
  return model;
}

}  // namespace tumbler::detail
