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
  World& world;
  Navigator& navigator;
  std::uint64_t meshDigest;
  float deltaTime;
  std::vector<MovementEnded>& endings;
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
void Decide(const WalkTick& tick, Walker& walker) {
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
      tick.endings.push_back({walker.entity, *slot, movement[*slot]->type, *end});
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
    if (walker.goal.yaw) TurnTo(walker, *walker.goal.yaw, tick.deltaTime);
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
  if (present + 2 >= walkers.size()) return;
  ExpectObjects(walkers[present + 2].movement, walkers[present + 2].pose);
  if (walkers[present + 2].agent != nullptr) ExpectObjects(walkers[present + 2].agent);
  ExpectListsOf(*walkers[present + 1].movement);
  if (walkers[present + 1].agent != nullptr) ExpectList(walkers[present + 1].agent->waypoints);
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

/// Neighbours then find their part of the mesh in the caches. No result depends on the order.
void Walkers::OrderByPlace() {
  constexpr float kSquare = 16.0f;
  constexpr std::size_t kSide = 32;
  const auto getSquare = [](const Walker& walker) -> std::size_t {
    if (!IsUsable(walker.pose->position)) return 0;
    const glm::ivec2 square = glm::floor(Flat(walker.pose->position) / kSquare);
    return static_cast<std::size_t>(square.y) % kSide * kSide + static_cast<std::size_t>(square.x) % kSide;
  };
  std::array<std::uint32_t, kSide * kSide> ends{};
  for (const Walker& walker : m_listed) ++ends[getSquare(walker)];
  std::partial_sum(ends.begin(), ends.end(), ends.begin());
  m_everyone.resize(m_listed.size());
  for (const Walker& walker : m_listed) m_everyone[--ends[getSquare(walker)]] = walker;
}

void Walkers::Update(World& world, float deltaTime, const AISettings& settings, ErrorLog& errors,
                     IExecutor* executor) {
  Navigator& navigator = GetNavigator(world);
  const WalkTick tick{world, navigator, DigestWalkableSpace(world, navigator, errors), deltaTime, m_endings};
  m_listed.clear();
  m_endings.clear();
  m_walkers.clear();
  m_planners.Clear();
  m_crowd.Clear();

  world
      .GetEntitiesWith<MovementComponent, Transform, Optional<CharacterControllerComponent>,
                       Optional<RigidBodyComponent>, Optional<AIComponent>>()
      .each([&](EntityID entity, MovementComponent& movement, Transform& pose,
                CharacterControllerComponent* character, RigidBodyComponent* body, AIComponent* agent) {
        const bool isDynamic = character == nullptr && body != nullptr && body->type == BodyType::Dynamic;
        m_listed.push_back({entity, &movement, &pose, character, isDynamic ? body : nullptr, agent});
      });
  OrderByPlace();
  m_endings.reserve(m_listed.capacity());
  m_walkers.reserve(m_listed.capacity());
  const bool isPaused = IsGameplayPaused(world);
  for (std::size_t i = 0; i < m_everyone.size(); ++i) {
    ExpectWalkers(m_everyone, i);
    Walker& walker = m_everyone[i];
    const EntityID entity = walker.entity;
    MovementComponent& movement = *walker.movement;
    FollowOrigin(world, entity, movement);
    const bool isLiving = IsLiving(world, entity);
    if (!isLiving) ForgetRoute(movement.route);
    if (!isLiving || isPaused || !IsActive(world, entity)) {
      Halt(walker);
      continue;
    }
    walker.feet = GetStance(world, entity, *walker.pose).feet;
    bool isSound = false;
    bool walks = false;
    errors.Try(world, entity, [&] {
      CheckWalker(walker);
      isSound = true;
      Decide(tick, walker);
      walks = SetOut(tick, walker);
    });
    if (!walks) Halt(walker);
    if (isSound) m_crowd.Add(MakeDisc(walker, walks && !IsOnLink(movement.route)));
    if (!walks) continue;

    const bool plans = !IsOnLink(movement.route) && NeedsPlan(walker, tick.meshDigest);
    if (plans) m_planners.Add(m_walkers.size(), entity, movement.route.ticksWaited++);
    m_walkers.push_back(walker);
  }
  std::ranges::sort(m_endings, {}, &MovementEnded::entity);
  for (const MovementEnded& ending : m_endings) world.Send(ending);
  if (m_walkers.empty()) return;

  const std::size_t budget = navigator.IsOpenGround() ? m_walkers.size() : settings.maxPathsPerTick;
  for (const TurnQueue::Claim& claim : m_planners.Grant(budget))
    PlanRoute(world, navigator, m_walkers[claim.index], tick.meshDigest);

  AddBystanders(world, m_crowd);
  m_crowd.Sort();
  constexpr std::size_t kFewestWalkersAPart = 64;
  Parts(executor, m_walkers.size(), kFewestWalkersAPart)
      .Run([&](std::size_t, std::size_t begin, std::size_t end) {
        const std::span<Walker> part = std::span(m_walkers).subspan(begin, end - begin);
        for (std::size_t i = 0; i < part.size(); ++i) {
          ExpectWalkers(part, i);
          Advance(tick, m_crowd, part[i]);
        }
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
