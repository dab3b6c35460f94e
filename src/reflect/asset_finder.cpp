#include "asset_finder.hpp"

#include <tumbler/reflect/file.hpp>

#include "scene_keys.hpp"

namespace tumbler::detail {
namespace {

const JsonNode* FindObject(const JsonNode* parent, std::string_view key) {
  const JsonNode* node = parent != nullptr ? parent->Find(key) : nullptr;
  return node != nullptr && node->type == JsonType::Object ? node : nullptr;
}

}  // namespace

std::string_view AssetFinder::Find(const Subject& subject, const JsonNode& node, const ValuePath& path) {
  const Key key{subject.file, path.field->assetKind, node.GetText()};
  const AssetKind& kind = m_schema.GetAssetKind(key.kind);
  if (key.written.empty() || kind.IsBuiltIn(key.written)) return key.written;
  if (const auto found = m_found.find(key); found != m_found.end()) return found->second;
  if (!kind.IsDefinedName(key.written)) return m_found[key] = FindFile(subject, node, path, kind);

  const Names& names = GetDefinedNames(kind);
  if (names.contains(key.written)) return m_found[key] = key.written;
  Suggestion suggestion(key.written);
  for (const std::string& name : names) suggestion.Consider(name);
  subject.Fail(node.line, path.ToString() + " names " + Quote(key.written) + ", which is not in " +
                              Quote(kind.sceneKey) + suggestion.GetHint());
}

std::string AssetFinder::FindFile(const Subject& subject, const JsonNode& node, const ValuePath& path,
                                  const AssetKind& kind) {
  const std::string_view written = node.GetText();
  const AssetName name = kind.check ? SplitAssetName(written) : AssetName{std::string(written), {}};
  const FilePath file = subject.FindNamedFile(m_schema, node, name.file);
  std::error_code ignored;
  std::string asset = PathToUtf8(file.absolute);
  const auto isMounted = [&kind](const std::string& at) { return kind.isMounted && kind.isMounted(at); };
  const bool isBeside = std::filesystem::is_regular_file(file.absolute, ignored) || isMounted(asset);
  const bool isInTree = !isBeside && isMounted(name.file);
  const bool mayBeBad =
      kind.hasPlaceholder && m_placeholders == Placeholders::Allowed && file.absolute.has_extension();
  if (written.find('\0') != std::string_view::npos || (!isBeside && !isInTree && !mayBeBad)) {
    Suggestion suggestion(written);
    for (const std::string& builtIn : kind.builtInNames) suggestion.Consider(builtIn);
    subject.Fail(node.line, path.ToString() + " names " + Quote(written) + ", but there is no file " +
                                Quote(PathToUtf8(file.shown)) + suggestion.GetHint());
  }
  if (path.field->assetKind == kSceneAsset) m_scenes.push_back(file);

  if (isInTree) asset = name.file;
  if (name.part) asset.append("#").append(std::to_string(*name.part));
  try {
    if (kind.check && !mayBeBad) kind.check(asset);
  } catch (const Error& error) {
    subject.Fail(node.line, path.ToString() + ": " + error.what());
  }
  return asset;
}

const AssetFinder::Names& AssetFinder::GetDefinedNames(const AssetKind& kind) {
  const auto [entry, isNew] = m_defined.try_emplace(&kind);
  Names& names = entry->second;
  if (!isNew) return names;
  const auto addKeys = [&names](const JsonNode* object) {
    if (object == nullptr) return;
    for (const JsonNode& member : *object) names.emplace(member.GetKey());
  };
  for (const auto& file : m_source.GetFiles()) addKeys(FindObject(&file->document.GetRoot(), kind.sceneKey));
  for (const World* world : m_worlds) {
    if (kind.sceneKey != kPrefabsKey) break;
    for (std::string& name : world->GetPrefabNames()) names.insert(std::move(name));
  }

  const ValueType* type = kind.resource != nullptr ? m_schema.Find(*kind.resource) : nullptr;
  if (type == nullptr || type->fields.empty() || type->fields[0].type->kind != ValueKind::Map) return names;
  const FieldInfo& map = type->fields[0];
  for (const auto& file : m_source.GetFiles())
    addKeys(FindObject(FindObject(FindObject(&file->document.GetRoot(), "resources"), type->name), map.name));
  for (const World* world : m_worlds) {
    if (const void* resource = world->TryGetResource(*kind.resource))
      map.type->map.each(map.In(resource),
                         [&names](const std::string& key, const void*) { names.insert(key); });
  }
  return names;
}

}  // namespace tumbler::detail
