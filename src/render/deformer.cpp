#include "deformer.hpp"
#include "animation/shared/model_root.hpp"

#include <utility>

namespace tumbler::detail {
namespace {

/// They must have the same sizes. `to` may be either of the others.
void MixPoses(const PoseComponent& from, const PoseComponent& until, float share, PoseComponent& to) {
  to.bones.resize(from.bones.size());
  to.morphWeights.resize(from.morphWeights.size());
  for (std::size_t i = 0; i < to.bones.size(); ++i) to.bones[i] = Mix(from.bones[i], until.bones[i], share);
  for (std::size_t i = 0; i < to.morphWeights.size(); ++i)
    to.morphWeights[i] = glm::mix(from.morphWeights[i], until.morphWeights[i], share);
}

bool Fits(const PoseComponent& pose, const Model& model) {
  return pose.bones.size() == model.nodes.size() && pose.morphWeights.size() == model.morphWeights.size();
}

}  // namespace

void Deformer::Update(const World& world, const FrameMoment& moment, MeshCache& meshes, InstanceTable& table,
                      SlotSet& changed) {
  ++m_frame;
  const std::uint64_t earlier = std::exchange(m_moment, moment).tickCount;
  m_ticks = moment.tickCount > earlier ? moment.tickCount - earlier : 0;
  table.ClearDeformations();
  world.GetEntitiesWith<ModelNodeComponent, MeshRenderer>().each(
      [&](EntityID entity, const ModelNodeComponent& link, const MeshRenderer& renderer) {
        if (!renderer.visible || renderer.meshIndex < 0) return;
        const GpuMesh& mesh = meshes.Get(renderer.meshIndex);
        if (!mesh.CanDeform()) return;
        meshes.GetDevice().Try([&] {
          const Model& model = meshes.GetLibrary().GetModel(link.meshIndex);
          if (link.node >= model.nodes.size()) return;
          const PoseComponent& pose = GetPose(world, FindModelRoot(world, entity, link.meshIndex), model);
          m_placed[entity] = {Add(model, link.node, pose, mesh, table), m_frame};
        });
      });
  for (const auto& [entity, placed] : m_placed) changed.Add(entity.GetSlot());
  std::erase_if(m_placed, [this](const auto& entry) { return entry.second.frame != m_frame; });
  std::erase_if(m_figures, [this](const auto& entry) { return entry.second.frame != m_frame; });
}

std::uint32_t Deformer::Find(EntityID entity) const {
  const auto found = m_placed.find(entity);
  return found != m_placed.end() ? found->second.deformation : MeshInstance::kRigid;
}

const PoseComponent& Deformer::GetPose(const World& world, EntityID root, const Model& model) {
  const auto* pose = world.TryGetComponent<PoseComponent>(root);
  if (pose == nullptr || !Fits(*pose, model)) {
    const auto [rest, isNew] = m_rests.try_emplace(&model);
    if (isNew) rest->second = {model.GetRestPose(), model.morphWeights};
    return rest->second;
  }
  Figure& figure = m_figures[root];
  if (std::exchange(figure.frame, m_frame) == m_frame) return figure.drawn;
  if (m_ticks != 0 && Fits(figure.now, model)) {
    // Where several ticks have run since the last frame, the motion is taken to have been even.
    std::swap(figure.before, figure.now);
    if (m_ticks > 1) MixPoses(figure.before, *pose, 1.0f - 1.0f / static_cast<float>(m_ticks), figure.before);
  } else if (figure.now.bones != pose->bones || figure.now.morphWeights != pose->morphWeights) {
    figure.before = *pose;
  }
  figure.now = *pose;
  MixPoses(figure.before, figure.now, m_moment.alpha, figure.drawn);
  return figure.drawn;
}

std::uint32_t Deformer::Add(const Model& model, std::size_t node, const PoseComponent& pose,
                            const GpuMesh& mesh, InstanceTable& table) {
  m_joints.clear();
  if (const std::optional<std::size_t> index = model.nodes[node].skin; index && model.IsSkinned(node)) {
    const Skin& skin = model.skins[*index];
    for (std::size_t i = 0; i < skin.joints.size(); ++i)
      m_joints.emplace_back(
          glm::transpose(pose.bones[skin.joints[i]].GetMatrix() * skin.inverseBindMatrices[i]));
  }
  const auto weights =
      std::span(pose.morphWeights).subspan(model.nodes[node].firstMorphWeight, model.GetMorphCount(node));
  const Bounds bounds = mesh.MeasureDeformed(m_joints, weights);
  if (!IsFinite(bounds.min) || !IsFinite(bounds.max)) return MeshInstance::kRigid;
  return table.AddDeformation(bounds, m_joints, weights);
}

}  // namespace tumbler::detail
