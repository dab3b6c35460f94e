#include <tumbler/reflect/schema.hpp>

#include <algorithm>

#include "reflect/shared/text.hpp"
#include "scene_keys.hpp"

namespace tumbler {
namespace {

using detail::Quote;

template <class Key>
void AppendKey(std::vector<Key>& keys, Key key, std::span<const std::string_view> builtIn) {
  if (detail::IsKnownKey<Key>(key.name, builtIn, keys)) {
    throw Error("Schema: scenes already have the key " + Quote(key.name));
  }
  keys.push_back(std::move(key));
}

void RequireRegistered(const ValueType& type, std::string_view owner, std::string_view member) {
  const ValueType* leaf = &type;
  while (leaf->info == nullptr && leaf->element != nullptr) leaf = leaf->element;
  if (leaf->info == nullptr || leaf->role != TypeRole::Unregistered) return;
  throw Error("Schema: " + std::string(owner) + " " + Quote(member) + " holds a " +
              std::string(leaf->info->name) + ", which is not registered; describe it with " +
              (leaf->kind == ValueKind::Enum ? "AddEnum" : "AddStruct"));
}

}  // namespace

Schema::Schema() : m_table(std::make_shared<detail::TypeTable>()) {
  AddAssetKind(std::string(detail::kFileAsset), {});
  AddAssetKind(std::string(detail::kSceneAsset), {});
  AddAssetKind("prefab", {.sceneKey = std::string(detail::kPrefabsKey)});
  AddComponent<NameComponent>("NameComponent")
      .Describe("Labels an entity. The entity key \"name\" is short for it.")
      .Field("name", &NameComponent::name);
}

void Schema::Register(ValueType& type, std::string name, TypeRole role) {
  const std::string cppName(type.info->name);
  if (name.empty()) throw Error("Schema: " + cppName + " needs a name");
  if (type.role != TypeRole::Unregistered) {
    throw Error("Schema: " + cppName + " is already registered as " + Quote(type.name));
  }
  if (const ValueType* other = Find(name)) {
    throw Error("Schema: the name " + Quote(name) + " already belongs to " + std::string(other->info->name) +
                "; give " + cppName + " another");
  }
  m_byName.emplace(name, &type);
  type.name = std::move(name);
  type.role = role;
}

void Schema::RequireNewAlternative(const ValueType& holder, const std::string& key) {
  if (holder.role == TypeRole::Unregistered)
    detail::Fail({"Schema: register ", holder.info->name, " before its alternative ", Quote(key)});
  if (key.empty() || holder.FindField(key) != nullptr)
    detail::Fail({"Schema: ", holder.name, " already has the key ", Quote(key)});
}

void Schema::AddAlternative(ValueType& holder, const std::string& key, const ValueType& held,
                            SequenceOps ops) {
  // In order of key, so that the order of registration never shows.
  const auto next = std::ranges::find_if(
      holder.fields, [&](const FieldInfo& field) { return field.isAlternative && field.name > key; });
  FieldInfo& field = *holder.fields.emplace(next);
  field.name = key;
  field.type = &m_table->DescribeAlternative(held, ops);
  field.isAlternative = true;
}

void Schema::AddKey(ExtensionKey<World> key) { AppendKey(m_sceneKeys, std::move(key), detail::kSceneKeys); }

void Schema::AddKey(ExtensionKey<StagedEntity> key) {
  AppendKey(m_entityKeys, std::move(key), detail::kEntityKeys);
}

void Schema::AddTreeKey(TreeKey key) {
  // As an entity key too, so that it is known, described and kept apart from the others in the same way.
  AddEntityKey<std::string>(key.name, [](StagedEntity&, std::string&) {});
  m_treeKeys.push_back(std::move(key));
}

void Schema::AddAssetKind(std::string name, AssetKind kind) {
  // The built-in kinds of file know of no mounts until a module that has some says so.
  const bool addsMounts = (name == detail::kFileAsset || name == detail::kSceneAsset) && kind.isMounted;
  const auto known = m_assetKinds.find(name);
  if (known != m_assetKinds.end() && (!addsMounts || known->second.isMounted))
    throw Error("Schema: there is already an asset kind " + Quote(name));
  m_assetKinds.insert_or_assign(std::move(name), std::move(kind));
}

void Schema::AddSceneCheck(SceneCheck check) {
  for (const std::string& name : check.assetKinds) {
    const TypeInfo* resource = GetAssetKind(name).resource;
    if (resource == nullptr || resource->assign == nullptr || Find(*resource) == nullptr)
      detail::Fail({"Schema: the asset kind ", Quote(name), " has no registered resource to check"});
  }
  m_sceneChecks.push_back(std::move(check));
}

void Schema::SetHierarchy(HierarchyRules rules) {
  if (m_hierarchy.attach) throw Error("Schema: the hierarchy rules are already set");
  if (!rules.attach || !rules.getParent) throw Error("Schema: hierarchy rules need attach and getParent");
  m_hierarchy = std::move(rules);
}

void Schema::AddSceneFormat(SceneFormat format) {
  if (!format.matches || !format.convert) throw Error("Schema: a scene format needs matches and convert");
  m_sceneFormats.push_back(std::move(format));
}

void Schema::Verify() const {
  for (const auto& [name, type] : m_byName) {
    const std::string owner = name + "'s field";
    for (const FieldInfo& field : type->fields) {
      RequireRegistered(*field.type, owner, field.name);
      if (!field.assetKind.empty() && !m_assetKinds.contains(field.assetKind)) {
        throw Error("Schema: " + owner + " " + Quote(field.name) + " has the unknown asset kind " +
                    Quote(field.assetKind) + "; add it with AddAssetKind");
      }
    }
  }
  for (const auto& key : m_sceneKeys) RequireRegistered(*key.type, "the scene key", key.name);
  for (const auto& key : m_entityKeys) RequireRegistered(*key.type, "the entity key", key.name);
}

const ValueType* Schema::Find(const TypeInfo& info) const {
  const ValueType* type = m_table->Find(info);
  return type != nullptr && type->role != TypeRole::Unregistered ? type : nullptr;
}

const ValueType* Schema::Find(std::string_view name) const {
  const auto found = m_byName.find(name);
  return found == m_byName.end() ? nullptr : found->second;
}

bool Schema::IsTransient(const TypeInfo& info) const {
  const ValueType* type = m_table->Find(info);
  return type != nullptr && type->transient;
}

std::vector<const ValueType*> Schema::GetUnnamedTransientTypes() const {
  std::vector<const ValueType*> types;
  for (const ValueType& type : m_table->GetNodes()) {
    if (type.transient && type.role == TypeRole::Unregistered) types.push_back(&type);
  }
  return types;
}

std::vector<const ValueType*> Schema::GetTypes(TypeRole role) const {
  std::vector<const ValueType*> types;
  for (const auto& [name, type] : m_byName) {
    if (type->role == role) types.push_back(type);
  }
  return types;
}

const AssetKind& Schema::GetAssetKind(std::string_view name) const {
  const auto found = m_assetKinds.find(name);
  if (found == m_assetKinds.end()) throw Error("Schema: there is no asset kind " + Quote(name));
  return found->second;
}

}  // namespace tumbler
