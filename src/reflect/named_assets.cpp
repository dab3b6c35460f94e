#include "reflect/shared/named_assets.hpp"

namespace tumbler::detail {
namespace {

class AssetLister {
 public:
  void Visit(const ValueType& type, const void* value, std::string_view kind = {}) {
    if (type.kind == ValueKind::String && !kind.empty()) kinds.emplace(LoadText(type, value), kind);
    for (const FieldInfo& field : type.fields) {
      if (!field.assetKind.empty() || Contains(*field.type, ValueKind::Struct))
        Visit(*field.type, field.In(value), field.assetKind);
    }
    if (type.kind == ValueKind::Map)
      return type.map.each(value,
                           [&](const std::string&, const void* held) { Visit(*type.element, held, kind); });
    if (type.kind < ValueKind::Array) return;
    const bool isArray = type.kind == ValueKind::Array;
    const auto* first = static_cast<const std::byte*>(isArray ? value : type.sequence.data(value));
    for (std::size_t i = 0, count = isArray ? type.count : type.sequence.size(value); i < count; ++i)
      Visit(*type.element, first + i * type.element->size, kind);
  }

  std::map<std::string, std::string> kinds;
};

}  // namespace

std::map<std::string, std::string> ListNamedAssets(const World& world, const Schema& schema) {
  AssetLister lister;
  for (const ValueType* type : schema.GetTypes(TypeRole::Component)) {
    const Pool* pool = StoreOf(world).FindPool(*type->info);
    if (pool != nullptr && Contains(*type, ValueKind::String))
      pool->ForEachSlot([&](std::size_t slot) { lister.Visit(*type, pool->At(slot)); });
  }
  for (const ValueType* type : schema.GetTypes(TypeRole::Resource)) {
    if (const void* value = world.TryGetResource(*type->info)) lister.Visit(*type, value);
  }
  for (const std::string& name : world.GetPrefabNames()) {
    const Prefab& prefab = *world.FindPrefab(name);
    for (std::size_t entity = 0; entity < prefab.GetEntityCount(); ++entity) {
      for (const Prefab::Component& component : prefab.GetComponents(entity)) {
        if (const ValueType* type = schema.Find(component.value.GetType()))
          lister.Visit(*type, component.value.GetData());
      }
    }
  }
  return std::move(lister.kinds);
}

}  // namespace tumbler::detail
