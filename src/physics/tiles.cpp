// Bodies rest on a tilemap's outline, which has no seams to catch on. An outline has no inside, so boxes lie
// just within it, and push out whatever gets through.

#include "tiles.hpp"

#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>

#include <map>

#include "appearance/shared/tile_survey.hpp"
#include "checks.hpp"

namespace tumbler::detail {
namespace {

constexpr std::size_t kMostTileSides = 1'000'000;
/// Half the depth of the shapes. It is more than any body sinks in, so no contact pushes along Z.
constexpr float kTileDepth = 8.0f;

JPH::ShapeRefC MakeTileOutline(std::span<const glm::vec2> ends) {
  JPH::VertexList vertices;
  JPH::IndexedTriangleList triangles;
  // Sides that meet share their vertices, by which Jolt tells a corner from a straight join.
  std::map<std::pair<float, float>, JPH::uint32> known;
  const auto add = [&](glm::vec2 point) {
    const auto [found, isNew] =
        known.try_emplace({point.x, point.y}, static_cast<JPH::uint32>(vertices.size()));
    if (isNew) {
      vertices.emplace_back(point.x, point.y, kTileDepth);
      vertices.emplace_back(point.x, point.y, -20.0f * kTileDepth);
    }
    return found->second;
  };
  for (std::size_t i = 0; i + 1 < ends.size(); i += 2) {
    const JPH::uint32 from = add(ends[i]);
    const JPH::uint32 to = add(ends[i + 1]);
    triangles.emplace_back(from, from + 1, to, 0);
    triangles.emplace_back(from + 1, to + 1, to, 0);
  }
  return CreateShape(JPH::MeshShapeSettings(std::move(vertices), std::move(triangles)));
}

JPH::ShapeRefC MakeTileBlocks(std::span<const glm::vec2> corners) {
  JPH::StaticCompoundShapeSettings compound;
  for (std::size_t i = 0; i + 1 < corners.size(); i += 2) {
    const glm::vec2 half = glm::max(0.5f * (corners[i + 1] - corners[i]), kSmallestSize);
    compound.AddShape(
        ToJolt(glm::vec3(corners[i] + half, 0.0f)), JPH::Quat::sIdentity(),
        new JPH::BoxShape(JPH::Vec3(half.x, half.y, std::max({half.x, half.y, kTileDepth})), 0.0f));
  }
  return CreateShape(compound);
}

}  // namespace

bool TileSource::Matches(const TilemapComponent& other, glm::vec2 otherScale) const {
  const auto getRest = [](const TilemapComponent& of) {
    return std::tie(of.firstCell, of.grid, of.pixelsPerUnit, of.solid, of.friction, of.layer, of.layerMask);
  };
  return map.tiles.IsSharedWith(other.tiles) && map.tilesets.IsSharedWith(other.tilesets) &&
         getRest(map) == getRest(other) && scale == otherScale;
}

void DescribeTiles(const TilemapComponent& map, glm::vec2 scale, Recipe& recipe) {
  recipe.body = {.friction = map.friction, .layer = map.layer, .layerMask = map.layerMask};
  recipe.body.Set(BodyTrait::Planar);
  for (int axis = 0; axis < 2; ++axis)
    RequireRange(std::abs(scale[axis]), kSmallestSize, kLargestSize, "its scale");
  const TileCollision collision = TraceSolidTiles(map);
  if (collision.outline.size() > kMostTileSides)
    Fail({"the outline of its solid tiles has more than ", std::to_string(kMostTileSides), " sides"});
  auto endPart = [&recipe, first = std::size_t{0}](PartShape shape) mutable {
    const std::size_t count = recipe.points.size() - std::exchange(first, recipe.points.size());
    if (count != 0) recipe.parts.push_back({.shape = shape, .pointCount = static_cast<std::uint32_t>(count)});
  };

  const bool isMirrored = scale.x * scale.y < 0.0f;
  for (const auto& [from, to] : collision.outline)
    recipe.points.insert(recipe.points.end(),
                         {scale * (isMirrored ? to : from), scale * (isMirrored ? from : to)});
  endPart(PartShape::TileOutline);

  // Deeper than a body at rest sinks, with the gap at which Jolt makes contacts.
  constexpr float kInset = 0.08f;
  for (const auto& [least, most] : collision.blocks) {
    const glm::vec2 first = glm::min(scale * least, scale * most) + kInset;
    const glm::vec2 last = glm::max(scale * least, scale * most) - kInset;
    if (first.x < last.x && first.y < last.y) recipe.points.insert(recipe.points.end(), {first, last});
  }
  endPart(PartShape::TileBlocks);
}

JPH::ShapeRefC MakeTileShape(PartShape shape, std::span<const glm::vec2> points) {
  for (const glm::vec2& point : points) {
    for (int axis = 0; axis < 2; ++axis)
      RequireRange(point[axis], -kLargestSize, kLargestSize, "a corner of its tiles");
  }
  return shape == PartShape::TileOutline ? MakeTileOutline(points) : MakeTileBlocks(points);
}

}  // namespace tumbler::detail
