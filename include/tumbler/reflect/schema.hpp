#pragma once

#include <tumbler/ecs/name_component.hpp>
#include <tumbler/ecs/world.hpp>
#include <tumbler/reflect/asset_kind.hpp>
#include <tumbler/reflect/scene_format.hpp>
#include <tumbler/reflect/staged_entity.hpp>
#include <tumbler/reflect/type_builder.hpp>

#include <functional>
#include <initializer_list>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace tumbler {

/// What `parent` and `children` mean in a scene. The module that owns the hierarchy supplies it.
struct HierarchyRules {
  /// Called for each entity placed by `parent` or `children`, once all components are read, parents first.
  /// An Error that it throws is reported at the child's line.
  std::function<void(StagedEntity& child, const StagedEntity& parent)> attach;
  /// The parent that an entity's own components name, or null. With it, the loader refuses cycles.
  std::function<EntityID(const StagedEntity&)> getParent;
};

/// One entity of a TreeKey's tree.
struct TreeNode {
  std::vector<AnyValue> components;  ///< Poses are relative to the parent.
  std::size_t parent = 0;            ///< An earlier node. The first node, the root, has none.
};

/// An entity key that names a file, from which the entity gets components and children as it would from a
/// prefab.
struct TreeKey {
  std::string name;
  /// Takes an absolute path. An Error that it throws is reported at the key's line.
  std::function<std::vector<TreeNode>(const std::string& path)> load;
};

/// A key that a module adds to the scene format. Its value is read as `type`, with the usual checks.
template <class Target>
struct ExtensionKey {
  std::string name;
  const ValueType* type = nullptr;
  AnyValue (*make)() = nullptr;
  std::function<void(Target&, void* value)> apply;
};

/// A check across all the definitions of some asset kinds that go by name, such as for cycles.
struct SceneCheck {
  std::vector<std::string> assetKinds;
  /// Runs before a scene that defines any of them is loaded. The world has no entities, only the kinds'
  /// resources as they would be after the load. An Error that it throws refuses the scene.
  std::function<void(const World& definitions)> check;
};

/// The one description of a program's components, resources and events. NameComponent is always in it.
///
/// Types may be registered in any order. A name or type registered twice throws Error. Once registration is
/// over, any number of threads may read a Schema.
class Schema {
 public:
  Schema();
  Schema(const Schema&) = delete;
  Schema& operator=(const Schema&) = delete;
  Schema(Schema&&) = default;
  Schema& operator=(Schema&&) = default;
  ~Schema() = default;

  template <class T>
  TypeBuilder<T> AddComponent(std::string name) {
    return Add<T>(std::move(name), TypeRole::Component);
  }

  template <class T>
  TypeBuilder<T> AddResource(std::string name) {
    return Add<T>(std::move(name), TypeRole::Resource);
  }

  template <class T>
  TypeBuilder<T> AddEvent(std::string name) {
    return Add<T>(std::move(name), TypeRole::Event);
  }

  /// A type used only as a field. Components, resources and events can be fields as they are.
  template <class T>
  TypeBuilder<T> AddStruct(std::string name) {
    return Add<T>(std::move(name), TypeRole::Value);
  }

  /// Says more of a struct that is registered already, such as that a built-in one is Replicated.
  template <class T>
  TypeBuilder<T> Amend() {
    if (Find<T>() == nullptr)
      detail::Fail({"Schema: ", TypeOf<T>().name, " cannot be amended before it is added"});
    return TypeBuilder<T>(*m_table, m_table->FindOrAdd(ValueKind::Struct, sizeof(T), TypeOf<T>()));
  }

  template <class E>
  EnumBuilder<E> AddEnum(std::string name, std::initializer_list<std::pair<const char*, E>> values = {}) {
    static_assert(std::is_enum_v<E>, "AddEnum takes an enum; use AddStruct for a struct");
    ValueType& type = m_table->Describe<E>();
    Register(type, std::move(name), TypeRole::Value);
    EnumBuilder<E> builder(type);
    for (const auto& [valueName, value] : values) builder.Value(valueName, value);
    return builder;
  }

  /// Lets `Holder`, a registered struct derived from OneOf, hold a T, which a scene writes as `{key: value}`.
  /// T is registered as `key` followed by the holder's name. Describe its fields on the result.
  template <class Holder, class T>
  TypeBuilder<T> AddAlternative(const std::string& key) {
    ValueType& holder = m_table->Describe<Holder>();
    RequireNewAlternative(holder, key);
    TypeBuilder<T> builder = AddStruct<T>(key + holder.name);
    AddAlternative(holder, key, m_table->Describe<T>(), detail::AlternativeOps<Holder, T>());
    return builder;
  }

  /// Keeps a type out of dumps, saves, hashes and snapshots: a cache, a handle or presentation state. It
  /// needs no entry.
  template <class T>
  void MarkTransient() {
    ValueType& type = m_table->FindOrAdd(ValueKind::Struct, sizeof(T), TypeOf<T>());
    type.transient = true;
    if constexpr (std::is_default_constructible_v<T> && IsCloneable<T>::value)
      type.make = [] { return AnyValue::Make<T>(); };
  }

  /// Adds a top-level key whose value is a `T`, which may be any field type. `apply` runs after the scene's
  /// entities have spawned and must not fail, so put checks in T's description. To be dumped, what it sets
  /// must be a registered resource.
  template <class T>
  void AddSceneKey(std::string name, std::function<void(World&, T&)> apply) {
    AddKey(MakeKey<T>(std::move(name), std::move(apply)));
  }

  /// Adds a key to entities and prefabs. `apply` runs before `components` is read, which can override what
  /// it sets. An Error that it throws is reported at the key's line.
  template <class T>
  void AddEntityKey(std::string name, std::function<void(StagedEntity&, T&)> apply) {
    AddKey(MakeKey<T>(std::move(name), std::move(apply)));
  }

  void AddTreeKey(TreeKey key);
  void AddAssetKind(std::string name, AssetKind kind);
  /// Throws Error unless each of its kinds has been added, with a resource.
  void AddSceneCheck(SceneCheck check);
  void SetHierarchy(HierarchyRules rules);
  void AddSceneFormat(SceneFormat format);
  /// Scenes and their includes are asked of it first, which is how a mounted file replaces one.
  void SetSceneFileSource(SceneFileSource source) { m_sceneFileSource = std::move(source); }

  /// Changes whenever something is registered, so what was derived from the Schema can be made anew.
  [[nodiscard]] std::size_t GetRevision() const { return m_table->GetNodes().size() + m_byName.size(); }

  /// Throws Error if a field has a type or asset kind that was never registered. The scene calls run it.
  void Verify() const;

  /// Null if the type is not registered.
  [[nodiscard]] const ValueType* Find(const TypeInfo& info) const;
  [[nodiscard]] const ValueType* Find(std::string_view name) const;
  template <class T>
  [[nodiscard]] const ValueType* Find() const {
    return Find(TypeOf<T>());
  }

  [[nodiscard]] bool IsTransient(const TypeInfo& info) const;

  /// The types that were marked transient without being registered.
  [[nodiscard]] std::vector<const ValueType*> GetUnnamedTransientTypes() const;

  /// In order of name, so the order of registration never shows.
  [[nodiscard]] std::vector<const ValueType*> GetTypes(TypeRole role) const;

  /// Keeps a description alive for something that may outlive the Schema.
  [[nodiscard]] std::shared_ptr<const ValueType> Share(const ValueType& type) const {
    return {m_table, &type};
  }

  [[nodiscard]] std::span<const ExtensionKey<World>> GetSceneKeys() const { return m_sceneKeys; }
  [[nodiscard]] std::span<const ExtensionKey<StagedEntity>> GetEntityKeys() const { return m_entityKeys; }
  [[nodiscard]] const HierarchyRules& GetHierarchy() const { return m_hierarchy; }
  [[nodiscard]] std::span<const TreeKey> GetTreeKeys() const { return m_treeKeys; }
  [[nodiscard]] std::span<const SceneCheck> GetSceneChecks() const { return m_sceneChecks; }
  [[nodiscard]] std::span<const SceneFormat> GetSceneFormats() const { return m_sceneFormats; }
  [[nodiscard]] const SceneFileSource& GetSceneFileSource() const { return m_sceneFileSource; }
  /// Throws Error if there is no such kind.
  [[nodiscard]] const AssetKind& GetAssetKind(std::string_view name) const;

 private:
  template <class T>
  TypeBuilder<T> Add(std::string name, TypeRole role) {
    static_assert(std::is_class_v<T> && std::is_default_constructible_v<T>,
                  "A Schema type must be a default-constructible struct: omitted fields take its defaults");
    ValueType& type = m_table->FindOrAdd(ValueKind::Struct, sizeof(T), TypeOf<T>());
    Register(type, std::move(name), role);
    type.make = [] { return AnyValue::Make<T>(); };
    return TypeBuilder<T>(*m_table, type);
  }

  template <class T, class Target>
  ExtensionKey<Target> MakeKey(std::string name, std::function<void(Target&, T&)> apply) {
    return {std::move(name), &m_table->Describe<T>(), [] { return AnyValue::Make<T>(); },
            [apply = std::move(apply)](Target& to, void* value) { apply(to, *static_cast<T*>(value)); }};
  }

  void Register(ValueType& type, std::string name, TypeRole role);
  static void RequireNewAlternative(const ValueType& holder, const std::string& key);
  void AddAlternative(ValueType& holder, const std::string& key, const ValueType& held, SequenceOps ops);
  void AddKey(ExtensionKey<World> key);
  void AddKey(ExtensionKey<StagedEntity> key);

  std::shared_ptr<detail::TypeTable> m_table;
  std::map<std::string, const ValueType*, std::less<>> m_byName;
  std::map<std::string, AssetKind, std::less<>> m_assetKinds;
  std::vector<ExtensionKey<World>> m_sceneKeys;
  std::vector<ExtensionKey<StagedEntity>> m_entityKeys;
  std::vector<TreeKey> m_treeKeys;
  std::vector<SceneCheck> m_sceneChecks;
  std::vector<SceneFormat> m_sceneFormats;
  SceneFileSource m_sceneFileSource;
  HierarchyRules m_hierarchy;
};

}  // namespace tumbler
