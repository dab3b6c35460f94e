#include <tumbler/reflect/file.hpp>
#include <tumbler/reflect/scene_file.hpp>

#include <deque>
#include <set>

#include "reflect/shared/prefab_conversion.hpp"
#include "staged_scene.hpp"
#include "stand_in.hpp"

namespace tumbler {
namespace {

using detail::FilePath;
using detail::Placeholders;
using detail::StagedScene;

/// `spawned` is the scene's entities, to which prefabs may refer. If it is empty, they refer to none.
void AddPrefabs(World& world, StagedScene& scene, const Schema& schema, std::span<const EntityID> spawned) {
  const auto bindOuter = [&](EntityID& id) {
    if (detail::IsOuterStandIn(id)) id = spawned.empty() ? EntityID() : spawned[id.GetSlot()];
  };
  for (auto& [name, entities] : scene.prefabs) {
    for (StagedEntity& entity : entities) detail::ForEachEntityID(entity, schema, bindOuter);
    world.AddPrefab(name, detail::MakePrefab(std::move(entities), schema));
  }
}

std::vector<EntityID> Load(World& world, const Schema& schema, const std::filesystem::path& path,
                           std::string bytes, const SceneLimits& limits) {
  const std::array<const World*, 1> worlds = {&world};
  StagedScene scene =
      detail::StageScene(FilePath(path), std::move(bytes), schema, worlds, limits, Placeholders::Allowed);

  // Spawning is the last step that can be refused, and the rest may refer to the new entities.
  std::vector<EntityID> spawned;
  if (!scene.entities.empty())
    spawned = world.SpawnAll(detail::MakePrefab(std::move(scene.entities), schema));
  const auto bind = [&](EntityID& id) {
    if (detail::IsLocalStandIn(id)) id = spawned[id.GetSlot()];
  };
  AddPrefabs(world, scene, schema, spawned);
  detail::ForEachEntityID(scene.resources, schema, bind);
  for (AnyValue& resource : scene.resources.GetValues()) world.SetResource(std::move(resource));
  for (auto& [key, value] : scene.keys) {
    ForEachEntityID(*key->type, value.GetData(), bind);
    key->apply(world, value.GetData());
  }
  return spawned;
}

}  // namespace

std::vector<EntityID> LoadScene(World& world, const Schema& schema, const std::filesystem::path& path,
                                const SceneLimits& limits) {
  return Load(world, schema, path, detail::ReadSceneFile(schema, path, limits), limits);
}

std::vector<EntityID> LoadSceneText(World& world, const Schema& schema, std::string_view text,
                                    const std::filesystem::path& path, const SceneLimits& limits) {
  return Load(world, schema, path, std::string(text), limits);
}

std::vector<std::filesystem::path> ListSceneFiles(const Schema& schema, const std::filesystem::path& path,
                                                  const SceneLimits& limits) {
  const detail::SceneSource source(FilePath(path), detail::ReadSceneFile(schema, path, limits), schema,
                                   limits);
  std::vector<std::filesystem::path> files;
  for (const auto& file : source.GetFiles()) files.push_back(file->path.absolute);
  for (const std::string& other : source.GetOtherFiles()) files.push_back(PathFromUtf8(other));
  return files;
}

SceneSummary CheckScene(const World& world, const Schema& schema, const std::filesystem::path& path,
                        const SceneLimits& limits) {
  World definitions;  // A linked scene may use the prefabs and named assets of the scenes that lead to it.
  const std::array<const World*, 2> worlds = {&definitions, &world};
  std::deque<FilePath> pending = {FilePath(path)};
  std::set<std::filesystem::path> seen = {pending.front().absolute};
  SceneSummary summary;
  for (bool isFirst = true; !pending.empty(); pending.pop_front(), isFirst = false) {
    const FilePath& file = pending.front();
    StagedScene scene =
        detail::StageScene(file, detail::ReadSceneFile(schema, isFirst ? path : file.absolute, limits),
                           schema, worlds, limits, Placeholders::Refused);
    if (isFirst) summary = {scene.entities.size(), scene.prefabs.size(), 0};
    AddPrefabs(definitions, scene, schema, {});
    for (AnyValue& resource : scene.resources.GetValues()) definitions.SetResource(std::move(resource));
    for (auto& [key, value] : scene.keys) key->apply(definitions, value.GetData());
    for (const FilePath& linked : scene.linkedScenes) {
      if (seen.insert(linked.absolute).second) pending.push_back(linked);
    }
  }
  summary.linkedScenes = seen.size() - 1;
  return summary;
}

}  // namespace tumbler
