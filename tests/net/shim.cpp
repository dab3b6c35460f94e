#include "shim.hpp"

#include <arpa/inet.h>
#include <sys/socket.h>
#include <unistd.h>

#include <stdexcept>

namespace tumbler::test {
namespace {

sockaddr_in MakeLoopback(std::uint16_t port) { return {AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}, {}}; }

}  // namespace

UdpSocket::UdpSocket() : m_handle(socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0)) {
  const sockaddr_in address = MakeLoopback(0);
  if (bind(m_handle, reinterpret_cast<const sockaddr*>(&address), sizeof(address)) != 0)
    throw std::runtime_error("cannot bind a socket");
}

UdpSocket::~UdpSocket() { close(m_handle); }

std::uint16_t UdpSocket::GetPort() const {
  sockaddr_in address{};
  socklen_t size = sizeof(address);
  getsockname(m_handle, reinterpret_cast<sockaddr*>(&address), &size);
  return ntohs(address.sin_port);
}

void UdpSocket::Send(std::uint16_t port, std::string_view bytes) const {
  const sockaddr_in address = MakeLoopback(port);
  sendto(m_handle, bytes.data(), bytes.size(), 0, reinterpret_cast<const sockaddr*>(&address),
         sizeof(address));
}

std::uint16_t UdpSocket::Receive(std::string& bytes) const {
  bytes.resize(4096);
  sockaddr_in address{};
  socklen_t size = sizeof(address);
  const ssize_t count =
      recvfrom(m_handle, bytes.data(), bytes.size(), 0, reinterpret_cast<sockaddr*>(&address), &size);
  bytes.resize(count > 0 ? static_cast<std::size_t>(count) : 0);
  return count > 0 ? ntohs(address.sin_port) : 0;
}

void Shim::Pump(double seconds) {
  const auto roll = [this] { return std::uniform_real_distribution<>()(m_random); };
  std::string bytes;
  while (const std::uint16_t from = m_socket.Receive(bytes)) {
    if (from != m_serverPort) m_clientPort = from;
    for (int copies = roll() < faults.loss ? 0 : roll() < faults.duplicates ? 2 : 1; copies > 0; --copies) {
      m_flying.emplace(seconds + faults.lagSeconds + (roll() - 0.5) * faults.jitterSeconds,
                       std::pair(from == m_serverPort ? m_clientPort : m_serverPort, bytes));
    }
  }
  for (; !m_flying.empty() && m_flying.begin()->first <= seconds; m_flying.erase(m_flying.begin()))
    m_socket.Send(m_flying.begin()->second.first, m_flying.begin()->second.second);
}

}  // namespace tumbler::test
