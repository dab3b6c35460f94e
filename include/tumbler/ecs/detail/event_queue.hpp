#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <utility>

#include "tumbler/ecs/detail/type_map.hpp"
#include "tumbler/ecs/error.hpp"
#include "tumbler/ecs/reader_id.hpp"

namespace tumbler::detail {

/// The events of one type, numbered from 0 as they are sent, in chunks that never move and are used again.
///
/// An event is dropped when every reader has seen it and it is stale, which it becomes at the end of the
/// second update to end after it was sent. A new reader starts at the oldest event that is not stale, so what
/// it sees does not depend on how far other readers have got.
class EventQueue {
 public:
  using Number = std::uint64_t;

  struct Cursor {
    std::string name;
    Cadence cadence;
    std::weak_ptr<const std::string> owner;
    Number next;
  };

  EventQueue(const TypeInfo& type, Memory* memory) : m_type(&type), m_chunks(memory), m_cursors(memory) {}
  EventQueue(const EventQueue&) = delete;
  EventQueue& operator=(const EventQueue&) = delete;
  ~EventQueue() {
    DropBefore(m_end);
    Compact();
  }

  const TypeInfo& GetType() const { return *m_type; }
  Number GetEnd() const { return m_end; }

  void* At(Number number) const {
    return m_chunks[static_cast<std::size_t>(number / kChunkEvents - m_first / kChunkEvents)] +
           number % kChunkEvents * m_type->size;
  }

  /// Calls construct(void*) to build the next event.
  template <class Fn>
  void Push(const Fn& construct) {
    if (m_end / kChunkEvents - m_first / kChunkEvents == m_chunks.size()) AddChunk();
    construct(At(m_end));
    ++m_end;
  }

  /// The reader's cursor, or null. One left by an earlier reader of the same name is taken over.
  Cursor* FindCursor(const ReaderID& reader) {
    for (Cursor& cursor : m_cursors) {
      if (!cursor.owner.owner_before(reader.m_name) && !reader.m_name.owner_before(cursor.owner))
        return &cursor;
    }
    for (Cursor& cursor : m_cursors) {
      if (cursor.owner.expired() && cursor.cadence == reader.GetCadence() &&
          cursor.name == reader.GetName()) {
        cursor.owner = reader.m_name;
        return &cursor;
      }
    }
    return nullptr;
  }

  Cursor& GetCursor(const ReaderID& reader) {
    if (Cursor* cursor = FindCursor(reader)) return *cursor;
    return m_cursors.Push({reader.GetName(), reader.GetCadence(), reader.m_name, m_firstFresh});
  }

  /// Marks the end of an update.
  void Age() {
    m_firstFresh = std::exchange(m_endOfLastUpdate, m_end);
    Number needed = m_firstFresh;
    std::size_t kept = 0;
    for (Cursor& cursor : m_cursors) {
      if (cursor.owner.expired()) continue;
      if (cursor.next < needed) needed = cursor.next;
      if (&cursor != &m_cursors[kept]) m_cursors[kept] = std::move(cursor);
      ++kept;
    }
    m_cursors.Truncate(kept);
    DropBefore(needed);
  }

  void Compact() {
    const std::size_t used =
        m_first == m_end ? 0
                         : static_cast<std::size_t>((m_end - 1) / kChunkEvents - m_first / kChunkEvents) + 1;
    for (; m_chunks.size() > used; m_chunks.Truncate(m_chunks.size() - 1)) {
      m_chunks.GetMemory()->deallocate(m_chunks.Back(), kChunkEvents * m_type->size, m_type->alignment);
    }
    if (used == 0) m_chunks.ShrinkToFit();
  }

  /// Fills a new queue from another of the same type.
  void CopyFrom(const EventQueue& other) {
    if (other.m_first != other.m_end && m_type->copy == nullptr)
      Fail({"Clone: event ", m_type->name, " cannot be copied"});
    m_first = m_end = other.m_first;
    while (m_end != other.m_end) Push([&](void* at) { m_type->copy(at, other.At(m_end)); });
    m_firstFresh = other.m_firstFresh;
    m_endOfLastUpdate = other.m_endOfLastUpdate;
    for (const Cursor& cursor : other.m_cursors) m_cursors.Push(cursor);
  }

 private:
  static constexpr std::size_t kChunkEvents = 64;

  TUMBLER_NOINLINE void AddChunk() {
    m_chunks.Reserve(m_chunks.size() + 1);
    m_chunks.Push(static_cast<std::byte*>(
        m_chunks.GetMemory()->allocate(kChunkEvents * m_type->size, m_type->alignment)));
  }

  void DropBefore(Number first) {
    for (Number number = m_first; m_type->destroy != nullptr && number < first; ++number)
      m_type->destroy(At(number));
    // Emptied chunks go to the back, for new events.
    const auto emptied = static_cast<std::size_t>(first / kChunkEvents - m_first / kChunkEvents);
    for (std::size_t i = emptied; emptied != 0 && i < m_chunks.size(); ++i)
      std::swap(m_chunks[i - emptied], m_chunks[i]);
    m_first = first;
  }

  const TypeInfo* m_type;
  Array<std::byte*> m_chunks;
  Array<Cursor> m_cursors;
  Number m_first = 0;
  Number m_firstFresh = 0;
  Number m_endOfLastUpdate = 0;
  Number m_end = 0;
};

/// A queue for each type of event.
class EventTable {
 public:
  explicit EventTable(Memory* memory) : m_byType(memory), m_queues(memory) {}

  const Array<Box<EventQueue>>& GetQueues() const { return m_queues; }
  EventQueue* Find(const TypeInfo& type) const { return m_byType.Find(type); }

  EventQueue& Get(const TypeInfo& type) {
    if (EventQueue* queue = Find(type)) return *queue;
    m_byType.MakeRoom();
    m_byType.Insert(type,
                    m_queues.Push(Box<EventQueue>(m_queues.GetMemory(), type, m_queues.GetMemory())).Get());
    return *m_queues.Back();
  }

  void CopyFrom(const EventTable& other) {
    for (const Box<EventQueue>& queue : other.m_queues) Get(queue->GetType()).CopyFrom(*queue);
  }

 private:
  TypeMap<EventQueue> m_byType;
  Array<Box<EventQueue>> m_queues;
};

}  // namespace tumbler::detail
