#include <tumbler/reflect/file.hpp>
#include <tumbler/reflect/scene_file.hpp>

#include <algorithm>

#include "dump_index.hpp"
#include "reflect/shared/streams.hpp"
#include "stand_in.hpp"
#include "value_writer.hpp"

namespace tumbler {
namespace {

namespace fs = std::filesystem;
using detail::DumpedPrefab;
using detail::Label;
using detail::Quote;
using detail::ValuePath;
using detail::ValueWriter;

/// The components to write, in order of name.
std::vector<const ValueType*> SelectTypes(const Schema& schema, const std::vector<const TypeInfo*>& infos) {
  std::vector<const ValueType*> types;
  for (const TypeInfo* info : infos) {
    if (schema.IsTransient(*info)) continue;
    const ValueType* type = schema.Find(*info);
    if (type == nullptr || type->role != TypeRole::Component) {
      throw Error("the component " + std::string(info->name) +
                  " would be lost; describe it with Schema::AddComponent, or call Schema::MarkTransient");
    }
    types.push_back(type);
  }
  std::ranges::sort(types, {}, &ValueType::name);
  return types;
}

class SceneDumper {
 public:
  SceneDumper(const World& world, const Schema& schema, fs::path folder)
      : m_world(world),
        m_schema(schema),
        m_folder(std::move(folder)),
        m_writer(m_out, schema, m_folder, [this](EntityID id) { return FindLabel(id); }),
        m_types(SelectTypes(schema, world.GetComponentTypes())),
        m_index(world, schema, m_types) {}

  std::string Dump() && {
    m_out = "{\n  \"version\": " + std::to_string(kSceneVersion) + ",\n";
    WriteResources();
    WritePrefabs();
    WriteEntities();
    m_out += "}\n";
    return std::move(m_out);
  }

 private:
  [[nodiscard]] const std::string* FindLabel(EntityID id) const {
    if (detail::IsLocalStandIn(id) && id.GetSlot() < m_prefabLabels.size()) {
      return m_prefabLabels[id.GetSlot()].Get();
    }
    return m_world.IsAlive(id) ? m_index.GetLabel(id).Get() : nullptr;
  }

  /// Starts the line of a list's next item.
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
    for (const DumpedPrefab& prefab : m_index.GetPrefabs()) {
      NextLine(isFirst, 4);
      try {
        m_writer.WriteString(prefab.name, ValuePath::Root("its name"));
        m_out += ": ";
        WritePrefab(prefab);
      } catch (const Error& error) {
        throw Error("prefab " + Quote(prefab.name) + ": " + error.what());
      }
    }
    EndList(isFirst, 2, "},\n");
  }

  void WritePrefab(const DumpedPrefab& prefab) {
    const std::vector<StagedEntity>& entities = prefab.entities;
    m_prefabLabels = prefab.labels;
    const auto write = [&](std::size_t index, std::size_t indent) {
      std::vector<const TypeInfo*> infos;
      for (const AnyValue& value : entities[index].GetValues()) infos.push_back(&value.GetType());
      WriteEntity(m_prefabLabels[index], SelectTypes(m_schema, infos), indent,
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
    m_prefabLabels = {};
  }

  void WriteEntities() {
    m_out += "  \"entities\": [";
    bool isFirst = true;
    for (const EntityID entity : m_index.GetEntities()) {
      const Label& label = m_index.GetLabel(entity);
      NextLine(isFirst, 4);
      try {
        WriteEntity(label, m_types, 4,
                    [&](const TypeInfo& info) { return m_world.TryGetComponent(entity, info); });
      } catch (const Error& error) {
        throw Error("entity " + (label.name != nullptr ? Quote(*label.name) : entity.ToString()) + ": " +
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
  detail::DumpIndex m_index;
  std::span<const Label> m_prefabLabels;  // Of the prefab being written.
};

}  // namespace

std::string DumpSceneText(const World& world, const Schema& schema, const fs::path& folder) {
  schema.Verify();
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
  const fs::path folder = detail::IsStream(path) ? fs::path() : fs::absolute(path, ignored).parent_path();
  WriteFile(path, DumpSceneText(world, schema, folder));
}

}  // namespace tumbler
