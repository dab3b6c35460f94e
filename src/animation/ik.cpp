#include "ik.hpp"

#include <algorithm>

#include <tumbler/scene/math.hpp>

#include "scene/shared/checks.hpp"
#include "turns.hpp"

namespace tumbler::detail {
namespace {

/// The part of `vector` that lies across a direction.
glm::vec3 Across(const glm::vec3& vector, const glm::vec3& direction) {
  return vector - glm::dot(vector, direction) * direction;
}

class ChainBender {
 public:
  ChainBender(const Skeleton& skeleton, std::span<BonePose> bones, std::size_t top, std::size_t tip)
      : m_skeleton(skeleton), m_bones(bones), m_top(top), m_tip(tip) {}

  void LookAt(const glm::vec3& point, const glm::vec3& aimAxis, float maxAngle, float weight) {
    const glm::vec3 aim =
        m_bones[m_tip].rotation * (glm::conjugate(m_skeleton.GetRest()[m_tip].rotation) * aimAxis);
    const glm::quat turn = TurnBetween(aim, point - At(m_tip));
    const float angle = 2.0f * Acos(turn.w);
    Turn(m_tip, Slerp(kNoTurn, turn, angle > maxAngle ? weight * maxAngle / angle : weight));
  }

  void ReachWithTwo(const glm::vec3& point, const glm::vec3& pole, float weight) {
    const std::size_t middle = GetAncestor(1);
    const float upper = glm::distance(At(m_top), At(middle));
    const float lower = glm::distance(At(middle), At(m_tip));
    const float reach =
        std::min(std::max(glm::distance(At(m_top), point), std::abs(upper - lower)), upper + lower);
    if (!(reach > 0.0f)) return;

    // The joint bends in the plane that it is in, so that a knee stays a hinge.
    const glm::vec3 line = DirectionOf(At(m_tip) - At(m_top), DirectionOf(At(middle) - At(m_top), {0, 1, 0}));
    constexpr float kStraight = 1e-3f;
    glm::vec3 bend = Across(At(middle) - At(m_top), line);
    if (glm::length(bend) < kStraight * upper) bend = Across(pole, line);
    bend = DirectionOf(bend, AnyNormalTo(line));
    const float along = (reach * reach + upper * upper - lower * lower) / (2.0f * reach);
    const float out = std::sqrt(std::max(upper * upper - along * along, 0.0f));
    Aim(m_top, middle, At(m_top) + along * line + out * bend);
    Aim(middle, m_tip, At(m_top) + reach * line);

    const glm::vec3 wanted = DirectionOf(point - At(m_top), line);
    const glm::quat swing = TurnBetween(line, wanted);
    bend = swing * bend;
    const glm::vec3 toPole = Across(pole, wanted);
    const float twist = Atan2(glm::dot(glm::cross(bend, toPole), wanted), glm::dot(bend, toPole));
    const SineCosine half = SinCos(0.5f * weight * twist);
    Turn(m_top, glm::quat(half.cosine, half.sine * wanted) * swing);
  }

  void ReachWithMany(const glm::vec3& point, std::size_t length, std::vector<glm::vec3>& chain) {
    constexpr int kMostPasses = 64;
    constexpr float kTolerance = 1e-4f;  // Of the chain's length.
    // From the tip up. The second half keeps where each was.
    chain.resize(2 * (length + 1));
    const std::span<glm::vec3> was = std::span(chain).subspan(length + 1);
    float total = 0.0f;
    for (std::size_t i = 0; i <= length; ++i) {
      chain[i] = was[i] = At(GetAncestor(i));
      if (i != 0) total += glm::distance(was[i], was[i - 1]);
    }
    const auto pull = [&](std::size_t moved, std::size_t fixed) {
      const glm::vec3 link = was[moved] - was[fixed];
      chain[moved] =
          chain[fixed] + glm::length(link) * DirectionOf(chain[moved] - chain[fixed], DirectionOf(link, {}));
    };
    for (int pass = 0; pass < kMostPasses && glm::distance(chain[0], point) > kTolerance * total; ++pass) {
      const glm::vec3 before = chain[0];
      chain[0] = point;
      for (std::size_t i = 1; i < length; ++i) pull(i, i - 1);
      for (std::size_t i = length; i-- > 0;) pull(i, i + 1);
      if (glm::distance(before, chain[0]) > 0.01f * kTolerance * total) continue;
      // It is at full stretch, or straight and in line with the point, where only a kink can start it.
      if (glm::distance(chain[length], point) >= total || pass >= kMostPasses / 2) break;
      const glm::vec3 kink = 0.2f * total * AnyNormalTo(DirectionOf(chain[0] - chain[length], {0, 1, 0}));
      for (std::size_t i = 1; i < length; ++i) chain[i] += kink;
    }
    for (std::size_t i = length; i > 0; --i) Aim(GetAncestor(i), GetAncestor(i - 1), chain[i - 1]);
  }

  /// Turns a bone about itself, with all that is below it.
  void Turn(std::size_t bone, const glm::quat& turn) {
    const glm::vec3 pivot = At(bone);
    for (BonePose& pose : m_bones.subspan(bone, m_skeleton.GetEnd(bone) - bone)) {
      pose.position = pivot + turn * (pose.position - pivot);
      pose.rotation = glm::normalize(turn * pose.rotation);
    }
  }

 private:
  [[nodiscard]] glm::vec3 At(std::size_t bone) const { return m_bones[bone].position; }

  [[nodiscard]] std::size_t GetAncestor(std::size_t steps) const {
    std::size_t bone = m_tip;
    for (; steps > 0; --steps) bone = m_skeleton.GetParent(bone).value_or(bone);
    return bone;
  }

  void Aim(std::size_t bone, std::size_t child, const glm::vec3& point) {
    Turn(bone, TurnBetween(At(child) - At(bone), point - At(bone)));
  }

  const Skeleton& m_skeleton;
  std::span<BonePose> m_bones;
  std::size_t m_top;
  std::size_t m_tip;
};

}  // namespace

std::size_t GetChainTop(const Skeleton& skeleton, const IKGoal& goal) {
  constexpr int kLongestChain = 256;
  if (goal.type == IKGoal::Type::Fabrik) RequireRange(goal.chainLength, 1, kLongestChain, "chainLength");
  const int length = goal.type == IKGoal::Type::LookAt   ? 0
                     : goal.type == IKGoal::Type::Fabrik ? goal.chainLength
                                                         : 2;
  std::size_t top = skeleton.GetBone(goal.bone);
  for (int i = 0; i < length; ++i) {
    const std::optional<std::size_t> parent = skeleton.GetParent(top);
    if (!parent) Fail({"its IK needs ", std::to_string(length), " bones above \"", goal.bone, "\""});
    top = *parent;
  }
  return top;
}

void SolveGoal(const Skeleton& skeleton, const IKGoal& goal, const glm::vec3& point, const glm::vec3& aimAxis,
               std::span<BonePose> bones, std::vector<glm::vec3>& chain) {
  RequireFinite(point, "an IK goal's position");
  RequireFinite(goal.weight, "an IK goal's weight");
  RequireFinite(goal.pole, "pole");
  RequireFinite(goal.aimAxis, "aimAxis");
  RequireRange(goal.maxAngle, 0.0f, 180.0f, "maxAngle");
  const std::size_t tip = skeleton.GetBone(goal.bone);
  ChainBender bender(skeleton, bones, GetChainTop(skeleton, goal), tip);
  const float weight = std::min(goal.weight, 1.0f);
  if (weight <= 0.0f) return;
  if (goal.type == IKGoal::Type::LookAt) return bender.LookAt(point, aimAxis, goal.maxAngle, weight);

  const BonePose before = bones[tip];
  const glm::vec3 wanted = glm::mix(before.position, point, weight);
  if (goal.type == IKGoal::Type::Fabrik)
    return bender.ReachWithMany(wanted, static_cast<std::size_t>(goal.chainLength), chain);
  bender.ReachWithTwo(wanted, goal.pole, weight);
  // A foot stays as level as its clip had it.
  bender.Turn(tip, before.rotation * glm::conjugate(bones[tip].rotation));
}

}  // namespace tumbler::detail
