#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "blueprint.hpp"
#include "engine.hpp"
#include "state/shared/change_finder.hpp"

namespace tumbler::detail {

/// What physics last read from a body's components or wrote to them. A difference is a write by the user.
struct Seen {
  Transform pose;
  glm::vec3 linearVelocity{0.0f};
  glm::vec3 angularVelocity{0.0f};

  [[nodiscard]] bool IsMoving() const {
    return linearVelocity != glm::vec3(0.0f) || angularVelocity != glm::vec3(0.0f);
  }
};

/// What each step touches comes first, and fills two cache lines.
struct alignas(2 * kCacheLine) BodyRecord {
  JPH::Body* body = nullptr;  ///< Null if the record is free.
  EntityID entity;
  Seen seen;

  bool isFrozenStale = true;
  bool isSteered = false;  ///< Kinematic, and on its way to a written Transform. Never so between steps.
  // For drawing only: the pose before the step numbered `movedAt`.
  glm::vec3 positionBefore{0.0f};
  glm::vec3 rotationBefore{0.0f};
  std::uint64_t movedAt = 0;
  std::shared_ptr<Blueprint> blueprint;

  std::uint64_t placedAt = 0;       ///< The last Stage::reading that made it jump.
  std::vector<EntityID> colliders;  ///< One a part; empty if the only part is the entity's own.
  std::uint64_t serial = 0;         ///< Tells apart the JPH::Body objects that have had this record.
  std::string frozen;               ///< As a snapshot holds it, so that one at rest is only copied.

  [[nodiscard]] const BodyRecipe& GetRecipe() const { return blueprint->GetBody(); }
  [[nodiscard]] bool Is(BodyTrait trait) const { return GetRecipe().Has(trait); }
  [[nodiscard]] EntityID GetCollider(const JPH::SubShapeID& id) const {
    return colliders.empty() ? entity : colliders[blueprint->GetPart(id)];
  }

  /// Call it before changing `seen.pose` for a move that drawing should smooth.
  void NoteMove(std::uint64_t step) {
    positionBefore = seen.pose.position;
    rotationBefore = seen.pose.rotation;
    movedAt = step;
  }
};

struct EnginePose {
  JPH::Vec3 position;
  JPH::Quat rotation;
};

/// Where the body of an entity at `pose` is.
[[nodiscard]] EnginePose ToEngine(const Transform& pose, const BodyRecipe& recipe);

/// The bodies of one engine, and whose they are.
///
/// The order of Jolt's work goes by body ids, so they are simulated state: a new body takes the lowest free
/// index. Bodies are added and removed in batches, and a record may move when one is added.
class BodyTable {
 public:
  explicit BodyTable(Engine& engine);
  BodyTable(const BodyTable&) = delete;
  BodyTable& operator=(const BodyTable&) = delete;

  [[nodiscard]] std::size_t GetCount() const { return m_count; }
  [[nodiscard]] bool IsFull() const { return m_count >= m_engine.GetLimits().maxBodies; }
  [[nodiscard]] bool HasSleepers() const;
  [[nodiscard]] bool HasTouchReporters() const { return m_reporterCount != 0; }
  /// Rises with each body that is made, which alone can move a record.
  [[nodiscard]] std::uint64_t GetSerial() const { return m_serial; }
  /// Free ones included.
  [[nodiscard]] std::span<BodyRecord> GetRecords() { return m_records; }

  [[nodiscard]] BodyRecord& Get(const JPH::BodyID& id) { return m_records[id.GetIndex()]; }
  [[nodiscard]] const BodyRecord& Get(const JPH::BodyID& id) const { return m_records[id.GetIndex()]; }
  /// The entity's own body, or null.
  [[nodiscard]] BodyRecord* Find(EntityID entity) {
    return const_cast<BodyRecord*>(std::as_const(*this).Find(entity));
  }
  [[nodiscard]] const BodyRecord* Find(EntityID entity) const;
  /// The body of whichever entity was last in the slot, and the body that that entity was a part of.
  [[nodiscard]] BodyRecord* FindOwnOfSlot(std::size_t slot) { return FindBySlot(m_ownBySlot, slot); }
  [[nodiscard]] BodyRecord* FindWholeOfSlot(std::size_t slot) { return FindBySlot(m_wholeBySlot, slot); }

  // For loops over many bodies. These read no record, and the body must be there.
  [[nodiscard]] std::size_t GetSlot(const JPH::BodyID& id) const { return m_slotByIndex[id.GetIndex()]; }
  [[nodiscard]] BodyRecord& GetOwnOfSlot(std::size_t slot) { return m_records[m_ownBySlot[slot]]; }
  /// Above the slot of every body.
  [[nodiscard]] std::size_t GetSlotCount() const { return m_ownBySlot.size(); }

  /// Asleep, and in the engine after the next CommitAdded. Removals must have been committed.
  BodyRecord& Add(EntityID entity, std::shared_ptr<Blueprint> blueprint, std::span<const EntityID> colliders,
                  const EnginePose& pose);
  /// Makes a body anew, in the same record and where it is.
  void Replace(BodyRecord& record, std::shared_ptr<Blueprint> blueprint, std::span<const EntityID> colliders);
  void Remove(BodyRecord& record);
  void CommitRemoved();
  void CommitAdded();
  /// Jolt has rebuilt its trees.
  void NoteStep() { m_addedSinceRebuild = 0; }
  void Clear();

  /// Wakes it, or keeps it awake.
  void Wake(BodyRecord& record);

  /// By their layers, and by whether a joint or a CollisionIgnoreComponent keeps them apart.
  [[nodiscard]] bool CanCollide(std::uint32_t indexA, std::uint32_t indexB) const;
  void ClearJoined() { m_joined.clear(); }
  void AddJoined(BodyRecord& a, BodyRecord& b);
  void SortJoined();

  void Save(ByteWriter& out);
  /// Adds the slots of the entities whose bodies it changes to `touched`. False if a mesh or heightmap is no
  /// longer to be had.
  bool Restore(ByteReader& in, const World& world, BlueprintCache& blueprints, SlotSet& touched);

 private:
  struct Thawed {
    JPH::BodyID id;
    std::size_t blueprint = 0;
    std::string_view bytes;
    bool isSame = false;
  };

  static constexpr std::uint32_t kNone = 0xFFFFFFFF;

  BodyRecord* FindBySlot(const std::vector<std::uint32_t>& indices, std::size_t slot) {
    return slot < indices.size() && indices[slot] != kNone ? &m_records[indices[slot]] : nullptr;
  }
  BodyRecord& Create(JPH::BodyID id, EntityID entity, std::shared_ptr<Blueprint> blueprint,
                     std::span<const EntityID> colliders, const EnginePose& pose);
  void Unlink(BodyRecord& record);
  void Freeze(BodyRecord& record);
  bool ReadBlueprints(ByteReader& in, const World& world, BlueprintCache& blueprints);
  void DropWhatDiffers(SlotSet& touched);
  void Recreate(const Thawed& entry, std::size_t slotCount);
  void Thaw(const Thawed& entry, SlotSet& touched);
  void ListFreeIndices();

  Engine& m_engine;
  JPH::Ref<JPH::GroupFilter> m_filter;
  std::vector<BodyRecord> m_records;
  std::vector<std::uint32_t> m_free;  ///< A heap, lowest on top.
  std::vector<std::uint32_t> m_slotByIndex;
  std::vector<std::uint32_t> m_ownBySlot;
  std::vector<std::uint32_t> m_wholeBySlot;
  std::vector<std::pair<std::uint32_t, std::uint32_t>> m_joined;
  std::vector<JPH::BodyID> m_added;
  std::vector<JPH::BodyID> m_removed;  ///< Until the next CommitAdded; highest index first once committed.
  std::size_t m_count = 0;
  std::size_t m_movingCount = 0;
  std::size_t m_reporterCount = 0;
  std::size_t m_addedSinceRebuild = 0;
  std::uint64_t m_serial = 0;
  std::uint8_t m_sequence = 0;

  std::uint64_t m_saveCount = 0;
  std::vector<std::shared_ptr<Blueprint>> m_listed;
  std::vector<Thawed> m_thawed;
  std::vector<EntityID> m_colliders;
  Recipe m_recipe;
  std::string m_bytes;
};

}  // namespace tumbler::detail
