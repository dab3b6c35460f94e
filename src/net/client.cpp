#include <tumbler/net/client.hpp>

#include <algorithm>
#include <deque>
#include <random>

#include <tumbler/reflect/file.hpp>

#include "follower.hpp"
#include "input/shared/input_router.hpp"
#include "local_player.hpp"
#include "manifest.hpp"
#include "pace.hpp"

namespace tumbler {

namespace net = detail::net;

class NetworkClient::Session final : public net::ClientEnd, private ITickListener {
 public:
  Session(SimulationState& simulation, Connector connect, ClientOptions options)
      : ClientEnd(simulation, std::move(options.onNotice)),
        m_connect(std::move(connect)),
        m_key(std::move(options.key)),
        m_retrySeconds(options.retrySeconds) {
    if (m_key.size() > net::kMaxKeyBytes)
      detail::Fail({"the key may have up to ", std::to_string(net::kMaxKeyBytes), " bytes"});
    for (std::random_device random; m_key.empty();) {
      for (int i = 0; i < 4; ++i) m_key += std::to_string(random());
    }
    onDesync = std::move(options.onDesync);
    Connect();
    world.SetResource(detail::InputRouter{
        .route = [this](const Input& local, Input& input) { return Route(local, input); }});
    level.GetFrameSystems().In(Phase::Input).AddSystem(kFrameSystem, [this] { StartFrame(); });
    level.AddListener(*this);
  }
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;

  ~Session() override {
    level.RemoveListener(*this);
    level.GetFrameSystems().RemoveSystem(kFrameSystem);
    world.RemoveResource<detail::InputRouter>();
    if (transport == nullptr) return;
    SendToServer(net::Outgoing(Message::Goodbye));
    transport->Flush();
  }

  int Advance(double seconds) {
    if (!(seconds >= 0.0 && seconds < kLongestWait)) seconds = kLongestWait;
    m_pace.Advance(seconds / level.GetStep());
    m_waited += seconds;
    m_silence += std::min(seconds, Level::kMaxCatchUp);
    ITransport::Event event;
    for (std::size_t left = kEventsInRound; left > 0 && transport != nullptr && transport->Poll(event);
         --left)
      Handle(event);
    if (m_mustRejoin || (status == Status::Playing && m_silence > kSilentSeconds)) Reconnect();
    if (status == Status::Joining && m_waited > kSecondsToJoin)
      End("the server did not let this client in, in time");
    if (status == Status::Reconnecting && m_waited > m_retrySeconds)
      End("the connection to the server was lost");

    level.SetPaused(false);
    return status == Status::Playing ? Simulate(seconds) : Hold(seconds);
  }

  Status status = Status::Joining;
  std::string failure;

 private:
  using Message = net::Message;

  static constexpr const char* kFrameSystem = "NetworkClientSystem";
  static constexpr std::size_t kEventsInRound = 8192;
  static constexpr double kLongestWait = 3600;
  static constexpr double kSecondsToJoin = 60;
  static constexpr double kSilentSeconds = 5;
  /// Nearer than this to the wanted tick, the clock is only stretched.
  static constexpr double kNearTicks = 6;
  static constexpr std::uint64_t kMostTicksInFrame = 60;

  void Connect() {
    transport = m_connect();
    if (transport == nullptr) detail::Fail({"NetworkClient: the transport is null"});
    m_offer.reset();
  }

  void Reconnect() {
    m_mustRejoin = false;
    if (status == Status::Playing) {
      Notify("The connection is lost; trying to get it back.");
      status = Status::Reconnecting;
      m_waited = 0;
    }
    m_follower.reset();
    transport->Disconnect(server);
    try {
      Connect();
    } catch (const Error& error) {
      End(error.what());
    }
  }

  void End(std::string cause) {
    status = Status::Ended;
    failure = std::move(cause);
    m_mustRejoin = false;
    m_follower.reset();
    if (transport != nullptr) transport->Flush();
    transport.reset();
  }

  void GiveUp(const std::string& cause) {
    net::Outgoing out(Message::Refusal);
    out.WriteText(cause);
    SendToServer(out);
    End(cause);
  }

  void Handle(const ITransport::Event& event) {
    using Kind = ITransport::Event::Kind;
    if (m_mustRejoin) return;
    if (event.kind == Kind::Disconnected) {
      m_mustRejoin = true;
      if (status == Status::Joining) End(m_offer ? "the server hung up" : "no server answers there");
    } else if (event.kind == Kind::Connected) {
      server = event.peer;
      net::Outgoing out(Message::Hello);
      out.WriteText(net::kProtocolName);
      out.WriteNumber(net::kProtocolVersion);
      out.WriteText(m_key);
      SendToServer(out);
    } else {
      stats.bytesReceived += event.bytes.size();
      m_silence = 0;
      try {
        ByteReader in(event.bytes);
        Receive(static_cast<Message>(in.Read<std::uint8_t>()), in);
      } catch (const Error& error) {
        GiveUp(std::string("what the server sent cannot be used: ") + error.what());
      }
    }
  }

  void Receive(Message type, ByteReader& in) {
    const bool isUnreliable = type == Message::Deltas || type == Message::Confirmed;
    if (type == Message::Refusal) {
      const std::string cause = net::ReadWords(in);
      transport->Disconnect(server);
      End(cause);
    } else if (type == Message::Rejoin) {
      m_mustRejoin = true;
    } else if (m_follower != nullptr) {
      const net::Timing timing = isUnreliable ? net::Timing::Read(in) : net::Timing{};
      m_pace.Hear(timing);
      m_acknowledged = std::max(m_acknowledged, timing.newestInput);
      m_follower->Receive(type, timing, in);
    } else if (type == Message::Offer && !m_offer) {
      Consider(m_offer.emplace(net::Manifest::Read(in)));
    } else if (type == Message::Welcome && m_offer) {
      Enter(m_offer->mode, in);
    } else if (!isUnreliable) {
      detail::Fail({"the message is out of turn"});
    }
  }

  void Consider(const net::Manifest& offer) {
    const net::Manifest own = net::Manifest::OfClient(*this, offer);
    if (const std::string faults = own.Describe(offer); !faults.empty())
      return GiveUp(faults + (own.files != offer.files ? ". The client's files are in " + own.root : ""));
    state.SetAssetRoot(PathFromUtf8(own.root));
    net::Outgoing out(Message::Accept);
    out.Write(own.GetDigest());
    SendToServer(out);
  }

  void Enter(NetworkMode mode, ByteReader& in) {
    player = static_cast<int>(in.ReadNumber(kMaxPlayers - 1));
    for (const std::string& notice : state.LoadFromBytes(in.ReadText()).notices) Notify(notice);
    if (level.GetTickCount() > net::kMaxTick) detail::Fail({"its tick is out of range"});
    m_follower = mode == NetworkMode::Rollback ? net::MakeRollbackFollower(*this)
                                               : net::MakeReplicaFollower(*this, in);
    m_pace = {};
    m_acknowledged = 0;
    m_nextSending = 0;
    m_unsent.clear();
    ownInputs.clear();
    status = Status::Playing;
  }

  /// Between the ticks and the drawing, which input is not to wait for.
  void StartFrame() {
    if (status == Status::Playing) SendInputs();
    if (transport != nullptr) transport->Flush();
    net::MarkLocalPlayer(world, player);
  }

  /// Runs only the frame systems.
  int Hold(double seconds) {
    level.SetPaused(true);
    level.Advance(seconds);
    level.SetPaused(false);
    return 0;
  }

  int Simulate(double seconds) {
    m_follower->Correct();
    const std::optional<double> wanted = m_pace.GetWantedTick();
    if (!wanted) return Hold(seconds);
    const double step = level.GetStep();
    const std::uint64_t limit = m_follower->GetKnownTick() + net::kMaxLead;
    const double goal = std::min(*wanted, static_cast<double>(limit));
    const double frame = std::min(seconds, Level::kMaxCatchUp) / step;
    const auto getGap = [&] {
      return goal - frame - static_cast<double>(level.GetTickCount()) - level.GetAlpha();
    };

    if (getGap() > static_cast<double>(net::kMaxLead))
      m_follower->SkipTo(static_cast<std::uint64_t>(goal - frame));
    const std::uint64_t first = level.GetTickCount();
    const bool isFarBehind = getGap() > kNearTicks;
    while (isFarBehind && getGap() >= 1 && level.GetTickCount() < first + kMostTicksInFrame) level.Tick();
    // No more ticks run between two corrections than a follower can go back over.
    const double room = static_cast<double>(std::min(limit, first + net::kMaxLead)) -
                        static_cast<double>(level.GetTickCount()) - 1;
    if (getGap() < -kNearTicks || room <= 0) {
      Hold(seconds);
    } else {
      level.Advance(step * std::min(room, frame * (1 + std::clamp(0.03 * getGap(), -0.1, 0.1))) /
                    level.GetTimeScale());
    }
    return static_cast<int>(level.GetTickCount() - first);
  }

  /// What is not to be sent is not to be predicted either.
  void TakeOwnInput(std::uint64_t tick, const PlayerInput& local) {
    net::WireInput own = net::WireInput::From(local);
    own.FitTo(world.TryGetResource<InputMap>());
    m_commands.insert(m_commands.end(), own.commands.begin(), own.commands.end());
    own.commands.clear();
    net::WireInput sent = own;
    for (; !m_commands.empty() && own.commands.size() < net::WireInput::kMaxCommands;
         m_commands.pop_front()) {
      try {
        AnyValue command = net::DecodeClientCommand(schema, m_commands.front());
        own.commands.push_back(m_commands.front());
        ForEachEntityID(*schema.Find(command.GetType()), command.GetData(),
                        [this](EntityID& id) { id = m_follower->ToServer(id); });
        sent.commands.push_back(net::EncodeCommand(schema, command));
      } catch (const Error& error) {
        Notify(std::string("A command cannot be sent: ") + error.what());
      }
    }
    ownInputs[tick] = std::move(own);
    ownInputs.erase(ownInputs.begin(), ownInputs.lower_bound(tick - std::min(tick, 2 * net::kMaxLead)));
    // A message holds one unbroken run.
    if (!m_unsent.empty() && m_unsent.back().first + 1 != tick) m_unsent.clear();
    m_unsent.emplace_back(tick, std::move(sent));
    if (m_unsent.size() > net::kMaxLead) m_unsent.pop_front();
  }

  bool Route(const Input& local, Input& input) {
    if (m_follower == nullptr) return false;
    const std::uint64_t tick = world.GetRunningTick();
    m_isNewTick = !world.IsResimulating();
    if (m_isNewTick) TakeOwnInput(tick, local.Player(0));
    const std::vector<net::WireInput> inputs = m_follower->GetInputs(tick);
    input.players.resize(inputs.size());
    for (std::size_t i = 0; i < inputs.size(); ++i) inputs[i].ApplyTo(input.players[i]);
    return true;
  }

  void AfterTick() override {
    if (m_follower != nullptr) m_follower->AfterTick(m_isNewTick);
  }

  /// A load of this client's own has nothing to do with the server's game.
  void AfterLoad() override { m_mustRejoin = m_mustRejoin || m_follower != nullptr; }

  /// Each message repeats all that the server has not said that it has, so a loss costs no more than a tick.
  void SendInputs() {
    constexpr double kLeastSeconds = 1.0 / 120;
    if (m_pace.GetClock() < m_nextSending) return;
    m_nextSending = m_pace.GetClock() + std::max(0.5, kLeastSeconds / level.GetStep());
    while (!m_unsent.empty() && m_unsent.front().first <= m_acknowledged) m_unsent.pop_front();

    std::string inputs;
    ByteWriter body(inputs);
    net::InputCoder coder;
    std::size_t count = 0;
    for (; count < m_unsent.size() && inputs.size() < net::kDatagramBytes; ++count)
      coder.Write(body, m_unsent[count].second, count == 0 ? net::WireInput{} : m_unsent[count - 1].second);
    net::Outgoing out(Message::Inputs);
    out.WriteNumber(m_pace.Stamp());
    out.WriteNumber(count != 0 ? m_unsent[0].first : 0);
    out.WriteNumber(count);
    out.Append(inputs);
    m_follower->WriteReceipt(out);
    SendToServer(out);
  }

  Connector m_connect;
  std::string m_key;
  double m_retrySeconds;
  std::optional<net::Manifest> m_offer;
  std::unique_ptr<net::IFollower> m_follower;
  net::Pace m_pace;
  std::deque<net::WireInput::Command> m_commands;
  std::deque<std::pair<std::uint64_t, net::WireInput>> m_unsent;
  std::uint64_t m_acknowledged = 0;
  double m_nextSending = 0.0;
  double m_waited = 0.0;   ///< Seconds since it began to join or to reconnect.
  double m_silence = 0.0;  ///< Seconds since anything came.
  bool m_mustRejoin = false;
  bool m_isNewTick = false;
};

NetworkClient::NetworkClient(SimulationState& state, Connector connect, ClientOptions options)
    : m_session(std::make_unique<Session>(state, std::move(connect), std::move(options))) {}

NetworkClient::~NetworkClient() = default;

int NetworkClient::Advance(double seconds) { return m_session->Advance(seconds); }

NetworkClient::Status NetworkClient::GetStatus() const { return m_session->status; }

const std::string& NetworkClient::GetFailure() const { return m_session->failure; }

int NetworkClient::GetPlayer() const { return m_session->player; }

const NetworkStats& NetworkClient::GetStats() const { return m_session->stats; }

}  // namespace tumbler
