#include "mounts.hpp"

#include <zip.h>

#include <algorithm>
#include <array>
#include <map>
#include <mutex>

#include <tumbler/ecs/error.hpp>
#include <tumbler/reflect/file.hpp>

namespace tumbler::detail {
namespace {

namespace fs = std::filesystem;

class FolderMount final : public IMount {
 public:
  explicit FolderMount(fs::path root) : m_root(std::move(root)) {}

  [[nodiscard]] bool Has(const std::string& path) const override {
    std::error_code error;
    const fs::path file = fs::canonical(m_root / PathFromUtf8(path), error);
    return !error && FindWithin(m_root, file) && fs::is_regular_file(file, error);
  }

  [[nodiscard]] std::string Read(const std::string& path, std::size_t maxBytes) const override {
    return ReadFile(m_root / PathFromUtf8(path), maxBytes);
  }

  void AppendPaths(const std::string& folder, std::vector<std::string>& paths) const override {
    std::error_code error;
    for (fs::recursive_directory_iterator at(m_root / PathFromUtf8(folder),
                                             fs::directory_options::skip_permission_denied, error);
         !error && at != fs::recursive_directory_iterator(); at.increment(error)) {
      std::string path = PathToUtf8(at->path().lexically_relative(m_root));
      if (Has(path)) paths.push_back(std::move(path));
    }
  }

  [[nodiscard]] std::uint64_t GetExpandedBytes() const override { return 0; }

 private:
  fs::path m_root;
};

class ZipMount final : public IMount {
 public:
  explicit ZipMount(const fs::path& file) : m_name(PathToUtf8(file)) {
    int code = 0;
    m_archive.reset(zip_open(m_name.c_str(), ZIP_RDONLY, &code));
    if (m_archive == nullptr) {
      zip_error_t error;
      zip_error_init_with_code(&error, code);
      const std::string cause = zip_error_strerror(&error);
      zip_error_fini(&error);
      Fail({m_name, ": it cannot be mounted: ", cause});
    }
    const auto count = static_cast<zip_uint64_t>(zip_get_num_entries(m_archive.get(), 0));
    for (zip_uint64_t index = 0; index < count; ++index) {
      const char* stored = zip_get_name(m_archive.get(), index, 0);
      const std::string_view name = stored != nullptr ? stored : "";
      if (name.empty() || name.ends_with('/') || name.ends_with('\\')) continue;
      const std::optional<std::string> path = NormalisePath(name);
      if (!path) Fail({m_name, ": its entry \"", name, "\" lies outside the archive"});
      zip_stat_t facts{};
      zip_stat_index(m_archive.get(), index, 0, &facts);
      if (path->substr(0, path->find('/')) != kMacFolder) m_entries[*path] = {index, facts.size};
    }
    EnterModFolder();
  }

  [[nodiscard]] bool Has(const std::string& path) const override { return m_entries.contains(path); }

  [[nodiscard]] std::string Read(const std::string& path, std::size_t maxBytes) const override {
    const std::lock_guard lock(m_mutex);
    const auto fail = [&](std::string_view cause) { Fail({m_name, ": ", path, ": ", cause}); };
    const Entry& entry = m_entries.at(path);
    if (entry.size > maxBytes) fail("it is longer than the limit of " + std::to_string(maxBytes) + " bytes");
    const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(
        zip_fopen_index(m_archive.get(), entry.index, 0), zip_fclose);
    if (file == nullptr) fail(zip_strerror(m_archive.get()));

    // The size that the archive states is not trusted, and its checksum is tested only at the end.
    std::string bytes;
    std::array<char, 16384> chunk{};
    while (const zip_int64_t count = zip_fread(file.get(), chunk.data(), chunk.size())) {
      if (count < 0) fail(zip_file_strerror(file.get()));
      bytes.append(chunk.data(), static_cast<std::size_t>(count));
      if (bytes.size() > entry.size)
        fail("it expands past the " + std::to_string(entry.size) + " bytes that the archive states");
    }
    return bytes;
  }

  void AppendPaths(const std::string& folder, std::vector<std::string>& paths) const override {
    for (auto at = m_entries.lower_bound(folder); at != m_entries.end() && at->first.starts_with(folder);
         ++at)
      paths.push_back(at->first);
  }

  [[nodiscard]] std::uint64_t GetExpandedBytes() const override {
    std::uint64_t total = 0;
    for (const auto& [path, entry] : m_entries)
      total += std::min<std::uint64_t>(entry.size, UINT64_MAX - total);
    return total;
  }

 private:
  struct Entry {
    zip_uint64_t index;
    zip_uint64_t size;  ///< As the archive states it.
  };

  /// People pack a mod's folder more often than its contents. Loose files beside that, such as a readme, go.
  void EnterModFolder() {
    if (Has(kManifestName)) return;
    std::string top;
    std::map<std::string, Entry> inside;
    for (const auto& [path, entry] : m_entries) {
      const std::size_t slash = path.find('/');
      if (slash == std::string::npos) continue;
      if (top.empty()) top = path.substr(0, slash + 1);
      if (!path.starts_with(top)) return;
      inside.emplace(path.substr(top.size()), entry);
    }
    if (inside.contains(kManifestName)) m_entries = std::move(inside);
  }

  std::string m_name;
  std::unique_ptr<zip_t, void (*)(zip_t*)> m_archive{nullptr, zip_discard};
  std::map<std::string, Entry> m_entries;
  mutable std::mutex m_mutex;
};

}  // namespace

std::unique_ptr<IMount> OpenMount(const fs::path& source) {
  std::error_code ignored;
  if (fs::is_directory(source, ignored)) return std::make_unique<FolderMount>(source);
  return std::make_unique<ZipMount>(source);
}

std::optional<std::string> NormalisePath(std::string_view path) {
  if (path.find('\0') != std::string_view::npos) return std::nullopt;
  std::string result;
  while (!path.empty()) {
    const std::string_view name = path.substr(0, path.find_first_of("/\\"));
    path.remove_prefix(std::min(path.size(), name.size() + 1));
    if (name == "..") {
      if (result.empty()) return std::nullopt;
      const std::size_t slash = result.rfind('/');
      result.resize(slash == std::string::npos ? 0 : slash);
    } else if (!name.empty() && name != ".") {
      result.append(result.empty() ? "" : "/").append(name);
    }
  }
  return result;
}

std::optional<std::string> FindWithin(const fs::path& folder, const fs::path& file) {
  const fs::path relative = file.lexically_relative(folder);
  if (relative.empty() || *relative.begin() == "..") return std::nullopt;
  return PathToUtf8(relative);
}

}  // namespace tumbler::detail
