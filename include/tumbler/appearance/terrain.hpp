#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <tumbler/assets/height_field.hpp>
#include <tumbler/ecs.hpp>

namespace tumbler {

/// One kind of ground.
struct TerrainLayer {
  glm::vec3 color{0.5f};  ///< Linear. It multiplies the map.
  std::string albedoMap{};
  float tileSize = 8.0f;  ///< Metres across one copy of the map.
  float roughness = 0.9f;

  // Without a splatmap, it covers the earlier layers within these. Heights are from the terrain's position.
  float minHeight = -1e6f;
  float maxHeight = 1e6f;
  float minSlope = 0.0f;
  float maxSlope = 90.0f;
  float heightBlend = 2.0f;  ///< Metres over which it comes in.
};

/// A square landscape centred on the entity's position, which is neither turned nor scaled.
struct TerrainComponent {
  static constexpr int kDefaultResolution = 513;
  static constexpr int kMaxLodLevels = 8;
  static constexpr std::size_t kMaxLayers = 4;
  static constexpr std::size_t kMaxEdits = 4096;

  /// A PNG or RAW file, or a name given to AssetLibrary::AddHeightmap. If empty, the ground is level.
  std::string heightmap{};
  int resolution = 0;  ///< The samples a side that it must have. With 0, any; or 513 for level ground.
  float terrainSize = 1000.0f;
  float heightScale = 100.0f;  ///< Metres from black to white.
  std::vector<TerrainEdit> edits{};

  std::vector<TerrainLayer> layers{};
  std::string splatmap{};  ///< A picture whose red, green, blue and alpha weigh the four layers.
  /// Each has half the samples a side of the one before. A heightmap finer than 513 gets one more for each
  /// doubling, unless this is 1.
  int lodLevels = 4;
  bool castShadows = true;

  bool generateCollider = true;  ///< Also makes it part of the walkable space.
  float friction = 0.8f;
};

/// Questions about a world's terrains. Any number of threads may ask.
class TerrainSystem {
 public:
  TerrainSystem() = delete;

  /// Made again only after a change. Throws Error, with the cause, if the terrain cannot be used.
  [[nodiscard]] static std::shared_ptr<const HeightField> GetField(const World& world,
                                                                   const TerrainComponent& terrain);

  // Of the highest active, usable terrain above or below the point, if there is one.
  [[nodiscard]] static std::optional<float> GetHeight(const World& world, const glm::vec3& point);
  [[nodiscard]] static std::optional<glm::vec3> GetNormal(const World& world, const glm::vec3& point);
};

}  // namespace tumbler
