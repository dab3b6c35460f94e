#include "followers.hpp"

#include <tumbler/appearance/mesh_renderer.hpp>

#include "animation/shared/model_root.hpp"
#include "scene/shared/lineage.hpp"

namespace tumbler {
namespace {

/// Null unless it has been posed with that many bones.
const PoseComponent* FindPose(const World& world, EntityID entity, std::size_t count) {
  const auto* pose = world.TryGetComponent<PoseComponent>(entity);
  return pose != nullptr && pose->bones.size() == count ? pose : nullptr;
}

void PlaceNode(const World& world, EntityID entity, const ModelNodeComponent& link, Parent& parent) {
  if (!link.isMoved) return;
  const auto* pose =
      world.TryGetComponent<PoseComponent>(detail::FindModelRoot(world, entity, link.meshIndex));
  const auto above = static_cast<std::size_t>(link.parentNode);
  if (pose == nullptr || link.node >= pose->bones.size() || (link.parentNode >= 0 && above >= link.node))
    return;
  const BonePose& own = pose->bones[link.node];
  parent.local = (link.parentNode >= 0 ? RelativeTo(pose->bones[above], own) : own).ToTransform();
}

}  // namespace

EntityID detail::FindModelRoot(const World& world, EntityID entity, int meshIndex) {
  return detail::FindInLineage(world, entity, [&](EntityID above) {
    const auto* model = world.TryGetComponent<ModelComponent>(above);
    return above != entity && model != nullptr && model->meshIndex == meshIndex;
  });
}

std::optional<Transform> FindBone(const World& world, EntityID entity, std::string_view bone) {
  const auto* root = world.TryGetComponent<ModelComponent>(entity);
  const auto* library = world.TryGetResource<AssetLibrary>();
  if (root == nullptr || library == nullptr) return std::nullopt;
  const Model& model = library->GetModel(root->meshIndex);
  const std::optional<std::size_t> node = model.FindNode(bone);
  if (!node) return std::nullopt;
  const PoseComponent* pose = FindPose(world, entity, model.nodes.size());
  const BonePose local = pose != nullptr ? pose->bones[*node] : model.GetRestPose()[*node];
  return Compose(detail::GetFrame(world, entity), local).ToTransform();
}

namespace detail {

BonePose GetFrame(const World& world, EntityID entity) {
  const auto* pose = world.TryGetComponent<Transform>(entity);
  return pose != nullptr ? BonePose::From(*pose) : BonePose{};
}

Transform PlaceAttachment(const World& world, RigCache& rigs, EntityID entity,
                          const BoneAttachment& attachment) {
  const auto* parent = world.TryGetComponent<Parent>(entity);
  if (parent == nullptr || !world.HasComponent<ModelComponent>(parent->entity))
    Fail({"its BoneAttachment needs a parent that has a model"});
  const Rig& rig = rigs.Get(world, parent->entity);
  const std::size_t bone = rig.GetBone(attachment.bone);
  const PoseComponent* pose = FindPose(world, parent->entity, rig.GetCount());
  return Compose((pose != nullptr ? pose->bones : rig.GetRest())[bone], BonePose::From(attachment.offset))
      .ToTransform();
}

void PlaceFollowers(World& world, RigCache& rigs, ErrorLog& errors) {
  world.GetEntitiesWith<const ModelNodeComponent, Parent>().each(
      [&world](EntityID entity, const ModelNodeComponent& link, Parent& parent) {
        PlaceNode(world, entity, link, parent);
      });
  world.GetEntitiesWith<const BoneAttachment>().each([&](EntityID entity, const BoneAttachment& attachment) {
    errors.Try(world, entity, [&] {
      const Transform local = PlaceAttachment(world, rigs, entity, attachment);
      world.GetComponent<Parent>(entity).local = local;
    });
  });
}

}  // namespace detail
}  // namespace tumbler
