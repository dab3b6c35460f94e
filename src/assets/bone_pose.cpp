#include <tumbler/assets/bone_pose.hpp>

#include <tumbler/scene/math.hpp>

namespace tumbler {
namespace {

/// The turn as it looks through a scale that may mirror it.
glm::quat Reflect(const glm::quat& turn, const glm::vec3& scale) {
  if (scale.x >= 0.0f && scale.y >= 0.0f && scale.z >= 0.0f) return turn;
  const glm::vec3 sign(scale.x < 0.0f ? -1.0f : 1.0f, scale.y < 0.0f ? -1.0f : 1.0f,
                       scale.z < 0.0f ? -1.0f : 1.0f);
  return glm::quat::wxyz(turn.w, turn.x * sign.y * sign.z, turn.y * sign.x * sign.z,
                         turn.z * sign.x * sign.y);
}

/// sin(share * a) / sin(a), by its series in cos(a) - 1.
float DivideSines(float share, float cosine) {
  constexpr int kTerms = 6;
  float sum = 1.0f;
  for (int term = kTerms; term > 0; --term) {
    const auto n = static_cast<float>(term);
    sum = 1.0f + sum * ((share * share - n * n) * (1.0f / (n * (2.0f * n + 1.0f))) * (cosine - 1.0f));
  }
  return share * sum;
}

}  // namespace

Transform BonePose::ToTransform() const {
  Transform pose{.position = position, .scale = scale};
  pose.SetQuaternion(rotation);
  return pose;
}

glm::mat4 BonePose::GetMatrix() const {
  const glm::mat3 axes = glm::mat3_cast(rotation);
  return {{axes[0] * scale.x, 0.0f}, {axes[1] * scale.y, 0.0f}, {axes[2] * scale.z, 0.0f}, {position, 1.0f}};
}

BonePose Compose(const BonePose& parent, const BonePose& local) {
  return {parent.TransformPoint(local.position), parent.rotation * Reflect(local.rotation, parent.scale),
          parent.scale * local.scale};
}

BonePose RelativeTo(const BonePose& parent, const BonePose& pose) {
  const glm::vec3 scale = glm::mix(parent.scale, glm::vec3(1.0f), glm::equal(parent.scale, glm::vec3(0.0f)));
  const glm::quat back = glm::conjugate(parent.rotation);
  return {back * (pose.position - parent.position) / scale, Reflect(back * pose.rotation, scale),
          pose.scale / scale};
}

glm::quat Slerp(const glm::quat& from, const glm::quat& to, float share) {
  // Within 16 degrees, a straight line is out by under a hundredth of a degree.
  constexpr float kNearlyStraight = 0.99f;
  const float cosine = glm::dot(from, to);
  float fromShare = 1.0f - share;
  constexpr float kSeriesLimit = 0.7f;  // About 90 degrees.
  if (std::abs(cosine) >= kSeriesLimit && std::abs(cosine) < kNearlyStraight) {
    fromShare = DivideSines(fromShare, std::abs(cosine));
    share = DivideSines(share, std::abs(cosine));
  } else if (std::abs(cosine) < kSeriesLimit) {
    const float angle = Acos(std::abs(cosine));
    fromShare = Sin(fromShare * angle);
    share = Sin(share * angle);
  }
  return glm::normalize(fromShare * from + (cosine < 0.0f ? -share : share) * to);
}

BonePose Mix(const BonePose& from, const BonePose& to, float share) {
  return {from.position + share * (to.position - from.position), Slerp(from.rotation, to.rotation, share),
          from.scale + share * (to.scale - from.scale)};
}

}  // namespace tumbler
