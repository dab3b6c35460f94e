#include "reflect/shared/mounted_files.hpp"

#include <tumbler/reflect/file.hpp>

#include "scene_keys.hpp"

namespace tumbler::detail {

bool IsMountedFile(const Schema& schema, const std::string& path) {
  const AssetKind& kind = schema.GetAssetKind(kFileAsset);
  return kind.isMounted && kind.isMounted(path);
}

bool IsSuppliedByMount(const Schema& schema, const std::string& path) {
  return IsMountedFile(schema, path) && schema.GetSceneFileSource() && schema.GetSceneFileSource()(path);
}

bool LeavesMounts(const Schema& schema, const std::string& from, const std::string& to) {
  std::error_code ignored;
  return !IsMountedFile(schema, to) && std::filesystem::exists(PathFromUtf8(to), ignored) &&
         IsSuppliedByMount(schema, from);
}

}  // namespace tumbler::detail
