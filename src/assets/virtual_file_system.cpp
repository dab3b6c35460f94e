#include <tumbler/assets/virtual_file_system.hpp>

#include <algorithm>

#include <tumbler/ecs/error.hpp>

#include "mounts.hpp"

namespace tumbler {
namespace {

namespace fs = std::filesystem;

fs::path Resolve(const fs::path& path) {
  std::error_code ignored;
  const fs::path resolved = fs::weakly_canonical(fs::absolute(path, ignored), ignored);
  return resolved.has_filename() ? resolved : resolved.parent_path();
}

std::string Normalise(std::string_view path) {
  std::optional<std::string> normal = detail::NormalisePath(path);
  if (!normal) detail::Fail({path, ": the path leaves the root of the mounted files"});
  return std::move(*normal);
}

}  // namespace

VirtualFileSystem::VirtualFileSystem() = default;
VirtualFileSystem::VirtualFileSystem(VirtualFileSystem&& other) noexcept = default;
VirtualFileSystem& VirtualFileSystem::operator=(VirtualFileSystem&& other) noexcept = default;
VirtualFileSystem::~VirtualFileSystem() = default;

void VirtualFileSystem::Mount(const fs::path& source, MountPriority priority) {
  Entry entry{Resolve(source), priority, nullptr};
  entry.files = detail::OpenMount(entry.source);
  Unmount(source);
  const auto place =
      std::ranges::find_if(m_mounts, [&](const Entry& other) { return other.priority <= priority; });
  m_mounts.insert(place, std::move(entry));
}

bool VirtualFileSystem::Unmount(const fs::path& source) {
  const fs::path resolved = Resolve(source);
  return std::erase_if(m_mounts, [&](const Entry& entry) { return entry.source == resolved; }) != 0;
}

bool VirtualFileSystem::Exists(std::string_view path) const {
  const std::string normal = Normalise(path);
  return std::ranges::any_of(m_mounts, [&](const Entry& entry) { return entry.files->Has(normal); });
}

std::string VirtualFileSystem::Read(std::string_view path, std::size_t maxBytes) const {
  const std::string normal = Normalise(path);
  for (const Entry& entry : m_mounts) {
    if (entry.files->Has(normal)) return entry.files->Read(normal, maxBytes);
  }
  detail::Fail({path, ": no mounted folder or archive has this file"});
}

std::vector<std::string> VirtualFileSystem::List(std::string_view folder) const {
  std::string prefix = Normalise(folder);
  if (!prefix.empty()) prefix += '/';
  std::vector<std::string> paths;
  for (const Entry& entry : m_mounts) entry.files->AppendPaths(prefix, paths);
  std::ranges::sort(paths);
  paths.erase(std::unique(paths.begin(), paths.end()), paths.end());
  return paths;
}

std::optional<std::string> VirtualFileSystem::FindPathOf(const fs::path& file) const {
  if (m_mounts.empty()) return std::nullopt;
  const fs::path resolved = Resolve(file);
  for (const Entry& entry : m_mounts) {
    if (auto path = detail::FindWithin(entry.source, resolved)) return path;
  }
  return std::nullopt;
}

}  // namespace tumbler
