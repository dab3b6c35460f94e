#include "simulation.hpp"

#include <tumbler/physics/forces.hpp>
#include <tumbler/scene/world_origin.hpp>

#include "checks.hpp"

namespace tumbler::detail {
namespace {

glm::dvec3 GetOrigin(const World& world) {
  const auto* origin = world.TryGetResource<WorldOrigin>();
  return origin != nullptr && std::isfinite(glm::length(origin->totalOffset)) ? origin->totalOffset
                                                                              : glm::dvec3(0.0);
}

}  // namespace

Simulation::Simulation(PhysicsSpace space, const PhysicsLimits& limits)
    : m_space(GetSpace(space)), m_engine(limits), m_sync(m_space) {}

std::vector<EntityError> Simulation::Run(World& world, const Steps& steps, IExecutor* executor) {
  m_space.Complete(world);  // The only part that can call a user's observers.
  m_grid.Drop();
  m_errors.Begin();
  Stage stage{world,    m_space,          m_engine,      m_bodies,     m_errors,
              executor, GetOrigin(world), steps.seconds, m_stepNumber, ++m_readingNumber};
  if (m_space.IsPlanar()) stage.origin.z = 0.0;
  Read(stage, steps);
  for (int step = 0; step < steps.count; ++step) {
    stage.number = ++m_stepNumber;
    Step(stage);
  }
  m_sync.EndSteering(stage);
  if (steps.count > 0 && !m_space.IsPlanar())
    PlaceSpringArms(stage, static_cast<float>(steps.count) * steps.seconds);
  if (IsEmpty()) m_engine.ResetContacts();
  if (steps.count > 0) m_grid.Renew(m_bodies.GetRecords());
  return m_errors.End(world);
}

void Simulation::Read(const Stage& stage, const Steps& steps) {
  const glm::dvec3 origin = GetOrigin(stage.world);
  // An offset past this was written and not travelled. The Transforms then put the bodies right.
  if (origin != m_origin && !IsEmpty() && glm::length(origin - m_origin) < kLargest) {
    BodySync::Shift(stage, origin - m_origin);
    m_touches.Shift(origin - m_origin);
  }
  m_origin = origin;
  ReadGravity(stage);
  m_sync.Read(stage, static_cast<float>(steps.count) * steps.seconds, steps.forceScale);
  ReadJoints(stage, m_joints);
  if (!m_space.IsPlanar()) ReadVehicles(stage, m_vehicles);
}

void Simulation::ReadGravity(const Stage& stage) {
  const auto* settings = stage.world.TryGetResource<PhysicsSettings>();
  const glm::vec3 gravity = settings != nullptr ? settings->gravity : PhysicsSettings().gravity;
  if (gravity == ToGlm(m_engine.GetSystem().GetGravity())) return;
  if (!m_errors.Try(stage.world, {}, [&] {
        RequireRange(glm::length(gravity), 0.0f, 1e6f, "the strength of PhysicsSettings::gravity");
      }))
    return;
  m_engine.GetSystem().SetGravity(ToJolt(gravity));
  for (BodyRecord& record : m_bodies.GetRecords()) {
    if (record.body != nullptr) m_bodies.Wake(record);
  }
}

void Simulation::Step(const Stage& stage) {
  if (!m_space.IsPlanar()) {
    MoveCharacters(stage);
    m_cloth.Drive(stage);
  }
  ApplyForces(stage);
  m_touches.BeforeStep(stage);
  m_writer.NoteAwake(stage);

  bool hadRoom = false;
  m_pairs.Run(m_engine.GetSystem(), m_bodies.GetRecords(),
              [&] { hadRoom = m_engine.Step(stage.seconds, stage.executor); });
  if (hadRoom) {
    m_crowded = {};
  } else {
    if (m_bodies.Find(m_crowded) == nullptr) m_crowded = FindMostCrowded();
    m_errors.Add(
        stage.world, m_crowded,
        "there is no room for all the contacts, of which it has the most, so bodies may pass through "
        "one another and runs may differ; raise PhysicsLimits::maxContacts");
  }
  m_bodies.NoteStep();

  m_writer.Write(stage, m_sync.GetFinder());
  for (const auto& [trigger, entity] : m_writer.GetFastBodies().GetCrossings())
    m_touches.AddOverlap(trigger, entity);
  m_touches.AfterStep(stage);
  BreakJoints(stage, m_joints);
  if (m_space.IsPlanar()) return;
  WriteVehicles(stage, m_vehicles);
  ClothDriver::Write(stage);
}

/// Among some of the awake bodies, since asking of each in a heap would take the square of its size.
EntityID Simulation::FindMostCrowded() {
  constexpr int kMostAsked = 256;
  std::pair<std::size_t, EntityID> most;
  int asked = 0;
  for (const BodyRecord& record : m_bodies.GetRecords()) {
    if (record.body == nullptr || !record.body->IsActive()) continue;
    std::size_t neighbours = 0;
    m_engine.ForEachBodyIn(record.body->GetWorldSpaceBounds(),
                           [&neighbours](JPH::Body& /*body*/) { ++neighbours; });
    if (neighbours > most.first) most = {neighbours, record.entity};
    if (neighbours > 1 && ++asked == kMostAsked) break;
  }
  return most.second;
}

bool Simulation::IsEmpty() const {
  return m_bodies.GetCount() == 0 && m_touches.IsEmpty() && m_joints.IsEmpty() && m_vehicles.IsEmpty();
}

void Simulation::Clear() {
  m_grid.Drop();
  m_joints.Clear();
  m_vehicles.Clear();
  m_touches.Clear();
  m_bodies.Clear();
  m_engine.ResetContacts();
  m_sync.GetFinder().Forget();
}

void Simulation::Save(ByteWriter& out) {
  WritePlain(out, m_origin);
  m_bodies.Save(out);
  m_engine.SaveContacts(out);
  m_joints.Save(out);
  m_vehicles.Save(out);
  m_touches.Save(out);
}

bool Simulation::Restore(ByteReader& in, const World& world) {
  m_grid.Drop();
  ++m_stepNumber;  // Drawing must not blend with poses from before.
  m_origin = ReadPlain<glm::dvec3>(in);
  if (!m_bodies.Restore(in, world, m_sync.GetBlueprints(), m_sync.GetSuspects())) return false;
  m_engine.RestoreContacts(in.ReadText());
  m_joints.Restore(in, m_bodies);
  m_vehicles.Restore(in, m_bodies);
  m_touches.Restore(in);
  return true;
}

Query Simulation::MakeQuery(const World& world, const QueryFilter& filter) const {
  return {world, m_engine, m_bodies, filter, GetOrigin(world) - m_origin, &m_grid};
}

Engine& Simulation::ExposeEngine() {
  m_grid.Disable();
  m_pairs.Disable();
  return m_engine;
}

const BodyRecord* Simulation::FindMoved(EntityID entity) const {
  const BodyRecord* record = m_bodies.Find(entity);
  return record != nullptr && record->movedAt == m_stepNumber ? record : nullptr;
}

}  // namespace tumbler::detail
