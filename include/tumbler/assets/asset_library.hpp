#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include <tumbler/assets/height_field.hpp>
#include <tumbler/assets/model.hpp>
#include <tumbler/assets/virtual_file_system.hpp>
#include <tumbler/reflect/value_type.hpp>

namespace tumbler {

struct SpriteSheet;

/// Numbers meshes and materials, and reads each file when it is first needed. It is a resource of the world,
/// and its copies share one library, which any number of threads may use.
///
/// Indices depend on the order of loading, so the simulation may compare them for equality and no more.
/// What is returned by reference is good for as long as the library.
class AssetLibrary {
 public:
  /// It starts with the meshes "cube", "sphere", "capsule", "cylinder" and "plane".
  AssetLibrary();

  /// The index of a built-in or added mesh, of a whole model, or of one mesh in a model: "hero.glb#2".
  /// A relative path is looked for in the file system's tree, and then from the working folder. Throws Error
  /// if it cannot be read.
  int LoadMesh(std::string_view name);
  /// Scenes and saves refer to it by `name`, so add it before they load. Throws Error if the name is taken or
  /// the mesh fails Verify.
  int AddMesh(std::string name, Mesh mesh);
  /// The same for a model, which SpawnModel can then place. Returns the index of the whole as one mesh.
  int AddModel(std::string name, Model model);
  /// Also true of an added model and its meshes.
  [[nodiscard]] bool IsAddedMesh(std::string_view name) const;

  /// Throws Error if the index is unknown or the mesh cannot be read.
  [[nodiscard]] const Mesh& GetMesh(int index) const;
  /// A hash of the mesh's positions and indices, which is the same in every process. Throws as GetMesh.
  [[nodiscard]] std::uint64_t GetShapeHash(int index) const;
  /// A mesh that has this hash, if any does.
  [[nodiscard]] std::optional<int> FindShape(std::uint64_t hash) const;

  /// Throws Error with "path: cause".
  [[nodiscard]] const Model& GetModel(const std::string& path) const;

  /// The model whose whole has this mesh index, as in a ModelComponent.
  [[nodiscard]] const Model& GetModel(int index) const;

  /// Scenes and saves refer to it by `name`, so add it before they load. Throws Error if the name is taken or
  /// the heightmap fails Verify.
  void AddHeightmap(std::string name, Heightmap heightmap);
  [[nodiscard]] bool IsAddedHeightmap(std::string_view name) const;
  /// An added one, or a file's. Throws Error with "path: cause".
  [[nodiscard]] const Heightmap& GetHeightmap(const std::string& name) const;
  /// A hash of its samples, which is the same in every process. Throws as GetHeightmap.
  [[nodiscard]] std::uint64_t GetHeightmapHash(const std::string& name) const;
  /// The name of one that has been added or read and has this hash, if any does.
  [[nodiscard]] std::optional<std::string> FindHeightmap(std::uint64_t hash) const;
  /// With no name, from level ground of that `resolution`; otherwise that is ignored. The fields that are in
  /// use and the last few others are kept, so asking again is cheap. Throws as GetHeightmap.
  [[nodiscard]] std::shared_ptr<const HeightField> GetHeightField(const std::string& name, int resolution,
                                                                  float size, float heightScale,
                                                                  std::span<const TerrainEdit> edits) const;

  /// Throws Error with "path: cause".
  [[nodiscard]] const SpriteSheet& GetSpriteSheet(const std::string& path) const;

  /// The bytes of a file, or of one of a model's images: "hero.glb#0". Throws Error with "path: cause".
  [[nodiscard]] std::string ReadBytes(const std::string& name) const;

  /// The index of one of the world's Materials, or of a model's: "hero.glb#0".
  [[nodiscard]] int GetMaterialIndex(std::string_view name) const;
  /// Null for -1 or if there is no such material. Good until the world's Materials change.
  [[nodiscard]] const Material* FindMaterial(const World& world, int index) const;

  /// For TypeBuilder::AssetIndex, with the kinds "mesh" and "material".
  [[nodiscard]] std::shared_ptr<INameTable> GetMeshNames() const;
  [[nodiscard]] std::shared_ptr<INameTable> GetMaterialNames() const;

  /// A file in a mounted folder is read through the tree, so that a higher mount can replace it. Mount before
  /// loading, and while no other thread uses the library.
  [[nodiscard]] VirtualFileSystem& GetFileSystem();
  [[nodiscard]] const VirtualFileSystem& GetFileSystem() const;
  /// Whether the file would be read through the tree.
  [[nodiscard]] bool IsMounted(const std::string& path) const;

  /// Whether they are copies of one library.
  friend bool operator==(const AssetLibrary&, const AssetLibrary&) = default;

 private:
  struct Shared;

  std::shared_ptr<Shared> m_shared;
};

}  // namespace tumbler
