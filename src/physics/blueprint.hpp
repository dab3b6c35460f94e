#pragma once

#include <limits>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>

#include <tumbler/assets/asset_library.hpp>

#include "shapes.hpp"

namespace JPH {
class CompoundShape;
}

namespace tumbler::detail {

struct TileSource;

/// A recipe that has been checked and built. All the bodies with that recipe share it.
struct Blueprint {
  std::string bytes;
  Recipe recipe;
  JPH::ShapeRefC shape;
  const JPH::CompoundShape* compound = nullptr;  ///< Within `shape`, if there are several parts.
  JPH::MassProperties mass;
  ClothModel cloth;
  std::shared_ptr<const HeightField> field;  ///< Of a terrain.
  std::shared_ptr<const TileSource> tiles;   ///< The tilemap that last gave this recipe, if any.
  bool reportsTouches = false;
  bool isCentred = false;  ///< Its centre of mass is at its position.
  /// How far it may move in a step without being swept.
  float safeTravel = std::numeric_limits<float>::infinity();

  std::string failure;  ///< If not empty, why there can be no such body.
  std::optional<std::size_t> failedPart;

  std::uint64_t savedAt = 0;  ///< The last save that listed it, and where.
  std::size_t savedNumber = 0;

  [[nodiscard]] const BodyRecipe& GetBody() const { return recipe.body; }
  /// Which of the recipe's parts a contact or hit is on.
  [[nodiscard]] std::size_t GetPart(const JPH::SubShapeID& id) const;
};

/// Builds each recipe once, and forgets those that have gone out of use.
class BlueprintCache {
 public:
  /// `bytes` is the encoded recipe. Null if the library has no mesh or heightmap with a hash that it names.
  std::shared_ptr<Blueprint> Get(const Recipe& recipe, const std::string& bytes, const World& world);

 private:
  void Build(Blueprint& blueprint, std::span<const Mesh* const> meshes);
  JPH::ShapeRefC BuildPart(const BodyRecipe& body, const PartRecipe& part, const Mesh* mesh,
                           std::span<const glm::vec2> points);
  void Prune();
  void PruneLarge();

  std::unordered_map<std::string_view, std::shared_ptr<Blueprint>> m_blueprints;  ///< By their own bytes.
  std::map<std::pair<std::uint64_t, PartShape>, JPH::ShapeRefC> m_meshShapes;
  std::vector<std::weak_ptr<Blueprint>> m_large;  ///< Of terrains and tilemaps, the newest first.
  std::size_t m_pruneAt = 0;
};

}  // namespace tumbler::detail
