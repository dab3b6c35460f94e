#include <tumbler/reflect/file.hpp>
#include <tumbler/reflect/scene_file.hpp>

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "prefab_conversion.hpp"
#include "stand_in.hpp"
#include "value_writer.hpp"

namespace tumbler {
namespace {

namespace fs = std::filesystem;
using detail::Quote;
using detail::ValuePath;
using detail::ValueWriter;

using NameSet = std::unordered_set<std::string_view>;

/// How a dump refers to one entity.
struct Label {
  const std::string* name = nullptr;
  std::string id;  ///< Empty if the name is enough.

  [[nodiscard]] const std::string* Get() const { return id.empty() ? name : &id; }
};

struct DumpedPrefab {
  std::string name;
  std::vector<StagedEntity> entities;
};

const std::string* NameOf(const NameComponent* component) {
  return component != nullptr ? &component->name : nullptr;
}

class SceneDumper {
 public:
  SceneDumper(const World& world, const Schema& schema, fs::path folder)
      : m_world(world),
        m_schema(schema),
        m_folder(std::move(folder)),
        m_writer(m_out, schema, m_folder, [this](EntityID id) { return FindLabel(id); }) {}

  std::string Dump() && {
    m_schema.Verify();
    m_types = SelectTypes(m_world.GetComponentTypes());
    OrderEntities();
    StagePrefabs();
    LabelEntities();

    m_out = "{\n  \"version\": " + std::to_string(kSceneVersion) + ",\n";
    WriteResources();
    WritePrefabs();
    WriteEntities();
    m_out += "}\n";
    return std::move(m_out);
  }

 private:
  /// The types to write, in order of name.
  template <class TypeInfos>
  [[nodiscard]] std::vector<const ValueType*> SelectTypes(const TypeInfos& infos) const {
    std::vector<const ValueType*> types;
    for (const TypeInfo* info : infos) {
      if (m_schema.IsTransient(*info)) continue;
      const ValueType* type = m_schema.Find(*info);
      if (type == nullptr || type->role != TypeRole::Component) {
        throw Error("the component " + std::string(info->name) +
                    " would be lost; describe it with Schema::AddComponent, or call Schema::MarkTransient");
      }
      types.push_back(type);
    }
    std::ranges::sort(types, {}, &ValueType::name);
    return types;
  }

  /// Loading puts entities with the same components side by side. Grouping them here, in order of first
  /// appearance, gives an order that a load and a second dump leave as it is.
  void OrderEntities() {
    std::unordered_map<std::vector<bool>, std::size_t> groupOfSet;
    std::vector<std::vector<EntityID>> groups;
    std::vector<bool> set(m_types.size());
    for (const EntityID entity : m_world.GetEntitiesWith<>()) {
      for (std::size_t i = 0; i < set.size(); ++i)
        set[i] = m_world.TryGetComponent(entity, *m_types[i]->info) != nullptr;
      const auto [group, isNew] = groupOfSet.try_emplace(set, groups.size());
      if (isNew) groups.emplace_back();
      groups[group->second].push_back(entity);
      m_indexOfSlot.resize(std::max<std::size_t>(m_indexOfSlot.size(), entity.GetSlot() + std::size_t{1}));
    }
    for (const std::vector<EntityID>& group : groups)
      m_entities.insert(m_entities.end(), group.begin(), group.end());
    for (std::size_t i = 0; i < m_entities.size(); ++i) m_indexOfSlot[m_entities[i].GetSlot()] = i;
  }

  void StagePrefabs() {
    for (const std::string& name : m_world.GetPrefabNames()) {
      m_prefabs.push_back({name, detail::StagePrefab(*m_world.FindPrefab(name), m_schema)});
    }
  }

  void LabelEntities() {
    m_labels.resize(m_entities.size());
    for (std::size_t i = 0; i < m_entities.size(); ++i) {
      m_labels[i].name = NameOf(m_world.TryGetComponent<NameComponent>(m_entities[i]));
    }
    NameSet repeated = RecordNames(m_labels);
    for (DumpedPrefab& prefab : m_prefabs) AddHiddenNames(prefab, repeated);
    AssignIds(m_labels, repeated, "#");
  }

  /// Inside a prefab its own names come first, so an entity outside that shares one needs an id.
  void AddHiddenNames(DumpedPrefab& prefab, NameSet& hidden) {
    NameSet own = {prefab.name};
    for (const StagedEntity& entity : prefab.entities) {
      if (const auto* name = entity.TryGet<NameComponent>()) own.insert(name->name);
    }
    m_names.insert(own.begin(), own.end());
    const auto visit = [&](EntityID& id) {
      const auto* name = m_world.TryGetComponent<NameComponent>(id);
      if (name != nullptr && own.contains(name->name)) hidden.insert(name->name);
    };
    for (StagedEntity& entity : prefab.entities) {
      for (AnyValue& value : entity.GetValues()) {
        const ValueType* type = m_schema.Find(value.GetType());
        if (type != nullptr && !type->transient) ForEachEntityID(*type, value.GetData(), visit);
      }
    }
  }

  /// Returns the names that are repeated.
  NameSet RecordNames(const std::vector<Label>& labels) {
    NameSet seen;
    NameSet repeated;
    for (const Label& label : labels) {
      if (label.name != nullptr && !seen.insert(*label.name).second) repeated.insert(*label.name);
    }
    m_names.merge(seen);
    return repeated;
  }

  void AssignIds(std::vector<Label>& labels, const NameSet& repeated, const char* prefix) const {
    for (std::size_t i = 0; i < labels.size(); ++i) {
      Label& label = labels[i];
      if (label.name != nullptr && !label.name->empty() && !repeated.contains(*label.name)) continue;
      label.id = prefix + std::to_string(i);
      while (m_names.contains(label.id)) label.id += '_';
    }
  }

  [[nodiscard]] const std::string* FindLabel(EntityID id) const {
    if (detail::IsLocalStandIn(id) && id.GetSlot() < m_prefabLabels.size())
      return m_prefabLabels[id.GetSlot()].Get();
    return m_world.IsAlive(id) ? m_labels[m_indexOfSlot[id.GetSlot()]].Get() : nullptr;
  }

  /// Starts a line in a list whose first line has not been written if `isFirst`.
  void NextLine(bool& isFirst, std::size_t indent) {
    m_out += std::exchange(isFirst, false) ? "\n" : ",\n";
    m_out.append(indent, ' ');
  }

  void EndList(bool isEmpty, std::size_t indent, const char* close) {
    if (!isEmpty) m_out.append(1, '\n').append(indent, ' ');
    m_out += close;
  }

  void WriteValue(const ValueType& type, const void* value) {
    detail::AppendQuoted(m_out, type.name);
    m_out += ": ";
    m_writer.Write(type, value, ValuePath::Root(type.name));
  }

  /// Leaves the entity's object open.
  template <class Getter>
  void WriteEntity(const Label& label, const std::vector<const ValueType*>& types, std::size_t indent,
                   Getter get) {
    m_out += '{';
    if (label.name != nullptr) {
      m_out += "\"name\": ";
      m_writer.WriteString(*label.name, ValuePath::Root("name"));
      m_out += ", ";
    }
    if (!label.id.empty()) m_out += "\"id\": \"" + label.id + "\", ";
    m_out += "\"components\": {";
    bool isFirst = true;
    for (const ValueType* type : types) {
      const void* value = get(*type->info);
      if (value == nullptr || *type->info == TypeOf<NameComponent>()) continue;
      NextLine(isFirst, indent + 2);
      WriteValue(*type, value);
    }
    EndList(isFirst, indent, "}");
  }

  void WriteResources() {
    m_out += "  \"resources\": {";
    bool isFirst = true;
    for (const ValueType* type : m_schema.GetTypes(TypeRole::Resource)) {
      const void* value = m_world.TryGetResource(*type->info);
      if (value == nullptr || type->transient) continue;
      NextLine(isFirst, 4);
      WriteValue(*type, value);
    }
    EndList(isFirst, 2, "},\n");
  }

  void WritePrefabs() {
    m_out += "  \"prefabs\": {";
    bool isFirst = true;
    for (const DumpedPrefab& prefab : m_prefabs) {
      NextLine(isFirst, 4);
      try {
        m_writer.WriteString(prefab.name, ValuePath::Root("its name"));
        m_out += ": ";
        WritePrefab(prefab.entities);
      } catch (const Error& error) {
        throw Error("prefab " + Quote(prefab.name) + ": " + error.what());
      }
    }
    EndList(isFirst, 2, "},\n");
  }

  void WritePrefab(const std::vector<StagedEntity>& entities) {
    for (const StagedEntity& entity : entities)
      m_prefabLabels.push_back({NameOf(entity.TryGet<NameComponent>()), {}});
    AssignIds(m_prefabLabels, RecordNames(m_prefabLabels), "@");
    const auto write = [&](std::size_t index, std::size_t indent) {
      std::vector<const TypeInfo*> infos;
      for (const AnyValue& value : entities[index].GetValues()) infos.push_back(&value.GetType());
      WriteEntity(m_prefabLabels[index], SelectTypes(infos), indent,
                  [&](const TypeInfo& info) { return entities[index].TryGet(info); });
    };
    write(0, 4);
    if (entities.size() > 1) {
      m_out += ", \"members\": [";
      bool isFirst = true;
      for (std::size_t i = 1; i < entities.size(); ++i) {
        NextLine(isFirst, 6);
        write(i, 6);
        m_out += '}';
      }
      EndList(false, 4, "]");
    }
    m_out += '}';
    m_prefabLabels.clear();
  }

  void WriteEntities() {
    m_out += "  \"entities\": [";
    bool isFirst = true;
    for (std::size_t i = 0; i < m_entities.size(); ++i) {
      NextLine(isFirst, 4);
      try {
        WriteEntity(m_labels[i], m_types, 4,
                    [&](const TypeInfo& info) { return m_world.TryGetComponent(m_entities[i], info); });
      } catch (const Error& error) {
        const std::string* name = m_labels[i].name;
        throw Error("entity " + (name != nullptr ? Quote(*name) : m_entities[i].ToString()) + ": " +
                    error.what());
      }
      m_out += '}';
    }
    EndList(isFirst, 2, "]\n");
  }

  const World& m_world;
  const Schema& m_schema;
  fs::path m_folder;
  std::string m_out;
  ValueWriter m_writer;

  std::vector<const ValueType*> m_types;
  std::vector<EntityID> m_entities;
  std::vector<std::size_t> m_indexOfSlot;
  std::vector<Label> m_labels;
  std::vector<DumpedPrefab> m_prefabs;
  std::vector<Label> m_prefabLabels;  // Of the prefab being written.
  NameSet m_names;                    // Every name in the dump, which ids must avoid.
};

}  // namespace

std::string DumpSceneText(const World& world, const Schema& schema, const fs::path& folder) {
  std::error_code ignored;
  fs::path resolved = folder.empty() ? folder : fs::weakly_canonical(fs::absolute(folder, ignored), ignored);
  try {
    return SceneDumper(world, schema, std::move(resolved)).Dump();
  } catch (const Error& error) {
    throw Error(std::string("cannot dump the scene: ") + error.what());
  }
}

void DumpScene(const World& world, const Schema& schema, const fs::path& path) {
  std::error_code ignored;
  const fs::path folder = IsStream(path) ? fs::path() : fs::absolute(path, ignored).parent_path();
  WriteFile(path, DumpSceneText(world, schema, folder));
}

}  // namespace tumbler
