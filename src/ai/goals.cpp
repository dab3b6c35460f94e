#include "goals.hpp"

#include <algorithm>

#include <tumbler/ai/agent.hpp>
#include <tumbler/scene/spline.hpp>

#include "bodies.hpp"
#include "ground.hpp"
#include "scene/shared/pose.hpp"

namespace tumbler::detail::ai {
namespace {

constexpr float kWaypointReach = 0.3f;
constexpr float kContactDistance = 1.0f;
constexpr float kWanderRadius = 10.0f;
constexpr float kSafeDistance = 20.0f;
constexpr float kFleeingStride = 6.0f;
constexpr float kChargingPace = 2.0f;
constexpr float kSplineSpacing = 0.5f;
constexpr double kMostSplinePoints = 4096;
/// A goal further than this above or below is on another storey.
constexpr float kSameStorey = 2.0f;
/// A walker that others stall twice within this many radii of its goal has found it taken, and is as near as
/// it gets.
constexpr float kCrowdedRadii = 8.0f;
constexpr std::uint32_t kMostStalls = 10;
constexpr std::uint32_t kMostStallsInACrowd = 60;

class GoalChooser : GoalContext {
 public:
  GoalChooser(const GoalContext& context, Movement& movement) : GoalContext(context), m_movement(movement) {}

  WalkGoal Choose() {
    switch (m_movement.type) {
      case Movement::Type::Point:
        return GoTo(m_movement.point);
      case Movement::Type::Home:
        return GoTo(*walker.home);
      case Movement::Type::Patrol:
        return Patrol();
      case Movement::Type::Spline:
        return m_movement.points.empty() && !TraceSpline() ? Lost() : Patrol();
      case Movement::Type::Wander:
        return Wander();
      case Movement::Type::Chase:
        return Chase();
      case Movement::Type::Follow:
        return Follow();
      case Movement::Type::Flee:
        return Flee();
      case Movement::Type::Charge:
        return Charge();
      case Movement::Type::Hold:
        break;
    }
    const std::optional<glm::vec3> target = FindTarget();
    return target ? Face(*target) : WalkGoal{};
  }

 private:
  static WalkGoal Lost() { return {.end = MovementResult::TargetLost}; }

  [[nodiscard]] WalkGoal Face(const glm::vec3& point) const {
    return FlatDistance(point, feet) > kOnTheSpot ? WalkGoal{.yaw = YawOf(Flat(point - feet))} : WalkGoal{};
  }

  [[nodiscard]] std::optional<glm::vec3> FindTarget() const {
    const std::optional<Stance> stance = FindStance(world, m_movement.target);
    return stance ? std::optional(stance->feet) : std::nullopt;
  }

  [[nodiscard]] std::optional<glm::vec3> FindTargetOrPoint() const {
    return m_movement.target ? FindTarget() : m_movement.point;
  }

  [[nodiscard]] bool IsWithin(const glm::vec3& point, float distance) const {
    return FlatDistance(point, feet) <= distance &&
           (navigator.IsOpenGround() || std::abs(point.y - feet.y) <= std::max(distance, kSameStorey));
  }

  /// How the walk to a point has ended, if it has.
  [[nodiscard]] std::optional<MovementResult> GetOutcome(const glm::vec3& point, float distance) const {
    if (IsWithin(point, distance)) return MovementResult::Arrived;
    const MovementComponent::Route& route = walker.route;
    if (route.goal != point || route.path.corners.empty()) return std::nullopt;
    const bool isAtEnd = route.nextCorner >= route.path.corners.size() && route.meshDigest == meshDigest;
    const glm::vec3& end = route.path.corners.back().position;
    const bool isCrowdedOut =
        route.nextCorner + 1 >= route.path.corners.size() &&
        ((route.stalls >= 2 && route.isJostled && IsWithin(end, kCrowdedRadii * walker.radius)) ||
         (isPhysical && route.secondsStill >= 0.5f * kStallSeconds && IsWithin(end, walker.radius)));
    if ((isAtEnd || isCrowdedOut) && route.path.status == NavPath::Status::Complete)
      return MovementResult::Arrived;
    if ((isAtEnd || isCrowdedOut) && route.path.status == NavPath::Status::Unreachable)
      return MovementResult::Unreachable;
    return route.stalls >= (route.isJostled ? kMostStallsInACrowd : kMostStalls)
               ? std::optional(MovementResult::Blocked)
               : std::nullopt;
  }

  [[nodiscard]] WalkGoal GoTo(const glm::vec3& point) const {
    CheckPoint(point, "its goal");
    return {.point = point,
            .mustBeReachable = !m_movement.isBestEffort,
            .end = GetOutcome(point, std::max(m_movement.distance.value_or(0.0f), kOnTheSpot))};
  }

  bool IsPausing() {
    if (!(m_movement.pauseLeft > 0.0f)) return false;
    m_movement.pauseLeft -= deltaTime;
    return true;
  }

  void TurnToNextPoint(std::uint32_t last) {
    std::uint32_t& next = m_movement.nextPoint;
    if (m_movement.loopMode != LoopMode::PingPong || last == 0) {
      next = next == last ? 0 : next + 1;
      return;
    }
    if (next == 0 || next == last) m_movement.isReversed = next == last;
    next = m_movement.isReversed ? next - 1 : next + 1;
  }

  WalkGoal Patrol() {
    constexpr int kMostPointsInATick = 16;
    const auto* agent = m_movement.points.empty() ? world.TryGetComponent<AIComponent>(entity) : nullptr;
    const std::vector<glm::vec3>& points = agent != nullptr ? agent->waypoints : m_movement.points;
    if (points.empty()) Fail({"its patrol has no points"});
    if (m_movement.nextPoint >= points.size()) m_movement.nextPoint = 0;
    for (int passed = 0; passed < kMostPointsInATick && !IsPausing(); ++passed) {
      const glm::vec3& point = points[m_movement.nextPoint];
      if (m_movement.loopMode == LoopMode::Once && &point == &points.back()) return GoTo(point);
      CheckPoint(point, "a waypoint");
      const float step = speed * m_movement.pace * deltaTime;
      if (!GetOutcome(point, std::max(m_movement.distance.value_or(kWaypointReach), step)))
        return {
            .point = point, .brakes = m_movement.pause > 0.0f, .mustBeReachable = !m_movement.isBestEffort};
      TurnToNextPoint(static_cast<std::uint32_t>(points.size() - 1));
      m_movement.pauseLeft = m_movement.pause;
    }
    return {};
  }

  bool TraceSpline() {
    if (!world.IsAlive(m_movement.target) && m_movement.target) return false;
    const auto* spline = world.TryGetComponent<SplineComponent>(m_movement.target);
    if (spline == nullptr || spline->points.empty()) Fail({"the target of its movement has no spline"});
    const Transform pose = GetPoseOrOrigin(world, m_movement.target);
    SplinePath path;
    path.Measure(*spline, pose.scale);
    RequireRange(static_cast<float>(path.GetLength()), 0.0f, kFarthest, "the length of its spline");
    const double steps = std::clamp(std::ceil(path.GetLength() / kSplineSpacing), 1.0, kMostSplinePoints);
    const Transform unscaled{pose.position, pose.rotation};
    for (int step = 0; step <= static_cast<int>(steps); ++step)
      m_movement.points.push_back(
          unscaled.TransformPoint(path.GetSample(path.GetLength() * step / steps).position));
    return true;
  }

  /// The walkable point nearest to `point`, if walking alone leads there.
  [[nodiscard]] std::optional<glm::vec3> FindFooting(const glm::vec3& point) const {
    if (!IsUsable(point)) return std::nullopt;
    const NavPlace here = navigator.Locate(feet);
    if (!here) return point;  // On open ground, or off the mesh, which the plan reports.
    const NavPlace there = here.mesh->Locate(point);
    return NavMesh::AreJoined(here, there) ? std::optional(there.point) : std::nullopt;
  }

  WalkGoal Wander() {
    std::optional<glm::vec3>& stop = m_movement.stop;
    if (stop && GetOutcome(*stop, kWaypointReach)) {
      stop.reset();
      m_movement.pauseLeft = m_movement.pause;
    }
    if (IsPausing()) return {};
    if (!stop) {
      CheckPoint(*walker.home, "home");
      if (!walker.random) walker.random = ForkRandom(world, entity, 1);
      const float distance =
          m_movement.distance.value_or(kWanderRadius) * std::sqrt(walker.random->NextFloat());
      stop = FindFooting(*walker.home + Yawed({distance, 0.0f, 0.0f}, walker.random->Range(0.0f, 360.0f)));
    }
    return {.point = stop, .brakes = m_movement.pause > 0.0f};
  }

  [[nodiscard]] WalkGoal Chase() const {
    const std::optional<glm::vec3> target = FindTarget();
    if (!target || !IsLiving(world, m_movement.target)) return Lost();
    const float distance = m_movement.distance.value_or(kContactDistance);
    if (IsWithin(*target, distance)) return Face(*target);
    // A little inside, or it would close in for ever.
    return {.point = target, .standoff = std::max(distance - kOnTheSpot, 0.0f), .quarry = m_movement.target};
  }

  [[nodiscard]] WalkGoal Follow() const {
    const std::optional<glm::vec3> target = FindTarget();
    if (!target) return Lost();
    const float yaw = world.GetComponent<Transform>(m_movement.target).rotation.y;
    if (!std::isfinite(yaw)) return Lost();
    const glm::vec3 place = *target + Yawed(m_movement.offset, yaw);
    if (IsWithin(place, m_movement.distance.value_or(0.2f * kOnTheSpot))) return {.yaw = yaw};
    return {.point = place, .yaw = yaw};
  }

  /// Of a fan of strides, the one that ends farthest from the threat. Null when cornered.
  [[nodiscard]] std::optional<glm::vec3> FindEscape(const glm::vec3& threat) const {
    const glm::vec2 heading = Heading(Flat(feet - threat));
    const glm::vec3 away = Raised(heading == glm::vec2(0.0f) ? glm::vec2(0.0f, 1.0f) : heading);
    std::optional<glm::vec3> best;
    float farthest = FlatDistance(feet, threat) + kWaypointReach;
    for (const float stride : {kFleeingStride, kFleeingStride / 3.0f}) {
      for (const float turn : {0.0f, 30.0f, -30.0f, 60.0f, -60.0f, 90.0f, -90.0f}) {
        const std::optional<glm::vec3> point = FindFooting(feet + stride * Yawed(away, turn));
        if (!point || FlatDistance(*point, threat) <= farthest) continue;
        best = point;
        farthest = FlatDistance(*point, threat);
      }
      if (best) break;
    }
    return best;
  }

  WalkGoal Flee() {
    const std::optional<glm::vec3> threat = FindTargetOrPoint();
    if (!threat) return Lost();
    const float distance = FlatDistance(*threat, feet);
    if (distance >= m_movement.distance.value_or(m_movement.duration ? kMost : kSafeDistance))
      return {.end = MovementResult::Arrived};
    if (IsPausing()) return Face(*threat);
    std::optional<glm::vec3>& stop = m_movement.stop;
    if (!stop || GetOutcome(*stop, kContactDistance) || FlatDistance(*stop, *threat) < distance)
      stop = FindEscape(*threat);
    if (!stop) m_movement.pauseLeft = kStallSeconds;
    return {.point = stop, .brakes = false};
  }

  WalkGoal Charge() {
    std::optional<glm::vec3>& stop = m_movement.stop;
    if (!stop) stop = FindTargetOrPoint();
    if (!stop) return Lost();
    return {.point = stop,
            .brakes = false,
            .pace = kChargingPace,
            .quarry = m_movement.target,
            .end = GetOutcome(*stop, m_movement.distance.value_or(kContactDistance))};
  }

  Movement& m_movement;
};

}  // namespace

void CheckMovement(const Movement& movement) {
  CheckEnum(movement.type, Movement::Type::Hold, "the type of its movement");
  CheckPoint(movement.point, "the point of its movement");
  CheckPoint(movement.offset, "the offset of its movement");
  RequireRange(movement.distance.value_or(0.0f), 0.0f, kFarthest, "the distance of its movement");
  RequireRange(movement.duration.value_or(0.0f), 0.0f, kMost, "the duration of its movement");
  RequireRange(movement.pace, 0.0f, kFastestPace, "the pace of its movement");
  RequireRange(movement.pause, 0.0f, kMost, "the pause of its movement");
  if (movement.stop) CheckPoint(*movement.stop, "the stop of its movement");
}

WalkGoal ChooseGoal(const GoalContext& context, Movement& movement) {
  CheckMovement(movement);
  // To the nearest tick, since a sum of ticks falls a rounding short as often as not.
  if (movement.duration && movement.elapsed + 0.5f * context.deltaTime > *movement.duration)
    return {.end = MovementResult::Expired};
  movement.elapsed += context.deltaTime;
  WalkGoal goal = GoalChooser(context, movement).Choose();
  goal.pace *= movement.pace;
  return goal;
}

}  // namespace tumbler::detail::ai
