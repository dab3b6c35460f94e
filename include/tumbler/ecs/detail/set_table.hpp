#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "tumbler/ecs/detail/entity_allocator.hpp"
#include "tumbler/ecs/detail/pool.hpp"

namespace tumbler::detail {

/// One component of an entity about to be made.
struct Part {
  Pool* pool;
  void (*construct)(void* at, const void* source);
  const void* source;
};

/// Numbers the unordered sets of pools that entities have been created with.
class SetTable {
 public:
  explicit SetTable(Memory* memory) : m_sets(memory), m_members(memory), m_buckets(memory) {}

  std::size_t GetCount() const { return m_sets.size(); }

  /// The indices of the set's pools.
  std::span<const std::size_t> GetMembers(SetID id) const {
    const Set& set = m_sets[static_cast<std::size_t>(id)];
    return {m_members.begin() + set.firstMember, set.memberCount};
  }

  bool Contains(SetID id, const Pool& pool) const {
    for (const std::size_t member : GetMembers(id)) {
      if (member == pool.GetIndex()) return true;
    }
    return false;
  }

  /// The parts' pools must be distinct.
  SetID FindOrAdd(std::span<const Part> parts) {
    std::uint64_t hash = 0;
    for (const Part& part : parts) hash += Scramble(part.pool->GetIndex());
    for (std::size_t link = m_buckets.empty() ? 0 : GetBucket(hash); link != 0;
         link = m_sets[link - 1].next) {
      if (m_sets[link - 1].hash == hash && Equals(static_cast<SetID>(link - 1), parts))
        return static_cast<SetID>(link - 1);
    }

    m_sets.Reserve(m_sets.size() + 1);
    m_members.Reserve(m_members.size() + parts.size());
    if (m_sets.size() == m_buckets.size()) Rehash();
    m_sets.Push({hash, m_members.size(), parts.size(), GetBucket(hash)});
    GetBucket(hash) = m_sets.size();
    for (const Part& part : parts) m_members.Push(part.pool->GetIndex());
    return static_cast<SetID>(m_sets.size() - 1);
  }

  void CopyFrom(const SetTable& other) {
    m_sets.CopyFrom(other.m_sets);
    m_members.CopyFrom(other.m_members);
    m_buckets.CopyFrom(other.m_buckets);
  }

 private:
  struct Set {
    std::uint64_t hash;
    std::size_t firstMember;
    std::size_t memberCount;
    std::size_t next;  ///< In its bucket. Links count from 1, and 0 ends a chain.
  };

  std::size_t& GetBucket(std::uint64_t hash) {
    return m_buckets[static_cast<std::size_t>(hash) & (m_buckets.size() - 1)];
  }

  bool Equals(SetID id, std::span<const Part> parts) const {
    const std::span<const std::size_t> members = GetMembers(id);
    if (members.size() != parts.size()) return false;
    for (std::size_t i = 0; i < parts.size(); ++i) {
      if (members[i] != parts[i].pool->GetIndex() && !Contains(id, *parts[i].pool)) return false;
    }
    return true;
  }

  void Rehash() {
    m_buckets.Extend(Larger(16, m_buckets.size() * 2));
    for (std::size_t& bucket : m_buckets) bucket = 0;
    for (std::size_t i = 0; i < m_sets.size(); ++i)
      m_sets[i].next = std::exchange(GetBucket(m_sets[i].hash), i + 1);
  }

  Array<Set> m_sets;
  Array<std::size_t> m_members;
  Array<std::size_t> m_buckets;
};

}  // namespace tumbler::detail
