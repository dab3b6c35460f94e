#include "limb_plan.hpp"

#include <algorithm>

#include "scene/shared/checks.hpp"
#include "turns.hpp"

namespace tumbler::detail {
namespace {

/// For each bone, the vertices that it moves the most, from the bone and along its axes.
std::vector<std::vector<glm::vec3>> GatherSkin(const Skeleton& skeleton) {
  const Model& model = skeleton.GetModel();
  std::vector<std::vector<glm::vec3>> points(skeleton.GetCount());
  for (std::size_t index = 0; index < skeleton.GetCount(); ++index) {
    const Model::Node& node = model.nodes[index];
    if (!node.mesh) continue;
    const Mesh& mesh = model.meshes[*node.mesh];
    const Skin* skin = node.skin && model.IsSkinned(index) ? &model.skins[*node.skin] : nullptr;
    for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
      std::size_t bone = index;
      glm::vec3 point = mesh.positions[vertex];
      if (skin != nullptr) {
        const float* weights = &mesh.weights[vertex].x;
        const auto heaviest = static_cast<int>(std::max_element(weights, weights + 4) - weights);
        if (weights[heaviest] <= 0.0f) continue;
        const std::size_t joint = mesh.joints[vertex][heaviest];
        bone = skin->joints[joint];
        point = skin->inverseBindMatrices[joint] * glm::vec4(point, 1.0f);
      }
      points[bone].push_back(skeleton.GetRest()[bone].scale * point);
    }
  }
  return points;
}

/// From the bone to the mean of its children, along its axes.
glm::vec3 FindTip(const Skeleton& skeleton, std::size_t bone) {
  glm::vec3 sum(0.0f);
  float count = 0.0f;
  const BonePose& own = skeleton.GetRest()[bone];
  for (std::size_t child = bone + 1; child < skeleton.GetEnd(bone); child = skeleton.GetEnd(child)) {
    sum += skeleton.GetRest()[child].position - own.position;
    ++count;
  }
  return glm::conjugate(own.rotation) * sum / std::max(count, 1.0f);
}

BoneShape FitShape(const glm::vec3& tip, std::span<const glm::vec3> points) {
  BoneShape shape{DirectionOf(tip, {0, 1, 0}), 0.0f, glm::length(tip), 0.25f * glm::length(tip)};
  if (points.empty()) return shape;
  glm::vec3 middle(0.0f);
  for (const glm::vec3& point : points) middle += point / static_cast<float>(points.size());
  shape = {DirectionOf(tip, DirectionOf(middle, {0, 1, 0})), kLargest, -kLargest, 0.0f, true};
  for (const glm::vec3& point : points) {
    const float along = glm::dot(point, shape.direction);
    shape.start = std::min(shape.start, along);
    shape.end = std::max(shape.end, along);
    shape.radius += glm::length(point - along * shape.direction) / static_cast<float>(points.size());
  }
  return shape;
}

float GetSize(const BoneShape& shape) { return std::max(shape.end - shape.start, 2.0f * shape.radius); }

float MeasureModel(const Skeleton& skeleton, std::span<const BoneShape> shapes) {
  glm::vec3 low(kLargest);
  glm::vec3 high(-kLargest);
  for (std::size_t bone = 0; bone < shapes.size(); ++bone) {
    if (!shapes[bone].hasSkin) continue;
    const BonePose& rest = skeleton.GetRest()[bone];
    for (const float along : {shapes[bone].start, shapes[bone].end}) {
      const glm::vec3 point = rest.position + rest.rotation * (along * shapes[bone].direction);
      low = glm::min(low, point - shapes[bone].radius);
      high = glm::max(high, point + shapes[bone].radius);
    }
  }
  return low.x <= high.x ? std::max({high.x - low.x, high.y - low.y, high.z - low.z}) : 1.0f;
}

/// Those that are big enough to matter, and the lowest bone that has all the skin below it.
std::vector<LimbPlan> ChooseLimbs(const Skeleton& skeleton, std::span<const BoneShape> shapes,
                                  float modelSize) {
  constexpr float kSmallestShare = 0.1f;
  std::vector<LimbPlan> limbs;
  std::optional<std::size_t> top;
  for (std::size_t bone = 0; bone < shapes.size(); ++bone) {
    if (!shapes[bone].hasSkin) continue;
    if (!top) top = bone;
    for (auto above = skeleton.GetParent(*top); above && !skeleton.IsAtOrBelow(bone, *top);
         above = skeleton.GetParent(*above))
      top = above;
    if (GetSize(shapes[bone]) >= kSmallestShare * modelSize) limbs.push_back({{}, bone, 0, shapes[bone]});
  }
  if (!top) Fail({"its model has no mesh to fit a ragdoll to; list its bones"});
  if (limbs.empty() || limbs.front().node != *top) limbs.insert(limbs.begin(), {{}, *top, 0, shapes[*top]});
  return limbs;
}

LimbPlan ReadLimb(const Skeleton& skeleton, std::span<const BoneShape> shapes,
                  const RagdollComponent::Bone& bone) {
  RequireRange(bone.radius, 0.0f, kLargest, "a bone's radius");
  RequireRange(bone.length, 0.0f, kLargest, "a bone's length");
  RequireRange(bone.swingLimit, 0.0f, 180.0f, "swingLimit");
  RequireRange(bone.minLimit, -180.0f, 0.0f, "minLimit");
  RequireRange(bone.maxLimit, 0.0f, 180.0f, "maxLimit");
  RequireFinite(bone.hingeAxis, "hingeAxis");
  LimbPlan limb{bone, skeleton.GetBone(bone.bone), 0, {}};
  limb.shape = shapes[limb.node];
  if (bone.radius > 0.0f) limb.shape.radius = bone.radius;
  if (bone.length > 0.0f) {
    limb.shape.start = 0.0f;
    limb.shape.end = bone.length;
  }
  return limb;
}

/// A solver cannot hold a heavy body by a very light one, so none is far below two thirds of the mean.
void ShareMass(std::vector<LimbPlan>& limbs) {
  const auto normalise = [&limbs] {
    float total = 0.0f;
    for (const LimbPlan& limb : limbs) total += limb.massShare;
    for (LimbPlan& limb : limbs) limb.massShare /= total;
  };
  for (LimbPlan& limb : limbs) limb.massShare = limb.shape.radius * limb.shape.radius * GetSize(limb.shape);
  normalise();
  for (LimbPlan& limb : limbs)
    limb.massShare = std::max(limb.massShare, 2.0f / (3.0f * static_cast<float>(limbs.size())));
  normalise();
}

}  // namespace

std::vector<BoneShape> FitShapes(const Skeleton& skeleton) {
  std::vector<BoneShape> shapes;
  for (const std::vector<glm::vec3>& points : GatherSkin(skeleton))
    shapes.push_back(FitShape(FindTip(skeleton, shapes.size()), points));
  return shapes;
}

glm::quat LimbPlan::GetTurn() const { return TurnBetween({0, 1, 0}, shape.direction); }

std::vector<LimbPlan> PlanLimbs(const Skeleton& skeleton, std::span<const BoneShape> shapes,
                                const RagdollComponent& ragdoll) {
  constexpr float kThinnestShare = 0.015f;
  const float modelSize = MeasureModel(skeleton, shapes);
  std::vector<LimbPlan> limbs;
  if (ragdoll.bones.empty()) limbs = ChooseLimbs(skeleton, shapes, modelSize);
  for (const RagdollComponent::Bone& bone : ragdoll.bones) limbs.push_back(ReadLimb(skeleton, shapes, bone));
  std::ranges::sort(limbs, {}, &LimbPlan::node);

  for (std::size_t i = 0; i < limbs.size(); ++i) {
    LimbPlan& limb = limbs[i];
    if (i != 0 && limb.node == limbs[i - 1].node)
      Fail({"its ragdoll lists the bone \"", limb.limits.bone, "\" twice"});
    if (limb.limits.radius == 0.0f)
      limb.shape.radius = std::max(limb.shape.radius, kThinnestShare * modelSize);
    for (std::size_t above = 0; above < i; ++above) {
      if (skeleton.IsAtOrBelow(limb.node, limbs[above].node)) limb.parent = above;
    }
  }
  ShareMass(limbs);
  return limbs;
}

PhysicsJointComponent MakeLimbJoint(const Skeleton& skeleton, const LimbPlan& limb, const LimbPlan& parent,
                                    EntityID parentBody, const BonePose& own, const BonePose& other) {
  const RagdollComponent::Bone& limits = limb.limits;
  const glm::quat ownRest = skeleton.GetRest()[limb.node].rotation * limb.GetTurn();
  const glm::quat otherRest = skeleton.GetRest()[parent.node].rotation * parent.GetTurn();
  const glm::vec3 hinge = DirectionOf(glm::conjugate(ownRest) * limits.hingeAxis, glm::vec3(0.0f));
  const bool isHinge = hinge != glm::vec3(0.0f);

  PhysicsJointComponent joint{
      .type = isHinge ? PhysicsJointComponent::Type::Hinge : PhysicsJointComponent::Type::ConeTwist,
      .other = parentBody,
      .axis = isHinge ? hinge : glm::vec3(0, 1, 0),
      .hasLimits = true,
      .minLimit = limits.minLimit,
      .maxLimit = limits.maxLimit,
      .swingLimit = limits.swingLimit,
      .iterations = 16};
  const glm::quat frame = TurnBetween({1, 0, 0}, joint.axis);
  joint.rest = JointRest{.other = parentBody,
                         .axis = joint.axis,
                         .ownRotation = frame,
                         .otherPosition = glm::conjugate(other.rotation) * (own.position - other.position),
                         .otherRotation = glm::normalize(glm::conjugate(otherRest) * ownRest * frame)};
  return joint;
}

}  // namespace tumbler::detail
