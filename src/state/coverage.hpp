#pragma once

// Which parts of a world are state, and which of those the Schema describes. Hashes, comparisons and saves
// all take their parts, and the order of them, from here, so that they cannot disagree.

#include <string>
#include <vector>

#include <tumbler/reflect/schema.hpp>

#include "snapshot_data.hpp"

namespace tumbler::detail {

[[nodiscard]] bool IsTransient(const Schema& schema, const TypeInfo& type);

/// False also for a service: a resource that can neither be copied nor has a description.
[[nodiscard]] bool IsStateResource(const Schema& schema, const TypeInfo& type);

[[nodiscard]] bool IsStateQueue(const Schema& schema, const EventQueue& queue);

/// Null unless the type is a registered struct.
[[nodiscard]] const ValueType* FindDescription(const Schema& schema, const TypeInfo& type);

/// The part of a queue that the simulation's future depends on. How long events linger for frame readers, and
/// how many have ever been sent, make no difference to it.
struct PendingEvents {
  explicit PendingEvents(const QueueImage& queue);

  /// False for a reader that is just where a new one would start.
  [[nodiscard]] bool Matters(const ReaderImage& reader) const {
    return isOfChanges || reader.next != first + firstFresh;
  }

  EventQueue::Number first = 0;
  // The rest count from `first`.
  std::size_t count = 0;
  std::size_t firstFresh = 0;
  std::size_t endOfLastUpdate = 0;
  bool isOfChanges = false;
  bool isEmpty = true;
};

template <class Image>
struct Described {
  const ValueType* type;
  const Image* image;
};

/// The described parts of a snapshot that hold anything, in order of name. Reuses its memory.
struct Coverage {
  void Find(const SnapshotData& data, const Schema& schema);

  std::vector<Described<PoolImage>> pools;
  std::vector<Described<ResourceImage>> resources;
  std::vector<Described<QueueImage>> events;
  std::vector<Described<QueueImage>> changes;  ///< By the type of the component.
};

/// The C++ names, sorted, of the types whose state a save would lose. It needs only an outline.
[[nodiscard]] std::vector<std::string> FindUndescribedTypes(const SnapshotData& data, const Schema& schema);

}  // namespace tumbler::detail
