#include <tumbler/scene/spline_follower.hpp>

#include <algorithm>
#include <cmath>

#include "spline_cache.hpp"

namespace tumbler {
namespace {

double Wrap(double value, double period) {
  if (value >= 0.0 && value < period) return value;
  const double rest = std::fmod(value, period);
  return rest < 0.0 ? rest + period : rest;
}

/// Moves a follower on by `seconds` and returns its distance before rounding.
double Advance(SplineFollowerComponent& follower, double length, double seconds) {
  const double travel = follower.speed * seconds * (follower.reversed ? -1.0 : 1.0);
  double distance = static_cast<double>(follower.distance) + follower.remainder;
  if (std::isfinite(travel)) distance += travel;

  if (length == 0.0 || !std::isfinite(distance)) {
    distance = 0.0;
  } else if (follower.loopMode == LoopMode::Once) {
    distance = std::clamp(distance, 0.0, length);
  } else if (follower.loopMode == LoopMode::Loop) {
    distance = Wrap(distance, length);
  } else {
    // Out and back is a loop of twice the length, whose second half is the path in a mirror.
    distance = Wrap(distance, 2.0 * length);
    if (distance > length) {
      distance = 2.0 * length - distance;
      follower.reversed = !follower.reversed;
    }
  }
  follower.distance = static_cast<float>(distance);
  follower.remainder = static_cast<float>(distance - follower.distance);
  return distance;
}

}  // namespace

void detail::FollowSpline::operator()(SplineFollowerComponent& follower, Transform& pose,
                                      const ActiveComponent* active, Lookup<const SplineComponent> splines,
                                      DeltaTime deltaTime) const {
  // Asking through Lookup also tells the scheduler that the cache depends on SplineComponent.
  const SplineComponent* spline = splines.TryGet(follower.splineEntity);
  if (!IsActive(active) || spline == nullptr || spline->points.empty()) return;

  const SplineCache::Entry& entry = cache->Get(follower.splineEntity);
  const SplinePath::Sample sample =
      entry.path.GetSample(Advance(follower, entry.path.GetLength(), deltaTime));
  pose.position = entry.frame.GetPose().position + entry.frame.GetAxes() * sample.position;
  if (follower.orientToPath) {
    const bool backwards = (follower.speed < 0.0f) != follower.reversed;
    pose.SetForward(entry.frame.GetAxes() * (backwards ? -sample.direction : sample.direction));
  }
}

SplineFollowerSystem::SplineFollowerSystem()
    : SplineFollowerSystem(std::make_shared<detail::SplineCache>()) {}

SplineFollowerSystem::SplineFollowerSystem(const std::shared_ptr<detail::SplineCache>& cache)
    : ParallelSystem("SplineFollowerSystem", {cache}), m_cache(cache) {}

void SplineFollowerSystem::Prepare(World& world) {
  ParallelSystem::Prepare(world);
  world.GetEntitiesWith<const SplineFollowerComponent>().Without<Transform>().each(
      [&](EntityID entity, const SplineFollowerComponent& /*follower*/) {
        world.AddComponent<Transform>(entity);
      });
}

void SplineFollowerSystem::Update(World& world, float deltaTime) {
  m_cache->Refresh(world);
  ParallelSystem::Update(world, deltaTime);
}

std::size_t SplineFollowerSystem::Begin(World& world, float deltaTime, std::size_t limit) {
  m_cache->Refresh(world);
  return ParallelSystem::Begin(world, deltaTime, limit);
}

}  // namespace tumbler
