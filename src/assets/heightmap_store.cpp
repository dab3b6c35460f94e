#include "heightmap_store.hpp"

#include <xxhash.h>

#include <algorithm>

#include <tumbler/ecs/error.hpp>

#include "scene/shared/checks.hpp"

namespace tumbler::detail {
namespace {

HeightmapStore::Entry MakeHeightmapEntry(Heightmap map, bool isAdded) {
  const std::uint64_t hash = XXH3_64bits(map.samples.data(), map.samples.size() * sizeof(std::uint16_t));
  return {std::move(map), hash, isAdded};
}

Heightmap MakeLevelGround(int resolution) {
  RequireRange(resolution, 2, Heightmap::kMaxResolution, "resolution");
  const auto side = static_cast<std::size_t>(resolution);
  return {resolution, std::vector<std::uint16_t>(side * side)};
}

}  // namespace

void HeightmapStore::Add(std::string name, Heightmap map) {
  const std::lock_guard lock(m_mutex);
  try {
    if (name.empty()) Fail({"it needs a name"});
    if (m_entries.contains(name)) Fail({"the name is taken"});
    map.Verify();
  } catch (const Error& error) {
    Fail({"AddHeightmap \"", name, "\": ", error.what()});
  }
  m_entries.emplace(std::move(name), MakeHeightmapEntry(std::move(map), true));
}

bool HeightmapStore::IsAdded(std::string_view name) {
  const std::lock_guard lock(m_mutex);
  const auto found = m_entries.find(name);
  return found != m_entries.end() && found->second.isAdded;
}

const HeightmapStore::Entry& HeightmapStore::Get(const std::string& name, Failed failed) {
  const std::lock_guard lock(m_mutex);
  if (const auto found = m_entries.find(name); found != m_entries.end()) return found->second;
  if (const auto found = m_failures.find(name); found != m_failures.end() && failed == Failed::Remember)
    throw Error(found->second);
  std::string prefix;  // The reader's errors name the file already.
  try {
    const std::string bytes = m_read(name);
    prefix = name + ": ";
    return m_entries.emplace(name, MakeHeightmapEntry(DecodeHeightmapFile(name, bytes), false)).first->second;
  } catch (const Error& error) {
    throw Error(m_failures[name] = prefix + error.what());
  }
}

std::optional<std::string> HeightmapStore::Find(std::uint64_t hash) {
  const std::lock_guard lock(m_mutex);
  for (const auto& [name, entry] : m_entries) {
    if (entry.hash == hash) return name;
  }
  return std::nullopt;
}

std::shared_ptr<const HeightField> HeightmapStore::GetField(const std::string& name, int resolution,
                                                            float size, float heightScale,
                                                            std::span<const TerrainEdit> edits) {
  const Entry* source = name.empty() ? nullptr : &Get(name, Failed::Remember);
  const std::lock_guard lock(m_mutex);
  const auto found = std::ranges::find_if(m_fields, [&](const MadeField& made) {
    return made.source == source && (source != nullptr || made.field->GetResolution() == resolution) &&
           made.field->GetSize() == size && made.heightScale == heightScale &&
           std::ranges::equal(made.edits, edits);
  });
  if (found != m_fields.end()) {
    std::rotate(m_fields.begin(), found, found + 1);
    return m_fields.front().field;
  }

  const Heightmap level = source == nullptr ? MakeLevelGround(resolution) : Heightmap{};
  auto field =
      std::make_shared<const HeightField>(source != nullptr ? source->map : level, size, heightScale, edits);
  m_fields.insert(m_fields.begin(), {source, heightScale, {edits.begin(), edits.end()}, field});
  DropSpareFields();
  return field;
}

/// Small ones are spared in greater numbers, for a landscape of many terrains that nothing holds on to.
void HeightmapStore::DropSpareFields() {
  constexpr std::size_t kFewest = 2;
  constexpr std::size_t kMost = 64;
  constexpr std::size_t kBytes = std::size_t{64} << 20;
  std::size_t count = 0;
  std::size_t bytes = 0;
  for (MadeField& made : m_fields) {
    if (made.field.use_count() > 1) continue;
    bytes += made.field->GetHeights().size_bytes();
    if (++count > (bytes > kBytes ? kFewest : kMost)) made.field = nullptr;
  }
  std::erase_if(m_fields, [](const MadeField& made) { return made.field == nullptr; });
}

}  // namespace tumbler::detail
