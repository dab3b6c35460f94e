#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

namespace tumbler {

/// One connection. A transport never uses a number twice.
enum class PeerID : std::uint64_t {};

/// Carries messages between a server and its clients. No call waits.
class ITransport {
 public:
  enum class Delivery {
    Reliable,    ///< Once, and in order with the other reliable ones.
    Unreliable,  ///< Whole or not at all, in any order.
  };

  struct Event {
    enum class Kind { Connected, Received, Disconnected };

    Kind kind = Kind::Received;
    PeerID peer{};
    std::string bytes{};
  };

  virtual ~ITransport() = default;

  /// False if nothing more has come.
  virtual bool Poll(Event& event) = 0;
  /// This and Disconnect do nothing for a peer that has gone.
  virtual void Send(PeerID peer, std::string_view bytes, Delivery delivery) = 0;
  /// At once, and with no event on this side.
  virtual void Disconnect(PeerID peer) = 0;
  /// Ends a round of polling and sending.
  virtual void Flush() = 0;
};

/// UDP over IPv4, by ENet. Nothing is encrypted.
class UdpTransport final : public ITransport {
 public:
  static constexpr std::uint16_t kDefaultPort = 7777;

  /// With port 0, any that is free. Throws Error if it cannot listen there.
  [[nodiscard]] static std::unique_ptr<UdpTransport> Listen(std::uint16_t port = kDefaultPort,
                                                            const std::string& address = "127.0.0.1");
  /// Throws Error if the host is not known. If no one answers, the first event is Disconnected.
  [[nodiscard]] static std::unique_ptr<UdpTransport> Connect(const std::string& host,
                                                             std::uint16_t port = kDefaultPort);
  ~UdpTransport() override;

  /// The one that it listens on.
  [[nodiscard]] std::uint16_t GetPort() const;

  bool Poll(Event& event) override;
  void Send(PeerID peer, std::string_view bytes, Delivery delivery) override;
  void Disconnect(PeerID peer) override;
  void Flush() override;

 private:
  struct State;

  UdpTransport();

  std::unique_ptr<State> m_state;
};

}  // namespace tumbler
