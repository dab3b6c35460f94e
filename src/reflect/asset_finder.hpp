#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "scene_source.hpp"
#include "value_path.hpp"

namespace tumbler::detail {

/// Turns the asset paths of one load into absolute ones, asking the file system once for each.
class AssetFinder {
 public:
  explicit AssetFinder(const Schema& schema) : m_schema(schema) {}

  /// What the field at `path` should hold. Fails if `node` names a file that is not there.
  std::string Find(const Subject& subject, const JsonNode& node, const ValuePath& path);

  /// The files that fields marked Asset("scene") have named.
  [[nodiscard]] const std::vector<FilePath>& GetScenes() const { return m_scenes; }

 private:
  struct Key {
    const SceneFile* file;
    std::string_view kind;
    std::string_view written;
    auto operator<=>(const Key&) const = default;
  };

  const Schema& m_schema;
  std::map<Key, std::string> m_found;
  std::vector<FilePath> m_scenes;
};

}  // namespace tumbler::detail
