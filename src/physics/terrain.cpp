#include "terrain.hpp"

#include <Jolt/Physics/Collision/Shape/HeightFieldShape.h>

#include <algorithm>

#include "checks.hpp"
#include "stage.hpp"

namespace tumbler::detail {
namespace {

/// After a load, nothing may have asked for them yet.
void ReadHeightmapsInUse(const World& world, const AssetLibrary& library) {
  world.GetEntitiesWith<TerrainComponent>().each([&library](const TerrainComponent& terrain) {
    try {
      if (!terrain.heightmap.empty()) static_cast<void>(library.GetHeightmapHash(terrain.heightmap));
    } catch (const Error&) {
      return;  // The next step reports it.
    }
  });
}

}  // namespace

void DescribeTerrain(const World& world, const TerrainComponent& terrain, Recipe& recipe) {
  recipe.body = {.friction = terrain.friction};
  recipe.body.Set(BodyTrait::Terrain);
  recipe.parts.emplace_back();
  recipe.terrain = {
      .resolution = terrain.resolution != 0 ? terrain.resolution : TerrainComponent::kDefaultResolution,
      .size = terrain.terrainSize,
      .heightScale = terrain.heightScale};
  const auto* library = world.TryGetResource<AssetLibrary>();
  // With no library to keep it, level ground would be made anew at every step.
  if (library != nullptr || !terrain.heightmap.empty())
    recipe.terrain.resolution = TerrainSystem::GetField(world, terrain)->GetResolution();
  if (library != nullptr && !terrain.heightmap.empty()) {
    recipe.terrain.hasHeightmap = 1;
    recipe.terrain.heightmapHash = library->GetHeightmapHash(terrain.heightmap);
  }
  recipe.edits = terrain.edits;
}

std::shared_ptr<const HeightField> FindTerrainField(const World& world, const Recipe& recipe) {
  const TerrainRecipe& terrain = recipe.terrain;
  const auto* kept = world.TryGetResource<AssetLibrary>();
  const AssetLibrary library = kept != nullptr ? *kept : AssetLibrary();
  std::optional<std::string> name = "";
  if (terrain.hasHeightmap != 0) {
    ReadHeightmapsInUse(world, library);
    name = library.FindHeightmap(terrain.heightmapHash);
  }
  if (!name) return nullptr;
  return library.GetHeightField(*name, terrain.resolution, terrain.size, terrain.heightScale, recipe.edits);
}

// Jolt holds each sample in 8 bits of the span of its block's heights. The smallest blocks are 3 samples
// across, so the error is a 510th of the rise over those: 2 cm at a 10 m cliff.
JPH::ShapeRefC MakeTerrainShape(const HeightField& field) {
  constexpr std::size_t kBlockSize = 2;
  RequireRange(std::max(-field.GetLowest(), field.GetHighest()), 0.0f, kLargestSize, "its greatest height");
  const auto side = static_cast<std::size_t>(field.GetResolution());
  // Jolt needs whole blocks, and two at least. The rest is a hole.
  const std::size_t padded = std::max((side + kBlockSize - 1) / kBlockSize, std::size_t{2}) * kBlockSize;

  JPH::HeightFieldShapeSettings settings;
  settings.mOffset = JPH::Vec3(-0.5f * field.GetSize(), 0.0f, -0.5f * field.GetSize());
  settings.mScale = JPH::Vec3(field.GetSpacing(), 1.0f, field.GetSpacing());
  settings.mSampleCount = static_cast<JPH::uint32>(padded);
  settings.mBlockSize = kBlockSize;
  settings.mBitsPerSample = 8;
  // Level ground would otherwise be scaled by next to nothing.
  settings.mMaxHeightValue = field.GetLowest() + 1.0f;
  settings.mHeightSamples.resize(padded * padded, JPH::HeightFieldShapeConstants::cNoCollisionValue);
  for (std::size_t row = 0; row < side; ++row)
    std::ranges::copy(field.GetHeights().subspan(row * side, side), &settings.mHeightSamples[row * padded]);
  return CreateShape(settings);
}

void LiftBuried(const Stage& stage, const BodyRecord& terrain, const HeightField& before) {
  const HeightField& after = *terrain.blueprint->field;
  const glm::vec3 origin = terrain.seen.pose.position;
  const std::uint32_t terrainIndex = terrain.body->GetID().GetIndex();
  for (BodyRecord& record : stage.bodies.GetRecords()) {
    if (record.body == nullptr || !record.body->IsRigidBody() || record.body->IsSensor() ||
        !(record.body->IsDynamic() || record.Is(BodyTrait::Character)) ||
        !stage.bodies.CanCollide(terrainIndex, record.body->GetID().GetIndex()))
      continue;
    const JPH::AABox& bounds = record.body->GetWorldSpaceBounds();
    const glm::vec3 center = ToGlm(bounds.GetCenter()) - origin;
    const glm::vec2 point(center.x, center.z);
    if (!before.Contains(point) || !after.Contains(point) || center.y < before.GetHeight(point)) continue;
    const float lift =
        after.GetHeight(point) - std::max(before.GetHeight(point), bounds.mMin.GetY() - origin.y);
    if (!(lift > 0.0f)) continue;

    record.seen.pose.position.y = stage.world.GetComponent<Transform>(record.entity).position.y += lift;
    record.placedAt = stage.reading;
    stage.engine.GetBodies().SetPosition(record.body->GetID(),
                                         record.body->GetPosition() + JPH::Vec3(0.0f, lift, 0.0f),
                                         JPH::EActivation::DontActivate);
    stage.bodies.Wake(record);
  }
}

}  // namespace tumbler::detail
