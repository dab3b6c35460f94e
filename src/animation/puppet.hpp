#pragma once

#include "limb_plan.hpp"

namespace tumbler::detail {

/// The sums of one ragdoll for one update. It holds references to the entity's components, and so changes no
/// structure: observers could take them away.
class Puppet {
 public:
  /// A limb's components, for the caller to add.
  struct Body {
    Transform pose;
    ColliderComponent collider;
    RigidBodyComponent body;
    std::optional<PhysicsJointComponent> joint;
  };

  /// Absent unless the entity has a ragdoll and a pose of that skeleton.
  [[nodiscard]] static std::optional<Puppet> Open(World& world, EntityID entity, const Skeleton& skeleton,
                                                  float seconds);

  [[nodiscard]] RagdollComponent& GetRagdoll() const { return m_ragdoll; }
  /// Whether its limbs are all there, and fit its model. The calls below that use them need that.
  [[nodiscard]] bool IsWhole() const;
  [[nodiscard]] bool HasBodies() const;
  [[nodiscard]] bool Fits(std::span<const LimbPlan> plan) const;
  /// Whether physics has, or is taking, the whole of it.
  [[nodiscard]] bool IsLimp() const;

  [[nodiscard]] std::pair<Transform, RagdollLimb> MakeLimb(const LimbPlan& limb) const;
  [[nodiscard]] Body MakeBody(std::span<const LimbPlan> plan, std::size_t index) const;
  /// With no body in it yet.
  [[nodiscard]] LimpComponent MakeLimp() const;

  /// Moves the limbs after an entity that has been made to jump.
  void CarryLimbs(const LimpComponent& limp);
  /// Keeps the entity on the ground below its first limb, so that it gets up where it lies. `soleHeight` is
  /// that of the model's lowest point.
  void FollowLimbs(LimpComponent& limp, float soleHeight);
  /// Blends the limbs into the pose, and readies them for the next step. `blended` is memory to work in.
  void Run(std::vector<BonePose>& blended);
  void Push(const RagdollComponent::Impulse& push);

 private:
  struct Speeds {
    glm::vec3 linear{0.0f};
    glm::vec3 angular{0.0f};  ///< Radians a second.
  };

  Puppet(World& world, EntityID entity, const Skeleton& skeleton, float seconds);

  [[nodiscard]] RagdollLimb& GetPart(std::size_t limb) const;
  [[nodiscard]] bool IsPhysical(const RagdollLimb& part) const;
  [[nodiscard]] BonePose GetAnimated(const RagdollLimb& part) const;
  void NoteAnimated(RagdollLimb& part, const BonePose& pose) const;
  [[nodiscard]] Speeds GetAnimatedSpeeds(const RagdollLimb& part, const BonePose& pose,
                                         const glm::vec3& centre) const;
  void Ease(float& weight, float wanted) const;
  [[nodiscard]] glm::vec3 FindGround() const;
  [[nodiscard]] BonePose GetSimulated(std::size_t limb) const;
  void Blend(std::vector<BonePose>& blended) const;
  void Drive(std::size_t index);

  World& m_world;
  EntityID m_entity;
  RagdollComponent& m_ragdoll;
  std::vector<BonePose>& m_bones;  ///< As the animation has them, until Run ends.
  const Skeleton& m_skeleton;
  float m_seconds;
  BonePose m_frame;
  glm::dvec3 m_origin{0.0};
};

}  // namespace tumbler::detail
