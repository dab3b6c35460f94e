#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tumbler {

namespace detail {
class IMount;
}

/// Where several mounts have a file, the highest wins, and among equals the latest. Any int will do.
enum class MountPriority : int { Engine = 0, Game = 100, Dlc = 200, Mod = 300 };

/// Folders and zip archives, merged into one tree.
///
/// Paths are UTF-8, with either slash, and start at the root. One that climbs above the root throws Error,
/// and a link that leads out of its mount is not followed. Any number of threads may use the const calls.
class VirtualFileSystem {
 public:
  static constexpr std::size_t kMaxFileBytes = std::size_t{1} << 30;

  VirtualFileSystem();
  VirtualFileSystem(VirtualFileSystem&& other) noexcept;
  VirtualFileSystem& operator=(VirtualFileSystem&& other) noexcept;
  ~VirtualFileSystem();

  /// Throws Error if `source` is neither a folder nor a zip archive. Mounting it again moves it.
  void Mount(const std::filesystem::path& source, MountPriority priority = MountPriority::Game);
  /// False if it was not mounted.
  bool Unmount(const std::filesystem::path& source);

  /// Whether there is a file at `path`.
  [[nodiscard]] bool Exists(std::string_view path) const;
  /// Throws Error if the file is absent, damaged or longer than `maxBytes`.
  [[nodiscard]] std::string Read(std::string_view path, std::size_t maxBytes = kMaxFileBytes) const;
  /// The files in a folder and below it, each once, in byte order.
  [[nodiscard]] std::vector<std::string> List(std::string_view folder = {}) const;

  /// The path in the tree of a file that lies in a mounted folder.
  [[nodiscard]] std::optional<std::string> FindPathOf(const std::filesystem::path& file) const;

 private:
  struct Entry {
    std::filesystem::path source;
    MountPriority priority;
    std::unique_ptr<detail::IMount> files;
  };

  std::vector<Entry> m_mounts;  ///< The winner first.
};

}  // namespace tumbler
