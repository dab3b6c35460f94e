#pragma once

// All that goes into making a body, apart from where it is and how it moves. Bodies are made from these and
// never from components, so a snapshot can bring back a body whose components have since changed or gone.
// The structs have no padding: their bytes are compared, hashed and saved.

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <glm/gtc/quaternion.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <tumbler/assets/height_field.hpp>
#include <tumbler/physics/collider.hpp>
#include <tumbler/physics/rigid_body.hpp>

namespace tumbler::detail {

enum class BodyTrait : std::uint32_t {
  Planar = 1,
  Trigger = 2,
  FixedRotation = 4,
  Continuous = 8,
  Sleepless = 16,
  Character = 32,
  Cloth = 64,
  Terrain = 128,
};

struct BodyRecipe {
  BodyType type = BodyType::Static;
  std::uint32_t traits = 0;
  float mass = 1.0f;
  float friction = 0.5f;
  float restitution = 0.0f;
  float linearDamping = 0.0f;
  float angularDamping = 0.0f;
  float gravityScale = 1.0f;
  glm::vec3 centerOffset{0.0f};
  std::uint32_t layer = 0;
  std::uint32_t layerMask = kAllLayers;

  [[nodiscard]] bool Has(BodyTrait trait) const { return (traits & static_cast<std::uint32_t>(trait)) != 0; }
  void Set(BodyTrait trait, bool isSet = true) { traits |= isSet ? static_cast<std::uint32_t>(trait) : 0; }
};

enum class PartShape : std::uint16_t {
  Box,
  Sphere,
  Capsule,
  Mesh,
  ConvexHull,
  Polygon,
  Edge,
  TileOutline,  ///< Its points are the ends of sides, in pairs.
  TileBlocks,   ///< Its points are the least and greatest corners of boxes.
};

/// One collider, within its body.
struct PartRecipe {
  std::uint64_t meshHash = 0;
  PartShape shape = PartShape::Box;
  std::uint16_t reportsContacts = 0;
  std::uint32_t pointCount = 0;  ///< Its share of Recipe::points.
  glm::vec3 size{1.0f};          ///< Scaled. Only a mesh's may be negative, which mirrors it.
  glm::vec3 position{0.0f};
  glm::quat rotation = glm::quat::wxyz(1.0f, 0.0f, 0.0f, 0.0f);
};

struct ClothRecipe {
  float stiffness = 0.0f;
  float thickness = 0.0f;
  std::int32_t iterations = 0;
};

struct TerrainRecipe {
  std::uint64_t heightmapHash = 0;
  std::uint32_t hasHeightmap = 0;
  std::int32_t resolution = 0;
  float size = 0.0f;
  float heightScale = 0.0f;
};

static_assert(sizeof(BodyRecipe) == 52 && sizeof(PartRecipe) == 56 && sizeof(ClothRecipe) == 12);
static_assert(sizeof(TerrainRecipe) == 24 && sizeof(TerrainEdit) == 24);

struct Recipe {
  BodyRecipe body;
  std::vector<PartRecipe> parts;  ///< Cloth has one, its mesh; a terrain has one that is blank.
  std::vector<glm::vec2> points;  ///< Scaled.
  ClothRecipe cloth;
  std::vector<std::uint32_t> pins;
  TerrainRecipe terrain;
  std::vector<TerrainEdit> edits;

  /// Not encoded: each part's index in the AssetLibrary, where that is known without a search.
  std::vector<int> meshIndices;

  /// Keeps its memory.
  void Clear();
  void Encode(std::string& bytes) const;
  /// Throws Error if the bytes are damaged.
  void Decode(std::string_view bytes);
};

}  // namespace tumbler::detail
