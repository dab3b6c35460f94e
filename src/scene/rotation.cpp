#include "rotation.hpp"

#include <tumbler/scene/math.hpp>

#include "precise_math.hpp"

namespace tumbler::detail {
namespace {

/// Brings an angle within one turn of zero into (-180, 180].
float WrapAngle(double degrees) {
  if (degrees > 180.0) return static_cast<float>(degrees - 360.0);
  return static_cast<float>(degrees <= -180.0 ? degrees + 360.0 : degrees);
}

}  // namespace

glm::mat3 EulerToMatrix(const glm::vec3& degrees) {
  const auto [sy, cy] = SinCos(degrees.y);
  if (degrees.x == 0.0f && degrees.z == 0.0f) return {{cy, 0.0f, -sy}, {0.0f, 1.0f, 0.0f}, {sy, 0.0f, cy}};
  const auto [sx, cx] = SinCos(degrees.x);
  const auto [sz, cz] = SinCos(degrees.z);
  return {{cy * cz + sy * sx * sz, cx * sz, cy * sx * sz - sy * cz},
          {sy * sx * cz - cy * sz, cx * cz, sy * sz + cy * sx * cz},
          {sy * cx, -sx, cy * cx}};
}

glm::quat EulerToQuaternion(const glm::vec3& degrees) {
  const auto [sx, cx] = SinCos(0.5f * degrees.x);
  const auto [sy, cy] = SinCos(0.5f * degrees.y);
  const auto [sz, cz] = SinCos(0.5f * degrees.z);
  return glm::quat::wxyz(cy * cx * cz + sy * sx * sz, cy * sx * cz + sy * cx * sz,
                         sy * cx * cz - cy * sx * sz, cy * cx * sz - sy * sx * cz);
}

glm::vec3 QuaternionToEuler(const glm::quat& orientation) {
  const glm::dquat q(orientation);
  // By the formula above, (w + x, y - z) points along half of yaw - roll, and (w - x, y + z) along half of
  // yaw + roll. One of the two vanishes at each pole, just as its angle stops mattering, so this stays
  // accurate where reading the angles off a matrix does not.
  const glm::dvec2 difference(q.w + q.x, q.y - q.z);
  const glm::dvec2 sum(q.w - q.x, q.y + q.z);
  const double differenceLength = glm::length(difference);
  const double sumLength = glm::length(sum);
  double halfDifference = PreciseAtan2(difference.y, difference.x);
  double halfSum = PreciseAtan2(sum.y, sum.x);

  // At a pole, yaw and roll turn about one axis; it all goes into yaw.
  constexpr double kPole = 1e-6;
  if (sumLength < kPole * differenceLength) halfSum = halfDifference;
  if (differenceLength < kPole * sumLength) halfDifference = halfSum;

  const double pitch = PreciseAtan2(2.0 * (q.w * q.x - q.y * q.z), differenceLength * sumLength);
  return {static_cast<float>(pitch), WrapAngle(halfSum + halfDifference),
          WrapAngle(halfSum - halfDifference)};
}

}  // namespace tumbler::detail
