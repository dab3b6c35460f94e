#include "body_sync.hpp"

#include <tumbler/scene/active.hpp>
#include <tumbler/scene/hierarchy.hpp>
#include <tumbler/scene/labels.hpp>

#include "appearance/shared/tile_survey.hpp"
#include "checks.hpp"
#include "cloth.hpp"
#include "state/shared/entity_at.hpp"
#include "terrain.hpp"
#include "tiles.hpp"

namespace tumbler::detail {
namespace {

/// A kinematic body that would have to go faster than this to reach its Transform jumps there instead, and so
/// does cloth whose pins would. Metres a second.
constexpr float kFastestSteering = 200.0f;
/// How near a change must be to wake a body. It is more than the gap at which Jolt makes contacts.
constexpr float kWakingDistance = 0.05f;

bool IsPoseWritten(const Transform& pose, const BodyRecord& record) {
  return pose.position != record.seen.pose.position || pose.rotation != record.seen.pose.rotation;
}

bool IsJump(const Transform& pose, const BodyRecord& record, float seconds) {
  return !(glm::distance(pose.position, record.seen.pose.position) < kFastestSteering * seconds);
}

void CheckMotion(const Motion& motion) {
  RequireFinite(motion.linearVelocity, "linearVelocity");
  RequireFinite(motion.angularVelocity, "angularVelocity");
  RequireFinite(motion.force, "force");
  RequireFinite(motion.torque, "torque");
  RequireFinite(motion.impulse, "impulse");
  RequireFinite(motion.angularImpulse, "angularImpulse");
}

void SetVelocities(BodyRecord& record) {
  record.body->SetLinearVelocityClamped(ToJolt(record.seen.linearVelocity));
  record.body->SetAngularVelocityClamped(kRadiansPerDegree * ToJolt(record.seen.angularVelocity));
  record.isFrozenStale = true;
}

}  // namespace

void BodySync::Read(const Stage& stage, float seconds, float forceScale) {
  m_finder.Scan(stage.world, m_changed);
  stage.space.AddUnwatchable(stage.world, m_changed, m_owners);
  FindOwners(stage);

  // Cloth that has been carried off is made anew, like any that has changed.
  for (const std::uint32_t slot : m_owners.GetSlots()) {
    BodyRecord* record = stage.bodies.FindOwnOfSlot(slot);
    if (record != nullptr && record->Is(BodyTrait::Cloth)) {
      const auto* pose = stage.world.TryGetComponent<Transform>(record->entity);
      if (pose != nullptr && IsPoseWritten(*pose, *record) &&
          (record->blueprint->recipe.pins.empty() || IsJump(*pose, *record, seconds)))
        Remove(stage, *record);
    }
    Review(stage, slot);
  }
  m_owners.Clear();
  stage.bodies.CommitRemoved();
  AddNewcomers(stage);
  stage.bodies.CommitAdded();

  for (const Survivor& survivor : m_survivors) {
    BodyRecord& record = *stage.bodies.Find(survivor.entity);
    // A new dynamic body wakes whatever it touches by itself.
    if (survivor.isNew && !record.body->IsDynamic()) Disturb(record);
    ReadMotion(stage, record, survivor.isNew, forceScale);
    ReadPose(stage, record, seconds);
  }
  m_survivors.clear();
  for (const auto& [entity, before] : m_reshaped) LiftBuried(stage, *stage.bodies.Find(entity), *before);
  m_reshaped.clear();
  WakeDisturbed(stage);
}

/// Turns the entities that have changed into those whose bodies may have to.
void BodySync::FindOwners(const Stage& stage) {
  const World& world = stage.world;
  // NOLINTNEXTLINE(modernize-loop-convert): the list grows.
  for (std::size_t i = 0; i < m_changed.GetSlots().size(); ++i) {
    const std::uint32_t slot = m_changed.GetSlots()[i];
    if (stage.bodies.FindOwnOfSlot(slot) != nullptr) m_owners.Add(slot);
    if (const BodyRecord* whole = stage.bodies.FindWholeOfSlot(slot)) m_owners.Add(whole->entity.GetSlot());
    const EntityID entity = FindEntityAt(world, slot);
    if (!entity) continue;
    if (const EntityID owner = stage.space.FindOwner(world, entity)) m_owners.Add(owner.GetSlot());

    const auto* children = world.TryGetComponent<Children>(entity);
    if (children == nullptr) continue;
    for (const EntityID child : children->entities) {
      if (world.IsAlive(child) && !stage.space.IsRoot(world, child)) m_changed.Add(child.GetSlot());
    }
  }
  m_changed.Clear();
  m_owners.Sort();
}

void BodySync::Review(const Stage& stage, std::size_t slot) {
  World& world = stage.world;
  const EntityID entity = FindEntityAt(world, slot);
  BodyRecord* record = stage.bodies.FindOwnOfSlot(slot);
  if (record != nullptr && record->entity != entity) Remove(stage, *std::exchange(record, nullptr));

  std::shared_ptr<Blueprint> blueprint;
  if (IsActive(world, entity) && stage.space.FindOwner(world, entity) == entity &&
      !stage.errors.Try(world, entity, [&] { blueprint = Describe(stage, entity, record); }))
    m_changed.Add(slot);
  if (blueprint == nullptr) {
    if (record != nullptr) Remove(stage, *record);
    return stage.space.WriteHandle(world, entity, PhysicsBodyHandle::None, m_finder);
  }

  if (record != nullptr && blueprint == record->blueprint && m_colliders == record->colliders) {
    m_survivors.push_back({entity, false});
  } else if (record != nullptr && !record->Is(BodyTrait::Cloth) &&
             !blueprint->GetBody().Has(BodyTrait::Cloth) && !blueprint->GetBody().Has(BodyTrait::Character) &&
             !record->Is(BodyTrait::Character) &&
             record->Is(BodyTrait::Terrain) == blueprint->GetBody().Has(BodyTrait::Terrain)) {
    Disturb(*record);
    if (record->Is(BodyTrait::Terrain)) m_reshaped.emplace_back(entity, record->blueprint->field);
    stage.bodies.Replace(*record, std::move(blueprint), m_colliders);
    m_survivors.push_back({entity, true});
  } else {
    if (record != nullptr) Remove(stage, *record);
    m_newcomers.push_back({entity, std::move(blueprint), m_colliders});
  }
}

/// Leaves the body's colliders in m_colliders. Throws Error if the entity can have no body.
std::shared_ptr<Blueprint> BodySync::Describe(const Stage& stage, EntityID entity, const BodyRecord* record) {
  const World& world = stage.world;
  const auto& pose = world.GetComponent<Transform>(entity);
  if (record == nullptr || IsPoseWritten(pose, *record)) {
    RequireFinite(pose.position, "its position");
    RequireFinite(pose.rotation, "its rotation");
  }
  RequireFinite(pose.scale, "its scale");
  CheckMotion(stage.space.ReadMotion(world, entity));

  m_recipe.Clear();
  m_colliders.clear();
  // Tracing reads every tile, so it is not done again until the map changes.
  const auto* map = stage.space.IsPlanar() ? world.TryGetComponent<TilemapComponent>(entity) : nullptr;
  if (map != nullptr && !MayBeSolid(*map)) map = nullptr;
  if (map != nullptr && record != nullptr && record->blueprint->tiles != nullptr &&
      record->blueprint->tiles->Matches(*map, pose.scale))
    return record->blueprint;
  stage.space.Describe(world, entity, m_recipe, m_colliders);
  if (m_colliders.size() == 1 && m_colliders[0] == entity) m_colliders.clear();
  m_recipe.Encode(m_bytes);
  const bool isSame = record != nullptr && record->blueprint->bytes == m_bytes;
  std::shared_ptr<Blueprint> blueprint =
      isSame ? record->blueprint : m_blueprints.Get(m_recipe, m_bytes, world);
  if (map != nullptr) blueprint->tiles = std::make_shared<TileSource>(TileSource{*map, pose.scale});
  if (blueprint->failure.empty()) return blueprint;
  const EntityID part =
      blueprint->failedPart && !m_colliders.empty() ? m_colliders[*blueprint->failedPart] : entity;
  if (part == entity) throw Error(blueprint->failure);
  Fail({"its part, ", NameForError(world, part), ": ", blueprint->failure});
}

void BodySync::Remove(const Stage& stage, BodyRecord& record) {
  if (!record.body->IsSensor()) Disturb(record);
  stage.bodies.Remove(record);
}

void BodySync::AddNewcomers(const Stage& stage) {
  bool hasOverflowed = false;
  for (Newcomer& newcomer : m_newcomers) {
    if (stage.bodies.IsFull()) {
      if (!std::exchange(hasOverflowed, true)) {
        stage.errors.Add(
            stage.world, newcomer.entity,
            "there is no room for its body, or for any after it; raise PhysicsLimits::maxBodies");
      }
      m_changed.Add(newcomer.entity.GetSlot());
      stage.space.WriteHandle(stage.world, newcomer.entity, PhysicsBodyHandle::None, m_finder);
      continue;
    }
    const auto& pose = stage.world.GetComponent<Transform>(newcomer.entity);
    const EnginePose place = ToEngine(pose, newcomer.blueprint->GetBody());
    BodyRecord& record =
        stage.bodies.Add(newcomer.entity, std::move(newcomer.blueprint), newcomer.colliders, place);
    record.seen = {pose};
    if (record.Is(BodyTrait::Cloth)) SeedCloth(stage.world, record);
    m_survivors.push_back({newcomer.entity, true});
  }
  m_newcomers.clear();
}

void BodySync::ReadPose(const Stage& stage, BodyRecord& record, float seconds) {
  const auto& pose = stage.world.GetComponent<Transform>(record.entity);
  if (pose == record.seen.pose) return;
  JPH::Body& body = *record.body;
  if (IsPoseWritten(pose, record) && !record.Is(BodyTrait::Cloth)) {
    EnginePose place = ToEngine(pose, record.GetRecipe());
    if (body.IsKinematic() && !record.Is(BodyTrait::Character) && !IsJump(pose, record, seconds)) {
      body.MoveKinematic(place.position, place.rotation, seconds);
      record.isSteered = true;
      record.NoteMove(stage.number);
      m_steered.push_back(record.entity);
    } else if (!record.Is(BodyTrait::Character) || pose.position != record.seen.pose.position) {
      // Its own quaternion is finer than the angles that were written from it.
      if (pose.rotation == record.seen.pose.rotation) place.rotation = body.GetRotation();
      record.placedAt = stage.reading;
      Disturb(record);
      stage.engine.GetBodies().SetPositionAndRotation(body.GetID(), place.position, place.rotation,
                                                      JPH::EActivation::DontActivate);
      Disturb(record);
    }
  }
  record.seen.pose = pose;
  record.isFrozenStale = true;
  stage.bodies.Wake(record);
}

void BodySync::ReadMotion(const Stage& stage, BodyRecord& record, bool isNew, float forceScale) {
  const Motion motion = stage.space.ReadMotion(stage.world, record.entity);
  JPH::Body& body = *record.body;
  stage.space.WriteHandle(stage.world, record.entity,
                          PhysicsBodyHandle{body.GetID().GetIndexAndSequenceNumber()}, m_finder);
  if (body.IsStatic()) return;

  Seen& seen = record.seen;
  if (isNew || motion.linearVelocity != seen.linearVelocity ||
      motion.angularVelocity != seen.angularVelocity) {
    seen.linearVelocity = motion.linearVelocity;
    seen.angularVelocity = motion.angularVelocity;
    SetVelocities(record);
    // Sleep would stop a slow one for good.
    if (body.IsKinematic()) body.SetAllowSleeping(!record.Is(BodyTrait::Sleepless) && !seen.IsMoving());
    stage.bodies.Wake(record);
  }
  const glm::vec3 zero(0.0f);
  if (!body.IsDynamic() || (motion.force == zero && motion.torque == zero && motion.impulse == zero &&
                            motion.angularImpulse == zero))
    return;
  body.AddForce(forceScale * ToJolt(motion.force));
  body.AddTorque(forceScale * ToJolt(motion.torque));
  body.AddImpulse(ToJolt(motion.impulse));
  body.AddAngularImpulse(ToJolt(motion.angularImpulse));
  stage.bodies.Wake(record);
}

void BodySync::Disturb(const BodyRecord& record) {
  if (record.body->IsSensor() && !record.body->IsStatic()) return;
  m_disturbances.emplace_back(record.body->GetWorldSpaceBounds())
      .ExpandBy(JPH::Vec3::sReplicate(kWakingDistance));
}

/// Jolt wakes nothing when what a body rests on is moved or taken away.
void BodySync::WakeDisturbed(const Stage& stage) {
  for (const JPH::AABox& box : m_disturbances) {
    if (!stage.bodies.HasSleepers()) break;
    stage.engine.ForEachBodyIn(box, [&](JPH::Body& body) {
      if (!body.IsActive()) stage.bodies.Wake(stage.bodies.Get(body.GetID()));
    });
  }
  m_disturbances.clear();
}

void BodySync::Shift(const Stage& stage, const glm::dvec3& offset) {
  const glm::dvec3 inEngine(offset.x, offset.y, stage.space.IsPlanar() ? 0.0 : offset.z);
  for (BodyRecord& record : stage.bodies.GetRecords()) {
    if (record.body == nullptr) continue;
    record.seen.pose.position = glm::dvec3(record.seen.pose.position) - offset;
    record.isFrozenStale = true;
    const glm::vec3 position = glm::dvec3(ToGlm(record.body->GetPosition())) - inEngine;
    stage.engine.GetBodies().SetPosition(record.body->GetID(), ToJolt(position),
                                         JPH::EActivation::DontActivate);
  }
  stage.engine.GetSystem().OptimizeBroadPhase();
}

void BodySync::EndSteering(const Stage& stage) {
  for (const EntityID entity : m_steered) {
    BodyRecord& record = *stage.bodies.Find(entity);
    record.isSteered = false;
    record.movedAt = stage.number;
    SetVelocities(record);
  }
  m_steered.clear();
}

}  // namespace tumbler::detail
