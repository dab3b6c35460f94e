#pragma once

// A record is the cells of one entity's components, or of the world's resources. It has a section for each:
// the type's place in a list that both sides make alike, the number of cells, and the cells.

#include <optional>

#include <tumbler/net/components.hpp>
#include <tumbler/scene/transform.hpp>

#include "cells.hpp"

namespace tumbler::detail::net {

/// Where it stands for an entity, null stands for the resources.
class RecordCodec {
 public:
  /// `schema` must be complete.
  RecordCodec(const Schema& schema, const std::filesystem::path& root);

  [[nodiscard]] CellCodec& GetCells() { return m_cells; }
  [[nodiscard]] const std::vector<const ValueType*>& GetEventTypes() const { return m_events; }

  /// Replaces `cells`, and `kinds` if it is given, with what is replicated.
  void Capture(const World& world, EntityID entity, Cells& cells, std::vector<CellKind>* kinds = nullptr);

  enum class Pose { Set, Leave };
  /// Adds, changes and removes only what differs from the record.
  void Apply(World& world, EntityID entity, CellSpan record, const EntityMapper& toLocal, Pose pose);
  [[nodiscard]] std::optional<Transform> FindPose(CellSpan record);

  /// Every component that a save would hold, but Children.
  [[nodiscard]] Cells CaptureWhole(const World& world, EntityID entity);
  /// They refer to the server's entities.
  [[nodiscard]] std::vector<AnyValue> ReadWhole(CellSpan record);

 private:
  void AddSection(std::size_t index, const ValueType& type, const void* value, Fields fields, Cells& cells,
                  std::vector<CellKind>* kinds);
  void ApplySection(World& world, EntityID entity, const ValueType& type, std::optional<CellSpan> section,
                    const EntityMapper& toLocal);

  CellCodec m_cells;
  std::vector<const ValueType*>
      m_components;  ///< NetworkIdentity is first, since it says which others count.
  std::vector<const ValueType*> m_resources;
  std::vector<const ValueType*> m_events;
  std::vector<const ValueType*> m_saved;
  LocalCells m_present;
};

/// Calls fn(event) for each of that type which the latest tick sent.
template <class Fn>
void ForEachNewEvent(World& world, const ValueType& type, std::uint64_t tick, const Fn& fn) {
  const EventQueue& queue = EventsOf(world).Get(*type.info);
  for (auto number = queue.GetExtent().first; number < queue.GetExtent().end; ++number) {
    if (queue.TickOf(number) == tick) fn(queue.At(number));
  }
}

}  // namespace tumbler::detail::net
