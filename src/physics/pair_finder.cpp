#include "pair_finder.hpp"

#include <Jolt/Physics/Body/BodyPair.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhase.h>

namespace tumbler::detail {

// Jolt has no way to be given a broad phase, so this names the private member that points to its own, as an
// explicit instantiation may. With a version that it has not been checked in, the trees find all pairs.
#if JPH_VERSION_MAJOR == 5 && JPH_VERSION_MINOR == 5
namespace {

// The trees are as quick with fewer awake than this, with more bodies to copy, or with more to try.
constexpr JPH::uint32 kFewestAwake = 512;
constexpr std::size_t kMostBodiesForOneAwake = 2;
constexpr std::size_t kMostTriedOnAverage = 24;
constexpr std::size_t kMostTried = 96;
/// After a grid was built and found too crowded.
constexpr int kStepsToRest = 120;

JPH::BroadPhase*& GetBroadPhase(JPH::PhysicsSystem& system);

template <auto Member>
struct BroadPhaseAccess {
  friend JPH::BroadPhase*& GetBroadPhase(JPH::PhysicsSystem& system) { return system.*Member; }
};
template struct BroadPhaseAccess<&JPH::PhysicsSystem::mBroadPhase>;

}  // namespace

/// Takes the place of the system's broad phase while it lives, and passes on all but the search for pairs.
class PairFinder::StandIn final : public JPH::BroadPhase {
 public:
  using Trees = const JPH::BroadPhaseLayerFilter&;
  using Layers = const JPH::ObjectLayerFilter&;

  StandIn(JPH::PhysicsSystem& system, const BoundsGrid& grid)
      : m_system(system), m_trees(*std::exchange(GetBroadPhase(system), this)), m_grid(grid) {}
  ~StandIn() override { GetBroadPhase(m_system) = &m_trees; }

  void FindCollidingPairs(JPH::BodyID* awake, int count, float reach,
                          const JPH::ObjectVsBroadPhaseLayerFilter& trees,
                          const JPH::ObjectLayerPairFilter& layers,
                          JPH::BodyPairCollector& pairs) const override {
    int refused = 0;
    for (const JPH::BodyID id : std::span(awake, static_cast<std::size_t>(count))) {
      if (!FindPairsOf(id, reach, layers, pairs)) awake[refused++] = id;
    }
    if (refused != 0) m_trees.FindCollidingPairs(awake, refused, reach, trees, layers, pairs);
  }

  void Optimize() override { m_trees.Optimize(); }
  void FrameSync() override { m_trees.FrameSync(); }
  void LockModifications() override { m_trees.LockModifications(); }
  UpdateState UpdatePrepare() override { return m_trees.UpdatePrepare(); }
  void UpdateFinalize(const UpdateState& state) override { m_trees.UpdateFinalize(state); }
  void UnlockModifications() override { m_trees.UnlockModifications(); }
  AddState AddBodiesPrepare(JPH::BodyID* ids, int count) override {
    return m_trees.AddBodiesPrepare(ids, count);
  }
  void AddBodiesFinalize(JPH::BodyID* ids, int count, AddState state) override {
    m_trees.AddBodiesFinalize(ids, count, state);
  }
  void AddBodiesAbort(JPH::BodyID* ids, int count, AddState state) override {
    m_trees.AddBodiesAbort(ids, count, state);
  }
  void RemoveBodies(JPH::BodyID* ids, int count) override { m_trees.RemoveBodies(ids, count); }
  void NotifyBodiesAABBChanged(JPH::BodyID* ids, int count, bool takesLock) override {
    m_trees.NotifyBodiesAABBChanged(ids, count, takesLock);
  }
  void NotifyBodiesLayerChanged(JPH::BodyID* ids, int count) override {
    m_trees.NotifyBodiesLayerChanged(ids, count);
  }
  void CastRay(const JPH::RayCast& ray, JPH::RayCastBodyCollector& hits, Trees trees,
               Layers layers) const override {
    m_trees.CastRay(ray, hits, trees, layers);
  }
  void CollideAABox(const JPH::AABox& box, JPH::CollideShapeBodyCollector& hits, Trees trees,
                    Layers layers) const override {
    m_trees.CollideAABox(box, hits, trees, layers);
  }
  void CollideSphere(JPH::Vec3Arg center, float radius, JPH::CollideShapeBodyCollector& hits, Trees trees,
                     Layers layers) const override {
    m_trees.CollideSphere(center, radius, hits, trees, layers);
  }
  void CollidePoint(JPH::Vec3Arg point, JPH::CollideShapeBodyCollector& hits, Trees trees,
                    Layers layers) const override {
    m_trees.CollidePoint(point, hits, trees, layers);
  }
  void CollideOrientedBox(const JPH::OrientedBox& box, JPH::CollideShapeBodyCollector& hits, Trees trees,
                          Layers layers) const override {
    m_trees.CollideOrientedBox(box, hits, trees, layers);
  }
  void CastAABox(const JPH::AABoxCast& box, JPH::CastShapeBodyCollector& hits, Trees trees,
                 Layers layers) const override {
    m_trees.CastAABox(box, hits, trees, layers);
  }
  void CastAABoxNoLock(const JPH::AABoxCast& box, JPH::CastShapeBodyCollector& hits, Trees trees,
                       Layers layers) const override {
    m_trees.CastAABoxNoLock(box, hits, trees, layers);
  }
  [[nodiscard]] JPH::AABox GetBounds() const override { return m_trees.GetBounds(); }

 private:
  /// False, with none reported, if the body is too large or in too dense a crowd.
  bool FindPairsOf(JPH::BodyID id, float reach, const JPH::ObjectLayerPairFilter& layers,
                   JPH::BodyPairCollector& pairs) const {
    const JPH::BodyLockInterface& bodies = m_system.GetBodyLockInterfaceNoLock();
    const JPH::Body& body = *bodies.TryGetBody(id);
    JPH::AABox box = body.GetWorldSpaceBounds();
    box.ExpandBy(JPH::Vec3::sReplicate(reach));
    std::array<const BoundsGrid::Entry*, kMostTried> room;
    const auto found = m_grid.Find(box, room);
    if (!found) return false;
    for (const BoundsGrid::Entry* entry : *found) {
      if (entry->body == id ||
          !layers.ShouldCollide(body.GetObjectLayer(), static_cast<JPH::ObjectLayer>(entry->layer)))
        continue;
      if (JPH::Body::sFindCollidingPairsCanCollide(body, *bodies.TryGetBody(entry->body)))
        pairs.AddHit({id, entry->body});
    }
    return true;
  }

  JPH::PhysicsSystem& m_system;
  JPH::BroadPhase& m_trees;
  const BoundsGrid& m_grid;
};

bool PairFinder::Prepare(const JPH::PhysicsSystem& system, std::span<const BodyRecord> records) {
  const JPH::uint32 awake = system.GetNumActiveBodies(JPH::EBodyType::RigidBody);
  if (!m_isEnabled || awake < kFewestAwake || records.size() > kMostBodiesForOneAwake * awake) return false;
  if (m_stepsToRest > 0) {
    --m_stepsToRest;
    return false;
  }
  m_grid.Build(records);
  if (m_grid.EstimateTries() > kMostTriedOnAverage) m_stepsToRest = kStepsToRest;
  return m_stepsToRest == 0;
}

void PairFinder::Run(JPH::PhysicsSystem& system, std::span<const BodyRecord> records,
                     FunctionRef<void()> step) {
  if (!Prepare(system, records)) return step();
  const StandIn standIn(system, m_grid);
  step();
}
#else
void PairFinder::Run(JPH::PhysicsSystem& /*system*/, std::span<const BodyRecord> /*records*/,
                     FunctionRef<void()> step) {
  step();
}
#endif

}  // namespace tumbler::detail
