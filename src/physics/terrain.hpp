#pragma once

#include <memory>

#include <tumbler/appearance/terrain.hpp>

#include "shapes.hpp"

namespace tumbler::detail {

struct BodyRecord;
struct Stage;

/// Fills in an empty recipe. Throws Error if the terrain cannot be used.
void DescribeTerrain(const World& world, const TerrainComponent& terrain, Recipe& recipe);

/// Null if no heightmap has the recipe's hash. Throws Error for a number that is out of range.
[[nodiscard]] std::shared_ptr<const HeightField> FindTerrainField(const World& world, const Recipe& recipe);

[[nodiscard]] JPH::ShapeRefC MakeTerrainShape(const HeightField& field);

/// Lifts the dynamic bodies and characters that a terrain has just risen through, since its triangles have
/// no underside to push them out. `before` is the field that it had.
void LiftBuried(const Stage& stage, const BodyRecord& terrain, const HeightField& before);

}  // namespace tumbler::detail
