#pragma once

#include <optional>
#include <vector>

#include <glm/vec3.hpp>

#include <tumbler/ecs.hpp>

namespace tumbler {

/// A place on the ground that is worth holding.
struct TacticalPointComponent {
  /// Each says what makes a point of its kind good against a threat.
  enum class Type {
    Cover,    ///< Out of its sight.
    Vantage,  ///< In sight of it.
    Ambush,   ///< Out of its sight, and towards it.
    Flank,    ///< To its side, as seen from the agent.
    Retreat,  ///< Away from it.
    Rally,    ///< The threat makes no difference.
  };

  Type type = Type::Cover;
  float qualityScore = 0.5f;  ///< From 0 to 1.
  EntityID occupant{};
};

struct TacticalQuery {
  std::optional<TacticalPointComponent::Type> type{};  ///< Null for any.
  std::optional<glm::vec3> threat{};                   ///< Where its eyes are.
  float searchRadius = 20.0f;
  float minQuality = 0.3f;
};

struct RankedPoint {
  EntityID point{};
  float score = 0.0f;  ///< Half from quality, a quarter from nearness, and a quarter from its kind's merit.
};

/// Ranks and reserves positions. An agent holds one at most, until it lets go, dies or is destroyed.
class TacticalPointSystem {
 public:
  TacticalPointSystem() = delete;

  /// The points that are free or the agent's own, best first; of equals, the lowest id first.
  [[nodiscard]] static std::vector<RankedPoint> Rank(const World& world, EntityID agent,
                                                     const TacticalQuery& query = {});
  /// The best of the first 16 that the agent can reach, or null.
  [[nodiscard]] static EntityID Find(const World& world, EntityID agent, const TacticalQuery& query = {});
  /// Gives up any other tactical point. False, changing nothing, if this one is taken or is not one.
  static bool Reserve(World& world, EntityID agent, EntityID point);
  static void Release(World& world, EntityID agent);
};

}  // namespace tumbler
