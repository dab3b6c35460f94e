#include <tumbler/appearance/module.hpp>

#include <tumbler/appearance/mesh_renderer.hpp>
#include <tumbler/assets/asset_library.hpp>
#include <tumbler/scene/hierarchy.hpp>

#include "describe.hpp"

namespace tumbler {
namespace {

MeshRenderer MakeRenderer(const AssetLibrary& library, const std::string& path, std::size_t mesh) {
  return {library.GetMeshNames()->GetIndex(path + "#" + std::to_string(mesh))};
}

std::vector<TreeNode> MakeTree(const AssetLibrary& library, const std::string& path) {
  const Model& model = library.GetModel(path);
  std::vector<TreeNode> tree(1);
  tree[0].components.push_back(AnyValue::Make<Transform>());
  tree[0].components.push_back(AnyValue::Make<ModelComponent>(library.GetMeshNames()->GetIndex(path)));
  for (const Model::Node& node : model.nodes) {
    TreeNode& made = tree.emplace_back();
    made.parent = node.parent ? *node.parent + 1 : 0;
    made.components.push_back(AnyValue::Make<Transform>(node.local));
    if (!node.name.empty()) made.components.push_back(AnyValue::Make<NameComponent>(node.name));
    if (node.mesh)
      made.components.push_back(AnyValue::Make<MeshRenderer>(MakeRenderer(library, path, *node.mesh)));
  }
  return tree;
}

}  // namespace

void RegisterAppearanceModule(Schema& schema, World& world) {
  const AssetLibrary& library = world.GetResource<AssetLibrary>();
  detail::DescribeAppearanceTypes(schema, library);
  detail::DescribeSoundTypes(schema);
  schema.AddTreeKey({"model", [library](const std::string& path) { return MakeTree(library, path); }});
}

std::vector<EntityID> SpawnModel(World& world, const std::string& path, const Transform& pose) {
  AssetLibrary& library = world.GetResource<AssetLibrary>();
  const int whole = library.LoadMesh(path);
  const std::string found(library.GetMeshNames()->GetName(whole));
  const Model& model = library.GetModel(found);

  std::vector<EntityID> spawned = {world.Spawn(pose, ModelComponent{whole})};
  for (const Model::Node& node : model.nodes) {
    const EntityID entity = node.mesh ? world.Spawn(Transform{}, MakeRenderer(library, found, *node.mesh))
                                      : world.Spawn(Transform{});
    if (!node.name.empty()) world.AddComponent<NameComponent>(entity, node.name);
    Attach(world, entity, spawned[node.parent ? *node.parent + 1 : 0], node.local);
    spawned.push_back(entity);
  }
  return spawned;
}

}  // namespace tumbler
