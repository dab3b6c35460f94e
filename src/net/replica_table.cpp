#include "replica_table.hpp"

#include <algorithm>

#include <tumbler/input/input.hpp>

namespace tumbler::detail::net {

std::size_t Replica::FindAt(std::uint64_t tick) const {
  std::size_t place = versions.size() - 1;
  while (place > 0 && versions[place].tick > tick) --place;
  return place;
}

Replica& ReplicaTable::ReadReplica(ByteReader& in, std::uint64_t tick) {
  const auto id = static_cast<std::uint32_t>(in.ReadNumber(UINT32_MAX));
  const EntityID entity = UnpackEntity(in.ReadNumber());
  if ((id == 0) != entity.IsNull()) Fail({"a replica has no entity"});
  const int owner = static_cast<int>(in.ReadNumber(kMaxPlayers)) - 1;
  const bool isAuthority = in.ReadNumber(1) == 1;
  const std::uint64_t index = in.ReadNumber(kMaxTick);
  Replica replica{entity, owner, isAuthority};
  AddVersion(replica, index, tick, ReadDelta(in, {}));
  // One that is sent again keeps its versions, which may yet be baselines.
  const auto [found, isNew] = replicas.try_emplace(id, replica);
  if (!isNew) AddVersion(found->second, index, tick, std::move(replica.versions[0].cells));
  m_highestId = std::max(m_highestId, id);
  return found->second;
}

void ReplicaTable::AddVersion(Replica& replica, std::uint64_t index, std::uint64_t tick, Cells cells) {
  constexpr std::size_t kMostVersions = 4096;
  const auto place = std::ranges::lower_bound(replica.versions, index, {}, &Replica::Version::index);
  if (place != replica.versions.end() && place->index == index) {
    place->tick = std::min(place->tick, tick);
    return;
  }
  if (replica.versions.size() >= kMostVersions) Fail({"an entity has too many versions"});
  const std::optional<Transform> pose = replica.serverEntity ? m_codec.FindPose(cells) : std::nullopt;
  replica.versions.insert(place, {index, tick, std::move(cells), pose});
}

bool ReplicaTable::ReadDeltas(ByteReader& in, std::uint64_t tick) {
  const std::uint64_t number = in.ReadNumber(kMaxTick);
  bool isWhole = true;
  while (in.GetBytesLeft() != 0) isWhole = ReadEntry(in, tick) && isWhole;
  // The server would take any version in it for a baseline.
  if (isWhole) receipt.Add(number / 2);
  return isWhole && number % 2 == 1;
}

bool ReplicaTable::ReadEntry(ByteReader& in, std::uint64_t tick) {
  const std::uint64_t id = in.ReadNumber(UINT32_MAX);
  const std::uint64_t index = in.ReadNumber(kMaxTick);
  const std::uint64_t baselineIndex = index - in.ReadNumber(index);
  ByteReader delta(in.ReadText());
  const auto found = replicas.find(static_cast<std::uint32_t>(id));
  // Ids rise, so a lower one has been removed, and a higher one is still on its way.
  if (found == replicas.end()) return id <= m_highestId;
  Replica& replica = found->second;
  const auto baseline = std::ranges::find(replica.versions, baselineIndex, &Replica::Version::index);
  if (baseline == replica.versions.end()) return false;
  replica.baseline = std::max(replica.baseline, baselineIndex);
  AddVersion(replica, index, tick, ReadDelta(delta, baseline->cells));
  return true;
}

void ReplicaTable::ForgetBefore(std::uint64_t tick) {
  std::erase_if(replicas, [tick](const auto& entry) { return entry.second.removedAt < tick; });
  for (auto& [id, replica] : replicas) {
    std::deque<Replica::Version>& versions = replica.versions;
    while (versions.size() > 1 && versions[1].tick <= tick && versions[0].index < replica.baseline)
      versions.pop_front();
  }
}

}  // namespace tumbler::detail::net
