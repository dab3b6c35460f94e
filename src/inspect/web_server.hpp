#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>

namespace tumbler::detail::inspect {

struct WebRequest {
  std::string route;  ///< Such as "GET /api/status".
  std::map<std::string, std::string> query;
  std::string body;
};

struct WebReply {
  int status = 200;
  std::string body{};
  std::string type = "application/json";
};

/// Serves the page, refuses whoever is not this machine's user with the token, and holds each request to the
/// API until the game's thread comes for it.
class WebServer {
 public:
  /// Throws Error if the port is taken.
  WebServer(std::uint16_t port, std::string token);
  WebServer(const WebServer&) = delete;
  WebServer& operator=(const WebServer&) = delete;
  ~WebServer();

  [[nodiscard]] std::uint16_t GetPort() const;
  [[nodiscard]] const std::string& GetToken() const;

  [[nodiscard]] bool HasRequests() const { return m_hasRequests.load(std::memory_order_relaxed); }
  void Answer(const std::function<WebReply(const WebRequest&)>& answer);

 private:
  struct State;

  std::atomic<bool> m_hasRequests = false;
  std::unique_ptr<State> m_state;
};

}  // namespace tumbler::detail::inspect
