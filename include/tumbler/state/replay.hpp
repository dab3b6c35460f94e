#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include <tumbler/state/archive.hpp>

namespace tumbler {

/// A stretch of a simulation: its first state, each tick's input and hash, and a state every so often.
/// ReplaySystem records and plays it.
class Replay {
 public:
  /// Throws Error with "path: cause" for a file that is not a sound replay.
  [[nodiscard]] static Replay Load(const std::filesystem::path& path,
                                   std::uint64_t sizeLimit = kDefaultSizeLimit);
  /// Writes through WriteFile.
  void Save(const std::filesystem::path& path, std::uint64_t sizeLimit = kDefaultSizeLimit) const;

  /// Load and Save without a file. `folder` stands for the file's, in finding assets.
  [[nodiscard]] static Replay FromBytes(std::string_view bytes, const std::filesystem::path& folder = {},
                                        std::uint64_t sizeLimit = kDefaultSizeLimit);
  [[nodiscard]] std::string ToBytes(const std::filesystem::path& folder = {},
                                    std::uint64_t sizeLimit = kDefaultSizeLimit) const;

  [[nodiscard]] const ArchiveHeader& GetHeader() const { return m_header; }
  /// The level's tick count when the recording began, and when it ended.
  [[nodiscard]] std::uint64_t GetFirstTickCount() const { return m_header.tickCount; }
  [[nodiscard]] std::uint64_t GetLastTickCount() const { return m_header.tickCount + m_hashes.size() - 1; }
  /// The state hash when that many ticks had run. Throws Error if that is outside the replay.
  [[nodiscard]] std::uint64_t GetHash(std::uint64_t tickCount) const;

 private:
  friend class ReplaySystem;

  struct Moment {
    std::uint64_t tick = 0;
    std::string bytes;
  };

  Replay() = default;

  /// The last of `moments` at or before `tick`, or null.
  static const Moment* FindLatest(const std::vector<Moment>& moments, std::uint64_t tick);

  ArchiveHeader m_header;
  std::filesystem::path m_folder;  ///< Where it was loaded from.
  std::vector<std::uint64_t> m_hashes;
  std::string m_inputLayout;
  std::vector<Moment> m_inputs;  ///< Each holds from its tick until the next. Empty bytes: no record.
  std::vector<Moment> m_states;  ///< Packed saves, the first state first.
};

}  // namespace tumbler
