#pragma once

// What the GPU knows of the world's meshes. An instance is one entity's pose. An item is one part of its
// mesh, and a batch is the items that one call can draw. All three stay on the GPU, which culls them, so a
// frame in which nothing changes costs the CPU only its batches.

#include <map>

#include "gpu_mesh.hpp"
#include "material_binding.hpp"

namespace tumbler::detail {

/// As instance.glsl has it.
struct MeshInstance {
  static constexpr std::uint32_t kCastsShadows = 1;
  static constexpr std::uint32_t kReceivesShadows = 2;
  static constexpr std::uint32_t kOutgoing = 0x80000000;
  static constexpr std::uint32_t kRigid = 0xFFFFFFFF;

  glm::mat3x4 rows{1.0f};
  std::uint32_t mask = 0;
  std::uint32_t flags = 0;
  float fade = 1.0f;                   ///< The incoming level of detail's share of the pixels.
  std::uint32_t deformation = kRigid;  ///< From InstanceTable::AddDeformation.
  float reach = 0.0f;                  ///< Above 0 for a plant, which is not drawn from further away.
  float sway = 0.0f;
  float height = 0.0f;  ///< Of a plant's mesh.
  float padding = 0.0f;

  [[nodiscard]] glm::vec3 GetPosition() const { return {rows[0].w, rows[1].w, rows[2].w}; }
};

/// What an instance shows.
struct Look {
  const GpuMesh* mesh = nullptr;
  const GpuMesh* outgoing = nullptr;  ///< During a cross-fade.
  int material = -1;
  bool isMirrored = false;

  friend bool operator==(const Look&, const Look&) = default;
};

struct Batch {
  /// Batches are drawn in this order, which changes the least state.
  struct Key {
    bool isFading = false;
    bool isMirrored = false;
    int material = -1;
    std::uint32_t meshOrder = 0;
    std::uint32_t part = 0;

    friend auto operator<=>(const Key&, const Key&) = default;
  };

  Key key;
  const GpuMesh* mesh = nullptr;
  std::uint32_t index = 0;  ///< Of its record and its draw commands.
  const MaterialBinding* material = nullptr;
  std::vector<std::uint32_t> items{};
  Bounds bounds{};        ///< Holds every item, and may be larger.
  std::size_t slack = 0;  ///< Moves and removals since `bounds` was exact.

  [[nodiscard]] const GpuMesh::Part& GetPart() const { return mesh->GetParts()[key.part]; }
};

class InstanceTable {
 public:
  using Batches = std::map<Batch::Key, Batch>;

  std::uint32_t Add(const MeshInstance& instance, const Look& look);
  void Set(std::uint32_t index, const MeshInstance& instance, const Look& look);
  void Remove(std::uint32_t index);

  /// Every instance that had one must then be set again or removed.
  void ClearDeformations() { m_deformations.clear(); }
  /// `bounds` holds the whole mesh as it is deformed. Each joint is the first three rows of its matrix.
  std::uint32_t AddDeformation(const Bounds& bounds, std::span<const glm::mat3x4> joints,
                               std::span<const float> morphWeights);

  /// Gives each batch its material, and sends what has changed. Returns how many instances it sent.
  std::size_t Upload(Device& device, const std::function<const MaterialBinding&(int index)>& prepare);

  /// Of everything, exactly.
  [[nodiscard]] Bounds Measure();
  /// Of an instance's item in that batch.
  [[nodiscard]] Bounds GetBounds(const Batch& batch, const MeshInstance& instance) const;
  [[nodiscard]] const Batches& GetBatches() const { return m_batches; }
  /// An item's instance, with MeshInstance::kOutgoing if it has that.
  [[nodiscard]] std::uint32_t GetInstanceNumber(std::uint32_t item) const { return m_items[item].instance; }
  [[nodiscard]] const MeshInstance& GetInstanceOf(std::uint32_t item) const {
    return m_instances[m_items[item].instance & ~MeshInstance::kOutgoing];
  }

  // These count free places too.
  [[nodiscard]] std::size_t GetBatchCount() const { return m_records.size(); }
  [[nodiscard]] std::size_t GetItemCount() const { return m_items.size(); }

  [[nodiscard]] SDL_GPUBuffer* GetBatchBuffer() const { return m_records.GetBuffer(); }
  [[nodiscard]] SDL_GPUBuffer* GetInstanceBuffer() const { return m_instances.GetBuffer(); }
  [[nodiscard]] SDL_GPUBuffer* GetItemBuffer() const { return m_items.GetBuffer(); }
  [[nodiscard]] SDL_GPUBuffer* GetDeformationBuffer() const { return m_deformationBuffer.Get(); }

 private:
  static constexpr std::uint32_t kNone = 0xFFFFFFFF;

  /// As culling.glsl has it.
  struct BatchRecord {
    glm::vec3 centre{0.0f};
    std::uint32_t listStart = 0;
    glm::vec3 extents{0.0f};
    std::uint32_t indexCount = 0;
    std::uint32_t firstIndex = 0;
    glm::uvec3 padding{0};

    friend bool operator==(const BatchRecord&, const BatchRecord&) = default;
  };

  struct Item {
    std::uint32_t instance = 0;
    std::uint32_t batch = kNone;
  };

  struct ItemLinks {
    Batch* batch = nullptr;
    std::uint32_t place = 0;     ///< In the batch's list.
    std::uint32_t next = kNone;  ///< The same instance's.
  };

  struct Owner {
    Look look;
    std::uint32_t firstItem = kNone;
  };

  void AddItems(std::uint32_t number, const GpuMesh& mesh);
  void RemoveItems(Owner& owner);
  void Tighten(Batch& batch) const;

  MirroredArray<MeshInstance> m_instances{SDL_GPU_BUFFERUSAGE_GRAPHICS_STORAGE_READ |
                                          SDL_GPU_BUFFERUSAGE_COMPUTE_STORAGE_READ};
  MirroredArray<Item> m_items{SDL_GPU_BUFFERUSAGE_COMPUTE_STORAGE_READ};
  MirroredArray<BatchRecord> m_records{SDL_GPU_BUFFERUSAGE_COMPUTE_STORAGE_READ};
  std::vector<glm::vec4> m_deformations;
  Buffer m_deformationBuffer{SDL_GPU_BUFFERUSAGE_GRAPHICS_STORAGE_READ |
                             SDL_GPU_BUFFERUSAGE_COMPUTE_STORAGE_READ};
  std::vector<Owner> m_owners;
  std::vector<ItemLinks> m_links;
  Batches m_batches;
  /// Meshes are numbered as they are met, since an order by address would vary from run to run.
  std::map<const GpuMesh*, std::uint32_t> m_meshOrder;
};

}  // namespace tumbler::detail
