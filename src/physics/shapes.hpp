#pragma once

#include "jolt.hpp"

#include <Jolt/Physics/Collision/Shape/Shape.h>
#include <Jolt/Physics/SoftBody/SoftBodySharedSettings.h>

#include <span>

#include <tumbler/assets/mesh.hpp>

#include "recipe.hpp"

namespace tumbler::detail {

// Each throws Error, with the cause, for what Jolt could not use.

/// A box, sphere or capsule of a collider's dimensions.
[[nodiscard]] JPH::ShapeRefC MakePrimitive(PartShape shape, const glm::vec3& size);

/// The triangles or their hull, not yet scaled.
[[nodiscard]] JPH::ShapeRefC MakeMeshShape(PartShape shape, const Mesh& mesh);

/// A 2D collider, drawn out along Z so far that no contact ever pushes that way. Its mass goes by its area.
[[nodiscard]] JPH::ShapeRefC MakePlanarShape(const PartRecipe& part, std::span<const glm::vec2> points);

[[nodiscard]] JPH::ShapeRefC CreateShape(const JPH::ShapeSettings& settings);

struct ClothModel {
  JPH::Ref<JPH::SoftBodySharedSettings> settings;
  std::vector<std::uint32_t> particleOfVertex;  ///< Vertices in one place share a particle.
};

[[nodiscard]] ClothModel MakeClothModel(const Recipe& recipe, const Mesh& mesh);

}  // namespace tumbler::detail
