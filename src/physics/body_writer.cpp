#include "body_writer.hpp"

#include <tumbler/physics/body_2d.hpp>

namespace tumbler::detail {
namespace {

/// As Transform::SetQuaternion, with its three angles found at once and in single precision.
glm::vec3 ToEuler(JPH::QuatArg turn) {
  const glm::quat q = ToGlm(turn);
  const glm::vec2 difference(q.w + q.x, q.y - q.z);
  const glm::vec2 sum(q.w - q.x, q.y + q.z);
  const float differenceLength = glm::length(difference);
  const float sumLength = glm::length(sum);
  const JPH::Vec4 angles =
      kDegreesPerRadian * JPH::Vec4::sATan2({difference.y, sum.y, 2.0f * (q.w * q.x - q.y * q.z), 0.0f},
                                            {difference.x, sum.x, differenceLength * sumLength, 1.0f});
  constexpr float kPole = 1e-6f;
  const float halfDifference = differenceLength < kPole ? angles.GetY() : angles.GetX();
  const float halfSum = sumLength < kPole ? angles.GetX() : angles.GetY();
  const auto wrap = [](float degrees) {
    return degrees + (degrees > 180.0f ? -360.0f : degrees <= -180.0f ? 360.0f : 0.0f);
  };
  return {angles.GetZ() + 0.0f, wrap(halfSum + halfDifference), wrap(halfSum - halfDifference)};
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

  void Write(BodyRecord& record) const {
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
    const glm::vec3 position = ToGlm(body.GetPosition());
    const bool turns =
        body.IsDynamic() ? !record.Is(BodyTrait::FixedRotation) : seen.angularVelocity != glm::vec3(0.0f);
    if constexpr (std::is_same_v<RigidBody, RigidBody2D>) {
      pose.position = {position.x, position.y, pose.position.z};
      if (turns) pose.rotation.z = ToRoll(body.GetRotation());
    } else {
      pose.position = position;
      if (turns) pose.rotation = ToEuler(body.GetRotation());
    }
    // Field by field, since copying a whole pose would wait for the stores that have just made it.
    for (Transform* to :
         {&seen.pose, &At<Transform>(*m_poses, slot), &m_finder.GetCopy<Transform>(m_transformWatch, slot)}) {
      to->position = pose.position;
      to->rotation = pose.rotation;
    }
  }

 private:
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
  stage.Share(m_awake.size(), kBodiesPerTask, [&](std::size_t index) {
    BodyRecord& record = stage.bodies.Get(m_awake[index]);
    writer.Write(record);
    if (FastBodies::IsFast(record, stage.seconds)) m_fast.Add(record);
  });
  m_fast.Sweep(stage, [&writer](BodyRecord& record) { writer.Write(record); });
}

}  // namespace tumbler::detail
