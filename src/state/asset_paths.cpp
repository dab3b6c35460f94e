#include "asset_paths.hpp"

#include <tumbler/reflect/file.hpp>

#include "reflect/shared/mounted_files.hpp"
#include "reflect/shared/streams.hpp"

namespace tumbler::detail {
namespace {

namespace fs = std::filesystem;

/// On any platform, since the file may come from another. The rest are built-in names.
bool IsAbsolute(std::string_view path) { return path.starts_with('/') || path.find(":/") == 1; }

}  // namespace

fs::path ResolveFolder(const fs::path& folder) {
  std::error_code ignored;
  return folder.empty() ? folder : fs::weakly_canonical(fs::absolute(folder, ignored), ignored);
}

fs::path GetFolderOf(const fs::path& file) {
  std::error_code ignored;
  return IsStream(file) ? fs::path() : ResolveFolder(fs::absolute(file, ignored).parent_path());
}

AssetLocator::AssetLocator(const Schema& schema, const ArchiveHeader& header, const fs::path& folder,
                           const fs::path& assetRoot)
    : m_schema(&schema) {
  if (!header.assetRoot.empty() && !assetRoot.empty())
    m_moves.emplace_back(PathFromUtf8(header.assetRoot), assetRoot);
  if (!header.folder.empty() && !folder.empty())
    m_moves.emplace_back(PathFromUtf8(header.folder), ResolveFolder(folder));
}

std::string AssetLocator::Find(const std::string& path) {
  if (!IsAbsolute(path)) return path;
  const auto [entry, isNew] = m_found.try_emplace(path);
  if (isNew) entry->second = Search(path);
  return entry->second;
}

bool AssetLocator::Exists(const fs::path& path) const {
  const std::string file = SplitAssetName(PathToUtf8(path)).file;
  std::error_code ignored;
  return fs::exists(path, ignored) || fs::exists(PathFromUtf8(file), ignored) ||
         (m_schema != nullptr && IsMountedFile(*m_schema, file));
}

std::string AssetLocator::Search(const std::string& path) {
  const fs::path saved = PathFromUtf8(path);
  for (const auto& [then, now] : m_moves) {
    const fs::path relative = saved.lexically_relative(then);
    const fs::path moved = (now / relative).lexically_normal();
    if (then != now && !relative.empty() && Exists(moved)) return PathToUtf8(moved);
    if (then == now && Exists(saved)) return path;
  }
  if (!Exists(saved)) m_missing.push_back(path);
  return path;
}

}  // namespace tumbler::detail
