#pragma once

#include <cstddef>
#include <memory>

#include <tumbler/ecs.hpp>
#include <tumbler/scene/active.hpp>
#include <tumbler/scene/loop_mode.hpp>
#include <tumbler/scene/spline.hpp>
#include <tumbler/scene/transform.hpp>

namespace tumbler {

/// Carries an entity's Transform along a spline at an even speed. It waits where it is while the spline is
/// dead or has no points.
struct SplineFollowerComponent {
  EntityID splineEntity{};
  float speed = 1.0f;  ///< Metres a second along the curve. Negative goes the other way.
  LoopMode loopMode = LoopMode::Once;
  bool orientToPath = true;  ///< Faces the way it is going, with no roll.

  float distance = 0.0f;   ///< Metres along the curve from its first point.
  bool reversed = false;   ///< Flips the sign of `speed`. PingPong toggles it at each end.
  float remainder = 0.0f;  ///< What rounding left out of `distance`, so that slow steps still add up.
};

namespace detail {

class SplineCache;

/// One follower's tick.
struct FollowSpline {
  void operator()(SplineFollowerComponent& follower, Transform& pose, const ActiveComponent* active,
                  Lookup<const SplineComponent> splines, DeltaTime deltaTime) const;

  std::shared_ptr<SplineCache> cache;
};

}  // namespace detail

/// Moves followers, on all the executor's threads. Each spline is taken as it stands when the system starts.
class SplineFollowerSystem final : public ParallelSystem<detail::FollowSpline> {
 public:
  SplineFollowerSystem();

  /// Gives a Transform to each follower that lacks one.
  void Prepare(World& world) override;
  void Update(World& world, float deltaTime) override;
  std::size_t Begin(World& world, float deltaTime, std::size_t limit) override;

 private:
  explicit SplineFollowerSystem(const std::shared_ptr<detail::SplineCache>& cache);

  std::shared_ptr<detail::SplineCache> m_cache;
};

}  // namespace tumbler
