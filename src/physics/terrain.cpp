#include "terrain.hpp"

#include <Jolt/Physics/Collision/Shape/HeightFieldShape.h>

#include <algorithm>
#include <map>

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
  // How far the ground under a body has risen, and whether that buries it.
  const auto measure = [&](const BodyRecord& record) -> std::pair<float, bool> {
    if (record.body == nullptr || !record.body->IsRigidBody() || record.body->IsSensor() ||
        !(record.body->IsDynamic() || record.Is(BodyTrait::Character)) ||
        !stage.bodies.CanCollide(terrainIndex, record.body->GetID().GetIndex()))
      return {};
    const JPH::AABox& bounds = record.body->GetWorldSpaceBounds();
    const glm::vec3 center = ToGlm(bounds.GetCenter()) - origin;
    const glm::vec2 point(center.x, center.z);
    if (!before.Contains(point) || !after.Contains(point) || center.y < before.GetHeight(point)) return {};
    return {after.GetHeight(point) - before.GetHeight(point),
            after.GetHeight(point) > bounds.mMin.GetY() - origin.y};
  };

  // Whatever touches a body that is lifted goes up too, so a stack stays one.
  std::map<std::uint32_t, std::pair<BodyRecord*, float>> lifted;
  std::vector<const BodyRecord*> waiting;
  const auto offer = [&](BodyRecord& record, bool isCarried) {
    const auto [rise, isBuried] = measure(record);
    if (rise > 0.0f && (isBuried || isCarried) &&
        lifted.try_emplace(record.body->GetID().GetIndex(), &record, rise).second)
      waiting.push_back(&record);
  };
  for (BodyRecord& record : stage.bodies.GetRecords()) offer(record, false);
  while (!waiting.empty()) {
    constexpr float kTouching = 0.05f;
    JPH::AABox reach = waiting.back()->body->GetWorldSpaceBounds();
    waiting.pop_back();
    reach.ExpandBy(JPH::Vec3::sReplicate(kTouching));
    stage.engine.ForEachBodyIn(reach, [&](JPH::Body& body) { offer(stage.bodies.Get(body.GetID()), true); });
  }

  for (const auto& [index, entry] : lifted) {
    BodyRecord& record = *entry.first;
    const float lift = entry.second;
    record.seen.pose.position.y = stage.world.GetComponent<Transform>(record.entity).position.y += lift;
    record.placedAt = stage.reading;
    stage.engine.GetBodies().SetPosition(record.body->GetID(),
                                         record.body->GetPosition() + JPH::Vec3(0.0f, lift, 0.0f),
                                         JPH::EActivation::DontActivate);
    stage.bodies.Wake(record);
  }
}

}  // namespace tumbler::detail
