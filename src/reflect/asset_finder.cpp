#include "asset_finder.hpp"

#include <tumbler/reflect/file.hpp>

#include "scene_keys.hpp"

namespace tumbler::detail {

std::string AssetFinder::Find(const Subject& subject, const JsonNode& node, const ValuePath& path) {
  const Key key{subject.file, path.field->assetKind, node.GetText()};
  if (key.written.empty() || m_schema.IsBuiltInAsset(key.kind, key.written)) return std::string(key.written);
  if (const auto found = m_found.find(key); found != m_found.end()) return found->second;

  const FilePath file = subject.file->path.Resolve(key.written);
  std::error_code ignored;
  if (key.written.find('\0') != std::string_view::npos ||
      !std::filesystem::is_regular_file(file.absolute, ignored)) {
    subject.Fail(node.line, path.ToString() + " names " + Quote(key.written) + ", but there is no file " +
                                Quote(PathToUtf8(file.shown)));
  }
  if (key.kind == kSceneAsset) m_scenes.push_back(file);
  return m_found[key] = PathToUtf8(file.absolute);
}

}  // namespace tumbler::detail
