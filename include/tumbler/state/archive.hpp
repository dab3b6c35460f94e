#pragma once

// The envelope of saves and replays: a header, a zstd body and checksums. docs/file-formats.md has the bytes.

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace tumbler {

/// The newest format of saves and replays that this build reads, and the one it writes.
inline constexpr std::uint32_t kArchiveFormat = 1;

/// By default, the most bytes that a save or replay may have: packed, unpacked, or as values in memory.
inline constexpr std::uint64_t kDefaultSizeLimit = std::uint64_t{4} << 30;

enum class ArchiveKind { Save, Replay };

/// Whatever a game wants to show in its list of saves: 16 MiB at most, and a value may be any bytes.
using Metadata = std::map<std::string, std::string, std::less<>>;

/// What can be read of a file without unpacking it.
struct ArchiveHeader {
  ArchiveKind kind = ArchiveKind::Save;
  std::string simulationVersion{};
  std::uint64_t tickCount = 0;
  std::uint64_t savedAt = 0;   ///< Seconds since 1970, in a SaveSystem's files; otherwise 0.
  std::uint64_t sequence = 0;  ///< Rises with each save in a SaveSystem's folder, whatever the clock does.
  std::string folder{};        ///< Where the file was written, by which it finds assets that moved with it.
  std::string assetRoot{};     ///< What SimulationState::SetAssetRoot was given then.
  Metadata metadata{};
};

struct Archive {
  ArchiveHeader header;
  std::string body;
};

/// Throws Error if the body is past the limit, since it could not be read back.
[[nodiscard]] std::string PackArchive(const Archive& archive, std::uint64_t sizeLimit = kDefaultSizeLimit);

/// Throws Error, with the cause, for bytes that are foreign, of the other kind, newer, cut short or altered.
[[nodiscard]] Archive UnpackArchive(std::string_view bytes, ArchiveKind kind,
                                    std::uint64_t sizeLimit = kDefaultSizeLimit);

/// Checks the header and the file's length without reading the body. Throws Error with "path: cause".
[[nodiscard]] ArchiveHeader ReadArchiveHeader(const std::filesystem::path& path, ArchiveKind kind);

/// What a file's first bytes say that it is, even if it is damaged.
[[nodiscard]] std::optional<ArchiveKind> DetectArchive(const std::filesystem::path& path);

}  // namespace tumbler
