#include "instance_table.hpp"

#include <utility>

namespace tumbler::detail {

std::uint32_t InstanceTable::Add(const MeshInstance& instance, const Look& look) {
  const std::uint32_t index = m_instances.Add(instance);
  m_owners.resize(m_instances.size());
  Set(index, instance, look);
  return index;
}

void InstanceTable::Set(std::uint32_t index, const MeshInstance& instance, const Look& look) {
  m_instances.Set(index, instance);
  Owner& owner = m_owners[index];
  if (owner.look != look) {
    RemoveItems(owner);
    owner.look = look;
    AddItems(index, *look.mesh);
    if (look.outgoing != nullptr) AddItems(index | MeshInstance::kOutgoing, *look.outgoing);
  }
  for (std::uint32_t item = owner.firstItem; item != kNone; item = m_links[item].next) {
    Batch& batch = *m_links[item].batch;
    batch.bounds.Add(GetBounds(batch, instance));
    ++batch.slack;
  }
}

void InstanceTable::Remove(std::uint32_t index) {
  RemoveItems(m_owners[index]);
  m_owners[index] = {};
  m_instances.Free(index);
}

void InstanceTable::AddItems(std::uint32_t number, const GpuMesh& mesh) {
  Owner& owner = m_owners[number & ~MeshInstance::kOutgoing];
  const Look& look = owner.look;
  const std::uint32_t order = m_meshOrder.try_emplace(&mesh, ToU32(m_meshOrder.size())).first->second;
  for (std::uint32_t part = 0; part < mesh.GetParts().size(); ++part) {
    int material = look.material >= 0 ? look.material : mesh.GetParts()[part].material;
    if (mesh.GetUse() == GpuMesh::Use::Placeholder) material = kPlaceholderMaterial;
    const Batch::Key key{look.outgoing != nullptr, look.isMirrored, material, order, part};
    const auto [found, isNew] = m_batches.try_emplace(key);
    Batch& batch = found->second;
    if (isNew) batch = {key, &mesh, m_records.Add({})};

    const std::uint32_t item = m_items.Add({number, batch.index});
    m_links.resize(m_items.size());
    m_links[item] = {&batch, ToU32(batch.items.size()), std::exchange(owner.firstItem, item)};
    batch.items.push_back(item);
  }
}

void InstanceTable::RemoveItems(Owner& owner) {
  for (std::uint32_t item = std::exchange(owner.firstItem, kNone); item != kNone; item = m_links[item].next) {
    Batch& batch = *m_links[item].batch;
    const std::uint32_t last = batch.items.back();
    batch.items[m_links[item].place] = last;
    m_links[last].place = m_links[item].place;
    batch.items.pop_back();
    ++batch.slack;
    m_items.Set(item, {});
    m_items.Free(item);
    if (!batch.items.empty()) continue;
    m_records.Set(batch.index, {});
    m_records.Free(batch.index);
    m_batches.erase(Batch::Key(batch.key));
  }
}

// The centre and the number of joints; the extents and the number of morphs; three rows a joint; and each
// morph's target and weight, for those that have any.
std::uint32_t InstanceTable::AddDeformation(const Bounds& bounds, std::span<const glm::mat3x4> joints,
                                            std::span<const float> morphWeights) {
  const std::size_t first = m_deformations.size();
  m_deformations.emplace_back(bounds.GetCentre(), static_cast<float>(joints.size()));
  m_deformations.emplace_back(bounds.GetExtents(), 0.0f);
  for (const glm::mat3x4& rows : joints)
    m_deformations.insert(m_deformations.end(), {rows[0], rows[1], rows[2]});
  for (std::size_t target = 0; target < morphWeights.size(); ++target) {
    if (morphWeights[target] == 0.0f) continue;
    m_deformations.emplace_back(static_cast<float>(target), morphWeights[target], 0.0f, 0.0f);
    ++m_deformations[first + 1].w;
  }
  return ToU32(first);
}

Bounds InstanceTable::GetBounds(const Batch& batch, const MeshInstance& instance) const {
  const Bounds& own = batch.GetPart().bounds;
  if (instance.sway > 0.0f)
    return Bounds{own.min - instance.height, own.max + instance.height}.Place(instance.rows);
  if (instance.deformation == MeshInstance::kRigid) return own.Place(instance.rows);
  const glm::vec3 centre = m_deformations[instance.deformation];
  const glm::vec3 extents = m_deformations[instance.deformation + 1];
  return Bounds{centre - extents, centre + extents}.Place(instance.rows);
}

void InstanceTable::Tighten(Batch& batch) const {
  batch.bounds = {};
  for (const std::uint32_t item : batch.items) batch.bounds.Add(GetBounds(batch, GetInstanceOf(item)));
  batch.slack = 0;
}

Bounds InstanceTable::Measure() {
  Bounds all;
  for (auto& [key, batch] : m_batches) {
    if (batch.slack != 0) Tighten(batch);
    all.Add(batch.bounds);
  }
  return all;
}

std::size_t InstanceTable::Upload(Device& device, const std::function<const MaterialBinding&(int)>& prepare) {
  constexpr std::size_t kMovesPerTightening = 8;
  std::uint32_t listStart = 0;
  for (auto& [key, batch] : m_batches) {
    batch.material = &prepare(key.material);
    if (batch.slack > kMovesPerTightening * batch.items.size()) Tighten(batch);
    const GpuMesh::Part& part = batch.GetPart();
    const BatchRecord record{part.bounds.GetCentre(), listStart, part.bounds.GetExtents(),
                             batch.material->isTransparent ? 0 : part.indexCount, part.firstIndex};
    if (record != m_records[batch.index]) m_records.Set(batch.index, record);
    listStart += ToU32(batch.items.size());
  }
  m_records.Upload(device);
  m_items.Upload(device);
  m_deformationBuffer.Assign(device, m_deformations);
  return m_instances.Upload(device);
}

}  // namespace tumbler::detail
