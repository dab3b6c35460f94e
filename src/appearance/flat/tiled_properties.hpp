#pragma once

#include <set>

#include <tumbler/assets/tiled_map.hpp>

#include "scene_draft.hpp"

namespace tumbler::detail {

[[nodiscard]] glm::vec4 ToLinearColor(const glm::vec4& srgb);

/// The "id" of an object's entity.
[[nodiscard]] std::string NameTiledObject(const SceneImport& source, std::string_view id);

/// What the property of that name says, if it is true or false.
[[nodiscard]] std::optional<bool> FindTiledFlag(const TiledProperties& properties, std::string_view name);
[[nodiscard]] std::optional<double> FindTiledNumber(const TiledProperties& properties, std::string_view name);

/// A property called "Component.field" sets that field. The rest go into a MapPropertiesComponent.
/// `objects` has the ids of the map's objects.
void ApplyTiledProperties(const SceneImport& source, const TiledProperties& properties,
                          const std::set<std::string>& objects, SceneDraft& components);

}  // namespace tumbler::detail
