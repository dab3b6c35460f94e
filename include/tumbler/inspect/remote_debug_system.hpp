#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include <tumbler/state/simulation_state.hpp>

namespace tumbler {

struct InspectorOptions {
  static constexpr std::uint16_t kDefaultPort = 9090;

  std::uint16_t port = kDefaultPort;  ///< With 0, any that is free.
  std::string token{};                ///< Letters and digits. If empty, a random one.
  bool mayEdit = true;
  bool mayControlTime = true;  ///< To pause, step and go back.
  /// The timeline is as long as both of these allow. The second is reckoned from the sizes of components.
  std::size_t timelineTicks = 600;
  std::size_t timelineBytes = std::size_t{256} << 20;
  /// Gives the current frame as a PNG, between frames. It may be empty, or throw Error.
  std::function<std::string()> takePicture{};
};

/// Serves a web page and a JSON API on loopback, by which to inspect and change a running Level. It answers
/// after each Advance, on that thread. Snapshots are taken only while a browser is attached.
class RemoteDebugSystem {
 public:
  /// The state must have a Level and outlive this; edits need RegisterWorldEdits, as a Game has. Throws Error
  /// if the port is taken.
  explicit RemoteDebugSystem(SimulationState& state, InspectorOptions options = {});
  RemoteDebugSystem(const RemoteDebugSystem&) = delete;
  RemoteDebugSystem& operator=(const RemoteDebugSystem&) = delete;
  ~RemoteDebugSystem();

  /// With the token in it, so treat it as a password.
  [[nodiscard]] std::string GetUrl() const;
  [[nodiscard]] std::uint16_t GetPort() const;
  [[nodiscard]] const std::string& GetToken() const;

  /// Adds a line to the page's log, which keeps the last 1,000. Any thread may call it.
  void Log(std::string line);

 private:
  class Inspector;

  std::unique_ptr<Inspector> m_inspector;
};

}  // namespace tumbler
