// The client's world holds two times. What its player owns is at the present tick, ahead of the server, and
// is checked when the server gets there. Everything else that is replicated is shown as the server had it a
// little while ago.

#include <algorithm>
#include <cmath>

#include <glm/gtc/quaternion.hpp>

#include <tumbler/script/script.hpp>

#include "follower.hpp"
#include "replica_table.hpp"
#include "server_events.hpp"
#include "spawned_entities.hpp"

namespace tumbler::detail::net {
namespace {

constexpr const char* kReplicaSystem = "ReplicaSystem";

/// They decide things, and their decisions come by replication.
constexpr const char* kServerSystems[] = {
    "AbilitySystem",      "AbilityUpdateSystem",   "AgentAnimationSystem", "AIUpdateSystem",
    "ButtonSignalSystem", "CinematicSystem",       "CraftingSystem",       "DestructionSystem",
    "DialogueSystem",     "DynamicResponseSystem", "EventResponseSystem",  "HealthAnimationSystem",
    "InteractionSystem",  "LifecycleSystem",       "ProjectileSystem",     "QuestSystem",
    "SpawnPointSystem",   "WorldOriginSystem"};

Transform BlendPoses(const Transform& from, const Transform& to, float share) {
  Transform pose{glm::mix(from.position, to.position, share), from.rotation,
                 glm::mix(from.scale, to.scale, share)};
  if (from.rotation != to.rotation)
    pose.SetQuaternion(glm::slerp(from.GetQuaternion(), to.GetQuaternion(), share));
  if (from.scale == to.scale) pose.scale = from.scale;
  return pose;
}

/// A write would wake a body, and this world's own may rest a little off the rounded place.
bool IsNearPose(const Transform& a, const Transform& b) {
  constexpr glm::vec3 kMetres(0.0015f);
  constexpr glm::vec3 kDegrees(0.05f);
  return glm::all(glm::lessThan(glm::abs(a.position - b.position), kMetres)) &&
         glm::all(glm::lessThan(glm::abs(a.rotation - b.rotation), kDegrees)) && a.scale == b.scale;
}

class ReplicaFollower final : public IFollower {
 public:
  ReplicaFollower(ClientEnd& client, ByteReader& welcome)
      : m_client(client),
        m_world(client.world),
        m_interval(std::max<std::uint64_t>(welcome.ReadNumber(kMaxLead), 1)),
        m_delay(client.GetSettings().interpolationDelay),
        m_known(client.level.GetTickCount()) {
    m_table.SetHighestId(static_cast<std::uint32_t>(welcome.ReadNumber(UINT32_MAX)));
    for (std::size_t left = welcome.ReadCount(); left > 0; --left) m_table.ReadReplica(welcome, m_known);

    SystemManager& systems = client.level.GetSystems();
    for (const char* name : kServerSystems) systems.RemoveSystem(name);
    for (const std::string& name : client.GetSettings().serverSystems) systems.RemoveSystem(name);
    systems.In(Phase::Late).AddSystem(kReplicaSystem, [this] { Show(); });
    m_world.SetResource(ClientRole{client.player});
    for (auto& [id, replica] : m_table.replicas) Label(id, replica, replica.serverEntity);
  }
  ReplicaFollower(const ReplicaFollower&) = delete;
  ReplicaFollower& operator=(const ReplicaFollower&) = delete;
  ~ReplicaFollower() override { m_client.level.GetSystems().RemoveSystem(kReplicaSystem); }

  void Receive(Message type, const Timing& timing, ByteReader& in) override {
    if (type == Message::Changes) return ReadChanges(in);
    if (type != Message::Deltas) Fail({"the message is out of turn"});
    if (m_table.ReadDeltas(in, timing.tick) && timing.tick > m_checked)
      m_toCheck = std::max(m_toCheck, timing.tick);
    if (timing.tick <= m_known) return;
    m_known = timing.tick;
    const double age = static_cast<double>(m_client.level.GetTickCount()) - static_cast<double>(m_known);
    constexpr double kFarTicks = 8.0;
    m_age = std::abs(age - m_age) > kFarTicks ? age : m_age + 0.05 * (age - m_age);
    // It changes seldom, since each change is a stutter.
    if (std::abs(m_age + m_delay - m_lag) > 1.0) m_lag = std::round(m_age + m_delay);
  }

  void WriteReceipt(ByteWriter& out) const override { m_table.receipt.Write(out); }

  void Correct() override {
    const std::uint64_t now = m_client.level.GetTickCount();
    if (m_toCheck > m_checked && m_toCheck <= now) Check(m_checked = m_toCheck, now);
    const std::uint64_t shown = GetShownTick(now);
    m_events.SendUpTo(shown - std::min(shown, m_interval), m_toLocal);
    if (now < m_nextTidying) return;
    m_nextTidying = now + kMaxLead;
    m_table.ForgetBefore(shown - std::min(shown, kMaxLead));
    m_spawned.ForgetBefore(now - std::min(now, kMaxLead));
  }

  [[nodiscard]] std::vector<WireInput> GetInputs(std::uint64_t tick) override {
    std::vector<WireInput> inputs(static_cast<std::size_t>(m_client.player) + 1);
    inputs.back() = m_client.GetOwnInput(tick);
    return inputs;
  }

  void AfterTick(bool isNew) override {
    const std::uint64_t tick = m_client.level.GetTickCount();
    if (isNew) m_events.NoteOwn(tick);
    if (tick % m_interval != 0) return;
    m_snapshots.Push(m_client.state);
    m_guesses.erase(m_guesses.begin(), m_guesses.lower_bound(tick - std::min(tick, kMaxLead)));
    std::map<std::uint32_t, LocalCells>& guesses = m_guesses[tick];
    guesses.clear();
    m_world.GetEntitiesWith<const NetworkIdentity>().each(
        [&](EntityID entity, const NetworkIdentity& identity) {
          if (!IsPredicted(&identity)) return;
          LocalCells& guess = guesses[identity.networkId];
          m_codec.Capture(m_world, entity, guess.cells, &guess.kinds);
        });
  }

  [[nodiscard]] std::uint64_t GetKnownTick() const override { return m_known; }

  void SkipTo(std::uint64_t tick) override {
    m_client.level.SetTickCount(tick);
    m_guesses.clear();
  }

  [[nodiscard]] EntityID ToServer(EntityID entity) const override { return m_spawned.ToServer(entity); }

 private:
  [[nodiscard]] bool IsPredicted(const NetworkIdentity* identity) const {
    return identity != nullptr && identity->ownerId == m_client.player;
  }

  [[nodiscard]] std::uint64_t GetShownTick(std::uint64_t tick) const {
    return static_cast<std::uint64_t>(std::max(0.0, static_cast<double>(tick) - m_lag));
  }

  void ReadChanges(ByteReader& in) {
    const std::uint64_t tick = in.ReadNumber(kMaxTick);
    for (std::size_t left = in.ReadCount(); left > 0; --left) {
      const auto found = m_table.replicas.find(static_cast<std::uint32_t>(in.ReadNumber(UINT32_MAX)));
      if (found != m_table.replicas.end()) found->second.removedAt = tick;
    }
    bool isOwned = false;
    for (std::size_t left = in.ReadCount(); left > 0; --left)
      isOwned = m_table.ReadReplica(in, tick).owner == m_client.player || isOwned;
    m_spawned.Read(in, isOwned ? 0 : tick);
    m_events.Read(in);
  }

  /// Compares what was predicted for a tick with what the server had. If any differs, the world goes back
  /// there, takes the server's, and is given the same input again.
  void Check(std::uint64_t tick, std::uint64_t now) {
    constexpr std::uint64_t kSteps = 2;
    const Snapshot* snapshot = m_snapshots.Find(tick);
    if (snapshot == nullptr || !m_guesses.contains(tick)) return;
    std::vector<std::pair<EntityID, CellSpan>> records;
    bool isRight = true;
    for (const auto& [id, guess] : m_guesses.at(tick)) {
      const auto found = m_table.replicas.find(id);
      if (id == 0 || found == m_table.replicas.end()) continue;
      const Replica& replica = found->second;
      records.emplace_back(replica.serverEntity, replica.versions[replica.FindAt(tick)].cells);
      isRight = isRight && Matches(m_world, guess, records.back().second, m_toLocal, kSteps);
    }
    if (isRight) return;
    m_client.state.Restore(*snapshot);
    m_spawned.Rewind(tick);
    for (const auto& [theirs, record] : records) {
      if (const EntityID entity = m_toLocal(theirs); m_world.IsAlive(entity))
        m_codec.Apply(m_world, entity, record, m_toLocal, RecordCodec::Pose::Set);
    }
    m_client.ReturnTo(now);
  }

  /// The last system of each tick.
  void Show() {
    const std::uint64_t tick = m_world.GetRunningTick();
    const std::uint64_t shown = GetShownTick(tick);
    const bool isNew = !m_world.IsResimulating();
    m_spawned.Make(tick, shown, isNew);
    for (auto& [id, replica] : m_table.replicas) {
      const EntityID entity = m_toLocal(replica.serverEntity);
      if (replica.removedAt <= shown) {
        m_world.DestroyEntity(entity);
      } else if (id != 0 && !m_world.IsAlive(entity)) {
        if (isNew) AskIfLost(id, replica, tick, shown);
      } else {
        replica.missingSince = 0;
        replica.isAskedFor = false;
        if (replica.isAuthority || m_world.HasComponent<NetworkIdentity>(entity))
          Mirror(replica, entity, shown);
        Label(id, replica, entity);
      }
    }
    // What this world has spawned by itself will come from the server, if it is to be.
    m_world.GetEntitiesWith<const NetworkIdentity>().each(
        [this](EntityID entity, const NetworkIdentity& identity) {
          const auto found = m_table.replicas.find(identity.networkId);
          if (found == m_table.replicas.end() || m_toLocal(found->second.serverEntity) != entity)
            m_world.DestroyEntity(entity);
        });
  }

  /// This world may destroy an entity ahead of the server. If the server gets there and has not, that was
  /// wrong.
  void AskIfLost(std::uint32_t id, Replica& replica, std::uint64_t tick, std::uint64_t shown) {
    if (replica.missingSince == 0) replica.missingSince = tick;
    if (!replica.isAuthority || replica.isAskedFor || replica.removedAt != UINT64_MAX ||
        shown < replica.missingSince + m_interval || m_spawned.IsAwaited(replica.serverEntity))
      return;
    replica.isAskedFor = true;
    Outgoing out(Message::Resend);
    out.WriteNumber(id);
    m_client.SendToServer(out);
  }

  void Mirror(const Replica& replica, EntityID entity, std::uint64_t shown) {
    if (IsPredicted(m_world.TryGetComponent<NetworkIdentity>(entity))) return;
    const std::size_t place = replica.FindAt(shown);
    const Replica::Version& from = replica.versions[place];
    const Replica::Version* to = place + 1 < replica.versions.size() ? &replica.versions[place + 1] : nullptr;
    // Each version took a sending, so until this long before the next, it stood still.
    const std::uint64_t span = to != nullptr ? std::min((to->index - from.index) * m_interval,
                                                        to->tick - std::min(from.tick, to->tick))
                                             : 0;
    const bool isOnItsWay = to != nullptr && shown + span > to->tick;
    // In between, and where a version was lost, this world's own systems carry on such things as animations.
    if (shown % m_interval == 0 && !isOnItsWay)
      m_codec.Apply(m_world, entity, from.cells, m_toLocal, RecordCodec::Pose::Leave);

    auto* pose = m_world.TryGetComponent<Transform>(entity);
    if (pose == nullptr || !from.pose) return;
    const Transform wanted =
        isOnItsWay && to->pose
            ? BlendPoses(*from.pose, *to->pose,
                         static_cast<float>(shown + span - to->tick) / static_cast<float>(span))
            : *from.pose;
    if (!IsNearPose(*pose, wanted)) *pose = wanted;
  }

  void Label(std::uint32_t id, Replica& replica, EntityID entity) {
    auto* identity = m_world.TryGetComponent<NetworkIdentity>(entity);
    if (identity == nullptr) return;
    identity->networkId = id;
    replica.isAuthority = identity->isServerAuthority;
    auto* script = m_world.TryGetComponent<Script>(entity);
    if (script != nullptr && identity->isServerAuthority && !IsPredicted(identity)) script->enabled = false;
  }

  ClientEnd& m_client;
  World& m_world;
  std::uint64_t m_interval;
  double m_delay;
  std::uint64_t m_known;
  RecordCodec m_codec{m_client.schema, m_client.state.GetAssetRoot()};
  ReplicaTable m_table{m_codec};
  SpawnedEntities m_spawned{m_world, m_client.schema, m_codec};
  ServerEvents m_events{m_world, m_codec};
  EntityMapper m_toLocal = [this](EntityID entity) { return m_spawned.ToLocal(entity); };

  /// Only the ticks at which the server sends are kept, so only every such place is ever filled.
  SnapshotRing m_snapshots{m_interval * (kMaxLead / m_interval + 2)};
  std::map<std::uint64_t, std::map<std::uint32_t, LocalCells>> m_guesses;  ///< By tick, and then by id.
  std::uint64_t m_toCheck = 0;
  std::uint64_t m_checked = 0;
  std::uint64_t m_nextTidying = 0;
  double m_age = 0.0;  ///< How many ticks old the server's news is when it comes.
  double m_lag = 0.0;  ///< Whole ticks from what is shown to the present.
};

}  // namespace

std::unique_ptr<IFollower> MakeReplicaFollower(ClientEnd& client, ByteReader& welcome) {
  return std::make_unique<ReplicaFollower>(client, welcome);
}

}  // namespace tumbler::detail::net
