#include <tumbler/assets/asset_library.hpp>

#include <xxhash.h>

#include <deque>
#include <map>
#include <mutex>

#include <tumbler/assets/sprite_sheet.hpp>
#include <tumbler/reflect/file.hpp>

#include "heightmap_store.hpp"
#include "mounts.hpp"

namespace tumbler {
namespace {

using detail::Fail;

class NameTable final : public INameTable {
 public:
  explicit NameTable(const char* kind) : m_kind(kind) {}

  [[nodiscard]] std::string_view GetName(int index) const override {
    if (index < 0) return {};
    const std::lock_guard lock(m_mutex);
    if (static_cast<std::size_t>(index) >= m_names.size())
      Fail({"no ", m_kind, " has the index ", std::to_string(index)});
    return m_names[static_cast<std::size_t>(index)];
  }

  int GetIndex(std::string_view name) override {
    if (name.empty()) return -1;
    const std::lock_guard lock(m_mutex);
    if (const auto found = m_indices.find(name); found != m_indices.end()) return found->second;
    const auto index = static_cast<int>(m_names.size());
    m_indices.emplace(m_names.emplace_back(name), index);
    return index;
  }

  [[nodiscard]] int GetCount() const {
    const std::lock_guard lock(m_mutex);
    return static_cast<int>(m_names.size());
  }

 private:
  const char* m_kind;
  mutable std::mutex m_mutex;
  std::deque<std::string> m_names;
  std::map<std::string_view, int> m_indices;
};

struct MeshEntry {
  const Mesh* mesh = nullptr;  ///< Null if it could not be read.
  std::uint64_t hash = 0;
  std::string failure{};  ///< Kept, so that a tick does not ask the disk again.
};

MeshEntry MakeEntry(const Mesh& mesh) {
  const std::uint64_t seed = XXH3_64bits(mesh.positions.data(), mesh.positions.size() * sizeof(glm::vec3));
  return {&mesh,
          XXH3_64bits_withSeed(mesh.indices.data(), mesh.indices.size() * sizeof(std::uint32_t), seed)};
}

constexpr std::pair<std::string_view, Mesh (*)()> kBuiltIns[] = {{"cube", MakeCube},
                                                                 {"sphere", MakeSphere},
                                                                 {"capsule", MakeCapsule},
                                                                 {"cylinder", MakeCylinder},
                                                                 {"plane", [] { return MakePlane(); }}};

}  // namespace

struct AssetLibrary::Shared {
  [[nodiscard]] bool IsInTree(const std::string& path) const {
    return PathFromUtf8(path).is_relative() && detail::NormalisePath(path) && files.Exists(path);
  }

  [[nodiscard]] std::optional<std::string> FindInTree(const std::string& path) const {
    if (IsInTree(path)) return path;
    const std::optional<std::string> inTree = files.FindPathOf(PathFromUtf8(path));
    return inTree && files.Exists(*inTree) ? inTree : std::nullopt;
  }

  [[nodiscard]] std::string Read(const std::string& path) const {
    if (const auto inTree = FindInTree(path)) return files.Read(*inTree);
    const std::filesystem::path file = PathFromUtf8(path);
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(file, ignored)) Fail({path, ": there is no such file"});
    return ReadFile(file, VirtualFileSystem::kMaxFileBytes);
  }

  const Model& GetModel(const std::string& path) {
    if (const auto found = addedModels.find(path); found != addedModels.end()) return found->second;
    const auto found = models.find(path);
    if (found != models.end()) return found->second;
    return models.emplace(path, LoadModel(path, [this](const std::string& file) { return Read(file); }))
        .first->second;
  }

  const Mesh& MakeMesh(std::string_view name) {
    if (const auto found = added.find(name); found != added.end()) return found->second;
    for (const auto& [builtIn, make] : kBuiltIns) {
      if (name == builtIn) return made.emplace_back(make());
    }
    const AssetName split = SplitAssetName(name);
    const Model& model = GetModel(split.file);
    if (!split.part) return made.emplace_back(model.Merge());
    if (*split.part >= model.meshes.size())
      Fail({split.file, ": there is no mesh ", std::to_string(*split.part)});
    return model.meshes[*split.part];
  }

  const MeshEntry& GetEntry(int index) {
    const std::lock_guard lock(mutex);
    if (const auto found = meshes.find(index); found != meshes.end()) return found->second;
    if (index < 0) Fail({"there is no mesh"});
    const std::string_view name = meshNames.GetName(index);
    try {
      return meshes[index] = MakeEntry(MakeMesh(name));
    } catch (const Error& error) {
      return meshes[index] = {.failure = error.what()};
    }
  }

  const MeshEntry& GetLoaded(int index) {
    const MeshEntry& entry = GetEntry(index);
    if (entry.mesh == nullptr) throw Error(entry.failure);
    return entry;
  }

  void ForgetFailure(int index) {
    const std::lock_guard lock(mutex);
    if (const auto found = meshes.find(index); found != meshes.end() && found->second.mesh == nullptr)
      meshes.erase(found);
  }

  template <class Asset, class Map>
  int Add(const char* call, std::string name, Asset asset, Map& to) {
    try {
      if (name.empty()) Fail({"it needs a name"});
      asset.Verify();
    } catch (const Error& error) {
      Fail({call, " \"", name, "\": ", error.what()});
    }
    const int index = meshNames.GetIndex(name);
    ForgetFailure(index);
    const std::lock_guard lock(mutex);
    if (static_cast<std::size_t>(index) < std::size(kBuiltIns) || meshes.contains(index) ||
        added.contains(name) || addedModels.contains(name))
      Fail({call, " \"", name, "\": the name is taken"});
    to.emplace(std::move(name), std::move(asset));
    return index;
  }

  NameTable meshNames{"mesh"};
  NameTable materialNames{"material"};
  VirtualFileSystem files;
  detail::HeightmapStore heightmaps{[this](const std::string& path) { return Read(path); }};
  std::mutex mutex;  ///< For the rest.
  std::map<int, MeshEntry> meshes;
  std::map<std::string, Mesh, std::less<>> added;
  std::map<std::string, Model> addedModels;
  std::deque<Mesh> made;
  std::map<std::string, Model> models;
  std::map<std::string, SpriteSheet> sheets;
};

AssetLibrary::AssetLibrary() : m_shared(std::make_shared<Shared>()) {
  for (const auto& [name, make] : kBuiltIns) m_shared->meshNames.GetIndex(name);
}

int AssetLibrary::LoadMesh(std::string_view name) {
  std::string full(name);
  if (IsModelPath(SplitAssetName(name).file) && !IsAddedMesh(name) &&
      !m_shared->IsInTree(SplitAssetName(name).file)) {
    std::error_code ignored;
    full = PathToUtf8(
        std::filesystem::weakly_canonical(std::filesystem::absolute(PathFromUtf8(name), ignored), ignored));
  }
  const int index = m_shared->meshNames.GetIndex(full);
  m_shared->ForgetFailure(index);
  m_shared->GetLoaded(index);
  return index;
}

int AssetLibrary::AddMesh(std::string name, Mesh mesh) {
  return m_shared->Add("AddMesh", std::move(name), std::move(mesh), m_shared->added);
}

int AssetLibrary::AddModel(std::string name, Model model) {
  return m_shared->Add("AddModel", std::move(name), std::move(model), m_shared->addedModels);
}

bool AssetLibrary::IsAddedMesh(std::string_view name) const {
  const std::lock_guard lock(m_shared->mutex);
  return m_shared->added.contains(name) || m_shared->addedModels.contains(SplitAssetName(name).file);
}

const Mesh& AssetLibrary::GetMesh(int index) const { return *m_shared->GetLoaded(index).mesh; }

std::uint64_t AssetLibrary::GetShapeHash(int index) const { return m_shared->GetLoaded(index).hash; }

std::optional<int> AssetLibrary::FindShape(std::uint64_t hash) const {
  for (int index = 0; index < m_shared->meshNames.GetCount(); ++index) {
    const MeshEntry& entry = m_shared->GetEntry(index);
    if (entry.mesh != nullptr && entry.hash == hash) return index;
  }
  return std::nullopt;
}

const Model& AssetLibrary::GetModel(const std::string& path) const {
  const std::lock_guard lock(m_shared->mutex);
  return m_shared->GetModel(path);
}

const Model& AssetLibrary::GetModel(int index) const {
  m_shared->GetLoaded(index);  // It remembers a failure.
  return GetModel(std::string(m_shared->meshNames.GetName(index)));
}

void AssetLibrary::AddHeightmap(std::string name, Heightmap heightmap) {
  m_shared->heightmaps.Add(std::move(name), std::move(heightmap));
}

bool AssetLibrary::IsAddedHeightmap(std::string_view name) const {
  return m_shared->heightmaps.IsAdded(name);
}

const Heightmap& AssetLibrary::GetHeightmap(const std::string& name) const {
  return m_shared->heightmaps.Get(name, detail::HeightmapStore::Failed::Retry).map;
}

std::uint64_t AssetLibrary::GetHeightmapHash(const std::string& name) const {
  return m_shared->heightmaps.Get(name, detail::HeightmapStore::Failed::Remember).hash;
}

std::optional<std::string> AssetLibrary::FindHeightmap(std::uint64_t hash) const {
  return m_shared->heightmaps.Find(hash);
}

std::shared_ptr<const HeightField> AssetLibrary::GetHeightField(const std::string& name, int resolution,
                                                                float size, float heightScale,
                                                                std::span<const TerrainEdit> edits) const {
  return m_shared->heightmaps.GetField(name, resolution, size, heightScale, edits);
}

const SpriteSheet& AssetLibrary::GetSpriteSheet(const std::string& path) const {
  const std::lock_guard lock(m_shared->mutex);
  if (const auto found = m_shared->sheets.find(path); found != m_shared->sheets.end()) return found->second;
  return m_shared->sheets.emplace(path, ReadSpriteSheet(m_shared->Read(path), path)).first->second;
}

std::string AssetLibrary::ReadBytes(const std::string& name) const {
  const AssetName split = SplitAssetName(name);
  if (!split.part) return m_shared->Read(name);
  const Model& model = GetModel(split.file);
  if (*split.part >= model.images.size() || model.images[*split.part].empty())
    Fail({split.file, ": image ", std::to_string(*split.part), " is missing"});
  return model.images[*split.part];
}

int AssetLibrary::GetMaterialIndex(std::string_view name) const {
  return m_shared->materialNames.GetIndex(name);
}

const Material* AssetLibrary::FindMaterial(const World& world, int index) const {
  const std::string name(m_shared->materialNames.GetName(index));
  if (const auto* materials = world.TryGetResource<Materials>()) {
    if (const auto found = materials->byName.find(name); found != materials->byName.end())
      return &found->second;
  }
  const AssetName split = SplitAssetName(name);
  if (!split.part) return nullptr;
  try {
    const Model& model = GetModel(split.file);
    return *split.part < model.materials.size() ? &model.materials[*split.part] : nullptr;
  } catch (const Error&) {
    return nullptr;
  }
}

std::shared_ptr<INameTable> AssetLibrary::GetMeshNames() const { return {m_shared, &m_shared->meshNames}; }

std::shared_ptr<INameTable> AssetLibrary::GetMaterialNames() const {
  return {m_shared, &m_shared->materialNames};
}

bool AssetLibrary::IsMounted(const std::string& path) const { return m_shared->FindInTree(path).has_value(); }

VirtualFileSystem& AssetLibrary::GetFileSystem() { return m_shared->files; }

const VirtualFileSystem& AssetLibrary::GetFileSystem() const { return m_shared->files; }

}  // namespace tumbler
