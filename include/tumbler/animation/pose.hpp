#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <tumbler/assets/bone_pose.hpp>

namespace tumbler {

/// What animation has made of an entity's model. It is added beside an AnimationController and written at
/// each update; a later system may change it before it is drawn.
struct PoseComponent {
  std::vector<BonePose> bones{};      ///< For each of Model::nodes, in the entity's own coordinates.
  std::vector<float> morphWeights{};  ///< Laid out as Model::morphWeights.
};

/// Holds a child of a model's root at one of its bones, by setting the child's `Parent::local`.
struct BoneAttachment {
  std::string bone{};
  Transform offset{};  ///< Within the bone.
};

/// Where a bone of the entity's model is in the world, at rest if it has not been posed. Absent if there is
/// no such model or bone.
[[nodiscard]] std::optional<Transform> FindBone(const World& world, EntityID entity, std::string_view bone);

}  // namespace tumbler
