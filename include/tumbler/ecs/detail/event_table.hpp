#pragma once

#include <cstdint>

#include "tumbler/ecs/detail/event_queue.hpp"
#include "tumbler/ecs/detail/type_map.hpp"

namespace tumbler::detail {

/// A queue for each type of event, and one of Changes for each component type that is tracked.
class EventTable {
 public:
  explicit EventTable(Memory* memory) : m_byType(memory), m_byComponent(memory), m_queues(memory) {}

  const Array<Box<EventQueue>>& GetQueues() const { return m_queues; }
  EventClock& GetClock() { return m_clock; }
  const EventClock& GetClock() const { return m_clock; }

  EventQueue* Find(const TypeInfo& type) const { return m_byType.Find(type); }
  EventQueue* FindChanges(const TypeInfo& component) const { return m_byComponent.Find(component); }

  EventQueue& Get(const TypeInfo& type) {
    EventQueue* queue = Find(type);
    return queue != nullptr ? *queue : Add(type, nullptr);
  }

  TUMBLER_COLD EventQueue& Add(const TypeInfo& type, const TypeInfo* changesOf) {
    TypeMap<EventQueue>& map = changesOf != nullptr ? m_byComponent : m_byType;
    map.MakeRoom();
    EventQueue& queue =
        *m_queues.Push(Box<EventQueue>(m_queues.GetMemory(), type, changesOf, m_queues.GetMemory()));
    map.Insert(changesOf != nullptr ? *changesOf : type, &queue);
    return queue;
  }

  void CopyFrom(const EventTable& other) {
    for (const Box<EventQueue>& queue : other.m_queues)
      Add(queue->GetType(), queue->GetChangesOf()).CopyFrom(*queue);
    m_clock = other.m_clock;
  }

 private:
  TypeMap<EventQueue> m_byType;
  TypeMap<EventQueue> m_byComponent;
  Array<Box<EventQueue>> m_queues;
  EventClock m_clock;
};

}  // namespace tumbler::detail
