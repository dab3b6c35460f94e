#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include <tumbler/ai/navigation.hpp>
#include <tumbler/scene/loop_mode.hpp>
#include <tumbler/scene/random.hpp>

namespace tumbler {

/// Lowest first. Formations write Default, and behaviour trees Motion.
enum class MovementSlot { Default, Motion, Active, Controlled };

enum class MovementResult {
  Arrived,  ///< Or, fleeing, got away.
  Expired,  ///< Its duration ran out.
  Unreachable,
  Blocked,  ///< Something that the mesh does not show held it up for five seconds, or a crowd for thirty.
  TargetLost,
};

/// One way of getting about. Positions are in the world, and are those of feet.
struct Movement {
  enum class Type {
    Point,   ///< To `point`.
    Home,    ///< To the MovementComponent's `home`.
    Patrol,  ///< Through `points`, or else an agent's waypoints, passing over any that it cannot reach.
    Spline,  ///< Along the SplineComponent of `target`, as that lies when the movement starts.
    Wander,  ///< Between random places within `distance` (10) of home.
    Chase,   ///< Keeps within `distance` (1) of `target`.
    Follow,  ///< Keeps at `offset` from `target`, and faces as that does.
    Flee,    ///< From `target`, or else `point`, until `distance` away (20, unless it has a duration).
    Charge,  ///< At twice the pace, to within `distance` (1) of where `target` stood, or else of `point`.
    Hold,    ///< Stands, facing any `target`.
  };

  Type type = Type::Point;
  EntityID target{};
  glm::vec3 point{0.0f};
  std::vector<glm::vec3> points{};
  glm::vec3 offset{0.0f, 0.0f, 2.0f};  ///< Turned by the target's yaw, so +Z is behind it.
  std::optional<float> distance{};     ///< Where the type does not say: how near counts as there.
  std::optional<float> duration{};     ///< Seconds of steering after which it ends.
  float pace = 1.0f;                   ///< A multiple of the walker's speed.
  float pause = 0.0f;                  ///< Seconds that Patrol and Wander stand at each stop.
  LoopMode loopMode = LoopMode::Loop;  ///< For Patrol and Spline.
  bool isBestEffort = false;           ///< A goal that cannot be reached is not reported as an error.

  // How far it has got.
  std::uint32_t nextPoint = 0;
  bool isReversed = false;
  float elapsed = 0.0f;
  float pauseLeft = 0.0f;
  std::optional<glm::vec3> stop{};  ///< The place that Wander, Flee or Charge has picked.
};

/// Walks an entity about, round walls and other walkers, facing where it goes. It needs no AIComponent.
///
/// It drives a CharacterControllerComponent by `moveInput`, a dynamic body by its velocity, and anything else
/// by its Transform. While it has nowhere to go it writes none of them.
struct MovementComponent {
  /// The path in hand. Only read it.
  struct Route {
    NavPath path{};
    std::uint32_t nextCorner = 0;
    glm::vec3 goal{0.0f};
    std::uint64_t meshDigest = 0;   ///< Of the walkable space that it was planned in.
    std::uint32_t ticksWaited = 0;  ///< For a turn to plan again.
    float crossed = 0.0f;           ///< The share of a link that is behind it.
    glm::vec3 checkpoint{0.0f};     ///< Where it last made headway.
    float secondsStill = 0.0f;
    std::uint32_t stalls = 0;
    bool isJostled = false;  ///< Another walker has been within a step since it last made headway.
  };

  std::array<std::optional<Movement>, 4> slots{};  ///< By MovementSlot. The highest that is filled steers.
  float speed = 5.0f;                              ///< An AIComponent's moveSpeed takes its place.
  float acceleration = 30.0f;
  float turnSpeed = 540.0f;  ///< Degrees a second.
  float radius = 0.3f;       ///< That other walkers keep out of; 0 to pass through them.
  /// How far the Transform is above the feet, unless a character or a box, sphere or capsule collider says.
  float baseOffset = 0.0f;
  std::optional<glm::vec3> home{};  ///< If null, where it first stands.

  glm::vec3 velocity{0.0f};  ///< At which it walked during the last tick. Only read it, like the rest.
  MovementResult lastResult = MovementResult::Arrived;
  Route route{};
  std::optional<Random> random{};
  std::optional<glm::dvec3> origin{};  ///< The WorldOrigin's offset for which its positions hold.

  std::optional<Movement>& operator[](MovementSlot slot) { return slots[static_cast<std::size_t>(slot)]; }
  const std::optional<Movement>& operator[](MovementSlot slot) const {
    return slots[static_cast<std::size_t>(slot)];
  }
};

/// A movement has ended by itself, and its slot is empty.
struct MovementEnded {
  EntityID entity{};
  MovementSlot slot = MovementSlot::Default;
  Movement::Type type = Movement::Type::Point;
  MovementResult result = MovementResult::Arrived;

  friend bool operator==(const MovementEnded&, const MovementEnded&) = default;
};

/// Fills and empties slots. AIUpdateSystem does the walking.
class MovementSystem {
 public:
  MovementSystem() = delete;

  /// Replaces what is in the slot, adding a MovementComponent if need be. Unlike a plain write, it is right
  /// even between a shift of the origin and the next update. Throws Error if a field is out of range.
  static void Start(World& world, EntityID entity, MovementSlot slot, Movement movement);
  /// False if the slot was empty.
  static bool Stop(World& world, EntityID entity, MovementSlot slot);
  /// The slot that steers, if any is filled.
  [[nodiscard]] static std::optional<MovementSlot> GetTopSlot(const MovementComponent& walker);
};

}  // namespace tumbler
