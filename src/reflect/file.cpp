// The only file of this module that calls the operating system directly.

#include <tumbler/ecs/error.hpp>
#include <tumbler/reflect/file.hpp>

#include "reflect/shared/streams.hpp"

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <cstdio>
#include <memory>
#include <random>
#include <system_error>

#ifdef _WIN32
#include <io.h>
#else
#include <fcntl.h>
#include <unistd.h>
#endif

namespace tumbler {
namespace {

namespace fs = std::filesystem;

struct Closer {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, Closer>;

#ifdef _WIN32
File Open(const fs::path& path, const char* mode) {
  return File(_wfopen(path.c_str(), fs::path(mode).c_str()));
}
bool Sync(std::FILE* file) { return _commit(_fileno(file)) == 0; }
void SyncFolder(const fs::path& /*folder*/) {}  // NTFS journals a rename.
#else
File Open(const fs::path& path, const char* mode) { return File(std::fopen(path.c_str(), mode)); }
bool Sync(std::FILE* file) { return fsync(fileno(file)) == 0; }

/// Some file systems cannot sync a folder. The file is whole either way, so a failure is not reported.
void SyncFolder(const fs::path& folder) {
  const int descriptor = open(folder.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return;
  fsync(descriptor);
  close(descriptor);
}
#endif

std::error_code LastError() { return {errno, std::generic_category()}; }

[[noreturn]] void Fail(const fs::path& path, const std::string& action, std::error_code cause) {
  throw Error(PathToUtf8(path) + ": cannot " + action + ": " + cause.message());
}

bool IsDescriptor(const fs::path& path) {
  const std::string text = PathToUtf8(path);
  return text.starts_with("/proc/") || text.starts_with("/dev/fd/");
}

/// Where a write to `path` lands. It stops at a descriptor, which may lead on to a file the shell has open.
fs::path FollowLinks(const fs::path& path) {
  constexpr int kMaxLinks = 40;
  std::error_code error;
  fs::path target = fs::absolute(path, error);
  for (int i = 0; i < kMaxLinks && !IsDescriptor(target) && fs::is_symlink(target, error); ++i) {
    target = target.parent_path() / fs::read_symlink(target, error);
  }
  return target;
}

/// Writes and closes.
std::error_code Finish(File file, std::string_view bytes, bool sync) {
  if (!bytes.empty() && std::fwrite(bytes.data(), 1, bytes.size(), file.get()) != bytes.size())
    return LastError();
  if (std::fflush(file.get()) != 0 || (sync && !Sync(file.get()))) return LastError();
  return std::fclose(file.release()) == 0 ? std::error_code() : LastError();
}

/// A new file beside a target, removed at the end of the scope unless it has replaced the target.
class Replacement {
 public:
  explicit Replacement(const fs::path& path) : m_path(path), m_target(FollowLinks(path)) {
    std::error_code error;
    if (path.empty()) throw Error("cannot write a file with an empty name");
    if (fs::is_directory(m_target, error))
      Fail(path, "write", std::make_error_code(std::errc::is_a_directory));
    std::random_device random;
    do {
      m_temporary = m_target.parent_path() / (".tumbler-" + std::to_string(random()) + ".tmp");
      m_file = Open(m_temporary, "wbx");
    } while (!m_file && errno == EEXIST);
    if (!m_file) Fail(path, "write", LastError());
  }
  Replacement(const Replacement&) = delete;
  Replacement& operator=(const Replacement&) = delete;

  ~Replacement() {
    m_file.reset();
    std::error_code ignored;
    if (!m_temporary.empty()) fs::remove(m_temporary, ignored);
  }

  void Commit(std::string_view bytes) {
    std::error_code error;
    const fs::file_status previous = fs::status(m_target, error);
    if (fs::exists(previous)) fs::permissions(m_temporary, previous.permissions(), error);
    error = Finish(std::move(m_file), bytes, true);
    if (!error) fs::rename(m_temporary, m_target, error);
    if (error) Fail(m_path, "write", error);
    m_temporary.clear();
    SyncFolder(m_target.parent_path());
  }

 private:
  fs::path m_path;
  fs::path m_target;
  fs::path m_temporary;
  File m_file;
};

}  // namespace

std::string ReadFile(const fs::path& path, std::size_t maxBytes) {
  const auto refuseSize = [&] {
    throw Error(PathToUtf8(path) + ": the file is past the size limit of " + std::to_string(maxBytes) +
                " bytes");
  };
  const File file = Open(path, "rb");
  if (!file) Fail(path, "read", LastError());

  std::string bytes;
  std::error_code sizeUnknown;
  const auto size = fs::file_size(path, sizeUnknown);
  if (!sizeUnknown && size > maxBytes) refuseSize();
  if (!sizeUnknown) bytes.reserve(size);

  std::string block(std::size_t{1} << 16, '\0');
  while (std::feof(file.get()) == 0) {
    const std::size_t count = std::fread(block.data(), 1, block.size(), file.get());
    if (std::ferror(file.get()) != 0) Fail(path, "read", LastError());
    if (count > maxBytes - bytes.size()) refuseSize();
    bytes.append(block, 0, count);
  }
  return bytes;
}

void WriteFile(const fs::path& path, std::string_view bytes) {
  if (!detail::IsStream(path)) return Replacement(path).Commit(bytes);
  File file = Open(path, "ab");
  if (!file) Fail(path, "write", LastError());
  if (const std::error_code error = Finish(std::move(file), bytes, false)) Fail(path, "write", error);
}

void CheckWritable(const fs::path& path) {
  if (detail::IsStream(path)) return;
  const Replacement trial(path);
}

bool detail::IsStream(const fs::path& path) {
  std::error_code ignored;
  return fs::is_other(path, ignored) || IsDescriptor(FollowLinks(path));
}

fs::path PathFromUtf8(std::string_view text) { return std::u8string(text.begin(), text.end()); }

AssetName SplitAssetName(std::string_view name) {
  const std::size_t mark = name.rfind('#');
  if (mark == std::string_view::npos) return {std::string(name), {}};
  std::size_t part = 0;
  const char* last = name.data() + name.size();
  const auto [end, error] = std::from_chars(name.data() + mark + 1, last, part);
  if (error != std::errc() || end != last) return {std::string(name), {}};
  return {std::string(name.substr(0, mark)), part};
}

std::string PathToUtf8(const fs::path& path) {
  const std::u8string text = path.generic_u8string();
  return {text.begin(), text.end()};
}

}  // namespace tumbler
