#include "body_table.hpp"

#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/SoftBody/SoftBodyCreationSettings.h>

#include <algorithm>

#include <tumbler/scene/math.hpp>

namespace tumbler::detail {
namespace {

/// Jolt's own limit of 47 radians a second would make a small ball skid where it should roll.
constexpr float kMaxRadiansPerSecond = 200.0f;

constexpr auto kIndexOfBody = [](const JPH::BodyID& id) { return id.GetIndex(); };

Layer LayerOf(const BodyRecipe& recipe) {
  if (recipe.Has(BodyTrait::Cloth)) return Layer::Cloth;
  if (recipe.Has(BodyTrait::Trigger))
    return recipe.type == BodyType::Static ? Layer::StaticTrigger : Layer::MovingTrigger;
  return recipe.type == BodyType::Static ? Layer::Static : Layer::Moving;
}

JPH::EAllowedDOFs FreedomOf(const BodyRecipe& recipe) {
  using Freedom = JPH::EAllowedDOFs;
  const Freedom all = recipe.Has(BodyTrait::Planar) ? Freedom::Plane2D : Freedom::All;
  const Freedom turns = Freedom::RotationX | Freedom::RotationY | Freedom::RotationZ;
  return recipe.type == BodyType::Dynamic && recipe.Has(BodyTrait::FixedRotation) ? all & ~turns : all;
}

JPH::Body* CreateRigid(JPH::BodyInterface& bodies, JPH::BodyID id, const Blueprint& blueprint,
                       const EnginePose& pose) {
  constexpr JPH::EMotionType kMotions[] = {JPH::EMotionType::Static, JPH::EMotionType::Kinematic,
                                           JPH::EMotionType::Dynamic};
  const BodyRecipe& recipe = blueprint.GetBody();
  JPH::BodyCreationSettings settings(blueprint.shape, pose.position, pose.rotation,
                                     kMotions[static_cast<int>(recipe.type)],
                                     static_cast<JPH::ObjectLayer>(LayerOf(recipe)));
  settings.mAllowedDOFs = FreedomOf(recipe);
  settings.mIsSensor = recipe.Has(BodyTrait::Trigger);
  settings.mAllowSleeping = !recipe.Has(BodyTrait::Sleepless);
  settings.mFriction = recipe.friction;
  settings.mRestitution = recipe.restitution;
  settings.mLinearDamping = recipe.linearDamping;
  settings.mAngularDamping = recipe.angularDamping;
  settings.mMaxAngularVelocity = kMaxRadiansPerSecond;
  settings.mGravityFactor = recipe.gravityScale;
  settings.mOverrideMassProperties = JPH::EOverrideMassProperties::MassAndInertiaProvided;
  settings.mMassPropertiesOverride = blueprint.mass;
  // Or the contacts of several parts would be merged under the name of one.
  settings.mUseManifoldReduction = !blueprint.reportsTouches || blueprint.compound == nullptr;

  // Jolt takes a tiny inertia for none, so such a body is made heavy and then lightened.
  constexpr float kLeastInertia = 1e-4f;
  const float inertia = blueprint.mass.mInertia.GetDiagonal3().ReduceMax();
  const bool isTiny = inertia < kLeastInertia && recipe.type == BodyType::Dynamic;
  if (isTiny) settings.mMassPropertiesOverride.ScaleToMass(recipe.mass / inertia);
  JPH::Body* body = bodies.CreateBodyWithID(id, settings);
  if (isTiny && body != nullptr) body->GetMotionProperties()->ScaleToMass(recipe.mass);
  return body;
}

JPH::Body* CreateCloth(JPH::BodyInterface& bodies, JPH::BodyID id, const Blueprint& blueprint,
                       const EnginePose& pose) {
  JPH::SoftBodyCreationSettings settings(blueprint.cloth.settings, pose.position, pose.rotation,
                                         static_cast<JPH::ObjectLayer>(Layer::Cloth));
  settings.mNumIterations = static_cast<JPH::uint32>(blueprint.recipe.cloth.iterations);
  settings.mVertexRadius = blueprint.recipe.cloth.thickness;
  settings.mLinearDamping = blueprint.GetBody().linearDamping;
  settings.mFriction = blueprint.GetBody().friction;
  return bodies.CreateSoftBodyWithID(id, settings);
}

void Assign(std::vector<std::uint32_t>& table, std::size_t key, std::uint32_t value, std::uint32_t none) {
  if (key >= table.size()) table.resize(key + kPageSlots, none);
  table[key] = value;
}

std::pair<std::uint32_t, std::uint32_t> PairOf(std::uint32_t a, std::uint32_t b) {
  return {std::min(a, b), std::max(a, b)};
}

}  // namespace

EnginePose ToEngine(const Transform& pose, const BodyRecipe& recipe) {
  if (recipe.Has(BodyTrait::Character) || recipe.Has(BodyTrait::Terrain))
    return {ToJolt(pose.position), JPH::Quat::sIdentity()};
  if (!recipe.Has(BodyTrait::Planar)) return {ToJolt(pose.position), ToJolt(pose.GetQuaternion())};
  const SineCosine half = SinCos(0.5f * pose.rotation.z);
  return {{pose.position.x, pose.position.y, 0.0f}, JPH::Quat(0.0f, 0.0f, half.sine, half.cosine)};
}

BodyTable::BodyTable(Engine& engine)
    : m_engine(engine),
      m_filter(MakeGroupFilter(
          [](const void* table, std::uint32_t a, std::uint32_t b) {
            return static_cast<const BodyTable*>(table)->CanCollide(a, b);
          },
          this)) {}

bool BodyTable::HasSleepers() const {
  const JPH::PhysicsSystem& system = m_engine.GetSystem();
  return m_movingCount > system.GetNumActiveBodies(JPH::EBodyType::RigidBody) +
                             system.GetNumActiveBodies(JPH::EBodyType::SoftBody);
}

const BodyRecord* BodyTable::Find(EntityID entity) const {
  const std::uint32_t index = entity.GetSlot() < m_ownBySlot.size() ? m_ownBySlot[entity.GetSlot()] : kNone;
  return index != kNone && m_records[index].entity == entity ? &m_records[index] : nullptr;
}

BodyRecord& BodyTable::Add(EntityID entity, std::shared_ptr<Blueprint> blueprint,
                           std::span<const EntityID> colliders, const EnginePose& pose) {
  auto index = static_cast<std::uint32_t>(m_records.size());
  if (!m_free.empty()) {
    std::ranges::pop_heap(m_free, std::greater());
    index = m_free.back();
    m_free.pop_back();
  }
  // With the id of a body that has just gone, it would inherit that one's cached contacts.
  JPH::BodyID id(index, m_sequence++);
  const auto gone = std::ranges::lower_bound(m_removed, index, std::greater(), kIndexOfBody);
  if (gone != m_removed.end() && *gone == id) id = JPH::BodyID(index, m_sequence++);
  return Create(id, entity, std::move(blueprint), colliders, pose);
}

BodyRecord& BodyTable::Create(JPH::BodyID id, EntityID entity, std::shared_ptr<Blueprint> blueprint,
                              std::span<const EntityID> colliders, const EnginePose& pose) {
  const BodyRecipe& recipe = blueprint->GetBody();
  JPH::Body* body =
      (recipe.Has(BodyTrait::Cloth) ? CreateCloth : CreateRigid)(m_engine.GetBodies(), id, *blueprint, pose);
  if (body == nullptr) Fail({"a body that was made through native.hpp is in the way"});
  const std::uint32_t index = id.GetIndex();
  body->SetUserData(entity.GetSlot() | std::uint64_t{entity.GetGeneration()} << 32);
  // One filter in a pair is enough, and a pair with none costs nothing.
  body->SetCollisionGroup(
      JPH::CollisionGroup(recipe.layerMask != kAllLayers ? m_filter.GetPtr() : nullptr, index, 0));

  if (index >= m_records.size()) m_records.resize(index + 1);
  BodyRecord& record = m_records[index];
  record.body = body;
  record.entity = entity;
  record.isFrozenStale = true;
  record.isSteered = false;
  record.movedAt = 0;
  record.blueprint = std::move(blueprint);
  record.colliders.assign(colliders.begin(), colliders.end());
  record.serial = ++m_serial;

  Assign(m_slotByIndex, index, entity.GetSlot(), kNone);
  Assign(m_ownBySlot, entity.GetSlot(), index, kNone);
  for (const EntityID collider : colliders) Assign(m_wholeBySlot, collider.GetSlot(), index, kNone);
  ++m_count;
  m_movingCount += recipe.type != BodyType::Static ? 1 : 0;
  m_reporterCount += record.blueprint->reportsTouches ? 1 : 0;
  m_added.push_back(id);
  return record;
}

void BodyTable::Unlink(BodyRecord& record) {
  const std::uint32_t index = record.body->GetID().GetIndex();
  m_ownBySlot[record.entity.GetSlot()] = kNone;
  for (const EntityID collider : record.colliders) {
    if (m_wholeBySlot[collider.GetSlot()] == index) m_wholeBySlot[collider.GetSlot()] = kNone;
  }
  --m_count;
  m_movingCount -= record.GetRecipe().type != BodyType::Static ? 1 : 0;
  m_reporterCount -= record.blueprint->reportsTouches ? 1 : 0;
  record.body = nullptr;
  record.blueprint = nullptr;
}

void BodyTable::Replace(BodyRecord& record, std::shared_ptr<Blueprint> blueprint,
                        std::span<const EntityID> colliders) {
  const JPH::BodyID old = record.body->GetID();
  const EnginePose pose{record.body->GetPosition(), record.body->GetRotation()};
  Unlink(record);
  m_engine.GetBodies().RemoveBody(old);
  m_engine.GetBodies().DestroyBody(old);
  Create(JPH::BodyID(old.GetIndex(), static_cast<JPH::uint8>(old.GetSequenceNumber() + 1)), record.entity,
         std::move(blueprint), colliders, pose);
}

void BodyTable::Remove(BodyRecord& record) {
  m_removed.push_back(record.body->GetID());
  Unlink(record);
}

void BodyTable::CommitRemoved() {
  if (m_removed.empty()) return;
  const auto count = static_cast<int>(m_removed.size());
  m_engine.GetBodies().RemoveBodies(m_removed.data(), count);
  // Jolt searches a list for a free id, starting from the last that was freed, and we take the lowest first.
  std::ranges::sort(m_removed, std::greater(), kIndexOfBody);
  m_engine.GetBodies().DestroyBodies(m_removed.data(), count);
  for (const JPH::BodyID& id : m_removed) {
    m_free.push_back(id.GetIndex());
    std::ranges::push_heap(m_free, std::greater());
  }
}

void BodyTable::CommitAdded() {
  m_removed.clear();
  if (m_count == 0) m_sequence = 0;
  if (m_added.empty()) return;
  const auto count = static_cast<int>(m_added.size());
  JPH::BodyInterface& bodies = m_engine.GetBodies();
  bodies.AddBodiesFinalize(m_added.data(), count, bodies.AddBodiesPrepare(m_added.data(), count),
                           JPH::EActivation::DontActivate);
  // Jolt frees the nodes of its trees only when it rebuilds them, and aborts if it runs out.
  m_addedSinceRebuild += m_added.size();
  m_added.clear();
  if (m_addedSinceRebuild <= m_engine.GetLimits().maxBodies / 16) return;
  m_engine.GetSystem().OptimizeBroadPhase();
  m_addedSinceRebuild = 0;
}

void BodyTable::Clear() {
  CommitAdded();
  for (BodyRecord& record : m_records) {
    if (record.body != nullptr) Remove(record);
  }
  CommitRemoved();
  CommitAdded();
  ListFreeIndices();
}

void BodyTable::ListFreeIndices() {
  m_free.clear();  // In rising order it is a heap already.
  for (std::uint32_t index = 0; m_count + m_free.size() < m_records.size(); ++index) {
    if (m_records[index].body == nullptr) m_free.push_back(index);
  }
}

void BodyTable::Wake(BodyRecord& record) {
  if (record.body->IsStatic()) return;
  record.isFrozenStale = true;
  m_engine.GetBodies().ActivateBody(record.body->GetID());
}

bool BodyTable::CanCollide(std::uint32_t indexA, std::uint32_t indexB) const {
  const BodyRecipe& a = m_records[indexA].GetRecipe();
  const BodyRecipe& b = m_records[indexB].GetRecipe();
  return (a.layerMask >> b.layer & 1) != 0 && (b.layerMask >> a.layer & 1) != 0 &&
         !std::ranges::binary_search(m_joined, PairOf(indexA, indexB));
}

void BodyTable::AddJoined(BodyRecord& a, BodyRecord& b) {
  a.body->GetCollisionGroup().SetGroupFilter(m_filter);
  m_joined.push_back(PairOf(a.body->GetID().GetIndex(), b.body->GetID().GetIndex()));
}

void BodyTable::SortJoined() { std::ranges::sort(m_joined); }

}  // namespace tumbler::detail
