#pragma once

#include <tumbler/reflect/schema.hpp>

#include <span>
#include <string>
#include <vector>

#include "label_map.hpp"

namespace tumbler::detail {

/// How a dump refers to one entity.
struct Label {
  const std::string* name = nullptr;
  std::string id;  ///< Empty if the name is enough.

  [[nodiscard]] const std::string* Get() const { return id.empty() ? name : &id; }
};

struct DumpedPrefab {
  std::string name;
  std::vector<StagedEntity> entities;
  std::vector<Label> labels;
};

/// What a dump holds, in which order, and what it calls each entity.
class DumpIndex {
 public:
  /// `types` are the components that will be written.
  DumpIndex(const World& world, const Schema& schema, std::span<const ValueType* const> types);

  [[nodiscard]] const std::vector<EntityID>& GetEntities() const { return m_entities; }
  [[nodiscard]] const std::vector<DumpedPrefab>& GetPrefabs() const { return m_prefabs; }
  /// The entity must be alive.
  [[nodiscard]] const Label& GetLabel(EntityID entity) const {
    return m_labels[m_indexOfSlot[entity.GetSlot()]];
  }

 private:
  using NameCounts = LabelMap<std::size_t>;

  void OrderEntities(std::span<const ValueType* const> types);
  void AddPrefab(const std::string& name, const Schema& schema, NameCounts& outerNames);
  void AssignIds(std::vector<Label>& labels, const NameCounts& own, const NameCounts& outer,
                 char prefix) const;

  const World& m_world;
  std::vector<EntityID> m_entities;
  std::vector<std::size_t> m_indexOfSlot;
  std::vector<Label> m_labels;
  std::vector<DumpedPrefab> m_prefabs;
  LabelMap<bool> m_namesInPrefabs;
};

}  // namespace tumbler::detail
