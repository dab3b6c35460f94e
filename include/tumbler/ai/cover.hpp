#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include <glm/vec3.hpp>

#include <tumbler/ecs.hpp>

namespace tumbler {

/// A place on the ground to shelter at. By default the entity faces the wall.
struct CoverPointComponent {
  enum class Height {
    Low,   ///< Hides one who crouches.
    High,  ///< Hides one who stands.
  };

  Height height = Height::Low;
  float width = 1.0f;                       ///< Along the wall. The occupants share it evenly.
  glm::vec3 coverNormal{0.0f, 0.0f, 1.0f};  ///< Out of the wall, in the entity's own coordinates.
  bool canLeanLeft = false;                 ///< As seen facing the wall.
  bool canLeanRight = false;
  bool canFireOver = true;  ///< Counts only for Low cover.
  std::uint32_t maxOccupants = 1;

  std::vector<EntityID> occupants{};  ///< From left to right, with null for a free place.
  EntityID region{};                  ///< The region that derived it, and will destroy it.
};

struct CoverQuery {
  glm::vec3 threat{0.0f};  ///< Where its eyes are.
  float searchRadius = 20.0f;
  bool mustAllowFire = false;  ///< Only cover that can be leant round or fired over.
};

/// Finds and reserves shelter. An agent holds one point at most, until it lets go, dies or is destroyed.
class CoverSystem {
 public:
  CoverSystem() = delete;

  /// The nearest point with room that the agent can reach and whose wall is towards the threat, or null. With
  /// physics, a ray from the threat must be stopped too. Only the nearest 16 such walls are tried.
  [[nodiscard]] static EntityID Find(const World& world, EntityID agent, const CoverQuery& query);
  /// Gives up any other cover point. False, changing nothing, if this one is full or is not cover.
  static bool Reserve(World& world, EntityID agent, EntityID point);
  static void Release(World& world, EntityID agent);

  /// Where the agent stands, or would if it reserved the point. Null if there is no room.
  [[nodiscard]] static std::optional<glm::vec3> GetPlace(const World& world, EntityID agent, EntityID point);
  /// Where an occupant's eyes are when it fires at `aim`: over the top, or round the nearer end that it may
  /// lean from. Null if it can do neither.
  [[nodiscard]] static std::optional<glm::vec3> GetFiringPosition(const World& world, EntityID agent,
                                                                  EntityID point, const glm::vec3& aim);
};

}  // namespace tumbler
