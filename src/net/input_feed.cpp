// In a rollback session the server settles each tick's input, and sends it on with the hash that it led to.

#include <deque>

#include "feed.hpp"

namespace tumbler::detail::net {
namespace {

class InputFeed final : public IFeed {
 public:
  explicit InputFeed(Endpoint& server) : m_server(server) {}

  void Use(const std::vector<WireInput>& inputs) override { m_inputs = inputs; }

  std::vector<PeerID> Send(std::span<const Receiver> receivers) override {
    const std::uint64_t now = m_server.level.GetTickCount();
    if (receivers.empty()) {
      m_history.clear();
      return {};
    }
    m_snapshots.Push(m_server.state);
    m_history.push_back({std::move(m_inputs), static_cast<std::uint32_t>(m_server.state.GetHash())});
    if (m_history.size() > kHistoryTicks) m_history.pop_front();

    std::vector<PeerID> stranded;
    for (const Receiver& receiver : receivers) {
      Peer& peer = m_peers.at(receiver.peer);
      if (peer.isStranded || now - peer.known > m_history.size()) {
        stranded.push_back(receiver.peer);
        continue;
      }
      SendInputs(receiver, peer.known + 1);
      if (!peer.wanted.IsEmpty() && now >= m_nextState)
        SendState(receiver.peer, std::exchange(peer.wanted, {}));
    }
    return stranded;
  }

  void Welcome(PeerID peer, ByteWriter& /*out*/) override {
    m_peers[peer].known = m_server.level.GetTickCount();
  }

  void Forget(PeerID peer) override { m_peers.erase(peer); }

  void ReadReceipt(PeerID peer, ByteReader& in) override {
    std::uint64_t& known = m_peers.at(peer).known;
    known = std::max(known, in.ReadNumber(m_server.level.GetTickCount()));
  }

  void ReadRequest(PeerID peer, Message type, ByteReader& in) override {
    if (type != Message::Desync) Fail({"that is no request of this mode"});
    const Snapshot* snapshot = m_snapshots.Find(in.ReadNumber(m_server.level.GetTickCount()));
    if (snapshot != nullptr) m_peers.at(peer).wanted = *snapshot;
    if (snapshot == nullptr) m_peers.at(peer).isStranded = true;
  }

 private:
  static constexpr std::size_t kHistoryTicks = 1800;
  static constexpr std::size_t kSnapshotTicks = 128;
  static constexpr std::size_t kDatagramsInTick = 8;
  static constexpr std::uint64_t kTicksBetweenStates = 30;

  struct Settled {
    std::vector<WireInput> inputs;
    std::uint32_t hash;
  };

  struct Peer {
    std::uint64_t known = 0;  ///< It has every tick up to this.
    Snapshot wanted{};
    bool isStranded = false;
  };

  /// Each datagram can be read without the others.
  void SendInputs(const Receiver& receiver, std::uint64_t tick) {
    const std::uint64_t now = m_server.level.GetTickCount();
    const WireInput atRest;
    for (std::size_t left = kDatagramsInTick; left > 0 && tick <= now; --left) {
      Outgoing out(Message::Confirmed);
      receiver.timing.Write(out);
      out.WriteNumber(tick);
      InputCoder coder;
      std::span<const WireInput> previous;
      constexpr std::size_t kRoomForTick = 200;
      for (; tick <= now && out.GetSize() + kRoomForTick < kDatagramBytes; ++tick) {
        const auto& [inputs, hash] = m_history[m_history.size() - 1 - (now - tick)];
        out.Write(hash);
        out.WriteNumber(inputs.size());
        for (std::size_t i = 0; i < inputs.size(); ++i)
          coder.Write(out, inputs[i], i < previous.size() ? previous[i] : atRest);
        previous = inputs;
      }
      m_server.Send(receiver.peer, out);
    }
  }

  void SendState(PeerID peer, const Snapshot& snapshot) {
    SimulationState& state = m_server.state;
    const Snapshot present = state.TakeSnapshot();
    m_nextState = present.GetTickCount() + kTicksBetweenStates;
    Outgoing out(Message::State);
    state.Restore(snapshot);
    const OnExit back([&] { state.Restore(present); });
    out.WriteText(state.SaveToBytes());
    m_server.Send(peer, out);
  }

  Endpoint& m_server;
  std::vector<WireInput> m_inputs;
  std::deque<Settled> m_history;  ///< Up to the present tick.
  SnapshotRing m_snapshots{kSnapshotTicks};
  std::map<PeerID, Peer> m_peers;
  std::uint64_t m_nextState = 0;
};

}  // namespace

std::unique_ptr<IFeed> MakeInputFeed(Endpoint& server) { return std::make_unique<InputFeed>(server); }

}  // namespace tumbler::detail::net
