#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include <glm/vec2.hpp>

#include <tumbler/assets/bone_pose.hpp>
#include <tumbler/ecs.hpp>

namespace tumbler {

/// One kind of plant, whose mesh stands on its origin. The indices are as a MeshRenderer's.
struct FoliageSpecies {
  int meshIndex = -1;
  int materialIndex = -1;
  float density = 0.1f;  ///< Plants a square metre.
  float minScale = 0.8f;
  float maxScale = 1.2f;
  float patchSize = 0.0f;      ///< Above 0, it grows in patches about this wide, on half the ground.
  float alignToGround = 0.0f;  ///< From 0, upright, to 1, square to the slope.
  float sway = 0.02f;          ///< The share of its height that its top leans for each m/s of wind.
  bool castShadows = true;

  friend bool operator==(const FoliageSpecies&, const FoliageSpecies&) = default;
};

/// Scatters plants over the ground in a box about the entity's position, which is neither turned nor scaled.
/// They are for the eye alone: no entities, and not solid.
struct FoliageVolumeComponent {
  static constexpr float kMaxDensity = 100.0f;  ///< Of a species, after `densityScale`.
  static constexpr double kMaxPlants = 2e6;     ///< The densities, times the box's area.

  glm::vec3 extents{50.0f};
  std::vector<FoliageSpecies> species{};
  std::uint32_t seed = 0;
  float densityScale = 1.0f;
  float minSlope = 0.0f;
  float maxSlope = 45.0f;
  // As before any origin shift.
  float minAltitude = -1e6f;
  float maxAltitude = 1e6f;
  float cullDistance = 100.0f;  ///< Plants shrink away over the last fifth of this.

  /// Throws Error, naming the field, if one is out of range or there would be too many plants.
  void Verify() const;

  friend bool operator==(const FoliageVolumeComponent&, const FoliageVolumeComponent&) = default;
};

struct Plant {
  std::size_t species = 0;
  BonePose pose{};  ///< From the volume's position.
};

struct GroundPoint {
  float height = 0.0f;  ///< Above the volume's position.
  glm::vec3 normal{0.0f, 1.0f, 0.0f};
};

/// The plants of a volume whose position is at `altitude`. `findGround` takes X and Z from that position. A
/// higher density keeps the plants of a lower, and adds more. Throws as Verify.
[[nodiscard]] std::vector<Plant> ScatterFoliage(
    const FoliageVolumeComponent& volume, float altitude,
    FunctionRef<std::optional<GroundPoint>(glm::vec2)> findGround);

}  // namespace tumbler
