#pragma once

#include <cstdint>
#include <map>
#include <random>
#include <string>

namespace tumbler::test {

/// Each way.
struct LinkFaults {
  double loss = 0.1;
  double lagSeconds = 0.1;
  double jitterSeconds = 0.025;  ///< More than a tick, so that datagrams overtake each other.
  double duplicates = 0.05;
};

inline constexpr LinkFaults kPerfectLink{0, 0, 0, 0};

/// A socket on loopback.
class UdpSocket {
 public:
  UdpSocket();
  UdpSocket(const UdpSocket&) = delete;
  UdpSocket& operator=(const UdpSocket&) = delete;
  ~UdpSocket();

  [[nodiscard]] std::uint16_t GetPort() const;
  void Send(std::uint16_t port, std::string_view bytes) const;
  /// Returns the sender's port, or 0 if nothing has come.
  std::uint16_t Receive(std::string& bytes) const;

 private:
  int m_handle;
};

/// Stands between one client and a server, and mistreats their datagrams.
class Shim {
 public:
  Shim(std::uint16_t serverPort, LinkFaults given, unsigned seed)
      : faults(given), m_serverPort(serverPort), m_random(seed) {}

  [[nodiscard]] std::uint16_t GetPort() const { return m_socket.GetPort(); }
  void Pump(double seconds);

  LinkFaults faults;

 private:
  UdpSocket m_socket;
  std::uint16_t m_serverPort;
  std::uint16_t m_clientPort = 0;
  std::mt19937 m_random;
  std::multimap<double, std::pair<std::uint16_t, std::string>> m_flying;
};

}  // namespace tumbler::test
