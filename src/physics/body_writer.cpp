#include "body_writer.hpp"

#include <algorithm>
#include <array>
#include <cstring>

#include <tumbler/physics/body_2d.hpp>

#include "euler_angles.hpp"
#include "scene/shared/parts.hpp"

namespace tumbler::detail {
namespace {

/// How many bodies ahead their memory is asked for.
constexpr std::size_t kAhead = 64;
/// How many records must follow the last that is written.
constexpr std::size_t kSpare = 2 * kAhead;

bool IsSame(std::span<const JPH::BodyID> a, std::span<const JPH::BodyID> b) {
  return a.size() == b.size() && (a.empty() || std::memcmp(a.data(), b.data(), a.size_bytes()) == 0);
}

void FindAngles(std::span<BodyRecord* const> records, Turns& turns) {
  static_assert(Turns::kMost == kWordSlots && Turns::kLanes % 4 == 0);
  for (std::size_t i = 0; i < records.size() || i % Turns::kLanes != 0; i += 4) {
    const auto get = [&](std::size_t lane) {
      return records[std::min(i + lane, records.size() - 1)]->body->GetRotation().GetXYZW();
    };
    const JPH::Mat44 four = JPH::Mat44(get(0), get(1), get(2), get(3)).Transposed();
    JPH::uint column = 0;
    for (auto* list : {&turns.x, &turns.y, &turns.z, &turns.w}) {
      const JPH::Vec4 numbers = four.GetColumn4(column++);
      std::memcpy(&(*list)[i], &numbers, sizeof(numbers));
    }
  }
  ToEulerAngles(turns, records.size());
}

float ToRoll(JPH::QuatArg turn) {
  const JPH::Quat upper = turn.EnsureWPositive();
  return 2.0f * kDegreesPerRadian * JPH::ATan2(upper.GetZ(), upper.GetW()) + 0.0f;
}

/// Writes two vec3s that lie side by side, from registers. A copy through memory would wait for the stores
/// that had just made it.
class VectorPair {
 public:
  VectorPair(JPH::Vec3Arg first, JPH::Vec3Arg second)
      : m_head(first, second.GetX()),
        m_tail(second.Swizzle<JPH::SWIZZLE_Y, JPH::SWIZZLE_Z, JPH::SWIZZLE_Z>()) {}

  void StoreAt(void* object, std::size_t offset) const {
    std::memcpy(static_cast<std::byte*>(object) + offset, &m_head, sizeof(m_head));
    std::memcpy(static_cast<std::byte*>(object) + offset + sizeof(m_head), &m_tail, 2 * sizeof(float));
  }

 private:
  JPH::Vec4 m_head;
  JPH::Vec3 m_tail;
};

template <class T>
constexpr std::size_t kVelocities = offsetof(T, linearVelocity);
static_assert(offsetof(Transform, position) == 0 && offsetof(Transform, rotation) == sizeof(glm::vec3));
static_assert(offsetof(Seen, angularVelocity) == kVelocities<Seen> + sizeof(glm::vec3));
static_assert(offsetof(RigidBodyComponent, angularVelocity) ==
              kVelocities<RigidBodyComponent> + sizeof(glm::vec3));

/// This runs for every awake body at every step, so it finds its pools once and skips the World's checks. The
/// components are sure to be there: nothing has run since they were read.
template <class RigidBody>
class ComponentWriter {
 public:
  ComponentWriter(const Stage& stage, ChangeFinder& finder, FastBodies& fast)
      : m_poses(StoreOf(stage.world).FindPool(TypeOf<Transform>())),
        m_bodies(StoreOf(stage.world).FindPool(TypeOf<RigidBody>())),
        m_finder(finder),
        m_fast(fast),
        m_transformWatch(stage.space.GetTransformWatch()),
        m_step(stage.number),
        m_seconds(stage.seconds) {}

  /// Writes the bodies in some of a word's slots. `records` starts with theirs, and goes on with kSpare
  /// more to get ready for. In short loops, so that the processor can overlap their turns.
  template <bool FindsFast>
  void Write(std::size_t word, Mask slots, BodyRecord* const* records) const {
    Turns turns;
    if constexpr (!kIsPlanar) FindAngles({records, static_cast<std::size_t>(CountBits(slots))}, turns);
    Transform* poses = FindCells<Transform>(m_poses, word);
    RigidBody* bodies = FindCells<RigidBody>(m_bodies, word);
    const std::uint64_t step = m_step;
    const float seconds = m_seconds;
    Mask written = slots;
    for (std::size_t i = 0; slots != 0; ++i, slots &= slots - 1) {
      const std::size_t offset = LowestBit(slots);
      Prefetch(records[i + 2 * kAhead], 2 * kCacheLine);
      Prefetch(records[i + kAhead]->body, sizeof(JPH::Body) + kCacheLine);  // Its velocities follow it.
      BodyRecord& record = *records[i];
      const JPH::Body& body = *record.body;
      record.isFrozenStale = true;
      if (FindsFast && FastBodies::IsFast(record, seconds)) m_fast.Add(record);
      const bool isDynamic = body.IsDynamic();
      if (!isDynamic && (record.isSteered || !record.seen.IsMoving())) [[unlikely]] {
        written ^= Bit(offset);
        continue;
      }
      const VectorPair pose =
          FindPose(record, kIsPlanar ? JPH::Vec3::sZero() : JPH::Vec3(turns.x[i], turns.y[i], turns.z[i]));
      if (isDynamic) WriteVelocities(record, bodies[offset]);
      if (record.movedAt != step) record.NoteMove(step);
      pose.StoreAt(&record.seen.pose, 0);
      pose.StoreAt(&poses[offset], 0);
    }
    if (written == 0) return;
    m_finder.Accept(m_transformWatch, word, written);
    m_finder.Accept(ISpace::kRigidBodyWatch, word, written);
  }

 private:
  static constexpr bool kIsPlanar = std::is_same_v<RigidBody, RigidBody2D>;

  static void WriteVelocities(BodyRecord& record, RigidBody& component) {
    const JPH::MotionProperties& motion = *record.body->GetMotionPropertiesUnchecked();
    const JPH::Vec3 linear = motion.GetLinearVelocity();
    const JPH::Vec3 angular = kDegreesPerRadian * motion.GetAngularVelocity();
    const VectorPair both(linear, angular);
    both.StoreAt(&record.seen, kVelocities<Seen>);
    if constexpr (kIsPlanar) {
      component.linearVelocity = ToGlm(linear);
      component.angularVelocity = angular.GetZ();
    } else {
      both.StoreAt(&component, kVelocities<RigidBody>);
    }
  }

  /// Its position and rotation.
  static VectorPair FindPose(const BodyRecord& record, JPH::Vec3 angles) {
    const JPH::Body& body = *record.body;
    const Seen& seen = record.seen;
    JPH::Vec3 position = record.blueprint->isCentred ? body.GetCenterOfMassPosition() : body.GetPosition();
    const bool turns =
        body.IsDynamic() ? !record.Is(BodyTrait::FixedRotation) : seen.angularVelocity != glm::vec3(0.0f);
    if (kIsPlanar || !turns) angles = ToJolt(seen.pose.rotation);
    if constexpr (kIsPlanar) {
      position.SetZ(seen.pose.position.z);
      if (turns) angles.SetZ(ToRoll(body.GetRotation()));
    }
    return {position, angles};
  }

  /// Null if no entity near that word has a T.
  template <class T>
  static T* FindCells(const Pool* pool, std::size_t word) {
    static_assert(StoredInPage<T>::value);
    Page* page = pool != nullptr ? pool->FindPage(word / kPageWords) : nullptr;
    return page != nullptr ? page->At<T>(word % kPageWords * kWordSlots) : nullptr;
  }

  const Pool* m_poses;
  const Pool* m_bodies;
  ChangeFinder& m_finder;
  FastBodies& m_fast;
  std::size_t m_transformWatch;
  std::uint64_t m_step;
  float m_seconds;
};

}  // namespace

void BodyWriter::NoteAwake(const Stage& stage) {
  const JPH::PhysicsSystem& system = stage.engine.GetSystem();
  const JPH::BodyID* awake = system.GetActiveBodiesUnsafe(JPH::EBodyType::RigidBody);
  m_awake.assign(awake, awake + system.GetNumActiveBodies(JPH::EBodyType::RigidBody));
}

void BodyWriter::Write(const Stage& stage, ChangeFinder& finder) {
  const JPH::PhysicsSystem& system = stage.engine.GetSystem();
  const JPH::BodyID* awake = system.GetActiveBodiesUnsafe(JPH::EBodyType::RigidBody);
  const std::size_t count = system.GetNumActiveBodies(JPH::EBodyType::RigidBody);
  // Those that fell asleep have moved too. If none has, Jolt's list starts as it did.
  const bool hasLostNone = m_awake.size() <= count && IsSame(m_awake, {awake, m_awake.size()});
  if (!hasLostNone)
    std::erase_if(m_awake, [&](const JPH::BodyID& id) { return stage.bodies.Get(id).body->IsActive(); });
  m_awake.insert(m_awake.end(), awake + (hasLostNone ? m_awake.size() : 0), awake + count);

  Arrange(stage.bodies);
  stage.space.IsPlanar() ? WriteAs<RigidBody2D>(stage, finder) : WriteAs<RigidBodyComponent>(stage, finder);
}

void BodyWriter::Arrange(BodyTable& bodies) {
  if (m_arrangedAt == bodies.GetSerial() && IsSame(m_arranged, m_awake)) return;
  m_arranged = m_awake;
  m_arrangedAt = bodies.GetSerial();
  m_words.clear();
  m_records.clear();
  if (m_awake.empty()) return;
  m_slotsByWord.resize(bodies.GetSlotCount() / kWordSlots + 1);
  for (std::size_t i = 0; i < m_awake.size();) {
    const std::size_t word = bodies.GetSlot(m_awake[i]) / kWordSlots;
    Mask slots = m_slotsByWord[word];
    if (slots == 0) m_words.push_back({word});
    for (; i < m_awake.size() && bodies.GetSlot(m_awake[i]) / kWordSlots == word; ++i)
      slots |= Bit(bodies.GetSlot(m_awake[i]));
    m_slotsByWord[word] = slots;
  }
  std::ranges::sort(m_words, {}, &Word::index);
  m_records.resize(m_awake.size() + kSpare);
  BodyRecord** next = m_records.data();
  for (Word& word : m_words) {
    word.slots = std::exchange(m_slotsByWord[word.index], 0);
    word.records = next;
    for (Mask slots = word.slots; slots != 0; slots &= slots - 1)
      *next++ = &bodies.GetOwnOfSlot(word.index * kWordSlots + LowestBit(slots));
  }
  std::fill_n(next, kSpare, m_records.front());
}

template <class RigidBody>
void BodyWriter::WriteAs(const Stage& stage, ChangeFinder& finder) {
  constexpr std::size_t kFewestBodiesAPart = 512;
  const ComponentWriter<RigidBody> writer(stage, finder, m_fast);
  IExecutor* executor = m_awake.size() >= 2 * kFewestBodiesAPart ? stage.executor : nullptr;
  Parts(executor, m_words.size(), kFewestBodiesAPart / kWordSlots).ForEach([&](std::size_t i) {
    const Word& word = m_words[i];
    writer.template Write<true>(word.index, word.slots, word.records);
  });
  m_fast.Sweep(stage, [&writer](BodyRecord& record) {
    std::array<BodyRecord*, 1 + kSpare> records;
    records.fill(&record);
    const std::size_t slot = record.entity.GetSlot();
    writer.template Write<false>(slot / kWordSlots, Bit(slot), records.data());
  });
}

}  // namespace tumbler::detail
