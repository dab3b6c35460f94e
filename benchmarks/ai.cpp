// Agents that each walk to and fro between two places in a hall of pillars.

#include <recastnavigation/DetourCrowd.h>

#include <cmath>
#include <stdexcept>

#include <tumbler/ai.hpp>
#include <tumbler/game/game.hpp>

#include "ai/navigator.hpp"
#include "harness.hpp"

namespace bench {
namespace {

using namespace tumbler;

constexpr float kSquareMetresAnAgent = 16;
constexpr float kPillarSpacing = 10;
constexpr float kLongestWalk = 30;
constexpr float kWalkingSpeed = 3.5f;
constexpr float kWaypointReach = 0.3f;
constexpr int kTicksToSpreadOut = 240;
/// Enough that every run has its share of agents turning round and planning.
constexpr std::size_t kTicksARun = 20;

struct PillarHall {
  explicit PillarHall(std::size_t agents) {
    game.SetThreadCount(1);
    const float half = 0.5f * std::sqrt(kSquareMetresAnAgent * static_cast<float>(agents));
    world.Spawn(Transform{{0, -0.5f, 0}}, ColliderComponent{.dimensions = {2 * half, 1, 2 * half}});
    const int pillars = static_cast<int>(half / kPillarSpacing);
    for (int x = -pillars; x <= pillars; ++x) {
      for (int z = -pillars; z <= pillars; ++z)
        world.Spawn(Transform{kPillarSpacing * glm::vec3(x, 0, z)},
                    ColliderComponent{.dimensions = {2, 6, 2}});
    }
    region = world.Spawn(Transform{}, NavRegionComponent{.extents = {half, 2, half}});
    Navigation::Bake(world);

    Random random{1};
    while (walks.size() < agents) {
      const glm::vec3 start(random.Range(-half, half), 0, random.Range(-half, half));
      const glm::vec3 way = Transform{.rotation = {0, random.Range(0, 360), 0}}.GetForward();
      const auto from = Navigation::FindNearestPoint(world, start);
      const auto to = Navigation::FindNearestPoint(world, start + random.Range(0.3f, 1) * kLongestWalk * way);
      if (from && to) walks.push_back({*to, *from});
    }
  }

  Game game;
  World& world = game.GetWorld();
  EntityID region;
  std::vector<std::vector<glm::vec3>> walks;  ///< Each agent starts at its last.
};

struct WalkingTrial : Trial, PillarHall {
  using PillarHall::PillarHall;

  virtual void Step() = 0;
  virtual float SumSpeeds() = 0;

  void SpreadOut() {
    for (int tick = 0; tick < kTicksToSpreadOut; ++tick) Step();
  }

  std::size_t Run() override {
    for (std::size_t tick = 0; tick < kTicksARun; ++tick) Step();
    return kTicksARun * walks.size();
  }

  /// No two crowds end in the same places, so this only makes sure that each was really walking.
  std::uint64_t Checksum() override {
    if (SumSpeeds() < 0.75f * kWalkingSpeed * static_cast<float>(walks.size()))
      throw std::runtime_error("the agents are hardly walking");
    return 0;
  }
};

/// Whole ticks of a Game, so besides walking each agent looks about and runs the default tree.
template <std::size_t Divisor>
struct Patrollers : WalkingTrial {
  explicit Patrollers(const Population& population) : WalkingTrial(population.size / Divisor) {
    // The budgets grow with the crowd, or a large one would be cheap by standing still.
    const auto thousands = static_cast<std::uint32_t>(walks.size() / 1000);
    world.SetResource(
        AISettings{thousands * AISettings().maxLooksPerTick, thousands * AISettings().maxPathsPerTick});
    for (const std::vector<glm::vec3>& walk : walks)
      world.Spawn(Transform{walk.back()}, AIComponent{.moveSpeed = kWalkingSpeed, .waypoints = walk});
    SpreadOut();
  }

  void Step() override { game.Tick(); }

  float SumSpeeds() override {
    float sum = 0;
    world.GetEntitiesWith<MovementComponent>().each(
        [&sum](const MovementComponent& walker) { sum += glm::length(walker.velocity); });
    return sum;
  }
};

/// On the very same mesh, with its default avoidance of as many neighbours as far off, and no other option.
struct DetourCrowd : WalkingTrial {
  explicit DetourCrowd(const Population& population) : WalkingTrial(population.size), next(walks.size()) {
    const MovementComponent ours;
    dtCrowdAgentParams params{};
    params.radius = ours.radius;
    params.height = NavRegionComponent().agentHeight;
    params.maxAcceleration = ours.acceleration;
    params.maxSpeed = kWalkingSpeed;
    params.collisionQueryRange = 12 * ours.radius;
    params.updateFlags = DT_CROWD_OBSTACLE_AVOIDANCE;
    crowd.init(static_cast<int>(walks.size()), ours.radius,
               tumbler::detail::ai::GetNavigator(world).FindMesh(region)->GetDetourMesh());
    for (std::size_t i = 0; i < walks.size(); ++i) {
      crowd.addAgent(&walks[i].back().x, &params);
      Send(i);
    }
    SpreadOut();
  }

  void Send(std::size_t agent) {
    dtPolyRef polygon = 0;
    glm::vec3 point(0);
    crowd.getNavMeshQuery()->findNearestPoly(&walks[agent][next[agent]].x, crowd.getQueryHalfExtents(),
                                             crowd.getFilter(0), &polygon, &point.x);
    crowd.requestMoveTarget(static_cast<int>(agent), polygon, &point.x);
  }

  void Step() override {
    crowd.update(static_cast<float>(game.GetStep()), nullptr);
    for (std::size_t i = 0; i < walks.size(); ++i) {
      const float* at = crowd.getAgent(static_cast<int>(i))->npos;
      if (glm::distance({at[0], at[1], at[2]}, walks[i][next[i]]) > kWaypointReach) continue;
      next[i] = 1 - next[i];
      Send(i);
    }
  }

  float SumSpeeds() override {
    float sum = 0;
    for (int i = 0; i < crowd.getAgentCount(); ++i)
      sum += std::hypot(crowd.getAgent(i)->vel[0], crowd.getAgent(i)->vel[2]);
    return sum;
  }

  dtCrowd crowd;
  std::vector<std::size_t> next;
};

}  // namespace

void EnterAI(Suite& suite) {
  suite.Time<Patrollers<1>>("ai-crowd", "world");
  suite.Time<DetourCrowd>("ai-crowd", "detour-crowd");
  suite.Time<Patrollers<1>>("ai-growth", "world");
  suite.Time<Patrollers<10>>("ai-growth", "one-tenth");
}

}  // namespace bench
