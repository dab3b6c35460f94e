#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include <glm/vec3.hpp>

#include <tumbler/ecs.hpp>

namespace tumbler {

/// Keeps members in places that move and turn with a leader. It fills their slot Default, so they break ranks
/// for whatever their trees do, and come back. Those after a dead or parked member close up.
struct FormationComponent {
  enum class Shape {
    Line,    ///< Abreast, to the right and left in turn.
    Wedge,   ///< The same, each pair a rank further back.
    Column,  ///< One behind another.
    Circle,  ///< Round the leader.
    Spread,  ///< Behind it in staggered ranks of three, twice as far apart.
  };

  Shape shape = Shape::Line;
  EntityID leader{};  ///< If null, this entity.
  float spacing = 3.0f;
  float catchUpPace = 1.5f;  ///< The multiple of their speed at which members may hurry to their places.
  std::vector<EntityID> members{};
};

/// Says where a formation's members belong. AIUpdateSystem sends them there.
class FormationSystem {
 public:
  FormationSystem() = delete;

  /// Place `index` of `count`, from a leader that faces -Z.
  [[nodiscard]] static glm::vec3 GetOffset(const FormationComponent& formation, std::size_t index,
                                           std::size_t count);
  /// In the world. Null if it is not a living, active member, or the leader is gone.
  [[nodiscard]] static std::optional<glm::vec3> GetPlace(const World& world, EntityID formation,
                                                         EntityID member);
};

}  // namespace tumbler
