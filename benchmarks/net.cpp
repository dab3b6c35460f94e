// What a server sends, and what it spends on its clients, over loopback.

#include <deque>
#include <list>

#include <tumbler/game.hpp>
#include <tumbler/net.hpp>

#include "harness.hpp"

namespace bench {
namespace {

using namespace tumbler;

/// What comes in is held for six frames, so that baselines are as old as over a link with a ping of 100 ms.
class LaggingLink final : public ITransport {
 public:
  explicit LaggingLink(std::uint16_t port) : m_inner(UdpTransport::Connect("127.0.0.1", port)) {}

  bool Poll(Event& event) override {
    while (m_inner->Poll(event)) m_held.emplace_back(m_frame + 6, std::move(event));
    if (m_held.empty() || m_held.front().first > m_frame) return false;
    event = std::move(m_held.front().second);
    m_held.pop_front();
    return true;
  }
  void Send(PeerID peer, std::string_view bytes, Delivery delivery) override {
    m_inner->Send(peer, bytes, delivery);
  }
  void Disconnect(PeerID peer) override { m_inner->Disconnect(peer); }
  void Flush() override {
    m_inner->Flush();
    ++m_frame;
  }

 private:
  std::unique_ptr<ITransport> m_inner;
  std::deque<std::pair<int, Event>> m_held;
  int m_frame = 0;
};

struct ServedGame : Trial {
  static constexpr int kInterval = 3;

  struct Player {
    explicit Player(std::uint16_t port)
        : client(game.GetState(), [port] { return std::make_unique<LaggingLink>(port); }) {
      game.SetThreadCount(1);
    }

    Game game;
    NetworkClient client;
  };

  explicit ServedGame(std::size_t clients) {
    host.SetThreadCount(1);
    world.AddPrefab("Player", Prefab::Of(Transform{}));
    world.SetResource(NetworkSettings{.playerPrefab = "Player", .maxPlayers = 32});
    std::unique_ptr<UdpTransport> transport = UdpTransport::Listen(0);
    const std::uint16_t port = transport->GetPort();
    server.emplace(host.GetState(), std::move(transport),
                   ServerOptions{.onNotice = [](const std::string&) {}});
    while (players.size() < clients) players.emplace_back(port);
    for (int tries = 0; tries < 1000 && server->GetPlayers().size() < clients; ++tries) Play(1);
    if (server->GetPlayers().size() < clients) throw Error("not every client has joined");
  }

  void Reset() override {
    for (int tick = 0; tick < kInterval; ++tick) {
      for (Player& player : players) player.client.Advance(host.GetStep());
    }
  }
  std::size_t Run() override {
    for (int tick = 0; tick < kInterval; ++tick) server->Advance(host.GetStep());
    return 1;
  }
  std::uint64_t Checksum() override { return 0; }

  /// Returns the bytes sent.
  std::size_t Play(int sendings) {
    const std::uint64_t before = server->GetStats().bytesSent;
    for (int tick = 0; tick < sendings * kInterval; ++tick) {
      for (Player& player : players) player.client.Advance(host.GetStep());
      server->Advance(host.GetStep());
    }
    return server->GetStats().bytesSent - before;
  }

  Game host;
  World& world = host.GetWorld();
  std::optional<NetworkServer> server;
  std::list<Player> players;
};

std::size_t CountFieldBytes(const ValueType& type) {
  std::size_t bytes = type.fields.empty() ? type.size : 0;
  for (const FieldInfo& field : type.fields) bytes += field.transient ? 0 : CountFieldBytes(*field.type);
  return bytes;
}

/// Bodies lie asleep, and are then thrown up spinning, so that every number of their motion keeps changing.
struct Bandwidth : ServedGame {
  explicit Bandwidth(const Population& population) : ServedGame(1) {
    constexpr int kSendings = 20;
    world.Spawn(Transform{{0, -0.5f, 0}}, ColliderComponent{.dimensions = {2000, 1, 2000}},
                NetworkIdentity{});
    // Until the numbers in a message's header have as many bytes as they will have later.
    Play(400);
    const std::size_t withNone = Play(kSendings);
    for (const std::uint32_t place : population.shuffled) {
      world.Spawn(Transform{{20 * (place % 20), 0.5f, 20 * (place / 20)}},
                  RigidBodyComponent{.linearDamping = 0.1f}, ColliderComponent{}, NetworkIdentity{});
    }
    Play(60);
    counts.emplace_back("resting-bytes", std::max(Play(kSendings), withNone) - withNone);

    Random random;
    world.GetEntitiesWith<RigidBodyComponent>().each([&random](RigidBodyComponent& body) {
      body.linearVelocity = 5.0f * random.Direction() + glm::vec3(0, 15, 0);
      body.angularVelocity = 180.0f * random.Direction();
    });
    Play(5);
    counts.emplace_back("moving-bytes", Play(kSendings) - withNone);
    const Schema& schema = host.GetSchema();
    counts.emplace_back("full-state", kSendings * population.size *
                                          (CountFieldBytes(*schema.Find<Transform>()) +
                                           CountFieldBytes(*schema.Find<RigidBodyComponent>())));
  }

  std::vector<std::pair<std::string, std::size_t>> GetCounts() override { return counts; }

  std::vector<std::pair<std::string, std::size_t>> counts;
};

/// Everything moves, by a system that costs next to nothing, so that the simulation does not hide the
/// sending.
template <std::size_t kClients>
struct Crowd : ServedGame {
  explicit Crowd(const Population& population) : ServedGame(kClients) {
    world.SpawnMany(population.size, Transform{}, NetworkIdentity{});
    host.GetSystems().AddSystem("Drift",
                                [](Transform& pose) { pose.position += glm::vec3(0.05f, 0.01f, 0.03f); });
    Play(20);
  }

  std::uint64_t Checksum() override { return kClients - server->GetPlayers().size(); }
};

}  // namespace

void EnterNet(Suite& suite) {
  suite.Time<Bandwidth>("net-bandwidth", "world");
  suite.Time<Crowd<30>>("net-clients", "world");
  suite.Time<Crowd<3>>("net-clients", "three-clients");
}

}  // namespace bench
