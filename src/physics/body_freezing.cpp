// BodyTable's part of a snapshot: the recipes in use, then each body in order of index. Jolt's own SaveState
// holds neither which bodies there are nor their settings, and visits the many that have not changed.

#include <algorithm>

#include "body_table.hpp"
#include "checks.hpp"

namespace tumbler::detail {
namespace {

/// The start of BodyRecord::frozen. Its colliders follow, and then Jolt's state of the body.
struct FrozenHead {
  EntityID entity;
  std::uint32_t id = 0;
  Seen seen;
};

static_assert(sizeof(FrozenHead) == 72);

void Touch(const BodyRecord& record, SlotSet& touched) {
  touched.Add(record.entity.GetSlot());
  for (const EntityID collider : record.colliders) touched.Add(collider.GetSlot());
}

[[noreturn]] void FailDamaged() { Fail({"a body is damaged"}); }

/// A rigid body's state is whether it is awake, and then floats.
void CheckRigidState(std::string_view state, const JPH::Body& body) {
  if (state.empty() || static_cast<unsigned char>(state[0]) > (body.IsStatic() ? 0 : 1)) FailDamaged();
  bool isFinite = true;
  for (std::size_t at = 1; at + sizeof(float) <= state.size(); at += sizeof(float)) {
    float number = 0.0f;
    std::memcpy(&number, &state[at], sizeof(number));
    isFinite &= std::isfinite(number);
  }
  if (!isFinite) FailDamaged();
}

}  // namespace

void BodyTable::Freeze(BodyRecord& record) {
  Recorder& recorder = m_engine.GetRecorder();
  recorder.StartWriting();
  m_engine.GetSystem().SaveBodyState(*record.body, recorder);
  record.frozen.clear();
  ByteWriter out(record.frozen);
  WritePlain(out, FrozenHead{record.entity, record.body->GetID().GetIndexAndSequenceNumber(), record.seen});
  WriteList(out, record.colliders);
  out.WriteBytes(recorder.GetWritten().data(), recorder.GetWritten().size());
  record.isFrozenStale = false;
}

void BodyTable::Save(ByteWriter& out) {
  ++m_saveCount;
  m_listed.clear();
  for (const BodyRecord& record : m_records) {
    if (record.body == nullptr || record.blueprint->savedAt == m_saveCount) continue;
    record.blueprint->savedAt = m_saveCount;
    record.blueprint->savedNumber = m_listed.size();
    m_listed.push_back(record.blueprint);
  }
  out.WriteNumber(m_listed.size());
  for (const auto& blueprint : m_listed) out.WriteText(blueprint->bytes);

  out.Write(m_sequence);
  out.WriteNumber(m_count);
  for (BodyRecord& record : m_records) {
    if (record.body == nullptr) continue;
    if (record.isFrozenStale) Freeze(record);
    out.WriteNumber(record.blueprint->savedNumber);
    out.WriteText(record.frozen);
  }
}

bool BodyTable::ReadBlueprints(ByteReader& in, const World& world, BlueprintCache& blueprints) {
  m_listed.clear();
  for (std::size_t count = in.ReadCount(sizeof(BodyRecipe)); count > 0; --count) {
    m_bytes = in.ReadText();
    m_recipe.Decode(m_bytes);
    m_listed.push_back(blueprints.Get(m_recipe, m_bytes, world));
    if (m_listed.back() == nullptr) return false;
    if (!m_listed.back()->failure.empty()) Fail({"a body is damaged: ", m_listed.back()->failure});
  }
  return true;
}

bool BodyTable::Restore(ByteReader& in, const World& world, BlueprintCache& blueprints, SlotSet& touched) {
  if (!ReadBlueprints(in, world, blueprints)) return false;
  const auto sequence = in.Read<std::uint8_t>();
  m_thawed.clear();
  for (std::size_t count = in.ReadCount(sizeof(FrozenHead)); count > 0; --count) {
    Thawed entry{{}, in.ReadNumber(), in.ReadText()};
    if (entry.blueprint >= m_listed.size() || entry.bytes.size() < sizeof(FrozenHead)) FailDamaged();
    std::uint32_t id = 0;
    std::memcpy(&id, &entry.bytes[offsetof(FrozenHead, id)], sizeof(id));
    entry.id = JPH::BodyID(id);
    if ((id & JPH::BodyID::cBroadPhaseBit) != 0 ||
        (!m_thawed.empty() && entry.id.GetIndex() <= m_thawed.back().id.GetIndex()))
      FailDamaged();
    if (entry.id.GetIndex() >= m_engine.GetLimits().maxBodies)
      Fail({"it has more bodies than PhysicsLimits::maxBodies allows"});
    m_thawed.push_back(entry);
  }

  DropWhatDiffers(touched);
  for (const Thawed& entry : m_thawed) {
    if (entry.isSame) continue;
    if (entry.id.GetIndex() >= m_records.size() || Get(entry.id).body == nullptr)
      Recreate(entry, StoreOf(world).GetEntities().GetSlotCount());
  }
  CommitAdded();
  ListFreeIndices();
  for (const Thawed& entry : m_thawed) {
    if (!entry.isSame) Thaw(entry, touched);
  }
  m_sequence = sequence;
  return true;
}

/// Removes the bodies that the snapshot lacks or has in another form, and marks those that are as it has
/// them.
void BodyTable::DropWhatDiffers(SlotSet& touched) {
  auto entry = m_thawed.begin();
  for (std::size_t index = 0; index < m_records.size(); ++index) {
    BodyRecord& record = m_records[index];
    if (record.body == nullptr) continue;
    while (entry != m_thawed.end() && entry->id.GetIndex() < index) ++entry;
    if (entry != m_thawed.end() && record.blueprint == m_listed[entry->blueprint]) {
      entry->isSame = entry->id.GetIndex() == index && !record.isFrozenStale && record.frozen == entry->bytes;
      if (entry->isSame) continue;
      ByteReader in(entry->bytes);
      const auto head = ReadPlain<FrozenHead>(in);
      ReadList(in, m_colliders);
      if (entry->id == record.body->GetID() && head.entity == record.entity &&
          m_colliders == record.colliders)
        continue;
    }
    Touch(record, touched);
    Remove(record);
  }
  CommitRemoved();
}

void BodyTable::Recreate(const Thawed& entry, std::size_t slotCount) {
  ByteReader in(entry.bytes);
  const auto head = ReadPlain<FrozenHead>(in);
  ReadList(in, m_colliders);
  const std::shared_ptr<Blueprint>& blueprint = m_listed[entry.blueprint];
  const auto isAstray = [slotCount](EntityID entity) { return entity.GetSlot() >= slotCount; };
  const std::vector<PartRecipe>& parts = blueprint->recipe.parts;
  const bool isAllItsOwn = parts.size() == 1 || (!parts.empty() && parts[0].shape == PartShape::TileOutline);
  if (isAstray(head.entity) || FindOwnOfSlot(head.entity.GetSlot()) != nullptr ||
      std::ranges::any_of(m_colliders, isAstray) ||
      (m_colliders.size() != parts.size() && !(m_colliders.empty() && isAllItsOwn)))
    FailDamaged();
  // Near enough for Jolt's trees. The exact pose comes with the state.
  const glm::vec3& position = head.seen.pose.position;
  if (!std::isfinite(position.x + position.y + position.z)) FailDamaged();
  Create(entry.id, head.entity, blueprint, m_colliders, {ToJolt(position), JPH::Quat::sIdentity()});
}

void BodyTable::Thaw(const Thawed& entry, SlotSet& touched) {
  BodyRecord& record = Get(entry.id);
  ByteReader in(entry.bytes);
  record.seen = ReadPlain<FrozenHead>(in).seen;
  ReadList(in, m_colliders);
  const std::string_view state = in.ReadBytes(in.GetBytesLeft());
  if (record.body->IsRigidBody()) CheckRigidState(state, *record.body);

  Recorder& recorder = m_engine.GetRecorder();
  recorder.StartReading(state);
  m_engine.GetSystem().RestoreBodyState(*record.body, recorder);
  if (!recorder.HasReadAll()) FailDamaged();
  record.frozen = entry.bytes;
  record.isFrozenStale = false;
  Touch(record, touched);
}

}  // namespace tumbler::detail
