#include "walkers.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include <tumbler/gameplay/pause.hpp>
#include <tumbler/scene/active.hpp>

#include "bodies.hpp"
#include "ground.hpp"
#include "look_ahead.hpp"
#include "route.hpp"
#include "scene/shared/parts.hpp"

namespace tumbler::detail::ai {
namespace {

constexpr float kWidestWalker = 100.0f;
/// Slower than this, a walker is only shuffling, and does not turn to face that way.
constexpr float kLeastSpeedToFace = 0.2f;

struct WalkTick {
  const World& world;
  Navigator& navigator;
  std::uint64_t meshDigest;
  float deltaTime;
  bool isPaused;
};

CrowdDisc MakeDisc(const Walker& walker, bool givesWay) {
  return {Flat(walker.feet),       Flat(walker.movement->velocity),
          walker.movement->radius, walker.feet.y,
          walker.entity,           givesWay};
}

/// Hands a velocity to whatever physics moves the walker by. False if nothing does.
bool DriveBody(const Walker& walker, const glm::vec2& velocity) {
  if (CharacterControllerComponent* character = walker.character) {
    const glm::vec2 input = character->moveSpeed > 0.0f ? velocity / character->moveSpeed : glm::vec2(0.0f);
    character->moveInput = Raised(Limited(input, 1.0f));
  } else if (RigidBodyComponent* body = walker.dynamicBody) {
    body->linearVelocity = Raised(velocity, body->linearVelocity.y);
    body->fixedRotation = true;  // Or friction would topple it.
  }
  return walker.IsPhysical();
}

/// Writes nothing unless it was walking, so that something else may drive the body meanwhile.
void Halt(const Walker& walker) {
  if (walker.movement->velocity == glm::vec3(0.0f)) return;
  walker.movement->velocity = glm::vec3(0.0f);
  DriveBody(walker, glm::vec2(0.0f));
}

void TurnTo(const Walker& walker, float yaw, float deltaTime) {
  float& present = walker.pose->rotation.y;
  const auto wrap = [](float degrees) { return degrees - 360.0f * std::floor(degrees / 360.0f + 0.5f); };
  const float turn = wrap(yaw - present);
  const float most = walker.movement->turnSpeed * deltaTime;
  if (std::abs(turn) > 1e-3f) present = wrap(present + std::clamp(turn, -most, most));
}

void CheckWalker(const Walker& walker) {
  const MovementComponent& movement = *walker.movement;
  RequireRange(movement.acceleration, 0.01f, kMost, "acceleration");
  RequireRange(movement.turnSpeed, 0.0f, kMost, "turnSpeed");
  RequireRange(movement.radius, 0.0f, kWidestWalker, "radius");
  RequireRange(movement.baseOffset, -kWidestWalker, kWidestWalker, "baseOffset");
  CheckPoint(walker.feet, "its position");
  RequireRange(walker.pose->rotation.y, -kMost, kMost, "its rotation");
  RequireRange(movement.velocity, -kMost, kMost, "velocity");
}

/// Asks the top slot where to go, and empties it if it has ended. Throws Error if the walker cannot be used.
void Decide(const WalkTick& tick, Walker& walker, std::vector<MovementEnded>& endings) {
  MovementComponent& movement = *walker.movement;
  const AIComponent* agent = walker.agent;
  const float speed = agent != nullptr ? agent->moveSpeed : movement.speed;
  RequireRange(speed, 0.0f, kFastest, agent != nullptr ? "moveSpeed" : "speed");
  if (!movement.home) movement.home = walker.feet;

  if (const std::optional<MovementSlot> slot = MovementSystem::GetTopSlot(movement)) {
    walker.goal = ChooseGoal({tick.world, tick.navigator, tick.meshDigest, tick.deltaTime, walker.entity,
                              movement, walker.feet, speed, walker.IsPhysical()},
                             *movement[*slot]);
    if (const std::optional<MovementResult> end = walker.goal.end) {
      endings.push_back({walker.entity, *slot, movement[*slot]->type, *end});
      movement[*slot].reset();
      movement.lastResult = *end;
      walker.goal = {};
    }
  }
  walker.topSpeed = speed * walker.goal.pace;
  if (walker.character != nullptr && walker.character->moveSpeed >= 0.0f)
    walker.topSpeed = std::min(walker.topSpeed, walker.character->moveSpeed);
}

/// Whether it is to walk at this tick.
bool SetOut(const WalkTick& tick, Walker& walker) {
  MovementComponent::Route& route = walker.movement->route;
  if (route.nextCorner < route.path.corners.size()) {
    CheckPoint(route.path.corners[route.nextCorner].position, "its route");
    if (IsOnLink(route)) return true;
  }
  if (!walker.goal.point) {
    ForgetRoute(route);
    return false;
  }
  walker.place = tick.navigator.Locate(walker.feet);
  if (walker.place || tick.navigator.IsOpenGround()) return true;
  ForgetRoute(route);
  // One that is falling has only to wait.
  if (walker.character != nullptr &&
      walker.character->groundState == CharacterControllerComponent::GroundState::InAir)
    return false;
  Fail({"it is off the navigation mesh, so it cannot walk; put its feet on walkable ground in a region"});
}

/// All that comes before planning. It writes no Transform and no other entity, so any thread may do it.
void GetReady(const WalkTick& tick, Walker& walker, ErrorLog& errors, std::vector<MovementEnded>& endings) {
  MovementComponent& movement = *walker.movement;
  FollowOrigin(tick.world, walker.entity, movement);
  const bool isLiving = IsLiving(tick.world, walker.entity);
  if (!isLiving) ForgetRoute(movement.route);
  if (!isLiving || tick.isPaused || !IsActive(tick.world, walker.entity)) return Halt(walker);

  walker.feet = GetStance(tick.world, walker.entity, *walker.pose).feet;
  bool isSound = false;
  errors.Try(tick.world, walker.entity, [&] {
    CheckWalker(walker);
    isSound = true;
    Decide(tick, walker, endings);
    walker.walks = SetOut(tick, walker);
  });
  if (!walker.walks) Halt(walker);
  const bool isOnFoot = walker.walks && !IsOnLink(movement.route);
  if (isSound) walker.disc = MakeDisc(walker, isOnFoot);
  walker.needsPlan = isOnFoot && NeedsPlan(walker, tick.meshDigest);
}

void PutFeet(const Walker& walker, const glm::vec3& feet) {
  glm::vec3& position = walker.pose->position;
  position = {feet.x, feet.y == walker.feet.y ? position.y : feet.y + (position.y - walker.feet.y), feet.z};
}

void TakeLink(const Walker& walker, float deltaTime) {
  const MovementComponent::Route& route = walker.movement->route;
  const bool isInstant = route.path.corners[route.nextCorner].link == NavLinkComponent::Type::Teleport;
  const glm::vec3 feet = CrossLink(walker, deltaTime);
  if (!IsUsable(feet)) return ForgetRoute(walker.movement->route);
  walker.movement->velocity = isInstant ? glm::vec3(0.0f) : (feet - walker.feet) / deltaTime;
  PutFeet(walker, feet);
  DriveBody(walker, glm::vec2(0.0f));
  if (walker.character != nullptr) walker.character->velocity = glm::vec3(0.0f);
  if (walker.dynamicBody != nullptr) walker.dynamicBody->linearVelocity = glm::vec3(0.0f);
}

void TakeStep(const Walker& walker, const glm::vec2& velocity, float deltaTime) {
  const glm::vec3 step = Raised(velocity * deltaTime);
  glm::vec3 feet = walker.feet + step;
  if (walker.place) {
    // One that is beside the mesh walks onto it, and does not jump there.
    const glm::vec3 reached = walker.place.mesh->Slide(walker.place, walker.place.point + step);
    feet = Raised(Flat(walker.feet) + Limited(Flat(reached - walker.feet), walker.topSpeed * deltaTime),
                  reached.y);
  }
  const glm::vec2 walked = Flat(feet - walker.feet) / deltaTime;
  walker.movement->velocity = Raised(walked);
  if (!DriveBody(walker, walked)) PutFeet(walker, feet);
}

/// It writes only the walker's own components, so any thread may do it.
void Advance(const WalkTick& tick, const Crowd& crowd, Walker& walker) {
  const MovementComponent& movement = *walker.movement;
  const CrowdWish wish = Steer(walker, tick.deltaTime);
  if (IsOnLink(movement.route)) {
    TakeLink(walker, tick.deltaTime);
  } else {
    const CrowdStep step = crowd.Avoid(MakeDisc(walker, true), wish);
    walker.movement->route.isJostled |= step.isJostled;
    TakeStep(walker, step.velocity, tick.deltaTime);
  }
  if (glm::length(Flat(movement.velocity)) > std::min(kLeastSpeedToFace, 0.5f * walker.topSpeed)) {
    TurnTo(walker, YawOf(Flat(movement.velocity)), tick.deltaTime);
  } else if (walker.goal.yaw) {
    TurnTo(walker, *walker.goal.yaw, tick.deltaTime);
  }
  walker.isInVain = walker.goal.mustBeReachable &&
                    movement.route.path.status == NavPath::Status::Unreachable &&
                    movement.route.goal == walker.goal.point;
}

TUMBLER_INLINE void ExpectWalkers(std::span<const Walker> walkers, std::size_t present) {
  if (present + 4 >= walkers.size()) return;
  const Walker& further = walkers[present + 4];
  ExpectObjects(further.movement, further.pose);
  if (further.agent != nullptr) ExpectObjects(further.agent);
  const Walker& nearer = walkers[present + 2];
  ExpectListsOf(*nearer.movement);
  if (nearer.agent != nullptr) ExpectList(nearer.agent->waypoints);
}

template <class Visit>
void ForEachWalker(std::span<Walker> walkers, const Visit& visit) {
  for (std::size_t i = 0; i < walkers.size(); ++i) {
    ExpectWalkers(walkers, i);
    visit(walkers[i]);
  }
}

/// Characters that something else drives, such as the player, are in the way too.
void AddBystanders(const World& world, Crowd& crowd) {
  world.GetEntitiesWith<CharacterControllerComponent, Transform>().Without<MovementComponent>().each(
      [&](EntityID entity, const CharacterControllerComponent& character, const Transform& pose) {
        const glm::vec3 velocity = Raised(character.moveSpeed * Limited(Flat(character.moveInput), 1.0f));
        if (IsInPlay(world, entity) && IsUsable(pose.position) && IsUsable(velocity) &&
            character.radius <= kWidestWalker)
          crowd.Add({Flat(pose.position), Flat(velocity), character.radius, pose.position.y, entity, false});
      });
}

}  // namespace

void FollowOrigin(const World& world, EntityID entity, MovementComponent& walker) {
  const std::optional<glm::dvec3> shift = TakeShift(world, entity, walker.origin);
  if (!shift) return;
  for (std::optional<Movement>& movement : walker.slots) {
    if (!movement) continue;
    ShiftPoint(movement->point, *shift);
    for (glm::vec3& point : movement->points) ShiftPoint(point, *shift);
    if (movement->stop) ShiftPoint(*movement->stop, *shift);
    // A movement that has no use for its point must not have that wander out of range.
    if (!IsUsable(movement->point) && movement->type != Movement::Type::Point) movement->point = {};
  }
  if (walker.home) ShiftPoint(*walker.home, *shift);
  for (NavPath::Corner& corner : walker.route.path.corners) ShiftPoint(corner.position, *shift);
  ShiftPoint(walker.route.goal, *shift);
  ShiftPoint(walker.route.checkpoint, *shift);
}

/// In order of place, so that neighbours find their part of the mesh in the caches. No result depends on it.
void Walkers::List(World& world) {
  constexpr float kSquare = 16.0f;
  constexpr std::size_t kSide = 32;
  const auto getSquare = [](const Transform& pose) -> std::size_t {
    if (!IsUsable(pose.position)) return 0;
    const glm::ivec2 square = glm::floor(Flat(pose.position) / kSquare);
    return static_cast<std::size_t>(square.y) % kSide * kSide + static_cast<std::size_t>(square.x) % kSide;
  };
  std::array<std::uint32_t, kSide * kSide> ends{};
  world.GetEntitiesWith<MovementComponent, Transform>().each(
      [&](const MovementComponent&, const Transform& pose) { ++ends[getSquare(pose)]; });
  std::partial_sum(ends.begin(), ends.end(), ends.begin());
  m_walkers.resize(ends.back());
  world
      .GetEntitiesWith<MovementComponent, Transform, Optional<CharacterControllerComponent>,
                       Optional<RigidBodyComponent>, Optional<AIComponent>>()
      .each([&](EntityID entity, MovementComponent& movement, Transform& pose,
                CharacterControllerComponent* character, RigidBodyComponent* body, AIComponent* agent) {
        const bool isDynamic = character == nullptr && body != nullptr && body->type == BodyType::Dynamic;
        m_walkers[--ends[getSquare(pose)]] = {entity, &movement, &pose, character, isDynamic ? body : nullptr,
                                              agent};
      });
}

void Walkers::Report(World& world, std::span<Findings> parts, ErrorLog& errors) {
  m_endings.clear();
  m_endings.reserve(m_walkers.size());
  for (Findings& found : parts) {
    errors.Add(found.errors);
    m_endings.insert(m_endings.end(), found.endings.begin(), found.endings.end());
  }
  std::ranges::sort(m_endings, {}, &MovementEnded::entity);
  for (const MovementEnded& ending : m_endings) world.Send(ending);
}

void Walkers::Update(World& world, float deltaTime, const AISettings& settings, ErrorLog& errors,
                     IExecutor* executor) {
  constexpr std::size_t kFewestWalkersAPart = 64;
  Navigator& navigator = GetNavigator(world);
  const WalkTick tick{world, navigator, DigestWalkableSpace(world, navigator, errors), deltaTime,
                      IsGameplayPaused(world)};
  List(world);
  const Parts parts(executor, m_walkers.size(), kFewestWalkersAPart);
  m_findings.resize(std::max(m_findings.size(), parts.GetCount()));
  parts.Run([&](std::size_t part, std::size_t begin, std::size_t end) {
    Findings& found = m_findings[part];
    found.errors.Begin();
    found.endings.clear();
    found.endings.reserve(end - begin);
    ForEachWalker(std::span(m_walkers).subspan(begin, end - begin),
                  [&](Walker& walker) { GetReady(tick, walker, found.errors, found.endings); });
  });
  Report(world, std::span(m_findings).first(parts.GetCount()), errors);

  m_planners.Clear();
  m_crowd.Clear();
  for (std::size_t i = 0; i < m_walkers.size(); ++i) {
    const Walker& walker = m_walkers[i];
    if (walker.disc) m_crowd.Add(*walker.disc);
    if (walker.needsPlan) m_planners.Add(i, walker.entity, walker.movement->route.ticksWaited++);
  }
  const std::size_t budget = navigator.IsOpenGround() ? m_walkers.size() : settings.maxPathsPerTick;
  for (const TurnQueue::Claim& claim : m_planners.Grant(budget))
    PlanRoute(world, navigator, m_walkers[claim.index], tick.meshDigest);

  if (std::ranges::any_of(m_walkers, &Walker::walks)) {
    AddBystanders(world, m_crowd);
    m_crowd.Sort();
  }
  parts.Run([&](std::size_t, std::size_t begin, std::size_t end) {
    ForEachWalker(std::span(m_walkers).subspan(begin, end - begin), [&](Walker& walker) {
      if (walker.walks) return Advance(tick, m_crowd, walker);
      if (walker.goal.yaw && !walker.goal.point) TurnTo(walker, *walker.goal.yaw, deltaTime);
    });
  });
  for (const Walker& walker : m_walkers) {
    if (walker.isInVain)
      errors.Add(world, walker.entity, "its goal cannot be reached, so it goes as near as it can");
  }
}

}  // namespace tumbler::detail::ai

namespace tumbler {

void MovementSystem::Start(World& world, EntityID entity, MovementSlot slot, Movement movement) {
  detail::ErrorLog errors{"AI", detail::ErrorLog::Repeat::Never};
  if (!errors.Try(world, entity, [&] {
        detail::ai::CheckEnum(slot, MovementSlot::Controlled, "the slot");
        detail::ai::CheckMovement(movement);
        for (const glm::vec3& point : movement.points) detail::ai::CheckPoint(point, "a waypoint");
      }))
    detail::Fail({"MovementSystem::Start: ", errors.GetErrors().front().message});
  auto& walker = detail::GetOrAdd<MovementComponent>(world, entity);
  detail::ai::FollowOrigin(world, entity, walker);
  walker[slot] = std::move(movement);
}

bool MovementSystem::Stop(World& world, EntityID entity, MovementSlot slot) {
  detail::ai::CheckEnum(slot, MovementSlot::Controlled, "MovementSystem::Stop: the slot");
  auto* walker = world.TryGetComponent<MovementComponent>(entity);
  return walker != nullptr && std::exchange((*walker)[slot], std::nullopt).has_value();
}

std::optional<MovementSlot> MovementSystem::GetTopSlot(const MovementComponent& walker) {
  for (std::size_t slot = walker.slots.size(); slot-- > 0;) {
    if (walker.slots[slot]) return static_cast<MovementSlot>(slot);
  }
  return std::nullopt;
}

}  // namespace tumbler
