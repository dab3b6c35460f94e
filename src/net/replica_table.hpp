#pragma once

#include <deque>
#include <map>
#include <optional>

#include "protocol.hpp"
#include "receipt.hpp"
#include "records.hpp"

namespace tumbler::detail::net {

/// What a client has been told of one entity, or of the resources.
struct Replica {
  struct Version {
    std::uint64_t index;
    std::uint64_t tick;  ///< The earliest at which it is known to have held.
    Cells cells;
    std::optional<Transform> pose;
  };

  /// The place of the one that held at a tick, or else of the earliest.
  [[nodiscard]] std::size_t FindAt(std::uint64_t tick) const;

  EntityID serverEntity{};
  int owner = -1;  ///< When it was spawned.
  bool isAuthority = true;
  std::deque<Version> versions{};  ///< By index, and never empty.
  std::uint64_t baseline = 0;      ///< The latest that the server has used.
  std::uint64_t removedAt = UINT64_MAX;
  std::uint64_t missingSince = 0;  ///< The tick from which its entity has been gone from this world, or 0.
  bool isAskedFor = false;
};

/// The server's word on every replicated entity. It is no part of the world, so a rewind leaves it alone.
class ReplicaTable {
 public:
  explicit ReplicaTable(RecordCodec& codec) : m_codec(codec) {}

  /// The highest id that the server has given out so far.
  void SetHighestId(std::uint32_t id) { m_highestId = id; }
  Replica& ReadReplica(ByteReader& in, std::uint64_t tick);
  /// True if it says, with what came earlier, how all that this client owns stood at that tick.
  bool ReadDeltas(ByteReader& in, std::uint64_t tick);
  /// Drops what neither that tick nor any later one needs.
  void ForgetBefore(std::uint64_t tick);

  std::map<std::uint32_t, Replica> replicas;
  Receipt receipt;

 private:
  void AddVersion(Replica& replica, std::uint64_t index, std::uint64_t tick, Cells cells);
  /// False if it lacks the entity or the baseline.
  bool ReadEntry(ByteReader& in, std::uint64_t tick);

  RecordCodec& m_codec;
  std::uint32_t m_highestId = 0;
};

}  // namespace tumbler::detail::net
