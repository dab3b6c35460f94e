#include "body_writer.hpp"

#include <tumbler/physics/body_2d.hpp>

namespace tumbler::detail {
namespace {

/// How many bodies have their angles found at once.
constexpr std::size_t kLanes = 4;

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

void WriteVelocities(RigidBodyComponent& component, const Seen& seen) {
  component.linearVelocity = seen.linearVelocity;
  component.angularVelocity = seen.angularVelocity;
}

void WriteVelocities(RigidBody2D& component, const Seen& seen) {
  component.linearVelocity = seen.linearVelocity;
  component.angularVelocity = seen.angularVelocity.z;
}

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

  /// At most kLanes.
  void Write(std::span<BodyRecord* const> records) const {
    JPH::Mat44 angles = JPH::Mat44::sIdentity();
    if constexpr (!std::is_same_v<RigidBody, RigidBody2D>) {
      for (JPH::uint i = 0; i < records.size(); ++i)
        angles.SetColumn4(i, records[i]->body->GetRotation().GetXYZW());
      angles = ToEuler(angles);
    }
    for (JPH::uint i = 0; i < records.size(); ++i) WriteOne(*records[i], ToGlm(angles.GetColumn3(i)));
  }

 private:
  void WriteOne(BodyRecord& record, [[maybe_unused]] const glm::vec3& angles) const {
    const JPH::Body& body = *record.body;
    Seen& seen = record.seen;
    record.isFrozenStale = true;
    if (!body.IsDynamic() && (record.isSteered || !seen.IsMoving())) return;
    const std::size_t slot = record.entity.GetSlot();
    if (body.IsDynamic()) {
      seen.linearVelocity = ToGlm(body.GetLinearVelocity());
      seen.angularVelocity = ToGlm(kDegreesPerRadian * body.GetAngularVelocity());
      WriteVelocities(At<RigidBody>(*m_bodies, slot), seen);
      WriteVelocities(m_finder.GetCopy<RigidBody>(ISpace::kRigidBodyWatch, slot), seen);
    }

    if (record.movedAt != m_step) record.NoteMove(m_step);
    Transform pose = seen.pose;
    const glm::vec3 position =
        ToGlm(record.blueprint->isCentred ? body.GetCenterOfMassPosition() : body.GetPosition());
    const bool turns =
        body.IsDynamic() ? !record.Is(BodyTrait::FixedRotation) : seen.angularVelocity != glm::vec3(0.0f);
    if constexpr (std::is_same_v<RigidBody, RigidBody2D>) {
      pose.position = {position.x, position.y, pose.position.z};
      if (turns) pose.rotation.z = ToRoll(body.GetRotation());
    } else {
      pose.position = position;
      if (turns) pose.rotation = angles;
    }
    // Field by field, since copying a whole pose would wait for the stores that have just made it.
    for (Transform* to :
         {&seen.pose, &At<Transform>(*m_poses, slot), &m_finder.GetCopy<Transform>(m_transformWatch, slot)}) {
      to->position = pose.position;
      to->rotation = pose.rotation;
    }
  }

  template <class T>
  static T& At(const Pool& pool, std::size_t slot) {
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
  stage.Share((m_awake.size() + kLanes - 1) / kLanes, kBodiesPerTask / kLanes, [&](std::size_t group) {
    std::array<BodyRecord*, kLanes> records{};
    const std::size_t count = std::min(kLanes, m_awake.size() - group * kLanes);
    for (std::size_t i = 0; i < count; ++i) {
      records[i] = &stage.bodies.Get(m_awake[group * kLanes + i]);
      if (FastBodies::IsFast(*records[i], stage.seconds)) m_fast.Add(*records[i]);
    }
    writer.Write({records.data(), count});
  });
  m_fast.Sweep(stage, [&writer](BodyRecord& record) { writer.Write(std::array{&record}); });
}

}  // namespace tumbler::detail
