#pragma once

#include <tumbler/animation/ragdoll.hpp>
#include <tumbler/physics/joint.hpp>

#include "skeleton.hpp"

namespace tumbler::detail {

/// A capsule that lies along a bone, in the model's units.
struct BoneShape {
  glm::vec3 direction{0.0f, 1.0f, 0.0f};  ///< Within the bone.
  float start = 0.0f;
  float end = 0.0f;
  float radius = 0.0f;
  bool hasSkin = false;
};

/// For each bone, from the vertices that it moves the most.
[[nodiscard]] std::vector<BoneShape> FitShapes(const Skeleton& skeleton);

struct LimbPlan {
  RagdollComponent::Bone limits;
  std::size_t node = 0;
  std::size_t parent = 0;  ///< An earlier limb; the first is its own.
  BoneShape shape;
  float massShare = 0.0f;

  /// Of its body within the bone: a capsule lies along Y.
  [[nodiscard]] glm::quat GetTurn() const;
};

/// In the order of their bones. Throws Error if a bone is unknown or a number cannot be used.
[[nodiscard]] std::vector<LimbPlan> PlanLimbs(const Skeleton& skeleton, std::span<const BoneShape> shapes,
                                              const RagdollComponent& ragdoll);

/// Its limits are measured from the rest pose. `own` and `other` are where the two bodies are now.
[[nodiscard]] PhysicsJointComponent MakeLimbJoint(const Skeleton& skeleton, const LimbPlan& limb,
                                                  const LimbPlan& parent, EntityID parentBody,
                                                  const BonePose& own, const BonePose& other);

}  // namespace tumbler::detail
