#pragma once

#include <tumbler/animation/controller.hpp>

#include "skeleton.hpp"

namespace tumbler::detail {

/// The topmost bone that a goal turns. Throws Error if its bone is unknown or has too few above it.
[[nodiscard]] std::size_t GetChainTop(const Skeleton& skeleton, const IKGoal& goal);

/// `bones`, `point` and `aimAxis` are in the model's coordinates, and `chain` is memory to work in. Throws
/// Error, and changes nothing, if the goal cannot be used.
void SolveGoal(const Skeleton& skeleton, const IKGoal& goal, const glm::vec3& point, const glm::vec3& aimAxis,
               std::span<BonePose> bones, std::vector<glm::vec3>& chain);

}  // namespace tumbler::detail
