#include "skeleton.hpp"

#include <algorithm>

#include "reflect/shared/suggest.hpp"

namespace tumbler::detail {

Skeleton::Skeleton(const Model& model)
    : m_model(&model),
      m_ends(model.nodes.size()),
      m_localRest{.morphWeights = model.morphWeights},
      m_rest(model.GetRestPose()) {
  for (std::size_t bone = 0; bone < GetCount(); ++bone) {
    const Model::Node& node = model.nodes[bone];
    m_localRest.bones.push_back(BonePose::From(node.local));
    if (!node.mesh) continue;
    std::size_t place = node.firstMorphWeight;
    for (const Mesh::MorphTarget& target : model.meshes[*node.mesh].morphTargets)
      m_morphs[target.name].push_back(place++);
  }
  for (std::size_t bone = GetCount(); bone-- > 0;) {
    m_ends[bone] = std::max(m_ends[bone], bone + 1);
    if (const auto parent = GetParent(bone)) m_ends[*parent] = std::max(m_ends[*parent], m_ends[bone]);
  }
}

std::size_t Skeleton::GetBone(std::string_view name) const {
  if (const std::optional<std::size_t> bone = m_model->FindNode(name)) return *bone;
  std::vector<std::string_view> known;
  for (const Model::Node& node : m_model->nodes) {
    if (!node.name.empty()) known.emplace_back(node.name);
  }
  FailUnknown("bone", name, known);
}

const std::vector<std::size_t>& Skeleton::GetMorphs(std::string_view name) const {
  return GetNamed(m_morphs, name, "morph target");
}

void FailUnknown(std::string_view kind, std::string_view name, std::span<const std::string_view> known) {
  Fail({"there is no ", kind, " \"", name, "\"", SuggestName(name, known)});
}

}  // namespace tumbler::detail
