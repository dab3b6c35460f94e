#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <list>

#include <tumbler/game.hpp>
#include <tumbler/net.hpp>

#include "shim.hpp"
#include "support/temp_folder.hpp"

namespace tumbler::test {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using Status = NetworkClient::Status;

inline constexpr const char* kFieldScene = TUMBLER_SOURCE_DIR "/tests/net/scenes/field.json";

/// A user's own replicated component.
struct Banner {
  std::string motto{};
  std::vector<float> weights{};
  EntityID bearer{};
  int secret = 0;  ///< Not replicated.
};

/// A user's own command.
struct Salute {
  EntityID target{};
  float vigour = 1.0f;
};

struct Machine : Game {
  Machine();

  EntityID Named(std::string_view name) { return FindByName(GetWorld(), name); }
  /// The root of what a player owns, or null.
  EntityID FindPlayer(int player);
  template <class T>
  T& Get(EntityID entity) {
    return GetWorld().GetComponent<T>(entity);
  }
  glm::vec3& At(EntityID entity) { return Get<Transform>(entity).position; }

  World& world = GetWorld();
  LocalInput& keys = GetLocalInput();
  std::vector<std::string> notices;
};

struct Peer : Machine {
  std::optional<Shim> shim;
  std::optional<NetworkClient> client;
  ITransport* transport = nullptr;  ///< The client's own, with `server` on it, for sending what it would not.
  PeerID server{};
  std::vector<Difference> desyncs;
};

/// A server and its clients on real sockets, in one thread and on a clock of its own.
class Network : public testing::Test {
 public:
  void Serve(NetworkMode mode = NetworkMode::Authority, const std::filesystem::path& scene = kFieldScene);
  void Connect(Peer& peer, LinkFaults faults = {}, std::string key = {});
  /// Returns once it has joined and has its entity.
  Peer& Join(LinkFaults faults = {}, std::string key = {});
  /// The failure of one that is to be turned away.
  std::string GetRefusal(Peer& peer);

  void Run(int ticks = 1);
  [[nodiscard]] bool RunUntil(const std::function<bool()>& isDone, int most = 3600);
  /// A plain ENet connection, on the same clock.
  std::unique_ptr<ITransport> Dial(std::uint16_t to, Peer* peer = nullptr);

  Machine host;
  std::optional<NetworkServer> server;
  std::uint16_t port = 0;
  std::list<Peer> peers;
  double seconds = 1.0;
};

}  // namespace tumbler::test
