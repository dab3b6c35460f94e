#include <tumbler/scene/labels.hpp>

namespace tumbler {

EntityID FindByName(const World& world, std::string_view name) {
  for (auto [entity, label] : world.GetEntitiesWith<const NameComponent>().each()) {
    if (label.name == name) return entity;
  }
  return {};
}

std::vector<EntityID> FindByTag(const World& world, std::string_view tag) {
  std::vector<EntityID> found;
  for (auto [entity, label] : world.GetEntitiesWith<const TagComponent>().each()) {
    if (label.tag == tag) found.push_back(entity);
  }
  return found;
}

std::string NameForError(const World& world, EntityID entity) {
  const auto* label = world.TryGetComponent<NameComponent>(entity);
  return std::string("entity ").append(label != nullptr ? '"' + label->name + '"' : entity.ToString());
}

}  // namespace tumbler
