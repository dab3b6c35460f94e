#include "engine.hpp"

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Collision/BroadPhase/ObjectVsBroadPhaseLayerFilterTable.h>
#include <Jolt/RegisterTypes.h>

#include <array>
#include <span>

namespace tumbler::detail {
namespace {

constexpr JPH::uint kLayerCount = 5;
constexpr JPH::uint kTreeCount = 3;
constexpr auto kContactState = JPH::EStateRecorderState::Global | JPH::EStateRecorderState::Contacts;

constexpr std::pair<Layer, Layer> kPairsThatMeet[] = {
    {Layer::Moving, Layer::Static},        {Layer::Moving, Layer::Moving},
    {Layer::Moving, Layer::StaticTrigger}, {Layer::Moving, Layer::MovingTrigger},
    {Layer::Cloth, Layer::Static},         {Layer::Cloth, Layer::Moving}};

/// What moves is kept apart from what does not, so that the static tree is seldom rebuilt.
constexpr std::pair<Layer, JPH::uint8> kTreeOfLayer[] = {{Layer::Static, 0},
                                                         {Layer::Moving, 1},
                                                         {Layer::Cloth, 1},
                                                         {Layer::StaticTrigger, 2},
                                                         {Layer::MovingTrigger, 2}};

JPH::ObjectLayer NumberOf(Layer layer) { return static_cast<JPH::ObjectLayer>(layer); }

class BoundsCollector final : public JPH::CollideShapeBodyCollector {
 public:
  BoundsCollector(const JPH::PhysicsSystem& system, const JPH::AABox& box,
                  FunctionRef<void(JPH::Body&)> visit)
      : m_box(box), m_system(system), m_visit(visit) {}

  void AddHit(const JPH::BodyID& id) override {
    m_found[m_count++] = id;
    if (m_count == kBatch) Flush();
  }

  /// The bodies are far apart in memory, so all are asked for before any is waited for.
  void Flush() {
    const JPH::BodyLockInterface& table = m_system.GetBodyLockInterfaceNoLock();
    std::array<JPH::Body*, kBatch> bodies;
    for (std::size_t i = 0; i < m_count; ++i) Prefetch(bodies[i] = table.TryGetBody(m_found[i]), 1);
    for (JPH::Body* body : std::span(bodies).first(std::exchange(m_count, 0))) {
      if (body != nullptr && body->GetWorldSpaceBounds().Overlaps(m_box)) m_visit(*body);
    }
  }

 private:
  static constexpr std::size_t kBatch = 64;

  std::array<JPH::BodyID, kBatch> m_found;
  std::size_t m_count = 0;
  JPH::AABox m_box;
  const JPH::PhysicsSystem& m_system;
  FunctionRef<void(JPH::Body&)> m_visit;
};

/// Sets up the process-wide tables that Jolt needs, unless the program already has.
void StartJolt() {
  [[maybe_unused]] static const bool isStarted = [] {
    if (JPH::Factory::sInstance != nullptr) return true;
    if (JPH::Allocate == nullptr) JPH::RegisterDefaultAllocator();
    JPH::Factory::sInstance = new JPH::Factory();
    JPH::RegisterTypes();
    return true;
  }();
}

}  // namespace

Engine::Engine(const PhysicsLimits& limits) : m_limits(limits) {
  StartJolt();
  m_pairs = std::make_unique<JPH::ObjectLayerPairFilterTable>(kLayerCount);
  for (const auto& [a, b] : kPairsThatMeet) m_pairs->EnableCollision(NumberOf(a), NumberOf(b));
  m_trees = std::make_unique<JPH::BroadPhaseLayerInterfaceTable>(kLayerCount, kTreeCount);
  for (const auto& [layer, tree] : kTreeOfLayer)
    m_trees->MapObjectToBroadPhaseLayer(NumberOf(layer), JPH::BroadPhaseLayer(tree));
  m_treeFilter =
      std::make_unique<JPH::ObjectVsBroadPhaseLayerFilterTable>(*m_trees, kTreeCount, *m_pairs, kLayerCount);

  // A step takes under a kilobyte for each contact that there could be, and touches only what it uses.
  const std::size_t scratch = (std::size_t{limits.maxContacts} + limits.maxBodies / 4 + 4096) * 1024;
  m_scratch = std::make_unique<JPH::TempAllocatorImplWithMallocFallback>(
      static_cast<JPH::uint>(std::min<std::size_t>(scratch, INT32_MAX)));
  m_jobs = std::make_unique<JobBridge>();
  m_system = std::make_unique<JPH::PhysicsSystem>();
  // Jolt hands out its caches a few kilobytes at a time to each job, so small ones would fill at once.
  constexpr JPH::uint kFewestPairs = 8192;
  m_system->Init(limits.maxBodies, 0, std::max(2 * limits.maxContacts, kFewestPairs), limits.maxContacts,
                 *m_trees, *m_treeFilter, *m_pairs);
  m_blank = RecordContacts();
}

Engine::~Engine() = default;

bool Engine::Step(float seconds, IExecutor* executor) {
  // Below this, waking another thread costs more than it saves.
  constexpr JPH::uint32 kFewestToShare = 64;
  const bool isWorthSharing = m_system->GetNumActiveBodies(JPH::EBodyType::RigidBody) >= kFewestToShare ||
                              m_system->GetNumActiveBodies(JPH::EBodyType::SoftBody) > 1;
  auto error = JPH::EPhysicsUpdateError::None;
  m_jobs->Run(isWorthSharing ? executor : nullptr,
              [&](JPH::JobSystem& jobs) { error = m_system->Update(seconds, 1, m_scratch.get(), &jobs); });
  return error == JPH::EPhysicsUpdateError::None;
}

void Engine::ForEachBodyIn(const JPH::AABox& box, FunctionRef<void(JPH::Body&)> visit) const {
  BoundsCollector collector(*m_system, box, visit);
  m_system->GetBroadPhaseQuery().CollideAABox(box, collector);
  collector.Flush();
}

std::string_view Engine::RecordContacts() {
  m_recorder.StartWriting();
  m_system->SaveState(m_recorder, kContactState);
  return m_recorder.GetWritten();
}

void Engine::SaveContacts(ByteWriter& out) { out.WriteText(RecordContacts()); }

void Engine::RestoreContacts(std::string_view bytes) {
  m_recorder.StartReading(bytes);
  if (!bytes.starts_with(static_cast<char>(kContactState)) || !m_system->RestoreState(m_recorder) ||
      !m_recorder.HasReadAll())
    Fail({"its contacts are damaged, or more than PhysicsLimits::maxContacts allows"});
}

}  // namespace tumbler::detail
