#include "web_server.hpp"

#include <httplib.h>

#include <algorithm>
#include <chrono>
#include <future>
#include <mutex>
#include <optional>
#include <random>
#include <thread>
#include <utility>

#include <tumbler/ecs/error.hpp>

namespace tumbler::detail::inspect {
namespace {

constexpr unsigned char kPageBytes[] = {
#include "page_bytes.inc"
};

constexpr const char* kLoopback = "127.0.0.1";
constexpr std::size_t kMaxBodyBytes = 1 << 20;
constexpr std::size_t kWebThreads = 8;
constexpr std::chrono::seconds kLongestAnswer(10);

std::string MakeSecret() {
  std::random_device random;
  std::string secret(32, '0');
  for (char& digit : secret) digit = "0123456789abcdef"[random() % 16];
  return secret;
}

/// It takes as long wherever they differ.
bool IsSameSecret(std::string_view given, std::string_view secret) {
  unsigned differences = given.size() == secret.size() ? 0 : 1;
  for (std::size_t i = 0; i < std::min(given.size(), secret.size()); ++i)
    differences |= static_cast<unsigned char>(given[i] ^ secret[i]);
  return differences == 0;
}

WebReply Refusal(int status, const std::string& cause) { return {status, R"({"error": ")" + cause + "\"}"}; }

void Fill(httplib::Response& response, const WebReply& reply) {
  response.status = reply.status;
  response.set_content(reply.body, reply.type);
}

}  // namespace

struct WebServer::State {
  struct Waiting {
    WebRequest request;
    std::promise<WebReply> reply{};
  };

  /// A page elsewhere may point its own name at loopback, or send a request here from the user's browser.
  [[nodiscard]] std::optional<WebReply> Check(const httplib::Request& request) const {
    const std::string host = request.get_header_value("Host");
    const std::string suffix = std::string(":").append(std::to_string(port));
    if (host != kLoopback + suffix && host != "localhost" + suffix)
      return Refusal(403, "the Host is not this server");
    if (request.has_header("Origin") && request.get_header_value("Origin") != "http://" + host)
      return Refusal(403, "the Origin is not this server");
    const bool hasToken = request.path == "/"
                              ? IsSameSecret(request.get_param_value("token"), token)
                              : IsSameSecret(request.get_header_value("Authorization"), "Bearer " + token);
    if (!hasToken)
      return Refusal(401, "the token is missing or wrong; use the address that the game printed");
    // The library's own limit knows only of a stated length.
    if (request.has_header("Transfer-Encoding") || request.has_header("Content-Encoding") ||
        (request.method != "GET" && !request.has_header("Content-Length")))
      return Refusal(411, "a body must be plain, with a Content-Length");
    return std::nullopt;
  }

  WebReply Ask(const httplib::Request& request, std::atomic<bool>& hasRequests) {
    const auto waiting = std::make_shared<Waiting>(Waiting{
        {request.method + " " + request.path, {request.params.begin(), request.params.end()}, request.body}});
    std::future<WebReply> reply = waiting->reply.get_future();
    std::unique_lock lock(mutex);
    if (isClosing) return Refusal(503, "the game is ending");
    queue.push_back(waiting);
    hasRequests = true;
    lock.unlock();
    if (reply.wait_for(kLongestAnswer) == std::future_status::ready) return reply.get();
    // One that is given up on must not take effect later.
    lock.lock();
    if (std::erase(queue, waiting) != 0)
      return Refusal(503, "the game has not finished a frame in 10 seconds");
    lock.unlock();
    return reply.get();
  }

  httplib::Server server;
  std::thread thread;
  int port = 0;
  std::string token;
  std::mutex mutex;
  std::vector<std::shared_ptr<Waiting>> queue;
  bool isClosing = false;
};

WebServer::WebServer(std::uint16_t port, std::string token) : m_state(std::make_unique<State>()) {
  State& state = *m_state;
  if (!std::ranges::all_of(token,
                           [](unsigned char letter) { return letter < 0x80 && std::isalnum(letter) != 0; }))
    Fail({"the inspector's token may have only letters and digits"});
  state.token = token.empty() ? MakeSecret() : std::move(token);
  const std::string nonce = MakeSecret();
  std::string page(std::begin(kPageBytes), std::end(kPageBytes));
  for (std::size_t at = 0; (at = page.find("{nonce}", at)) != std::string::npos;) page.replace(at, 7, nonce);

  httplib::Server& server = state.server;
  server.new_task_queue = [] { return new httplib::ThreadPool(kWebThreads); };
  // In place of the default, which lets another process share the port.
  server.set_socket_options([]([[maybe_unused]] socket_t socket) {
#ifndef _WIN32
    const int yes = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof(yes));
#endif
  });
  server.set_payload_max_length(kMaxBodyBytes)
      .set_keep_alive_max_count(1)
      .set_keep_alive_timeout(1)
      .set_tcp_nodelay(true);
  server.set_default_headers({{"Cache-Control", "no-store"},
                              {"X-Content-Type-Options", "nosniff"},
                              {"Referrer-Policy", "same-origin"},
                              {"Content-Security-Policy",
                               "default-src 'none'; connect-src 'self'; img-src blob: data:; frame-ancestors "
                               "'none'; script-src 'nonce-" +
                                   nonce + "'; style-src 'nonce-" + nonce + "'"}});
  server.set_pre_routing_handler([&state](const httplib::Request& request, httplib::Response& response) {
    const std::optional<WebReply> refusal = state.Check(request);
    if (refusal) Fill(response, *refusal);
    return refusal ? httplib::Server::HandlerResponse::Handled : httplib::Server::HandlerResponse::Unhandled;
  });
  server.Get("/", [page](const httplib::Request&, httplib::Response& response) {
    Fill(response, {200, page, "text/html; charset=utf-8"});
  });
  const auto ask = [this](const httplib::Request& request, httplib::Response& response) {
    Fill(response, m_state->Ask(request, m_hasRequests));
  };
  server.Get("/api/[a-z]{1,20}", ask).Post("/api/[a-z]{1,20}", ask);

  state.port = port == 0                              ? server.bind_to_any_port(kLoopback)
               : server.bind_to_port(kLoopback, port) ? port
                                                      : -1;
  if (state.port < 0)
    Fail({"the inspector cannot listen on port ", std::to_string(port), "; give it another, or 0 for any"});
  state.thread = std::thread([&server] { server.listen_after_bind(); });
  // Until then, it could not be stopped.
  while (!server.is_running()) std::this_thread::yield();
}

WebServer::~WebServer() {
  {
    const std::scoped_lock lock(m_state->mutex);
    m_state->isClosing = true;
    for (const auto& waiting : std::exchange(m_state->queue, {}))
      waiting->reply.set_value(Refusal(503, "the game is ending"));
  }
  m_state->server.stop();
  m_state->thread.join();
}

std::uint16_t WebServer::GetPort() const { return static_cast<std::uint16_t>(m_state->port); }

const std::string& WebServer::GetToken() const { return m_state->token; }

void WebServer::Answer(const std::function<WebReply(const WebRequest&)>& answer) {
  for (std::size_t left = kWebThreads; left > 0; --left) {
    std::unique_lock lock(m_state->mutex);
    m_hasRequests = m_state->queue.size() > 1;
    if (m_state->queue.empty()) return;
    const std::shared_ptr<State::Waiting> waiting = m_state->queue.front();
    m_state->queue.erase(m_state->queue.begin());
    lock.unlock();
    try {
      waiting->reply.set_value(answer(waiting->request));
    } catch (...) {
      waiting->reply.set_value(Refusal(500, "the game has thrown an exception"));
      throw;
    }
  }
}

}  // namespace tumbler::detail::inspect
