#include <tumbler/reflect/asset_kind.hpp>

#include <algorithm>

#include <tumbler/reflect/file.hpp>

namespace tumbler {

bool AssetKind::IsBuiltIn(std::string_view name) const {
  return std::ranges::find(builtInNames, name) != builtInNames.end() || (isAdded && isAdded(name));
}

bool AssetKind::IsDefinedName(std::string_view name) const {
  if (sceneKey.empty()) return false;
  const AssetName split = SplitAssetName(name);
  return !split.part || split.file.find('.') == std::string::npos;
}

}  // namespace tumbler
