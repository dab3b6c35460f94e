#pragma once

#include <deque>
#include <unordered_map>

#include "records.hpp"

namespace tumbler::detail::net {

/// Makes a client's copies of what the server spawns, and knows which is which. What was there when the
/// client joined has the same id on both.
class SpawnedEntities {
 public:
  SpawnedEntities(World& world, const Schema& schema, RecordCodec& codec);

  [[nodiscard]] EntityID ToLocal(EntityID entity) const;
  [[nodiscard]] EntityID ToServer(EntityID entity) const;

  /// Reads entities that are to appear together, once that tick of the server's is shown.
  void Read(ByteReader& in, std::uint64_t dueAt);
  /// Makes those that are due. When a tick is simulated again, it makes what it made before.
  void Make(std::uint64_t tick, std::uint64_t shownTick, bool isNew);
  [[nodiscard]] bool IsAwaited(EntityID serverEntity) const;
  /// The world has gone back to that tick.
  void Rewind(std::uint64_t tick);
  /// Call it no more often than the furthest that a rewind can go.
  void ForgetBefore(std::uint64_t tick);

 private:
  struct Batch {
    std::vector<std::pair<EntityID, std::vector<AnyValue>>> members;
    std::uint64_t dueAt = 0;
    std::uint64_t madeAt = 0;
    std::vector<EntityID> made{};  ///< The server's ids of those that were not there already.
  };

  [[nodiscard]] bool WasThereAtFirst(EntityID entity) const;
  void Make(Batch& batch);

  World& m_world;
  const Schema& m_schema;
  RecordCodec& m_codec;
  std::vector<std::uint32_t> m_firstGenerations;
  std::unordered_map<EntityID, EntityID> m_toLocal;
  std::deque<Batch> m_batches;
  std::vector<EntityID> m_dead;
};

}  // namespace tumbler::detail::net
