#pragma once

// Include this before any other header of Jolt's.

#include <Jolt/Jolt.h>

#include <glm/gtc/quaternion.hpp>
#include <glm/vec3.hpp>

namespace tumbler::detail {

inline constexpr float kRadiansPerDegree = JPH::JPH_PI / 180.0f;
inline constexpr float kDegreesPerRadian = 180.0f / JPH::JPH_PI;

inline JPH::Vec3 ToJolt(const glm::vec3& v) { return {v.x, v.y, v.z}; }
inline JPH::Quat ToJolt(const glm::quat& q) { return JPH::Quat(q.x, q.y, q.z, q.w).Normalized(); }
inline glm::vec3 ToGlm(JPH::Vec3Arg v) { return {v.GetX(), v.GetY(), v.GetZ()}; }
inline glm::quat ToGlm(JPH::QuatArg q) { return glm::quat::wxyz(q.GetW(), q.GetX(), q.GetY(), q.GetZ()); }

}  // namespace tumbler::detail
