#include "body_writer.hpp"

#include <cstring>
#include <limits>

#include <tumbler/physics/body_2d.hpp>

#include "scene/shared/parts.hpp"

namespace tumbler::detail {
namespace {

/// How many bodies have their angles found at once.
constexpr JPH::uint kLanes = 4;
constexpr std::size_t kBatch = 32;

/// As Transform::SetQuaternion, in single precision, for the quaternion in each column. Each column of the
/// result starts with the three angles.
JPH::Mat44 ToEuler(JPH::Mat44Arg turns) {
  using JPH::Vec4;
  const JPH::Mat44 rows = turns.Transposed();
  const Vec4 x = rows.GetColumn4(0);
  const Vec4 y = rows.GetColumn4(1);
  const Vec4 z = rows.GetColumn4(2);
  const Vec4 w = rows.GetColumn4(3);
  const Vec4 differenceLength = ((w + x) * (w + x) + (y - z) * (y - z)).Sqrt();
  const Vec4 sumLength = ((w - x) * (w - x) + (y + z) * (y + z)).Sqrt();
  const Vec4 difference = kDegreesPerRadian * Vec4::sATan2(y - z, w + x);
  const Vec4 sum = kDegreesPerRadian * Vec4::sATan2(y + z, w - x);
  const Vec4 pitch = kDegreesPerRadian * Vec4::sATan2(2.0f * (w * x - y * z), differenceLength * sumLength);

  const Vec4 pole = Vec4::sReplicate(1e-6f);
  const Vec4 halfDifference = Vec4::sSelect(difference, sum, Vec4::sLess(differenceLength, pole));
  const Vec4 halfSum = Vec4::sSelect(sum, difference, Vec4::sLess(sumLength, pole));
  const auto wrap = [](JPH::Vec4Arg degrees) {
    const Vec4 half = Vec4::sReplicate(180.0f);
    const Vec4 up = Vec4::sSelect(Vec4::sZero(), 2.0f * half, Vec4::sLessOrEqual(degrees, -half));
    return degrees + Vec4::sSelect(up, -2.0f * half, Vec4::sGreater(degrees, half));
  };
  return JPH::Mat44(pitch + Vec4::sZero(), wrap(halfSum + halfDifference), wrap(halfSum - halfDifference), w)
      .Transposed();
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
  ComponentWriter(const Stage& stage, ChangeFinder& finder)
      : m_poses(StoreOf(stage.world).FindPool(TypeOf<Transform>())),
        m_bodies(StoreOf(stage.world).FindPool(TypeOf<RigidBody>())),
        m_finder(finder),
        m_transformWatch(stage.space.GetTransformWatch()),
        m_step(stage.number) {}

  /// At most kBatch. In short loops one after another, so that the processor can overlap their turns.
  void Write(std::span<BodyRecord* const> records) const {
    std::array<JPH::Mat44, kBatch / kLanes> angles;
    const auto count = static_cast<JPH::uint>(records.size());
    if constexpr (!kIsPlanar) {
      angles[(count - 1) / kLanes] = JPH::Mat44::sIdentity();
      for (JPH::uint i = 0; i < count; ++i)
        angles[i / kLanes].SetColumn4(i % kLanes, records[i]->body->GetRotation().GetXYZW());
      for (JPH::uint i = 0; i < count; i += kLanes) angles[i / kLanes] = ToEuler(angles[i / kLanes]);
    }
    Word word;
    for (JPH::uint i = 0; i < count; ++i) {
      BodyRecord& record = *records[i];
      const JPH::Body& body = *record.body;
      record.isFrozenStale = true;
      if (!body.IsDynamic() && (record.isSteered || !record.seen.IsMoving())) continue;
      const std::size_t slot = record.entity.GetSlot();
      if (slot / kWordSlots != word.index) Accept(std::exchange(word, FindWord(slot / kWordSlots)));
      word.written |= Bit(slot);
      if (body.IsDynamic()) WriteVelocities(record, word.bodies[slot % kWordSlots]);
      if (record.movedAt != m_step) record.NoteMove(m_step);
      const VectorPair pose =
          FindPose(record, kIsPlanar ? JPH::Vec3::sZero() : angles[i / kLanes].GetColumn3(i % kLanes));
      pose.StoreAt(&record.seen.pose, 0);
      pose.StoreAt(&word.poses[slot % kWordSlots], 0);
    }
    Accept(word);
  }

  /// Asks for the memory that writing a body will need, if its record is already at hand.
  TUMBLER_INLINE void Expect(const BodyRecord& record) const {
    const std::size_t slot = record.entity.GetSlot();
    Prefetch(record.body, sizeof(JPH::Body) + kCacheLine);  // Its velocities follow it.
    if (m_bodies == nullptr || m_bodies->FindPage(slot / kPageSlots) == nullptr) return;
    Prefetch(&At<Transform>(*m_poses, slot), 1);
    Prefetch(&At<RigidBody>(*m_bodies, slot), sizeof(RigidBody));
  }

 private:
  static constexpr bool kIsPlanar = std::is_same_v<RigidBody, RigidBody2D>;

  /// The components of 64 slots.
  struct Word {
    std::size_t index = std::numeric_limits<std::size_t>::max();
    Transform* poses = nullptr;
    RigidBody* bodies = nullptr;
    Mask written = 0;
  };

  [[nodiscard]] Word FindWord(std::size_t index) const {
    return {index, &At<Transform>(*m_poses, index * kWordSlots),
            &At<RigidBody>(*m_bodies, index * kWordSlots)};
  }

  void Accept(const Word& word) const {
    if (word.written == 0) return;
    m_finder.Accept(m_transformWatch, word.index, word.written);
    m_finder.Accept(ISpace::kRigidBodyWatch, word.index, word.written);
  }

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

  template <class T>
  static T& At(const Pool& pool, std::size_t slot) {
    static_assert(StoredInPage<T>::value);
    return *pool.FindPage(slot / kPageSlots)->At<T>(slot % kPageSlots);
  }

  const Pool* m_poses;
  const Pool* m_bodies;
  ChangeFinder& m_finder;
  std::size_t m_transformWatch;
  std::uint64_t m_step;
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
  if (m_awake.size() <= count && std::equal(m_awake.begin(), m_awake.end(), awake)) m_awake.clear();
  std::erase_if(m_awake, [&](const JPH::BodyID& id) { return stage.bodies.Get(id).body->IsActive(); });
  m_awake.insert(m_awake.end(), awake, awake + count);

  stage.space.IsPlanar() ? WriteAs<RigidBody2D>(stage, finder) : WriteAs<RigidBodyComponent>(stage, finder);
}

template <class RigidBody>
void BodyWriter::WriteAs(const Stage& stage, ChangeFinder& finder) {
  constexpr std::size_t kBodiesPerTask = 512;
  const ComponentWriter<RigidBody> writer(stage, finder);
  const Parts batches(stage.executor, (m_awake.size() + kBatch - 1) / kBatch, kBodiesPerTask / kBatch);
  batches.ForEach([&](std::size_t batch) {
    std::array<BodyRecord*, kBatch> records;
    const std::size_t count = std::min(kBatch, m_awake.size() - batch * kBatch);
    for (std::size_t i = 0; i < count; ++i) {
      const std::size_t at = batch * kBatch + i;
      if (at + 2 * kBatch < m_awake.size()) {
        Prefetch(&stage.bodies.Get(m_awake[at + 2 * kBatch]), 2 * kCacheLine);
        writer.Expect(stage.bodies.Get(m_awake[at + kBatch]));
      }
      records[i] = &stage.bodies.Get(m_awake[at]);
      if (FastBodies::IsFast(*records[i], stage.seconds)) m_fast.Add(*records[i]);
    }
    writer.Write({records.data(), count});
  });
  m_fast.Sweep(stage, [&writer](BodyRecord& record) { writer.Write(std::array{&record}); });
}

}  // namespace tumbler::detail
