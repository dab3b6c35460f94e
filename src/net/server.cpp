#include <tumbler/net/server.hpp>

#include <algorithm>

#include <tumbler/input/command.hpp>
#include <tumbler/scene/world_origin.hpp>

#include "feed.hpp"
#include "input/shared/input_router.hpp"
#include "manifest.hpp"

namespace tumbler {

namespace net = detail::net;

class NetworkServer::Session final : public net::Endpoint, private ITickListener {
 public:
  Session(SimulationState& simulation, std::unique_ptr<ITransport> given, ServerOptions options)
      : Endpoint(simulation, std::move(options.onNotice)), m_mode(options.mode) {
    transport = std::move(given);
    if (transport == nullptr) detail::Fail({"NetworkServer: the transport is null"});
    if (state.GetAssetRoot().empty()) state.SetAssetRoot(".");
    RequireServable();
    Start();
    world.SetResource(detail::InputRouter{
        .route = [this](const Input& local, Input& input) { return Route(local, input); }});
    level.AddListener(*this);
  }
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;

  ~Session() override {
    level.RemoveListener(*this);
    world.RemoveResource<detail::InputRouter>();
    net::Outgoing out(net::Message::Refusal);
    out.WriteText("the server has stopped");
    for (const auto& [peer, connection] : m_connections) Send(peer, out);
    transport->Flush();
  }

  int Advance(double seconds) {
    if (seconds > 0.0) m_clock += seconds;
    ITransport::Event event;
    for (std::size_t left = kEventsInRound; left > 0 && transport->Poll(event); --left) Handle(event);
    Expire();
    const int ticks = level.Advance(seconds);
    transport->Flush();
    return ticks;
  }

  [[nodiscard]] std::vector<int> GetPlayers() const {
    std::vector<int> players;
    for (const auto& [player, seat] : m_seats) {
      if (seat.peer) players.push_back(player);
    }
    return players;
  }

 private:
  using Message = net::Message;
  using Change = SeatChange::Kind;

  static constexpr std::size_t kEventsInRound = 8192;
  static constexpr double kMessagesInSecond = 300;
  static constexpr double kBytesInSecond = 256 << 10;
  static constexpr int kMostStrikes = 100;
  static constexpr double kSecondsToJoin = 20;
  static constexpr double kSecondsToLoad = 60;
  static constexpr double kSilentSeconds = 10;
  static constexpr double kSecondsToClose = 3;
  static constexpr std::uint64_t kTicksBetweenWelcomes = 15;
  static constexpr std::uint64_t kMostEarlyTicks = 2 * net::kMaxLead;

  struct Connection {
    enum class Stage { Connected, Offered, Accepted, Playing, Closing };

    Stage stage = Stage::Connected;
    double deadline = 0.0;  ///< For the next stage or, while it plays, for its next input.
    std::string key{};
    int player = -1;
    int strikes = 0;
    // It may run up to a second ahead of its rates. These are the times up to which it has used them.
    double messagesUsedTo = 0.0;
    double bytesUsedTo = 0.0;
  };
  using Stage = Connection::Stage;

  struct Seat {
    std::string key{};
    std::optional<PeerID> peer{};
    double keptUntil = 0.0;
    net::InputQueue inputs{};
    net::Timing timing{};
  };

  void RequireServable() const {
    static_cast<void>(state.Encode());
    const NetworkSettings settings = GetSettings();
    if (!settings.playerPrefab.empty() && world.FindPrefab(settings.playerPrefab) == nullptr)
      detail::Fail({"NetworkSettings: there is no prefab \"", settings.playerPrefab, "\""});
    for (const std::string& name : settings.serverSystems) {
      if (level.GetSystems().GetSystem(name) == nullptr)
        detail::Fail({"NetworkSettings: there is no tick system \"", name, "\""});
    }
  }

  void Start() {
    m_manifest = net::Manifest::OfServer(*this, m_mode);
    m_feed = m_mode == NetworkMode::Rollback ? net::MakeInputFeed(*this) : net::MakeReplicaFeed(*this);
    m_lastTick = level.GetTickCount();
    m_nextWelcome = 0;
  }

  void Handle(const ITransport::Event& event) {
    using Kind = ITransport::Event::Kind;
    if (event.kind == Kind::Connected) m_connections[event.peer].deadline = m_clock + kSecondsToJoin;
    const auto found = m_connections.find(event.peer);
    if (found == m_connections.end() || event.kind == Kind::Connected) return;
    Connection& connection = found->second;
    if (event.kind == Kind::Disconnected) {
      Unseat(connection, Change::Lost);
      return void(m_connections.erase(found));
    }
    stats.bytesReceived += event.bytes.size();
    if (connection.stage == Stage::Closing) return;
    try {
      if (event.bytes.size() > net::kMaxClientMessage) detail::Fail({"the message is too large"});
      if (!Charge(connection, event.bytes.size())) return void(++stats.droppedMessages);
      ByteReader in(event.bytes);
      Receive(event.peer, connection, static_cast<Message>(in.Read<std::uint8_t>()), in);
    } catch (const Error& error) {
      ++stats.droppedMessages;
      if (++connection.strikes >= kMostStrikes || connection.stage != Stage::Playing)
        Refuse(event.peer, std::string("what it sends is malformed: ") + error.what());
    }
  }

  bool Charge(Connection& connection, std::size_t bytes) const {
    const double messagesTo = std::max(connection.messagesUsedTo, m_clock) + 1 / kMessagesInSecond;
    const double bytesTo =
        std::max(connection.bytesUsedTo, m_clock) + static_cast<double>(bytes) / kBytesInSecond;
    if (std::max(messagesTo, bytesTo) > m_clock + 1) return false;
    connection.messagesUsedTo = messagesTo;
    connection.bytesUsedTo = bytesTo;
    return true;
  }

  void Receive(PeerID peer, Connection& connection, Message type, ByteReader& in) {
    const Stage stage = connection.stage;
    if (type == Message::Goodbye || type == Message::Refusal) {
      if (type == Message::Refusal) Notify("A client gave up: " + net::ReadWords(in));
      Close(connection, Change::Left);
      connection.deadline = m_clock;
    } else if (type == Message::Hello && stage == Stage::Connected) {
      Greet(peer, connection, in);
    } else if (type == Message::Accept && stage == Stage::Offered) {
      connection.stage = Stage::Accepted;
      if (in.Read<std::uint64_t>() != m_manifest.GetDigest())
        Refuse(peer, "its program or its files differ from the server's");
    } else if (stage != Stage::Playing) {
      detail::Fail({"the message is out of turn"});
    } else if (type == Message::Inputs) {
      ReadInputs(peer, m_seats.at(connection.player), in);
      connection.deadline = m_clock + kSilentSeconds;
    } else if (type == Message::Report) {
      // It counts as a strike, so that no client can fill the log.
      const std::string words = net::ReadWords(in);
      if (++connection.strikes < kMostStrikes)
        Notify("Player " + std::to_string(connection.player) + " reports: " + words);
    } else {
      m_feed->ReadRequest(peer, type, in);
    }
  }

  void Greet(PeerID peer, Connection& connection, ByteReader& in) {
    if (in.ReadText() != net::kProtocolName) detail::Fail({"it is not a Tumbler client"});
    if (const std::uint64_t version = in.ReadNumber(); version != net::kProtocolVersion) {
      return Refuse(peer, "the client speaks protocol " + std::to_string(version) + ", and the server " +
                              std::to_string(net::kProtocolVersion));
    }
    connection.key = in.ReadText();
    if (connection.key.empty() || connection.key.size() > net::kMaxKeyBytes)
      detail::Fail({"its key is too long or empty"});
    connection.stage = Stage::Offered;
    net::Outgoing out(Message::Offer);
    m_manifest.Write(out);
    Send(peer, out);
  }

  /// Nothing is kept unless all of it is sound.
  void ReadInputs(PeerID peer, Seat& seat, ByteReader& in) {
    const std::uint64_t now = level.GetTickCount();
    const std::uint64_t clock = in.ReadNumber(net::kMaxTick);
    const std::uint64_t first = in.ReadNumber(net::kMaxTick);
    std::vector<net::WireInput> inputs(in.ReadNumber(kMostEarlyTicks));
    if (clock <= seat.timing.clientClock || first + inputs.size() > now + kMostEarlyTicks)
      return void(++stats.droppedMessages);
    net::InputCoder coder;
    for (std::size_t i = 0; i < inputs.size(); ++i) {
      inputs[i] = coder.Read(in, i == 0 ? net::WireInput{} : inputs[i - 1]);
      if (inputs[i].commands.size() > net::WireInput::kMaxCommands)
        detail::Fail({"a tick has too many commands"});
      if (first + i <= seat.inputs.GetNewest()) continue;
      for (net::WireInput::Command& command : inputs[i].commands)
        command = net::EncodeCommand(schema, net::DecodeClientCommand(schema, command));
    }
    m_feed->ReadReceipt(peer, in);
    seat.timing.clientClock = clock;
    seat.timing.arrival = now;
    for (std::size_t i = 0; i < inputs.size(); ++i) {
      if (first + i <= seat.inputs.GetNewest()) continue;
      inputs[i].FitTo(world.TryGetResource<InputMap>());
      seat.inputs.Add(first + i, std::move(inputs[i]), now);
    }
  }

  void Refuse(PeerID peer, const std::string& cause) {
    Connection& connection = m_connections.at(peer);
    Notify((connection.player >= 0 ? "Player " + std::to_string(connection.player) : "A client") +
           " is refused: " + cause);
    net::Outgoing out(Message::Refusal);
    out.WriteText(cause);
    Send(peer, out);
    Close(connection, Change::Left);
  }

  void AskToRejoin(PeerID peer) {
    Send(peer, net::Outgoing(Message::Rejoin));
    Close(m_connections.at(peer), Change::Lost);
  }

  /// The connection stays a while, for the last message to arrive.
  void Close(Connection& connection, Change change) {
    Unseat(connection, change);
    connection.stage = Stage::Closing;
    connection.deadline = m_clock + kSecondsToClose;
  }

  void Unseat(Connection& connection, Change change) {
    const auto seat = m_seats.find(std::exchange(connection.player, -1));
    if (seat == m_seats.end()) return;
    if (seat->second.peer) m_feed->Forget(*seat->second.peer);
    seat->second = {.key = seat->second.key, .keptUntil = m_clock + GetSettings().reconnectSeconds};
    Announce(seat->first, change);
    if (change == Change::Left) m_seats.erase(seat);
  }

  void Announce(int player, Change change) {
    constexpr const char* kWords[] = {" has joined.", " has lost the connection.", " has left."};
    Notify("Player " + std::to_string(player) + kWords[static_cast<std::size_t>(change)]);
    m_changes.push_back({player, {change}});
  }

  void Expire() {
    for (auto& [peer, connection] : m_connections) {
      if (m_clock < connection.deadline) continue;
      Unseat(connection, Change::Lost);
      transport->Disconnect(peer);
    }
    std::erase_if(m_connections, [this](const auto& entry) { return m_clock >= entry.second.deadline; });
    std::erase_if(m_seats, [this](const auto& entry) {
      const bool isOver = !entry.second.peer && !(m_clock < entry.second.keptUntil);
      if (isOver) Announce(entry.first, Change::Left);
      return isOver;
    });
  }

  bool Route(const Input& local, Input& input) {
    if (world.IsResimulating()) return false;
    std::vector<net::WireInput> inputs(std::max<std::size_t>(input.players.size(), 1));
    const auto get = [&inputs](int player) -> net::WireInput& {
      inputs.resize(std::max(inputs.size(), static_cast<std::size_t>(player) + 1));
      return inputs[static_cast<std::size_t>(player)];
    };
    for (auto& [player, seat] : m_seats) get(player) = seat.inputs.Take(world.GetRunningTick());
    for (const PlayerCommand<SeatChange>& change : std::exchange(m_changes, {}))
      get(change.player)
          .commands.push_back(net::EncodeCommand(schema, AnyValue::Make<PlayerCommand<SeatChange>>(change)));
    for (std::size_t player = 0; player < local.players.size(); ++player) {
      for (const net::WireInput::Command& command : local.players[player].commands)
        get(static_cast<int>(player)).commands.push_back(command);
    }
    input.players.resize(inputs.size());
    for (std::size_t player = 0; player < inputs.size(); ++player)
      inputs[player].ApplyTo(input.players[player]);
    m_feed->Use(inputs);
    m_isNewTick = true;
    return true;
  }

  void AfterTick() override {
    if (!std::exchange(m_isNewTick, false)) return;
    // What clients have leads neither to a state that was gone back to, nor to one with another origin.
    const auto* origin = world.TryGetResource<WorldOrigin>();
    const glm::dvec3 offset =
        origin != nullptr && m_mode == NetworkMode::Authority ? origin->totalOffset : glm::dvec3(0.0);
    const bool hasShifted = std::exchange(m_origin, offset) != offset;
    if (++m_lastTick != level.GetTickCount() || hasShifted) AfterLoad();

    m_receivers.clear();
    for (auto& [player, seat] : m_seats) {
      seat.timing.tick = level.GetTickCount();
      seat.timing.newestInput = seat.inputs.GetNewest();
      if (seat.peer) m_receivers.push_back({*seat.peer, player, seat.timing});
    }
    for (const PeerID peer : m_feed->Send(m_receivers)) AskToRejoin(peer);
    if (m_feed->CanWelcome() && level.GetTickCount() >= m_nextWelcome) WelcomeWaiting();
  }

  void AfterLoad() override {
    for (const auto& [peer, connection] : m_connections) {
      if (connection.stage > Stage::Connected && connection.stage < Stage::Closing) AskToRejoin(peer);
    }
    Start();
  }

  /// All who wait share one save, and saves are some ticks apart, so that joining cannot stall the game.
  void WelcomeWaiting() {
    std::string save;
    for (auto& [peer, connection] : m_connections) {
      if (connection.stage != Stage::Accepted) continue;
      const int player = FindSeat(connection.key);
      try {
        if (player < 0) detail::Fail({"the game is full"});
        if (save.empty()) save = state.SaveToBytes();
      } catch (const Error& error) {
        Refuse(peer, error.what());
        continue;
      }
      m_seats[player] = {.key = connection.key, .peer = peer};
      connection.stage = Stage::Playing;
      connection.player = player;
      connection.deadline = m_clock + kSecondsToLoad;
      net::Outgoing out(Message::Welcome);
      out.WriteNumber(static_cast<std::uint64_t>(player));
      out.WriteText(save);
      m_feed->Welcome(peer, out);
      Send(peer, out);
      Announce(player, Change::Joined);
      m_nextWelcome = level.GetTickCount() + kTicksBetweenWelcomes;
    }
  }

  /// The key's own, which any older connection gives up; or else the lowest that is free; or else -1.
  int FindSeat(const std::string& key) {
    for (const auto& [player, seat] : m_seats) {
      if (seat.key != key) continue;
      if (const std::optional<PeerID> older = seat.peer) {
        net::Outgoing out(Message::Refusal);
        out.WriteText("another client has joined with the same key");
        Send(*older, out);
        Close(m_connections.at(*older), Change::Lost);
      }
      return player;
    }
    int player = 0;
    while (m_seats.contains(player)) ++player;
    return player < GetSettings().maxPlayers ? player : -1;
  }

  NetworkMode m_mode;
  net::Manifest m_manifest;
  std::unique_ptr<net::IFeed> m_feed;
  std::map<PeerID, Connection> m_connections;
  std::map<int, Seat> m_seats;
  std::vector<PlayerCommand<SeatChange>> m_changes;
  std::vector<net::Receiver> m_receivers;
  double m_clock = 0.0;  ///< Seconds.
  glm::dvec3 m_origin{0.0};
  std::uint64_t m_lastTick = 0;
  std::uint64_t m_nextWelcome = 0;
  bool m_isNewTick = false;
};

NetworkServer::NetworkServer(SimulationState& state, std::unique_ptr<ITransport> transport,
                             ServerOptions options)
    : m_session(std::make_unique<Session>(state, std::move(transport), std::move(options))) {}

NetworkServer::~NetworkServer() = default;

int NetworkServer::Advance(double seconds) { return m_session->Advance(seconds); }

std::vector<int> NetworkServer::GetPlayers() const { return m_session->GetPlayers(); }

const NetworkStats& NetworkServer::GetStats() const { return m_session->stats; }

}  // namespace tumbler
