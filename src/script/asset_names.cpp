#include "asset_names.hpp"

#include <algorithm>

#include <tumbler/reflect/file.hpp>
#include <tumbler/reflect/scene_file.hpp>

#include "engine.hpp"
#include "reflect/shared/mounted_files.hpp"
#include "reflect/shared/suggest.hpp"

namespace tumbler::detail::script {
namespace {

constexpr std::size_t kStepsToFindAsset = 20;

void RequireDefined(Engine& engine, const FieldInfo& field, const AssetKind& kind, const std::string& name) {
  const World& world = engine.GetWorld();
  const std::vector<std::string> prefabs =
      kind.resource == nullptr ? world.GetPrefabNames() : std::vector<std::string>();
  std::vector<std::string_view> known(prefabs.begin(), prefabs.end());
  if (const void* resource = kind.resource != nullptr ? world.TryGetResource(*kind.resource) : nullptr) {
    const FieldInfo& map = engine.schema.Find(*kind.resource)->fields.front();
    map.type->map.each(map.In(resource),
                       [&](const std::string& key, const void*) { known.emplace_back(key); });
  }
  if (std::ranges::find(known, name) == known.end())
    Fail({"there is no ", field.assetKind, " \"", name, "\"", SuggestName(name, known)});
}

}  // namespace

std::string AssetNames::Find(Engine& engine, const FieldInfo& field, const std::string& written) {
  const AssetKind& kind = engine.schema.GetAssetKind(field.assetKind);
  if (written.empty() || kind.IsBuiltIn(written)) return written;
  const World& world = engine.GetWorld();
  engine.Spend(kStepsToFindAsset);
  if (kind.IsDefinedName(written)) {
    RequireDefined(engine, field, kind, written);
    return written;
  }
  if (written.find('\0') != std::string::npos || PathFromUtf8(written).has_root_path())
    Fail({field.name, " must be a path relative to the script"});
  std::string asset = PathToUtf8(
      (PathFromUtf8(*engine.caller.file).parent_path() / PathFromUtf8(written)).lexically_normal());
  if (LeavesMounts(engine.schema, *engine.caller.file, SplitAssetName(asset).file))
    Fail({field.name, " names \"", written, "\", which leaves the mounted files"});
  // The simulation must not depend on a file that only presentation needs.
  if (kind.hasPlaceholder || m_checked.contains({field.assetKind, asset})) return asset;

  const std::string file = kind.check ? SplitAssetName(asset).file : asset;
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(PathFromUtf8(file), ignored) &&
      !(kind.isMounted && kind.isMounted(file)))
    Fail({field.name, " names \"", written, "\", but there is no file \"", file, "\""});
  if (kind.check) kind.check(asset);
  if (field.assetKind == "scene") CheckScene(world, engine.schema, PathFromUtf8(asset));
  m_checked.emplace(field.assetKind, asset);
  return asset;
}

std::string AssetNames::Show(const Engine& engine, std::string_view held) {
  const std::filesystem::path path = PathFromUtf8(held);
  if (!path.is_absolute() || engine.caller.file == nullptr) return std::string(held);
  const std::filesystem::path relative =
      path.lexically_relative(PathFromUtf8(*engine.caller.file).parent_path());
  return PathToUtf8(relative.empty() ? path.filename() : relative);
}

}  // namespace tumbler::detail::script
