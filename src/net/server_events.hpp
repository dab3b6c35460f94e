#pragma once

#include <deque>

#include "records.hpp"

namespace tumbler::detail::net {

/// Holds the server's events until their time is shown. A client sends some of the same itself, such as the
/// sounds of its own player and of animations. So one with the same texts as a recent one of ours is dropped.
class ServerEvents {
 public:
  ServerEvents(World& world, RecordCodec& codec) : m_world(world), m_codec(codec) {}

  void Read(ByteReader& in);
  /// After a new tick.
  void NoteOwn(std::uint64_t tick);
  /// Between ticks.
  void SendUpTo(std::uint64_t serverTick, const EntityMapper& toLocal);

 private:
  World& m_world;
  RecordCodec& m_codec;
  std::deque<Cells> m_waiting;
  std::deque<std::pair<std::uint64_t, std::string>> m_own;
};

}  // namespace tumbler::detail::net
