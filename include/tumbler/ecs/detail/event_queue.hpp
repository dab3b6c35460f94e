#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <utility>

#include "tumbler/ecs/detail/array.hpp"
#include "tumbler/ecs/error.hpp"
#include "tumbler/ecs/reader_id.hpp"
#include "tumbler/ecs/type_info.hpp"

namespace tumbler::detail {

/// What a Level tells its world of time. Ticks count from 1.
struct EventClock {
  std::uint64_t running = 0;  ///< Zero between ticks.
  std::uint64_t completed = 0;
  std::uint64_t confirmed = ~std::uint64_t{0};
  bool isResimulating = false;
};

/// The events of one type, numbered from 0 as they are sent, in chunks that never move and are used again.
///
/// An event is dropped when every reader has seen it and it is stale, which it becomes at the end of the
/// second update to end after it was sent. A new reader starts at the oldest event that is not stale, so what
/// it sees does not depend on how far other readers have got.
///
/// Each event notes the tick that sent it. A frame reader is given it only once that tick is confirmed, and
/// not again if the tick is simulated again.
class EventQueue {
 public:
  using Number = std::uint64_t;

  struct Cursor {
    std::string name;
    Cadence cadence;
    std::weak_ptr<const std::string> owner;
    Number next;
    std::uint64_t lastTickShown = 0;
  };

  /// Event numbers, in rising order.
  struct Extent {
    Number first = 0;
    Number firstFresh = 0;
    Number endOfLastUpdate = 0;
    Number end = 0;
  };

  EventQueue(const TypeInfo& type, const TypeInfo* changesOf, Memory* memory)
      : m_type(&type), m_changesOf(changesOf), m_chunks(memory), m_cursors(memory) {}
  EventQueue(const EventQueue&) = delete;
  EventQueue& operator=(const EventQueue&) = delete;
  TUMBLER_COLD ~EventQueue() {
    DropBefore(m_end);
    Compact();
  }

  const TypeInfo& GetType() const { return *m_type; }
  /// The component type whose Changes these are, or null.
  const TypeInfo* GetChangesOf() const { return m_changesOf; }
  Extent GetExtent() const { return {m_first, m_firstFresh, m_endOfLastUpdate, m_end}; }
  Array<Cursor>& GetCursors() { return m_cursors; }
  const Array<Cursor>& GetCursors() const { return m_cursors; }

  void* At(Number number) const { return ChunkOf(number) + number % kChunkEvents * m_type->size; }
  std::uint64_t& TickOf(Number number) const {
    return reinterpret_cast<std::uint64_t*>(ChunkOf(number) +
                                            kChunkEvents * m_type->size)[number % kChunkEvents];
  }

  /// Calls construct(void*) to build the next event.
  template <class Fn>
  void Push(std::uint64_t tick, const Fn& construct) {
    if (m_end / kChunkEvents - m_first / kChunkEvents == m_chunks.size()) AddChunk();
    construct(At(m_end));
    TickOf(m_end++) = tick;
  }

  /// Moves the reader past the events it is due, and returns the first and the one after the last.
  std::pair<Number, Number> Take(const ReaderID& reader, const EventClock& clock) {
    Cursor& cursor = GetCursor(reader);
    if (cursor.cadence == Cadence::Tick || m_changesOf != nullptr)
      return {std::exchange(cursor.next, m_end), m_end};
    Number first = cursor.next;
    for (; cursor.next < m_end && TickOf(cursor.next) <= clock.confirmed; ++cursor.next) {
      if (TickOf(cursor.next) != 0 && TickOf(cursor.next) <= cursor.lastTickShown) first = cursor.next + 1;
    }
    cursor.lastTickShown = clock.completed < clock.confirmed ? clock.completed : clock.confirmed;
    return {first, cursor.next};
  }

  /// Drops every event and numbers the next `extent.first`. Push the rest of the extent before anything else.
  void Restart(const Extent& extent) {
    DropBefore(m_end);
    m_first = m_end = extent.first;
    m_firstFresh = extent.firstFresh;
    m_endOfLastUpdate = extent.endOfLastUpdate;
  }

  /// Takes back the first event that a later tick than `tick` sent, and all after it.
  void DropAfterTick(std::uint64_t tick) {
    Number end = m_first;
    while (end < m_end && TickOf(end) <= tick) ++end;
    while (m_end > end) {
      --m_end;
      if (m_type->destroy != nullptr) m_type->destroy(At(m_end));
    }
    const auto limit = [end](Number& number) { number = number < end ? number : end; };
    limit(m_firstFresh);
    limit(m_endOfLastUpdate);
    for (Cursor& cursor : m_cursors) limit(cursor.next);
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
      m_chunks.GetMemory()->deallocate(m_chunks.Back(), GetChunkSize(), GetChunkAlignment());
    }
    if (used == 0) m_chunks.ShrinkToFit();
  }

  /// Fills a new queue from another of the same type.
  void CopyFrom(const EventQueue& other) {
    if (other.m_first != other.m_end && m_type->copy == nullptr)
      Fail({"Clone: event ", m_type->name, " cannot be copied"});
    Restart(other.GetExtent());
    while (m_end != other.m_end)
      Push(other.TickOf(m_end), [&](void* at) { m_type->copy(at, other.At(m_end)); });
    for (const Cursor& cursor : other.m_cursors) m_cursors.Push(cursor);
  }

 private:
  static constexpr std::size_t kChunkEvents = 64;

  /// A chunk holds its events, then their ticks.
  std::size_t GetChunkSize() const { return kChunkEvents * (m_type->size + sizeof(std::uint64_t)); }
  std::size_t GetChunkAlignment() const { return Larger(m_type->alignment, alignof(std::uint64_t)); }
  std::byte* ChunkOf(Number number) const {
    return m_chunks[static_cast<std::size_t>(number / kChunkEvents - m_first / kChunkEvents)];
  }

  TUMBLER_NOINLINE void AddChunk() {
    m_chunks.Reserve(m_chunks.size() + 1);
    m_chunks.Push(
        static_cast<std::byte*>(m_chunks.GetMemory()->allocate(GetChunkSize(), GetChunkAlignment())));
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
  const TypeInfo* m_changesOf;
  Array<std::byte*> m_chunks;
  Array<Cursor> m_cursors;
  Number m_first = 0;
  Number m_firstFresh = 0;
  Number m_endOfLastUpdate = 0;
  Number m_end = 0;
};

}  // namespace tumbler::detail
