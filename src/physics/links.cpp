#include "links.hpp"

#include <Jolt/Physics/Vehicle/VehicleConstraint.h>

namespace tumbler::detail {
namespace {

JPH::VehicleConstraint* AsVehicle(JPH::Constraint& constraint) {
  return constraint.GetSubType() == JPH::EConstraintSubType::Vehicle
             ? static_cast<JPH::VehicleConstraint*>(&constraint)
             : nullptr;
}

}  // namespace

JPH::Constraint& Links::Keep(const Stage& stage, EntityID entity, std::string_view recipe, BodyRecord& own,
                             BodyRecord* other, Builder build) {
  Link& link = m_links[entity];
  link.isKept = true;
  const std::array bodies{own.entity, other != nullptr ? other->entity : EntityID{}};
  const std::array<std::uint64_t, 2> serials{own.serial, other != nullptr ? other->serial : 0};
  const bool isChanged = link.recipe != recipe || link.bodies != bodies;
  if (link.constraint != nullptr && (isChanged || link.serials != serials)) {
    if (link.waitingState.empty()) link.waitingState = GetState(link);
    Detach(link);
  }
  if (isChanged) {
    if (link.bodies != bodies || !link.recipe.starts_with(recipe.substr(0, m_layoutBytes)))
      link.waitingState.clear();
    WakeBodies(stage, link);
    link.recipe = recipe;
    link.bodies = bodies;
    WakeBodies(stage, link);
  }

  if (link.constraint == nullptr) {
    link.constraint = build();
    link.serials = serials;
    // Jolt solves in order of priority, and then in an order that depends on what has been removed.
    link.constraint->SetConstraintPriority(2 * entity.GetSlot() + m_rank);
    m_engine.GetSystem().AddConstraint(link.constraint);
    if (JPH::VehicleConstraint* vehicle = AsVehicle(*link.constraint))
      m_engine.GetSystem().AddStepListener(vehicle);
  }
  if (!link.waitingState.empty()) {
    m_engine.GetRecorder().StartReading(link.waitingState);
    link.constraint->RestoreState(m_engine.GetRecorder());
    link.waitingState.clear();
  }
  return *link.constraint;
}

void Links::Sweep(const Stage& stage) {
  EraseUnkept([&stage](const Link& link) { WakeBodies(stage, link); });
}

void Links::EraseUnkept(FunctionRef<void(const Link&)> beforeErasing) {
  for (auto at = m_links.begin(); at != m_links.end();) {
    if (std::exchange(at->second.isKept, false)) {
      ++at;
      continue;
    }
    Detach(at->second);
    beforeErasing(at->second);
    at = m_links.erase(at);
  }
}

JPH::Constraint* Links::Find(EntityID entity) const {
  const auto found = m_links.find(entity);
  return found != m_links.end() ? found->second.constraint.GetPtr() : nullptr;
}

void Links::Clear() {
  for (auto& [entity, link] : m_links) Detach(link);
  m_links.clear();
}

void Links::Save(ByteWriter& out) {
  out.WriteNumber(m_links.size());
  for (const auto& [entity, link] : m_links) {
    WritePlain(out, entity);
    WritePlain(out, link.bodies);
    out.WriteText(link.recipe);
    out.WriteText(link.waitingState.empty() ? GetState(link) : link.waitingState);
  }
}

void Links::Restore(ByteReader& in, const BodyTable& table) {
  const auto getSerial = [&table](EntityID entity) {
    return table.Find(entity) != nullptr ? table.Find(entity)->serial : 0;
  };
  for (auto& [entity, link] : m_links) link.isKept = false;
  for (std::size_t count = in.ReadCount(3 * sizeof(EntityID)); count > 0; --count) {
    const auto entity = ReadPlain<EntityID>(in);
    const auto bodies = ReadPlain<std::array<EntityID, 2>>(in);
    const std::string_view recipe = in.ReadText();
    const std::string_view state = in.ReadText();
    if (state.empty()) Fail({"a joint or vehicle is damaged"});
    Link& link = m_links[entity];
    if (link.recipe != recipe || link.serials != std::array{getSerial(bodies[0]), getSerial(bodies[1])})
      Detach(link);
    link.bodies = bodies;
    link.recipe = recipe;
    link.waitingState = state;
    link.isKept = true;
  }
  EraseUnkept([](const Link& /*link*/) {});
}

std::string_view Links::GetState(const Link& link) {
  Recorder& recorder = m_engine.GetRecorder();
  recorder.StartWriting();
  link.constraint->SaveState(recorder);
  return recorder.GetWritten();
}

/// Its bodies may be gone already; Jolt does not look at them in this.
void Links::Detach(Link& link) {
  if (link.constraint == nullptr) return;
  if (JPH::VehicleConstraint* vehicle = AsVehicle(*link.constraint))
    m_engine.GetSystem().RemoveStepListener(vehicle);
  m_engine.GetSystem().RemoveConstraint(link.constraint);
  link.constraint = nullptr;
}

void Links::WakeBodies(const Stage& stage, const Link& link) {
  for (const EntityID entity : link.bodies) {
    if (BodyRecord* record = stage.bodies.Find(entity)) stage.bodies.Wake(*record);
  }
}

}  // namespace tumbler::detail
