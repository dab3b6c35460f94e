#include <enet/enet.h>

#include <map>

#include <tumbler/input/input.hpp>

#include "protocol.hpp"

namespace tumbler {
namespace {

constexpr std::size_t kChannels = 2;
constexpr std::size_t kConnections = kMaxPlayers + 64;
/// Under a flood, a round still ends.
constexpr enet_uint32 kDatagramsInRound = 8192;

ENetAddress ResolveHost(const std::string& host, std::uint16_t port) {
  ENetAddress address{0, port};
  if (host.empty() || enet_address_set_host(&address, host.c_str()) != 0)
    detail::Fail({"\"", host, "\" is neither an IPv4 address nor the name of a host that has one"});
  return address;
}

void SetTimeouts(ENetPeer& peer) {
  constexpr enet_uint32 kLeastMilliseconds = 5000;
  constexpr enet_uint32 kMostMilliseconds = 10'000;
  enet_peer_timeout(&peer, 0, kLeastMilliseconds, kMostMilliseconds);
}

}  // namespace

struct UdpTransport::State {
  State() {
    if (enet_initialize() != 0) detail::Fail({"the network cannot be started"});
  }
  State(const State&) = delete;
  State& operator=(const State&) = delete;
  ~State() {
    if (host != nullptr) enet_host_destroy(host);
    enet_deinitialize();
  }

  PeerID Name(ENetPeer& peer) {
    SetTimeouts(peer);
    // ENet would take any change in the lag for congestion, and drop unreliable messages itself.
    peer.packetThrottleDeceleration = 0;
    PeerID& id = ids[&peer];
    peers.erase(id);
    id = static_cast<PeerID>(++count);
    peers[id] = &peer;
    return id;
  }

  /// ENet gives up a call at an oversized datagram, and after some hundreds that led to nothing.
  bool Service(ENetEvent& event) {
    while (datagrams < kDatagramsInRound) {
      const enet_uint32 before = host->totalReceivedPackets;
      const int result = enet_host_service(host, &event, 0);
      const enet_uint32 received = host->totalReceivedPackets - before;
      datagrams += received + (result < 0 ? 1 : 0);
      if (result > 0) return true;
      if (result == 0 && received == 0) break;
    }
    return enet_host_check_events(host, &event) > 0;
  }

  ENetHost* host = nullptr;
  std::map<PeerID, ENetPeer*> peers;
  std::map<const ENetPeer*, PeerID> ids;
  std::uint64_t count = 0;
  enet_uint32 datagrams = 0;
};

UdpTransport::UdpTransport() : m_state(std::make_unique<State>()) {}

UdpTransport::~UdpTransport() = default;

std::unique_ptr<UdpTransport> UdpTransport::Listen(std::uint16_t port, const std::string& address) {
  std::unique_ptr<UdpTransport> transport(new UdpTransport);
  const ENetAddress place = ResolveHost(address, port);
  ENetHost* host = transport->m_state->host = enet_host_create(&place, kConnections, kChannels, 0, 0);
  if (host == nullptr) {
    detail::Fail({"cannot listen on ", address, ":", std::to_string(port),
                  "; another program has that port, or it is not this machine's address"});
  }
  host->maximumPacketSize = detail::net::kMaxClientMessage;
  host->maximumWaitingData = 16 * detail::net::kMaxClientMessage;
  return transport;
}

std::unique_ptr<UdpTransport> UdpTransport::Connect(const std::string& host, std::uint16_t port) {
  std::unique_ptr<UdpTransport> transport(new UdpTransport);
  State& state = *transport->m_state;
  const ENetAddress place = ResolveHost(host, port);
  state.host = enet_host_create(nullptr, 1, kChannels, 0, 0);
  ENetPeer* peer = state.host != nullptr ? enet_host_connect(state.host, &place, kChannels, 0) : nullptr;
  if (peer == nullptr) detail::Fail({"cannot open a socket"});
  state.host->maximumPacketSize = detail::net::kMaxServerMessage;
  state.host->maximumWaitingData = 2 * detail::net::kMaxServerMessage;
  SetTimeouts(*peer);
  return transport;
}

std::uint16_t UdpTransport::GetPort() const { return m_state->host->address.port; }

bool UdpTransport::Poll(Event& event) {
  ENetEvent got{};
  if (!m_state->Service(got)) return false;
  if (got.type == ENET_EVENT_TYPE_CONNECT) {
    event = {Event::Kind::Connected, m_state->Name(*got.peer)};
  } else if (got.type == ENET_EVENT_TYPE_DISCONNECT) {
    event = {Event::Kind::Disconnected, m_state->ids[got.peer]};
    m_state->peers.erase(event.peer);
  } else {
    const std::unique_ptr<ENetPacket, decltype(&enet_packet_destroy)> packet(got.packet, enet_packet_destroy);
    event.kind = Event::Kind::Received;
    event.peer = m_state->ids[got.peer];
    event.bytes.assign(packet->data, packet->data + packet->dataLength);
  }
  return true;
}

void UdpTransport::Send(PeerID peer, std::string_view bytes, Delivery delivery) {
  const auto found = m_state->peers.find(peer);
  if (found == m_state->peers.end()) return;
  const bool isReliable = delivery == Delivery::Reliable;
  constexpr enet_uint32 kUnreliable = ENET_PACKET_FLAG_UNSEQUENCED | ENET_PACKET_FLAG_UNRELIABLE_FRAGMENT;
  ENetPacket* packet = enet_packet_create(bytes.data(), bytes.size(),
                                          isReliable ? enet_uint32{ENET_PACKET_FLAG_RELIABLE} : kUnreliable);
  if (packet == nullptr) throw std::bad_alloc();
  // ENet has one limit for both ways, and ours is only for what comes in.
  const std::size_t limit = std::exchange(m_state->host->maximumPacketSize, bytes.size());
  if (enet_peer_send(found->second, isReliable ? 0 : 1, packet) != 0) enet_packet_destroy(packet);
  m_state->host->maximumPacketSize = limit;
}

void UdpTransport::Disconnect(PeerID peer) {
  const auto found = m_state->peers.find(peer);
  if (found == m_state->peers.end()) return;
  enet_peer_disconnect_now(found->second, 0);
  m_state->peers.erase(found);
}

void UdpTransport::Flush() {
  enet_host_flush(m_state->host);
  m_state->datagrams = 0;
}

}  // namespace tumbler
