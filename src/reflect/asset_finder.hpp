#pragma once

#include <map>
#include <set>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "scene_source.hpp"
#include "value_path.hpp"

namespace tumbler::detail {

enum class Placeholders { Allowed, Refused };

/// Turns the asset paths of one load into absolute ones, asking the file system once for each.
class AssetFinder {
 public:
  /// An asset that goes by name may be defined by the files or by one of `worlds`.
  AssetFinder(const Schema& schema, const SceneSource& source, std::span<const World* const> worlds,
              Placeholders placeholders)
      : m_schema(schema), m_source(source), m_worlds(worlds), m_placeholders(placeholders) {}

  /// What the field at `path` should hold. Fails if `node` names something that is not there.
  std::string_view Find(const Subject& subject, const JsonNode& node, const ValuePath& path);

  /// The files that fields marked Asset("scene") have named.
  [[nodiscard]] const std::vector<FilePath>& GetScenes() const { return m_scenes; }

 private:
  using Names = std::set<std::string, std::less<>>;

  struct Key {
    const SceneFile* file;
    std::string_view kind;
    std::string_view written;
    auto operator<=>(const Key&) const = default;
  };

  std::string FindFile(const Subject& subject, const JsonNode& node, const ValuePath& path,
                       const AssetKind& kind);
  const Names& GetDefinedNames(const AssetKind& kind);

  const Schema& m_schema;
  const SceneSource& m_source;
  std::span<const World* const> m_worlds;
  Placeholders m_placeholders;
  std::map<Key, std::string> m_found;
  std::map<const AssetKind*, Names> m_defined;
  std::vector<FilePath> m_scenes;
};

}  // namespace tumbler::detail
