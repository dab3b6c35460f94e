#include <tumbler/appearance/terrain.hpp>

#include <tumbler/scene/active.hpp>
#include <tumbler/scene/transform.hpp>

#include "describe.hpp"
#include "scene/shared/checks.hpp"

namespace tumbler {
namespace {

void VerifyTerrainLayer(const TerrainLayer& layer) {
  using detail::kLargest;
  using detail::RequireRange;
  RequireRange(layer.color, 0.0f, kLargest, "a layer's color");
  RequireRange(layer.tileSize, 0.001f, kLargest, "a layer's tileSize");
  RequireRange(layer.roughness, 0.0f, 1.0f, "a layer's roughness");
  detail::RequireFinite(layer.minHeight, "a layer's minHeight");
  RequireRange(layer.maxHeight, layer.minHeight, kLargest, "a layer's maxHeight");
  RequireRange(layer.minSlope, 0.0f, 90.0f, "a layer's minSlope");
  RequireRange(layer.maxSlope, layer.minSlope, 90.0f, "a layer's maxSlope");
  RequireRange(layer.heightBlend, 0.0f, kLargest, "a layer's heightBlend");
}

void RequireAtMost(std::size_t count, std::size_t most, std::string_view what) {
  if (count > most)
    detail::Fail({"a terrain may have ", std::to_string(most), " ", what, ", not ", std::to_string(count)});
}

/// HeightField checks the size, the scale and the edits.
void VerifyTerrain(const TerrainComponent& terrain) {
  RequireAtMost(terrain.layers.size(), TerrainComponent::kMaxLayers, "layers");
  RequireAtMost(terrain.edits.size(), TerrainComponent::kMaxEdits, "edits");
  if (terrain.resolution != 0)
    detail::RequireRange(terrain.resolution, 2, Heightmap::kMaxResolution, "resolution");
  detail::RequireRange(terrain.lodLevels, 1, TerrainComponent::kMaxLodLevels, "lodLevels");
  detail::RequireRange(terrain.friction, 0.0f, 1000.0f, "friction");
  for (const TerrainLayer& layer : terrain.layers) VerifyTerrainLayer(layer);
}

void RequireResolution(const TerrainComponent& terrain, int found) {
  if (terrain.resolution == 0 || terrain.resolution == found) return;
  const std::string side = std::to_string(found);
  detail::Fail({terrain.heightmap, ": the heightmap is ", side, " by ", side, ", but resolution is ",
                std::to_string(terrain.resolution)});
}

struct GroundSpot {
  std::shared_ptr<const HeightField> field{};
  glm::vec2 point{0.0f};
  float height = 0.0f;
};

GroundSpot FindHighestGround(const World& world, const glm::vec3& point) {
  GroundSpot highest;
  world.GetEntitiesWith<TerrainComponent>().each([&](EntityID entity, const TerrainComponent& terrain) {
    const auto* pose = world.TryGetComponent<Transform>(entity);
    const glm::vec3 center = pose != nullptr ? pose->position : glm::vec3(0.0f);
    GroundSpot spot{.point = {point.x - center.x, point.z - center.z}};
    const float half = 0.5f * terrain.terrainSize;
    if (!(std::abs(spot.point.x) <= half && std::abs(spot.point.y) <= half) || !IsActive(world, entity))
      return;
    try {
      spot.field = TerrainSystem::GetField(world, terrain);
    } catch (const Error&) {
      return;  // Physics and drawing report it.
    }
    spot.height = center.y + spot.field->GetHeight(spot.point);
    if (highest.field == nullptr || spot.height > highest.height) highest = std::move(spot);
  });
  return highest;
}

void DescribeTerrainParts(Schema& schema) {
  using Edit = TerrainEdit;
  schema.AddEnum<Edit::Type>("TerrainEditType",
                             {{"Raise", Edit::Type::Raise}, {"Flatten", Edit::Type::Flatten}});
  schema.AddStruct<Edit>("TerrainEdit")
      .Field("type", &Edit::type)
      .Field("center", &Edit::center)
      .Range(-1e9, 1e9)
      .Describe("X and Z, from the terrain's position.")
      .Field("radius", &Edit::radius)
      .Range(0, 1e5)
      .Describe("It applies in full within this.")
      .Field("falloff", &Edit::falloff)
      .Range(0, 1e5)
      .Describe("Metres beyond the radius over which it fades out.")
      .Field("height", &Edit::height)
      .Range(-1e4, 1e4)
      .Describe("To raise by, or to flatten to.");
  schema.AddStruct<TerrainLayer>("TerrainLayer")
      .Describe("Without a splatmap, it covers the earlier layers within its heights and slopes.")
      .Field("color", &TerrainLayer::color)
      .AtLeast(0)
      .Field("albedoMap", &TerrainLayer::albedoMap)
      .Asset("texture")
      .Field("tileSize", &TerrainLayer::tileSize)
      .Above(0)
      .Describe("Metres across one copy of the map.")
      .Field("roughness", &TerrainLayer::roughness)
      .Range(0, 1)
      .Field("minHeight", &TerrainLayer::minHeight)
      .Field("maxHeight", &TerrainLayer::maxHeight)
      .Field("minSlope", &TerrainLayer::minSlope)
      .Range(0, 90)
      .Field("maxSlope", &TerrainLayer::maxSlope)
      .Range(0, 90)
      .Field("heightBlend", &TerrainLayer::heightBlend)
      .AtLeast(0)
      .Describe("Metres over which it comes in.");
}

}  // namespace

std::shared_ptr<const HeightField> TerrainSystem::GetField(const World& world,
                                                           const TerrainComponent& terrain) {
  VerifyTerrain(terrain);
  const auto ask = [&terrain](const AssetLibrary& library) {
    const int resolution =
        terrain.resolution != 0 ? terrain.resolution : TerrainComponent::kDefaultResolution;
    return library.GetHeightField(terrain.heightmap, resolution, terrain.terrainSize, terrain.heightScale,
                                  terrain.edits);
  };
  const auto* library = world.TryGetResource<AssetLibrary>();
  if (library == nullptr && !terrain.heightmap.empty())
    detail::Fail({"a heightmap needs the world to have an AssetLibrary"});
  std::shared_ptr<const HeightField> field = library != nullptr ? ask(*library) : ask(AssetLibrary());
  RequireResolution(terrain, field->GetResolution());
  return field;
}

std::optional<float> TerrainSystem::GetHeight(const World& world, const glm::vec3& point) {
  const GroundSpot spot = FindHighestGround(world, point);
  return spot.field != nullptr ? std::optional(spot.height) : std::nullopt;
}

std::optional<glm::vec3> TerrainSystem::GetNormal(const World& world, const glm::vec3& point) {
  const GroundSpot spot = FindHighestGround(world, point);
  return spot.field != nullptr ? std::optional(spot.field->GetNormal(spot.point)) : std::nullopt;
}

void detail::DescribeTerrainTypes(Schema& schema, const AssetLibrary& library) {
  using Terrain = TerrainComponent;
  DescribeTerrainParts(schema);
  schema.AddComponent<Terrain>("TerrainComponent")
      .Describe("A square landscape centred on the entity's position, which is neither turned nor scaled.")
      .Field("heightmap", &Terrain::heightmap)
      .Asset("heightmap")
      .Describe("A square PNG or RAW file of 8 or 16 bits. If empty, the ground is level.")
      .Field("resolution", &Terrain::resolution)
      .Range(0, Heightmap::kMaxResolution)
      .Describe("The samples a side that it must have. With 0, any; or 513 for level ground.")
      .Field("terrainSize", &Terrain::terrainSize)
      .Range(0.1, 1e5)
      .Field("heightScale", &Terrain::heightScale)
      .Range(0, 1e4)
      .Describe("Metres from black to white.")
      .Field("edits", &Terrain::edits)
      .Field("layers", &Terrain::layers)
      .Field("splatmap", &Terrain::splatmap)
      .Asset("texture")
      .Describe("Its red, green, blue and alpha weigh the four layers.")
      .Field("lodLevels", &Terrain::lodLevels)
      .Range(1, Terrain::kMaxLodLevels)
      .Field("castShadows", &Terrain::castShadows)
      .Field("generateCollider", &Terrain::generateCollider)
      .Describe("Makes it solid and walkable.")
      .Field("friction", &Terrain::friction)
      .Range(0, 1000)
      .Validate([library](const Terrain& terrain) -> std::string {
        try {
          VerifyTerrain(terrain);
          if (!terrain.heightmap.empty())
            RequireResolution(terrain, library.GetHeightmap(terrain.heightmap).resolution);
          return "";
        } catch (const Error& error) {
          return error.what();
        }
      });
}

}  // namespace tumbler
