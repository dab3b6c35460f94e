#pragma once

#include <map>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "asset_finder.hpp"

namespace tumbler::detail {

/// A scene that has passed every check and touched no world. Its references are stand-ins.
struct StagedScene {
  std::vector<StagedEntity> entities;
  std::map<std::string, std::vector<StagedEntity>> prefabs;
  StagedEntity resources{EntityID()};  ///< Like components, they are one value a type.
  std::vector<std::pair<const ExtensionKey<World>*, AnyValue>> keys;
  std::vector<FilePath> linkedScenes;
};

/// `worlds` supply the prefabs that the scene uses without defining.
[[nodiscard]] StagedScene StageScene(const FilePath& path, std::string bytes, const Schema& schema,
                                     std::span<const World* const> worlds, const SceneLimits& limits,
                                     Placeholders placeholders);

}  // namespace tumbler::detail
