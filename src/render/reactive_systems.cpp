#include <tumbler/render/reactive_systems.hpp>

#include "slot_map.hpp"
#include "state/shared/change_finder.hpp"
#include "state/shared/entity_at.hpp"

namespace tumbler::detail {

struct ChangeQueue::Memory {
  Watch watch;
  ChangeFinder finder{{&watch, 1}, ChangeFinder::Use::Presentation};
  SlotSet slots{};
  SlotMap<EntityID> owners{};  ///< Who had the component at the last update.
};

ChangeQueue::ChangeQueue(const TypeInfo& type)
    : m_memory(std::make_unique<Memory>(Watch{&type, type.size})) {}

ChangeQueue::~ChangeQueue() = default;

void ChangeQueue::Update(const World& world, std::span<const Change> announced) {
  SlotSet& slots = m_memory->slots;
  for (const Change& change : announced) slots.Add(change.entity.GetSlot());
  m_memory->finder.Scan(world, slots);
  slots.Sort();

  m_changes.clear();
  for (const std::uint32_t slot : slots.GetSlots()) {
    EntityID owner = FindEntityAt(world, slot);
    if (world.TryGetComponent(owner, *m_memory->watch.type) == nullptr) owner = {};
    const EntityID earlier = std::exchange(m_memory->owners[slot], owner);
    if (earlier && earlier != owner) m_changes.push_back({earlier, Change::Kind::Removed});
    if (owner) m_changes.push_back({owner, earlier == owner ? Change::Kind::Patched : Change::Kind::Added});
  }
  slots.Clear();
}

}  // namespace tumbler::detail
