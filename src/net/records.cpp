#include "records.hpp"

#include <algorithm>

#include <tumbler/gameplay/health.hpp>
#include <tumbler/scene/hierarchy.hpp>

#include "reflect/shared/stable_sort.hpp"

namespace tumbler::detail::net {
namespace {

/// Takes a record's sections in their order.
class Sections {
 public:
  explicit Sections(CellSpan record) : m_rest(record) {}

  std::optional<CellSpan> Take(std::size_t index) {
    if (m_rest.size() < 2 || m_rest[0] != index || m_rest[1] > m_rest.size() - 2) return std::nullopt;
    const CellSpan section = m_rest.subspan(2, m_rest[1]);
    m_rest = m_rest.subspan(2 + section.size());
    return section;
  }

  void ExpectEnd() const {
    if (!m_rest.empty()) Fail({"a record is malformed"});
  }

 private:
  CellSpan m_rest;
};

bool IsMirrored(const NetworkIdentity* identity, const ValueType& type) {
  if (identity == nullptr || *type.info == TypeOf<NetworkIdentity>()) return true;
  if (*type.info == TypeOf<Transform>()) return identity->isServerAuthority && identity->replicateTransform;
  return identity->isServerAuthority &&
         (identity->replicateHealth || *type.info != TypeOf<HealthComponent>());
}

template <class AnyWorld>
auto* FindValue(AnyWorld& world, EntityID entity, const ValueType& type) {
  return entity ? world.TryGetComponent(entity, *type.info) : world.TryGetResource(*type.info);
}

EntityID KeepEntity(EntityID entity) { return entity; }

}  // namespace

RecordCodec::RecordCodec(const Schema& schema, const std::filesystem::path& root) : m_cells(root) {
  const auto list = [&schema](TypeRole role) {
    std::vector<const ValueType*> types = schema.GetTypes(role);
    std::erase_if(types, [](const ValueType* type) { return !type->replicated; });
    return types;
  };
  m_components = list(TypeRole::Component);
  m_resources = list(TypeRole::Resource);
  m_events = list(TypeRole::Event);
  SortStably(m_components, [](const ValueType* type) { return *type->info != TypeOf<NetworkIdentity>(); });
  m_saved = schema.GetTypes(TypeRole::Component);
  std::erase_if(m_saved,
                [](const ValueType* type) { return type->transient || *type->info == TypeOf<Children>(); });
}

void RecordCodec::AddSection(std::size_t index, const ValueType& type, const void* value, Fields fields,
                             Cells& cells, std::vector<CellKind>* kinds) {
  cells.insert(cells.end(), {index, 0});
  if (kinds != nullptr) kinds->resize(cells.size());
  const std::size_t first = cells.size();
  m_cells.Write(type, value, fields, cells, kinds);
  cells[first - 1] = cells.size() - first;
}

void RecordCodec::Capture(const World& world, EntityID entity, Cells& cells, std::vector<CellKind>* kinds) {
  cells.clear();
  if (kinds != nullptr) kinds->clear();
  const auto* identity = world.TryGetComponent<NetworkIdentity>(entity);
  const std::vector<const ValueType*>& types = entity ? m_components : m_resources;
  for (std::size_t index = 0; index < types.size(); ++index) {
    const void* value = FindValue(world, entity, *types[index]);
    if (value != nullptr && IsMirrored(identity, *types[index]))
      AddSection(index, *types[index], value, Fields::Replicated, cells, kinds);
  }
}

void RecordCodec::Apply(World& world, EntityID entity, CellSpan record, const EntityMapper& toLocal,
                        Pose pose) {
  Sections sections(record);
  const std::vector<const ValueType*>& types = entity ? m_components : m_resources;
  for (std::size_t index = 0; index < types.size(); ++index) {
    const ValueType& type = *types[index];
    const std::optional<CellSpan> section = sections.Take(index);
    // An observer may have destroyed it.
    if (entity && !world.IsAlive(entity)) return;
    const bool isLeft = pose == Pose::Leave && section && *type.info == TypeOf<Transform>() &&
                        world.HasComponent<Transform>(entity);
    if (!isLeft && IsMirrored(world.TryGetComponent<NetworkIdentity>(entity), type))
      ApplySection(world, entity, type, section, toLocal);
  }
  sections.ExpectEnd();
}

void RecordCodec::ApplySection(World& world, EntityID entity, const ValueType& type,
                               std::optional<CellSpan> section, const EntityMapper& toLocal) {
  Store& store = StoreOf(world);
  void* value = FindValue(world, entity, type);
  if (!section) {
    if (value != nullptr && entity) store.Remove(entity, store.GetPool(*type.info));
    if (value != nullptr && !entity) world.RemoveResource(*type.info);
  } else if (value != nullptr) {
    // Even an equal write would part a shared list from its copies.
    m_present.cells.clear();
    m_present.kinds.clear();
    m_cells.Write(type, value, Fields::Replicated, m_present.cells, &m_present.kinds);
    if (!Matches(world, m_present, *section, toLocal, 1))
      m_cells.Read(type, value, Fields::Replicated, *section, toLocal);
  } else {
    AnyValue added = type.make();
    m_cells.Read(type, added.GetData(), Fields::Replicated, *section, toLocal);
    if (!entity) return world.SetResource(std::move(added));
    store.Add("replication", entity, store.GetPool(*type.info), [&added](void* at) { added.MoveTo(at); });
  }
}

std::optional<Transform> RecordCodec::FindPose(CellSpan record) {
  Sections sections(record);
  for (std::size_t index = 0; index < m_components.size(); ++index) {
    const std::optional<CellSpan> section = sections.Take(index);
    if (!section || *m_components[index]->info != TypeOf<Transform>()) continue;
    // Far from any pose, so that no number is left as it is for being near.
    constexpr glm::vec3 kFar(1e30f);
    Transform pose{kFar, kFar};
    m_cells.Read(*m_components[index], &pose, Fields::Replicated, *section, KeepEntity);
    return pose;
  }
  return std::nullopt;
}

Cells RecordCodec::CaptureWhole(const World& world, EntityID entity) {
  Cells cells;
  for (std::size_t index = 0; index < m_saved.size(); ++index) {
    if (const void* value = world.TryGetComponent(entity, *m_saved[index]->info))
      AddSection(index, *m_saved[index], value, Fields::Saved, cells, nullptr);
  }
  return cells;
}

std::vector<AnyValue> RecordCodec::ReadWhole(CellSpan record) {
  std::vector<AnyValue> values;
  Sections sections(record);
  for (std::size_t index = 0; index < m_saved.size(); ++index) {
    if (const std::optional<CellSpan> section = sections.Take(index))
      m_cells.Read(*m_saved[index], values.emplace_back(m_saved[index]->make()).GetData(), Fields::Saved,
                   *section, KeepEntity);
  }
  sections.ExpectEnd();
  return values;
}

}  // namespace tumbler::detail::net
