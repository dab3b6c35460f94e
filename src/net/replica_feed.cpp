// Each entity has a run of numbered versions, and each client has acknowledged one of them. Until that is the
// latest, the client is sent the difference at every sending. So a lost datagram needs no repair, and holds
// back only its own entities. Spawns, removals and events go reliably, in Changes.

#include <deque>
#include <set>
#include <unordered_map>
#include <unordered_set>

#include <tumbler/gameplay/cinematic.hpp>
#include <tumbler/gameplay/destruction.hpp>

#include "feed.hpp"
#include "receipt.hpp"
#include "records.hpp"
#include "scene/shared/lineage.hpp"

namespace tumbler::detail::net {
namespace {

class ReplicaFeed final : public IFeed {
 public:
  explicit ReplicaFeed(Endpoint& server)
      : m_server(server),
        m_world(server.world),
        m_codec(server.schema, server.state.GetAssetRoot()),
        m_interval(static_cast<std::uint64_t>(server.GetSettings().sendInterval)) {
    m_sources[0].version = std::make_shared<Version>();
  }

  [[nodiscard]] bool CanWelcome() const override { return m_server.level.GetTickCount() % m_interval == 0; }

  std::vector<PeerID> Send(std::span<const Receiver> receivers) override {
    if (!receivers.empty()) CollectEvents();
    if (!CanWelcome()) return {};
    Survey();
    Outgoing changes(Message::Changes);
    const bool hasChanges = !receivers.empty() && WriteChanges(changes, m_spawned, m_removed, m_events);
    m_events.clear();
    for (const Receiver& receiver : receivers) {
      Watcher& watcher = m_watchers.at(receiver.peer);
      for (const Id id : m_removed) watcher.Forget(id);
      for (const Id id : m_spawned) watcher.known[id] = m_sources.at(id).version;
      watcher.behind.insert(m_changed.begin(), m_changed.end());
      if (hasChanges) m_server.Send(receiver.peer, changes);
      SendAgain(receiver.peer, watcher);
      SendDeltas(receiver, watcher);
    }
    return {};
  }

  void Welcome(PeerID peer, ByteWriter& out) override {
    Watcher& watcher = m_watchers[peer];
    out.WriteNumber(m_interval);
    out.WriteNumber(m_nextId - 1);
    out.WriteNumber(m_sources.size());
    for (const auto& [id, source] : m_sources) {
      WriteReplica(out, id);
      watcher.known[id] = source.version;
    }
  }

  void Forget(PeerID peer) override { m_watchers.erase(peer); }

  void ReadReceipt(PeerID peer, ByteReader& in) override {
    Watcher& watcher = m_watchers.at(peer);
    const Receipt receipt = Receipt::Read(in, watcher.sentCount);
    for (SentDatagram& datagram : watcher.sent) {
      if (!receipt.Has(datagram.number)) continue;
      for (auto& [id, version] : std::exchange(datagram.entries, {})) {
        const auto known = watcher.known.find(id);
        if (known == watcher.known.end() || known->second->index >= version->index) continue;
        if (version == m_sources.at(id).version) watcher.behind.erase(id);
        known->second = std::move(version);
      }
    }
    while (!watcher.sent.empty() &&
           (watcher.sent.front().entries.empty() || receipt.IsPast(watcher.sent.front().number)))
      watcher.sent.pop_front();
  }

  void ReadRequest(PeerID peer, Message type, ByteReader& in) override {
    if (type != Message::Resend) Fail({"that is no request of this mode"});
    const auto id = static_cast<Id>(in.ReadNumber(UINT32_MAX));
    if (id != 0 && m_sources.contains(id)) m_watchers.at(peer).wanted.insert(id);
  }

 private:
  using Id = std::uint32_t;

  static constexpr std::size_t kDatagramsInSending = 32;
  static constexpr std::size_t kMostUnacknowledged = 1024;
  static constexpr std::size_t kResendsInSending = 4;

  struct Version {
    std::uint64_t index = 0;
    Cells cells{};
  };
  using SharedVersion = std::shared_ptr<const Version>;

  struct Source {
    EntityID entity{};
    SharedVersion version{};
    int owner = -1;
    bool isAuthority = true;
    std::uint64_t seenAt = 0;
    /// The entries that have been written for this version, by their baselines. Clients mostly share them.
    std::vector<std::pair<std::uint64_t, std::string>> entries{};
  };

  struct SentDatagram {
    std::uint64_t number = 0;
    std::vector<std::pair<Id, SharedVersion>> entries{};
  };

  struct Watcher {
    void Forget(Id id) {
      known.erase(id);
      behind.erase(id);
      wanted.erase(id);
    }

    std::unordered_map<Id, SharedVersion> known;
    std::set<Id> behind;
    std::set<Id> wanted;
    std::deque<SentDatagram> sent;
    std::uint64_t sentCount = 0;
    Id resumeAt = 0;  ///< If there is more than one sending can hold, each gets its turn.
  };

  void CollectEvents() {
    const std::uint64_t tick = m_server.level.GetTickCount();
    const std::vector<const ValueType*>& types = m_codec.GetEventTypes();
    for (std::size_t index = 0; index < types.size(); ++index) {
      ForEachNewEvent(m_world, *types[index], tick, [&](const void* event) {
        m_codec.GetCells().Write(*types[index], event, Fields::Replicated,
                                 m_events.emplace_back(Cells{index, tick}));
      });
    }
  }

  /// Finds what has been spawned, changed and removed since the last time.
  void Survey() {
    for (std::vector<Id>* list : {&m_spawned, &m_changed, &m_removed, &m_owned}) list->clear();
    ++m_surveys;
    Refresh(0, m_sources[0]);
    m_world.GetEntitiesWith<NetworkIdentity>().each(
        [this](EntityID entity, NetworkIdentity& identity) { identity.networkId = Visit(entity, identity); });
    // The engine spawns these itself, so no scene could give them an identity.
    for (const EntityID entity : m_world.GetEntitiesWith<DebrisComponent>().Without<NetworkIdentity>())
      Visit(entity, {.isServerAuthority = false});
    const auto* cinematic = m_world.TryGetResource<CinematicPlayback>();
    if (cinematic != nullptr && m_world.IsAlive(cinematic->camera)) Visit(cinematic->camera, {});

    std::erase_if(m_ids, [this](const auto& entry) {
      if (m_sources.at(entry.second).seenAt == m_surveys) return false;
      m_sources.erase(m_removed.emplace_back(entry.second));
      return true;
    });
  }

  Id Visit(EntityID entity, const NetworkIdentity& identity) {
    const auto [found, isNew] = m_ids.try_emplace(entity, m_nextId);
    const Id id = found->second;
    Source& source = m_sources[id];
    source.entity = entity;
    source.owner = identity.ownerId;
    source.isAuthority = identity.isServerAuthority;
    source.seenAt = m_surveys;
    if (source.owner >= 0) m_owned.push_back(id);
    if (isNew) m_spawned.push_back(m_nextId++);
    if (isNew || source.isAuthority || m_world.HasComponent<NetworkIdentity>(entity)) Refresh(id, source);
    return id;
  }

  void Refresh(Id id, Source& source) {
    m_codec.Capture(m_world, source.entity, m_cells);
    if (source.version != nullptr && source.version->cells == m_cells) return;
    if (source.version != nullptr) m_changed.push_back(id);
    source.version = std::make_shared<Version>(
        Version{source.version != nullptr ? source.version->index + 1 : 0, m_cells});
    source.entries.clear();
  }

  void WriteReplica(ByteWriter& out, Id id) const {
    const Source& source = m_sources.at(id);
    out.WriteNumber(id);
    out.WriteNumber(PackEntity(source.entity));
    const int seat = std::clamp(source.owner, -1, kMaxPlayers - 1) + 1;
    out.WriteNumber(static_cast<std::uint64_t>(seat));
    out.WriteNumber(source.isAuthority ? 1 : 0);
    out.WriteNumber(source.version->index);
    WriteDelta(out, {}, source.version->cells);
  }

  /// False if there is nothing to say.
  bool WriteChanges(Outgoing& out, std::span<const Id> spawned, std::span<const Id> removed,
                    std::span<const Cells> events) {
    out.WriteNumber(m_server.level.GetTickCount());
    out.WriteNumber(removed.size());
    for (const Id id : removed) out.WriteNumber(id);

    std::vector<EntityID> members;
    std::unordered_set<EntityID> seen;
    out.WriteNumber(spawned.size());
    for (const Id id : spawned) {
      WriteReplica(out, id);
      for (const EntityID member : ListFamily(m_world, m_sources.at(id).entity)) {
        if (seen.insert(member).second) members.push_back(member);
      }
    }
    out.WriteNumber(members.size());
    for (const EntityID member : members) {
      out.WriteNumber(PackEntity(member));
      WriteDelta(out, {}, m_codec.CaptureWhole(m_world, member));
    }

    out.WriteNumber(events.size());
    for (const Cells& event : events) WriteDelta(out, {}, event);
    return !spawned.empty() || !removed.empty() || !events.empty();
  }

  /// For a client that has lost an entity by a wrong prediction.
  void SendAgain(PeerID peer, Watcher& watcher) {
    std::vector<Id> ids;
    while (!watcher.wanted.empty() && ids.size() < kResendsInSending)
      ids.push_back(watcher.wanted.extract(watcher.wanted.begin()).value());
    Outgoing changes(Message::Changes);
    if (WriteChanges(changes, ids, {}, {})) m_server.Send(peer, changes);
  }

  const std::string& GetEntry(Id id, Source& source, const Version& baseline) {
    for (const auto& [index, entry] : source.entries) {
      if (index == baseline.index) return entry;
    }
    m_delta.clear();
    ByteWriter delta(m_delta);
    WriteDelta(delta, baseline.cells, source.version->cells);
    ByteWriter out(source.entries.emplace_back(baseline.index, std::string()).second);
    out.WriteNumber(id);
    out.WriteNumber(source.version->index);
    out.WriteNumber(source.version->index - baseline.index);
    out.WriteText(m_delta);
    return source.entries.back().second;
  }

  void SendDeltas(const Receiver& receiver, Watcher& watcher) {
    std::optional<Outgoing> out;
    std::size_t datagrams = 0;
    const auto start = [&] {
      if (out) m_server.Send(receiver.peer, *out);
      receiver.timing.Write(out.emplace(Message::Deltas));
      out->WriteNumber(2 * ++watcher.sentCount + (datagrams++ == 0 ? 1 : 0));
      watcher.sent.push_back({watcher.sentCount});
      if (watcher.sent.size() > kMostUnacknowledged) watcher.sent.pop_front();
    };
    // What the client owns is all in the first, so that this alone tells it whether its guess was right.
    const auto add = [&](Id id, bool isOwned) {
      Source& source = m_sources.at(id);
      if ((source.owner == receiver.player) != isOwned) return true;
      const std::string& entry = GetEntry(id, source, *watcher.known.at(id));
      if (!isOwned && !watcher.sent.back().entries.empty() &&
          out->GetSize() + entry.size() > kDatagramBytes) {
        if (datagrams == kDatagramsInSending) return false;
        start();
      }
      out->Append(entry);
      watcher.sent.back().entries.emplace_back(id, source.version);
      return true;
    };

    start();
    for (const Id id : m_owned) {
      if (watcher.behind.contains(id)) add(id, true);
    }
    auto next = watcher.behind.lower_bound(watcher.resumeAt);
    for (std::size_t left = watcher.behind.size(); left > 0; --left, ++next) {
      if (next == watcher.behind.end()) next = watcher.behind.begin();
      if (add(*next, false)) continue;
      watcher.resumeAt = *next;
      break;
    }
    m_server.Send(receiver.peer, *out);
  }

  Endpoint& m_server;
  World& m_world;
  RecordCodec m_codec;
  std::uint64_t m_interval;
  std::unordered_map<Id, Source> m_sources;  ///< 0 is the resources.
  std::unordered_map<EntityID, Id> m_ids;
  std::map<PeerID, Watcher> m_watchers;
  Id m_nextId = 1;
  std::uint64_t m_surveys = 0;
  std::vector<Id> m_spawned;
  std::vector<Id> m_changed;
  std::vector<Id> m_removed;
  std::vector<Id> m_owned;
  std::vector<Cells> m_events;  ///< Each starts with its type's place and its tick.
  Cells m_cells;
  std::string m_delta;
};

}  // namespace

std::unique_ptr<IFeed> MakeReplicaFeed(Endpoint& server) { return std::make_unique<ReplicaFeed>(server); }

}  // namespace tumbler::detail::net
