#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "protocol.hpp"

namespace tumbler::detail::net {

/// What a server and its clients must agree on.
struct Manifest {
  using Hashes = std::map<std::string, std::uint64_t>;

  /// With the files that the world names.
  [[nodiscard]] static Manifest OfServer(const Endpoint& server, NetworkMode mode);
  /// With the files that the server names, from where most of them are.
  [[nodiscard]] static Manifest OfClient(const Endpoint& client, const Manifest& server);

  void Write(ByteWriter& out) const;
  [[nodiscard]] static Manifest Read(ByteReader& in);

  /// Equal just when there is no difference to describe.
  [[nodiscard]] std::uint64_t GetDigest() const;
  /// How a client's differs from the server's, or an empty string.
  [[nodiscard]] std::string Describe(const Manifest& server) const;

  NetworkMode mode = NetworkMode::Authority;
  std::string simulationVersion{};
  double step = 0.0;
  Hashes types{};
  Hashes systems{};  ///< The place of each tick system. Only a rollback session lists them.
  Hashes files{};    ///< By their paths from `root`. 0 stands for one that cannot be read.
  std::string root{};
};

}  // namespace tumbler::detail::net
