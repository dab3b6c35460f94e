#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include <tumbler/assets/height_field.hpp>

namespace tumbler::detail {

/// As DecodeHeightmap, but .r16 and .r32 say how wide the samples are.
[[nodiscard]] Heightmap DecodeHeightmapFile(const std::string& name, std::string_view bytes);

/// An AssetLibrary's heightmaps, and the fields made of them. Any number of threads may use it.
class HeightmapStore {
 public:
  struct Entry {
    Heightmap map{};
    std::uint64_t hash = 0;
    bool isAdded = false;
  };

  /// What to do about a file that could not be read before. A tick must not ask the disk again.
  enum class Failed { Retry, Remember };

  explicit HeightmapStore(std::function<std::string(const std::string&)> read) : m_read(std::move(read)) {}

  void Add(std::string name, Heightmap map);
  [[nodiscard]] bool IsAdded(std::string_view name);
  const Entry& Get(const std::string& name, Failed failed);
  [[nodiscard]] std::optional<std::string> Find(std::uint64_t hash);
  std::shared_ptr<const HeightField> GetField(const std::string& name, int resolution, float size,
                                              float heightScale, std::span<const TerrainEdit> edits);

 private:
  struct MadeField {
    const Entry* source = nullptr;  ///< Null for level ground.
    float heightScale = 0.0f;
    std::vector<TerrainEdit> edits{};
    std::shared_ptr<const HeightField> field{};
  };

  void DropSpareFields();

  std::function<std::string(const std::string&)> m_read;
  std::mutex m_mutex;
  std::map<std::string, Entry, std::less<>> m_entries;
  std::map<std::string, std::string> m_failures;
  std::vector<MadeField> m_fields;  ///< The last asked for first.
};

}  // namespace tumbler::detail
