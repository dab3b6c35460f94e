#include <tumbler/appearance/module.hpp>

#include <tumbler/appearance/decal.hpp>
#include <tumbler/appearance/effect_clock.hpp>
#include <tumbler/appearance/mesh_renderer.hpp>
#include <tumbler/appearance/sound.hpp>
#include <tumbler/assets/asset_library.hpp>
#include <tumbler/scene/hierarchy.hpp>

#include "describe.hpp"
#include "flat/register.hpp"
#include "widgets/register.hpp"

namespace tumbler {
namespace {

/// The entity of one of a model's nodes.
struct NodeEntity {
  std::size_t parent = 0;  ///< An earlier entity, counting the root as 0.
  Transform local{};
  std::string name{};
  std::optional<MeshRenderer> renderer{};
  std::optional<ModelNodeComponent> link{};
};

/// Joints that have no mesh get no entity. Skinned meshes hang from the root, since only joints place them.
std::vector<NodeEntity> PlanEntities(const AssetLibrary& library, const std::string& path) {
  /// What a node's children hang from, and where the node is within that.
  struct Hook {
    std::size_t entity = 0;
    int node = -1;
    std::optional<Transform> local{};
    bool isMoved = false;
  };

  const Model& model = library.GetModel(path);
  std::vector<bool> isJoint(model.nodes.size());
  for (const Skin& skin : model.skins) {
    for (const std::size_t joint : skin.joints) isJoint[joint] = true;
  }
  std::vector<bool> isMoved = isJoint;
  for (const AnimationClip& clip : model.clips) {
    for (const AnimationChannel& channel : clip.channels)
      isMoved[channel.node] =
          isMoved[channel.node] || channel.property != AnimationChannel::Property::MorphWeights;
  }

  std::vector<NodeEntity> entities;
  std::vector<Hook> hooks;
  for (std::size_t i = 0; i < model.nodes.size(); ++i) {
    const Model::Node& node = model.nodes[i];
    Hook& hook = hooks.emplace_back(node.parent ? Hook(hooks[*node.parent]) : Hook{});
    const Transform local = hook.local ? Compose(*hook.local, node.local) : node.local;
    hook.local = local;
    hook.isMoved = hook.isMoved || isMoved[i];
    if (isJoint[i] && !node.mesh) continue;

    const bool isSkinned = model.IsSkinned(i);
    NodeEntity& entity = entities.emplace_back(isSkinned ? NodeEntity{} : NodeEntity{hook.entity, local});
    entity.name = node.name;
    if (node.mesh)
      entity.renderer = {library.GetMeshNames()->GetIndex(path + "#" + std::to_string(*node.mesh))};
    if (isSkinned || hook.isMoved || model.GetMorphCount(i) != 0) {
      entity.link = {library.GetMeshNames()->GetIndex(path), static_cast<std::uint32_t>(i),
                     isSkinned ? -1 : hook.node, hook.isMoved && !isSkinned};
    }
    if (!isSkinned) hook = {entities.size(), static_cast<int>(i)};
  }
  return entities;
}

std::vector<TreeNode> MakeTree(const AssetLibrary& library, const std::string& path) {
  std::vector<TreeNode> tree(1);
  for (const NodeEntity& entity : PlanEntities(library, path)) {
    TreeNode& made = tree.emplace_back();
    made.parent = entity.parent;
    made.components.push_back(AnyValue::Make<Transform>(entity.local));
    if (!entity.name.empty()) made.components.push_back(AnyValue::Make<NameComponent>(entity.name));
    if (entity.renderer) made.components.push_back(AnyValue::Make<MeshRenderer>(*entity.renderer));
    if (entity.link) made.components.push_back(AnyValue::Make<ModelNodeComponent>(*entity.link));
  }
  tree[0].components.push_back(AnyValue::Make<Transform>());
  tree[0].components.push_back(AnyValue::Make<ModelComponent>(library.GetMeshNames()->GetIndex(path)));
  return tree;
}

}  // namespace

void RegisterAppearanceModule(Schema& schema, World& world, SystemManager& systems) {
  const AssetLibrary& library = world.GetResource<AssetLibrary>();
  detail::DescribeAppearanceTypes(schema, library);
  detail::DescribeDecalTypes(schema);
  detail::DescribeEffectTypes(schema, library);
  detail::DescribeSoundTypes(schema);
  detail::DescribeTerrainTypes(schema, library);
  detail::DescribeWaterTypes(schema);
  schema.AddTreeKey({"model", [library](const std::string& path) { return MakeTree(library, path); }});
  systems.In(Phase::Late).AddSystem<SoundClockSystem>();
  systems.In(Phase::Late).AddSystem<EffectClockSystem>();
  systems.In(Phase::Late).AddSystem<DecalSystem>();
  detail::RegisterFlatTypes(schema, library, systems);
  detail::RegisterWidgets(schema, world, systems);
}

std::vector<EntityID> SpawnModel(World& world, const std::string& path, const Transform& pose) {
  AssetLibrary& library = world.GetResource<AssetLibrary>();
  const int whole = library.LoadMesh(path);
  const std::vector<NodeEntity> plan =
      PlanEntities(library, std::string(library.GetMeshNames()->GetName(whole)));

  std::vector<EntityID> spawned = {world.Spawn(pose, ModelComponent{whole})};
  for (const NodeEntity& node : plan) {
    const EntityID entity =
        node.renderer ? world.Spawn(Transform{}, *node.renderer) : world.Spawn(Transform{});
    if (!node.name.empty()) world.AddComponent<NameComponent>(entity, node.name);
    if (node.link) world.AddComponent(entity, *node.link);
    Attach(world, entity, spawned[node.parent], node.local);
    spawned.push_back(entity);
  }
  return spawned;
}

}  // namespace tumbler
