#include "staged_scene.hpp"

#include <algorithm>

#include "hierarchy.hpp"
#include "reflect/shared/prefab_conversion.hpp"
#include "scene_plan.hpp"
#include "stand_in.hpp"
#include "value_reader.hpp"

namespace tumbler::detail {
namespace {

/// Carries out a plan's steps: copies prefabs, and reads components over the copies.
class Stager {
 public:
  Stager(const Schema& schema, const Layout& scene, AssetFinder& assets)
      : m_schema(schema), m_scene(scene), m_assets(assets) {}

  void Fill(Layout& layout) {
    layout.entities.reserve(layout.entries.size());
    for (const Layout::Step& step : layout.steps) {
      if (step.index == layout.entities.size()) Create(layout, step);
      Read(layout, step);
    }
  }

  void ReadTopLevel(const SceneFile& file, StagedScene& staged) {
    const Subject subject{&file};
    const NameScope names{m_scene, m_scene, {}};
    const ValueReader reader(subject, names, m_assets);
    const JsonNode& root = file.document.GetRoot();
    if (const JsonNode* resources = root.Find("resources")) {
      subject.Expect(*resources, JsonType::Object);
      ReadValues(subject, reader, *resources, TypeRole::Resource, staged.resources);
    }
    for (const ExtensionKey<World>& key : m_schema.GetSceneKeys()) {
      if (const JsonNode* node = root.Find(key.name)) {
        // As with a resource, an including file overrides a struct field by field.
        const auto earlier =
            std::ranges::find_if(staged.keys, [&](const auto& entry) { return entry.first == &key; });
        const bool isMerged = earlier != staged.keys.end() && key.type->kind == ValueKind::Struct;
        void* value = (isMerged ? *earlier : staged.keys.emplace_back(&key, key.make())).second.GetData();
        reader.Read(*node, *key.type, value, ValuePath::Root(key.name));
      }
    }
  }

 private:
  void Create(Layout& layout, const Layout::Step& step) const {
    const Layout* prefab = step.instance.prefab;
    if (prefab == nullptr) {
      layout.entities.emplace_back(LocalStandIn(step.index));
      return;
    }
    const std::function<void(EntityID&)> relocate = [first = step.index,
                                                     inScene = &layout == &m_scene](EntityID& id) {
      if (IsLocalStandIn(id)) {
        id = LocalStandIn(first + id.GetSlot());
      } else if (inScene && IsOuterStandIn(id)) {
        id = LocalStandIn(id.GetSlot());
      }
    };
    for (std::size_t i = 0; i < prefab->entries.size(); ++i) {
      // A parent named by a key was not known when the instance was laid out.
      const std::size_t parent = prefab->entries[i].parent;
      if (parent != kNoEntity) layout.entries[step.index + i].parent = step.index + parent;
      StagedEntity& entity = layout.entities.emplace_back(LocalStandIn(step.index + i));
      try {
        entity.GetValues() = prefab->entities[i].GetValues();
      } catch (const Error& error) {
        step.subject.Fail(step.subject.entity->line, error.what());
      }
      ForEachEntityID(entity, m_schema, relocate);
    }
  }

  void Read(Layout& layout, const Layout::Step& step) {
    const Subject& subject = step.subject;
    const NameScope names{layout, m_scene, step.instance};
    const ValueReader reader(subject, names, m_assets);
    StagedEntity& entity = layout.entities[step.index];

    if (const JsonNode* name = subject.entity->Find("name")) {
      entity.GetOrAdd<NameComponent>().name = name->GetText();
    }
    if (const JsonNode* key = subject.entity->Find("parent")) {
      const EntityID parent = names.Resolve(subject, *key, ValuePath::Root("parent"));
      if (IsOuterStandIn(parent)) subject.Fail(key->line, "the parent must be inside the same prefab");
      if (!parent.IsNull()) layout.entries[step.index].parent = parent.GetSlot();
    }
    for (const ExtensionKey<StagedEntity>& key : m_schema.GetEntityKeys()) {
      const JsonNode* node = subject.entity->Find(key.name);
      if (node == nullptr) continue;
      AnyValue value = key.make();
      reader.Read(*node, *key.type, value.GetData(), ValuePath::Root(key.name));
      try {
        key.apply(entity, value.GetData());
      } catch (const Error& error) {
        subject.Fail(node->line, error.what());
      }
    }
    if (const JsonNode* components = subject.entity->Find("components")) {
      ReadValues(subject, reader, *components, TypeRole::Component, entity);
    }
  }

  void ReadValues(const Subject& subject, const ValueReader& reader, const JsonNode& object, TypeRole role,
                  StagedEntity& target) const {
    for (const JsonNode& member : object) {
      const ValueType& type = FindType(subject, member, role);
      if (member.type == JsonType::Null && target.Remove(*type.info)) continue;
      void* value = target.TryGet(*type.info);
      if (value == nullptr) value = target.SetValue(type.make());
      reader.Read(member, type, value, ValuePath::Root(type.name));
    }
  }

  [[nodiscard]] const ValueType& FindType(const Subject& subject, const JsonNode& member,
                                          TypeRole role) const {
    const ValueType* type = m_schema.Find(member.GetKey());
    if (type != nullptr && type->role == role) return *type;
    const std::string problem =
        (role == TypeRole::Component ? "unknown component " : "unknown resource ") + Quote(member.GetKey());
    if (type != nullptr && type->role == TypeRole::Resource) {
      subject.Fail(member.keyLine, problem + "; it is a resource, so put it in the scene's \"resources\"");
    }
    if (type != nullptr && type->role == TypeRole::Component) {
      subject.Fail(member.keyLine, problem + "; it is a component, so put it on an entity");
    }
    Suggestion suggestion(member.GetKey());
    for (const ValueType* known : m_schema.GetTypes(role)) suggestion.Consider(known->name);
    subject.Fail(member.keyLine, problem + suggestion.GetHint());
  }

  const Schema& m_schema;
  const Layout& m_scene;
  AssetFinder& m_assets;
};

/// Gives `definitions` the kind's resource as the load would leave it. False if the scene adds nothing to it.
bool Preview(World& definitions, const AssetKind& kind, const StagedScene& staged, const Schema& schema,
             std::span<const World* const> worlds) {
  const auto adopt = [&](const void* resource) {
    if (resource == nullptr) return false;
    AnyValue copy = schema.Find(*kind.resource)->make();
    kind.resource->assign(copy.GetData(), resource);
    definitions.SetResource(std::move(copy));
    return true;
  };
  bool isChanged = adopt(staged.resources.TryGet(*kind.resource));
  for (const World* world : worlds) {
    if (isChanged || adopt(world->TryGetResource(*kind.resource))) break;
  }
  for (const auto& [key, value] : staged.keys) {
    if (key->name != kind.sceneKey) continue;
    key->apply(definitions, AnyValue(value).GetData());
    isChanged = true;
  }
  return isChanged;
}

void RunSceneChecks(const StagedScene& staged, const Schema& schema, std::span<const World* const> worlds) {
  for (const SceneCheck& check : schema.GetSceneChecks()) {
    World definitions;
    bool isChanged = false;
    for (const std::string& kind : check.assetKinds)
      isChanged = Preview(definitions, schema.GetAssetKind(kind), staged, schema, worlds) || isChanged;
    if (isChanged) check.check(definitions);
  }
}

}  // namespace

StagedScene StageScene(const FilePath& path, std::string bytes, const Schema& schema,
                       std::span<const World* const> worlds, const SceneLimits& limits,
                       Placeholders placeholders) {
  schema.Verify();
  const SceneSource source(path, std::move(bytes), schema, limits, worlds);
  ScenePlan plan(source, schema, worlds, limits);
  AssetFinder assets(schema, source, worlds, placeholders);
  Stager stager(schema, plan.GetScene(), assets);
  StagedScene staged;

  for (ScenePlan::PrefabPlan* prefab : plan.GetPrefabs()) stager.Fill(prefab->layout);
  stager.Fill(plan.GetScene());
  for (const auto& file : source.GetFiles()) stager.ReadTopLevel(*file, staged);
  RunSceneChecks(staged, schema, worlds);

  // Only now, so that instances were copied while their poses were still relative.
  for (ScenePlan::PrefabPlan* prefab : plan.GetPrefabs()) {
    if (prefab->existing != nullptr) continue;
    ApplyHierarchy(prefab->layout, schema.GetHierarchy());
    staged.prefabs.emplace(prefab->subject.prefab->GetKey(), std::move(prefab->layout.entities));
  }
  ApplyHierarchy(plan.GetScene(), schema.GetHierarchy());
  staged.entities = std::move(plan.GetScene().entities);
  staged.linkedScenes = assets.GetScenes();
  return staged;
}

}  // namespace tumbler::detail
