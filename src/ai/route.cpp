#include "route.hpp"

#include <algorithm>

#include "ground.hpp"

namespace tumbler::detail::ai {
namespace {

using Route = MovementComponent::Route;

/// A goal that has moved less than this is still the same goal.
constexpr float kGoalDrift = 2.0f;
/// Within this of a corner, besides its radius, a walker cuts to the next if it can.
constexpr float kCornerCutting = 0.5f;
/// The share of its speed below which a walker is making no headway.
constexpr float kLeastHeadway = 0.2f;
constexpr std::uint32_t kStallsBeforeSqueezing = 2;
/// Room for them is made at the first plan, so that later ones seldom allocate.
constexpr std::size_t kUsualCorners = 16;
constexpr float kOnTheLeg = 0.005f;
constexpr float kFarFromCheckpoint = 5.0f;
constexpr float kShortestHorizon = 0.25f;
constexpr float kLongestHorizon = 1.0f;

/// Only getting nearer counts, since one that circles a crowd moves a good deal.
void NoteHeadway(const Walker& walker, float deltaTime) {
  Route& route = walker.movement->route;
  const glm::vec3& corner = route.path.corners[route.nextCorner].position;
  const float gained = FlatDistance(route.checkpoint, corner) - FlatDistance(walker.feet, corner);
  const float expected = std::min(walker.topSpeed, walker.movement->acceleration * kStallSeconds);
  const bool isFresh = route.secondsStill == 0.0f && route.stalls == 0;
  if (isFresh || gained >= kLeastHeadway * kStallSeconds * expected ||
      !(glm::distance(walker.feet, route.checkpoint) < kFarFromCheckpoint)) {
    route.checkpoint = walker.feet;
    route.secondsStill = 0.0f;
    route.stalls = 0;
    route.isJostled = false;
  }
  route.secondsStill += deltaTime;
}

bool HasPassedCorner(const Walker& walker, float step) {
  const Route& route = walker.movement->route;
  const std::vector<NavPath::Corner>& corners = route.path.corners;
  const float distance = FlatDistance(walker.feet, corners[route.nextCorner].position);
  if (route.nextCorner + 1 == corners.size()) return distance <= 0.1f * kOnTheSpot;
  const float radius = walker.movement->radius;
  const NavPath::Corner& after = corners[route.nextCorner + 1];
  if (after.link) return distance <= std::max({step, radius, kOnTheSpot});
  if (distance > std::max(step, radius + kCornerCutting)) return false;
  // Heading for the next one even a finger's width too soon can pin it against the near side of this one.
  const glm::vec2 beyond = Flat(walker.feet - corners[route.nextCorner].position);
  const glm::vec2 onward = Heading(Flat(after.position - corners[route.nextCorner].position));
  if (glm::distance(beyond, std::max(glm::dot(beyond, onward), 0.0f) * onward) <= kOnTheLeg) return true;
  // A body wider than the mesh allows for never touches the corner, so it tries with and without.
  if (route.stalls % 2 == 1 && walker.IsPhysical()) return true;
  return !walker.place || walker.place.mesh->IsClear(walker.place.point, after.position);
}

/// The share of a link's rise that is done at a share `t` of its time, and the same of its run.
glm::vec2 GetLinkProgress(NavLinkComponent::Type type, float t, float rise, float run) {
  if (type == NavLinkComponent::Type::Drop) return {t * t, t};
  if (type != NavLinkComponent::Type::Climb) return {t, t};
  // Up and then over, or over and then down.
  const float height = std::max(std::abs(rise), 1e-3f);
  const float length = std::max(run, 1e-3f);
  const float done = t * (height + length);
  const glm::vec2 progress = rise > 0.0f ? glm::vec2(done / height, (done - height) / length)
                                         : glm::vec2((done - length) / height, done / length);
  return glm::clamp(progress, 0.0f, 1.0f);
}

}  // namespace

void ForgetRoute(Route& route) {
  route.path.status = NavPath::Status::Complete;
  route.path.corners.clear();
  route.nextCorner = route.ticksWaited = route.stalls = 0;
  route.crossed = route.secondsStill = 0.0f;
  route.isJostled = false;
}

bool IsOnLink(const Route& route) {
  return route.nextCorner > 0 && route.nextCorner < route.path.corners.size() &&
         route.path.corners[route.nextCorner].link.has_value();
}

bool NeedsPlan(const Walker& walker, std::uint64_t meshDigest) {
  Route& route = walker.movement->route;
  std::vector<NavPath::Corner>& corners = route.path.corners;
  const glm::vec3& goal = *walker.goal.point;
  const float drift = glm::distance(goal, route.goal);
  if (!(drift <= kGoalDrift) && !corners.empty()) {
    const float remaining = glm::distance(goal, walker.feet);
    // A far goal that has crept on is still the way to go meanwhile. Any other is a new one.
    if (!(drift <= 0.25f * remaining)) ForgetRoute(route);
    return true;
  }
  if (corners.empty() || route.ticksWaited > 0 || route.meshDigest != meshDigest ||
      route.secondsStill >= kStallSeconds)
    return true;

  const bool isAtEnd = route.nextCorner >= corners.size();
  if (isAtEnd && route.path.status == NavPath::Status::Truncated) return true;
  if (drift == 0.0f) return false;
  if (route.nextCorner + 1 < corners.size()) return drift > kCornerCutting;
  if (walker.place && !walker.place.mesh->IsClear(walker.place.point, goal))
    return isAtEnd || drift > kCornerCutting;
  route.path.status = NavPath::Status::Complete;
  corners.assign({{walker.feet}, {goal}});
  route.nextCorner = 1;
  route.goal = goal;
  return false;
}

void PlanRoute(const World& world, Navigator& navigator, const Walker& walker, std::uint64_t meshDigest) {
  Route& route = walker.movement->route;
  if (route.secondsStill >= kStallSeconds) {
    ++route.stalls;
    route.secondsStill = 0.0f;
  }
  route.goal = *walker.goal.point;
  route.path.corners.reserve(kUsualCorners);
  navigator.FindPath(world, walker.feet, route.goal, route.path);
  // Asking again from the same place would only stop at the same place.
  if (route.path.status == NavPath::Status::Truncated && route.path.GetLength() < kGoalDrift)
    route.path.status = NavPath::Status::Unreachable;
  route.nextCorner = 1;
  route.meshDigest = meshDigest;
  route.ticksWaited = 0;
}

CrowdWish Steer(const Walker& walker, float deltaTime) {
  const MovementComponent& movement = *walker.movement;
  Route& route = walker.movement->route;
  std::vector<NavPath::Corner>& corners = route.path.corners;
  // The cap is on the outcome and not on the wish, or one held up in a crowd would lose the will to get out.
  const float fastest = glm::length(Flat(movement.velocity)) + movement.acceleration * deltaTime;
  CrowdWish wish{.topSpeed = std::min(walker.topSpeed, fastest),
                 .horizon = kShortestHorizon,
                 .ignored = walker.goal.quarry};
  while (route.nextCorner < corners.size() && !IsOnLink(route) &&
         HasPassedCorner(walker, walker.topSpeed * deltaTime)) {
    ++route.nextCorner;
    route.checkpoint = walker.feet;
    if (IsOnLink(route)) corners[route.nextCorner - 1].position = walker.feet;
  }
  if (route.nextCorner >= corners.size()) {
    // Pushed or put somewhere else since it got there.
    if (!corners.empty() && !(FlatDistance(walker.feet, corners.back().position) <= kCornerCutting))
      ForgetRoute(route);
    return wish;
  }
  if (IsOnLink(route)) return wish;
  NoteHeadway(walker, deltaTime);
  // Those who are jammed in a door turn sideways, more and more, until they slip past.
  if (route.stalls > kStallsBeforeSqueezing)
    wish.girth = 1.0f / static_cast<float>(1 + route.stalls - kStallsBeforeSqueezing);

  const glm::vec2 ahead = Flat(corners[route.nextCorner].position - walker.feet);
  float speed = walker.topSpeed;
  wish.horizon = kLongestHorizon;
  if (route.nextCorner + 1 == corners.size()) {
    // Where the path stops short of the goal, that is already a part of the standoff.
    const float standoff =
        std::max(walker.goal.standoff - glm::distance(corners.back().position, route.goal), 0.0f);
    const float left = std::max(glm::length(ahead) - standoff, 0.0f);
    speed = std::min(speed, left / deltaTime);
    if (walker.goal.brakes) speed = std::min(speed, std::sqrt(2.0f * movement.acceleration * left));
    // Whoever stands beyond the goal is not in the way.
    if (left < kLongestHorizon * walker.topSpeed)
      wish.horizon = std::max(left / walker.topSpeed, kShortestHorizon);
  }
  wish.velocity = speed * Heading(ahead);
  // What is left of a step that reaches the corner goes along the next leg.
  const float spare = wish.topSpeed * deltaTime - glm::length(ahead);
  if (spare > 0.0f && route.nextCorner + 1 < corners.size()) {
    const glm::vec2 leg = Flat(corners[route.nextCorner + 1].position - corners[route.nextCorner].position);
    wish.velocity = (ahead + Limited(leg, spare)) / deltaTime;
  }
  return wish;
}

glm::vec3 CrossLink(const Walker& walker, float deltaTime) {
  constexpr float kJumpHeightPerMetre = 0.25f;
  constexpr float kClimbingPace = 0.5f;
  Route& route = walker.movement->route;
  const glm::vec3 from = route.path.corners[route.nextCorner - 1].position;
  const auto [to, link] = route.path.corners[route.nextCorner];
  const float rise = to.y - from.y;
  const float run = FlatDistance(from, to);
  const float length = link == NavLinkComponent::Type::Climb ? (std::abs(rise) + run) / kClimbingPace
                                                             : glm::distance(from, to);
  route.crossed += walker.topSpeed * deltaTime / std::max(length, kOnTheSpot);
  if (link == NavLinkComponent::Type::Teleport || !(route.crossed < 1.0f)) {
    route.crossed = 0.0f;
    ++route.nextCorner;
    return to;
  }
  const float t = route.crossed;
  const glm::vec2 progress = GetLinkProgress(*link, t, rise, run);
  const float arc =
      link == NavLinkComponent::Type::Jump ? 4.0f * t * (1.0f - t) * kJumpHeightPerMetre * length : 0.0f;
  return Raised(Flat(from) + progress.y * Flat(to - from), from.y + progress.x * rise + arc);
}

}  // namespace tumbler::detail::ai
