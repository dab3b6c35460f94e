#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <glm/vec3.hpp>

#include <tumbler/ecs/entity_id.hpp>

namespace tumbler {

/// A server mirrors this entity to its clients: its spawning, with its descendants; those of its components
/// that the Schema marks Replicated; and its end.
struct NetworkIdentity {
  /// The same on the server and on every client. It is transient, and 0 until a server has sent the entity.
  std::uint32_t networkId = 0;
  int ownerId = -1;            ///< The player whose client predicts it, or -1 for none.
  bool isLocalPlayer = false;  ///< This machine's player owns it. It is transient.
  /// If false, only its spawning and its end are sent, and each machine simulates it for itself.
  bool isServerAuthority = true;
  bool replicateTransform = true;
  bool replicateHealth = true;
};

/// A resource: how a scene is served.
struct NetworkSettings {
  std::string playerPrefab{};  ///< Spawned for a player who joins and owns nothing yet.
  /// Where, by the player's number, round and round. With none, where the prefab says.
  std::vector<glm::vec3> spawnPoints{};
  int maxPlayers = 8;
  float reconnectSeconds = 30.0f;  ///< How long a lost player's seat is kept.
  int sendInterval = 3;            ///< Ticks from one sending of replicated state to the next.
  /// Ticks by which a client shows others late, so that it has a later state to move them towards.
  int interpolationDelay = 8;
  std::vector<std::string> serverSystems{};  ///< Further tick systems that a predicting client leaves out.
};

/// A command that the server gives in a player's name. Read it as PlayerCommand<SeatChange>.
struct SeatChange {
  enum class Kind {
    Joined,  ///< Also on coming back.
    Lost,    ///< The connection has gone, and the seat is being kept.
    Left,
  };

  Kind kind = Kind::Joined;
};

/// Marks what was spawned for a player who joined, and goes when they leave.
struct JoinedPlayerComponent {
  int player = 0;
};

/// A resource that only a predicting client's world has. What would change others' entities is best left out
/// there, since the server will overrule it.
struct ClientRole {
  int player = 0;
};

}  // namespace tumbler
